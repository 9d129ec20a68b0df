// The exported page, in a real Chromium.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";

import axe from "axe-core";

import { Undercroft } from "./program.js";
import { launch } from "./support.js";

const undercroft = new Undercroft();
const address = pathToFileURL(join(undercroft.folder, "d.html")).href;
const name = "<img src=x onerror=alert(1)> Keep";
let browser;

before(async () => {
  undercroft.run(
    "new",
    "underworld",
    "d.undercroft",
    "--seed",
    "page",
    "--levels",
    "2",
    "--name",
    name,
    "--page",
  );
  browser = await launch();
});

after(async () => {
  await browser?.close();
  await undercroft.remove();
});

/** Runs some steps on the page, which must raise no error and fetch nothing. */
async function visit(options, steps) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, ...options });
  const troubles = [];
  page.on("console", (message) => troubles.push(message.text()));
  page.on("pageerror", (error) => troubles.push(error.message));
  page.on(
    "request",
    (request) => request.url().startsWith(address) || troubles.push(request.url()),
  );
  await page.goto(address);
  await steps(page);
  assert.deepEqual(troubles, []);
  await page.close();
}

/** Whether the middle of something is on the screen, with nothing of another pane over it. */
function isShown(locator, pane) {
  return locator.evaluate((element, pane) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return Boolean(document.elementFromPoint(x + width / 2, y + height / 2)?.closest(pane));
  }, pane);
}

for (const width of [1440, 390]) {
  test(`map and key lead to each other at ${width} pixels`, () =>
    visit({ viewport: { width, height: 850 } }, async (page) => {
      assert.equal(await page.textContent("h1"), name);
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
      await page.locator("#level-1 a.place").nth(30).dispatchEvent("click");
      assert.equal(await page.textContent("article.chosen .number"), "31");
      assert.ok(await isShown(page.locator("article.chosen h4"), "article.chosen"));

      await page.locator("#level-1 article h4 a").nth(4).dispatchEvent("click");
      assert.match(await page.textContent(".place.chosen title"), /^5\. /);
      assert.ok(await isShown(page.locator(".place.chosen"), "#level-1 .map"));
      await page.goBack();
      assert.equal(await page.textContent("article.chosen .number"), "31");
    }));
}

test("a stair leads to its other end, and the map zooms", () =>
  visit({}, async (page) => {
    await page.locator("#level-0 a.sign", { hasText: "Level 2" }).first().dispatchEvent("click");
    assert.ok(await isShown(page.locator("#level-1 .place.chosen"), "#level-1 .map"));
    const width = async () => (await page.locator("#level-1 .pane svg").boundingBox()).width;
    const first = await width();
    await page.click("#level-1 [data-zoom=in]");
    assert.ok((await width()) > first * 1.3);
  }));

test("the links work with scripts off", () =>
  visit({ javaScriptEnabled: false }, async (page) => {
    await page.click("#level-0 article h4 a");
    assert.match(await page.textContent(".place:target title"), /^1\. /);
  }));

test("its own fonts load, and axe finds nothing serious", () =>
  visit({}, async (page) => {
    const fonts = await page.evaluate(async () =>
      [...(await document.fonts.ready)].map((font) => font.status),
    );
    assert.deepEqual(fonts, ["loaded", "loaded", "loaded", "loaded"]);
    await page.evaluate(axe.source);
    const { violations } = await page.evaluate(() => window.axe.run({ exclude: ["svg"] }));
    assert.deepEqual(
      violations
        .filter(({ impact }) => ["serious", "critical"].includes(impact))
        .map(({ id }) => id),
      [],
    );
  }));
