// A real browser, on the program or, where SITE names its folder, on the static site.
// CHROMIUM names the browser if it is not on the PATH. FIREFOX names one to use instead.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, afterEach, beforeEach } from "node:test";

import axe from "axe-core";
import { chromium, firefox } from "playwright-core";

import { Undercroft } from "./program.js";
import { Site, watchAnswers } from "./site.js";

export const isTheSite = !!process.env.SITE;
export const ofTheProgram = { skip: isTheSite && "the site has no server or folder" };
export const ofChromium = { skip: !!process.env.FIREFOX && "it needs Chromium's own protocol" };

export function launchOptions() {
  const onPath = process.env.PATH.split(delimiter).map((place) => join(place, "chromium"));
  return {
    executablePath: process.env.CHROMIUM ?? onPath.find(existsSync),
    args: ["--disable-background-networking"],
  };
}

export const launch = () =>
  process.env.FIREFOX
    ? firefox.launch({ channel: "moz-firefox", executablePath: process.env.FIREFOX })
    : chromium.launch(launchOptions());

export const fileOf = (page) => decodeURIComponent(page.url().match(/\/d\/([^/]+)\//)[1]);

/** Does something, and gives the text of the app's answer to the request that it makes. */
export async function answered(page, path, deed) {
  await page.evaluate(watchAnswers, path.source);
  await deed();
  return page.evaluate(() => window.answer);
}

/** Clicks something, and gives the file that comes of it. */
export async function downloaded(page, selector) {
  if (!process.env.FIREFOX) {
    const [download] = await Promise.all([
      page.waitForEvent("download", { timeout: 90_000 }),
      page.click(selector),
    ]);
    return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
  }
  // Firefox does not tell its driver of a download, so it is caught as the page hands it over.
  await page.evaluate(() => {
    const create = URL.createObjectURL;
    URL.createObjectURL = (blob) => create((window.lastBlob = blob));
    window.download = new Promise((resolve) => {
      HTMLAnchorElement.prototype.click = async function () {
        resolve([this.download, (await window.lastBlob.bytes()).toBase64()]);
      };
    });
  });
  await page.click(selector);
  const [name, bytes] = await page.evaluate(() => window.download);
  return { name, bytes: Buffer.from(bytes, "base64") };
}

/** A page that notes every error in its console. */
export async function visit(browser, address, options = {}) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, ...options });
  page.setDefaultTimeout(20_000);
  page.troubles = [];
  page.on("console", (message) => page.troubles.push(message.text()));
  page.on("pageerror", (error) => page.troubles.push(error.message));
  await page.goto(address);
  await page.waitForSelector("#waiting", { state: "detached" });
  return page;
}

/** Waits until the page has drawn its map, and has nothing more to ask. */
export async function settled(page) {
  await page.waitForSelector("#map svg");
  await page.waitForSelector("body:not(.busy)");
}

/** No console error, and no serious finding from axe. */
export async function isSound(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() =>
    window.axe.run({ preload: false, resultTypes: ["violations"] }),
  );
  const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
  assert.deepEqual(
    [
      ...page.troubles,
      ...serious.map(
        ({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)} ${nodes[0].failureSummary}`,
      ),
    ],
    [],
  );
}

/** Does something that asks the server for a view, and waits until it is shown. */
export async function shown(page, deed) {
  await page.evaluate(
    () =>
      void (window.isShown = new Promise((resolve) =>
        document.addEventListener("shown", resolve, { once: true }),
      )),
  );
  await deed();
  await page.evaluate(() => window.isShown);
}
export const press = (page, key) => shown(page, () => page.keyboard.press(key));
export const click = (page, selector) => shown(page, () => page.click(selector));

/** Where some points of the map are, which are given in squares. */
export function onScreen(page, points) {
  const convert = (points) =>
    points.map(([x, y]) =>
      new DOMPoint(x * 100, y * 100)
        .matrixTransform(document.querySelector("#map svg").getScreenCTM())
        .toJSON(),
    );
  return page.evaluate(convert, points);
}

/** Takes up a drawing tool, and drags it through some points of the map, which are given in squares. */
export async function stroke(page, tool, ...points) {
  await page.click(`[data-tool=${tool}]`);
  const [first, ...rest] = await onScreen(page, points);
  await page.mouse.move(first.x, first.y);
  await page.mouse.down();
  for (const { x, y } of rest) await page.mouse.move(x, y, { steps: 6 });
  await shown(page, () => page.mouse.up());
  assert.deepEqual(
    await page.locator("#notice.refused").allTextContents(),
    [],
    `${tool} ${points}`,
  );
}

/** The app and a browser, which last as long as one file of tests. On the site, each test has an empty store. */
export async function served() {
  const undercroft = await (isTheSite ? new Site(process.env.SITE) : new Undercroft()).serve();
  const browser = await launch();
  after(async () => {
    await browser.close();
    await undercroft.remove();
  });
  if (!isTheSite) return { undercroft, browser };
  beforeEach(() => undercroft.moveTo(browser));
  afterEach(() => undercroft.context.close());
  const inOneStore = {
    newPage: (options) => undercroft.newPage(options),
    newContext: async (options) => ({ newPage: () => undercroft.newPage(options), close() {} }),
  };
  return { undercroft, browser: inOneStore };
}
