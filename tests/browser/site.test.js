// What only the static site must do. SITE names its folder.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, test } from "node:test";
import { gzipSync } from "node:zlib";

import { chromium } from "playwright-core";

import {
  click,
  downloaded,
  fileOf,
  isSound,
  isTheSite,
  launchOptions,
  ofChromium,
  press,
  served,
  settled,
  shown,
  visit,
} from "./support.js";

describe("the site", { skip: !isTheSite && "SITE is not set" }, async () => {
  const { undercroft: site, browser } = await served();
  const { program } = site;
  const actions = async (page) => (await site.json(fileOf(page))).log.map(({ action }) => action);
  const isOffline = (page) =>
    page.waitForFunction(() => navigator.serviceWorker.controller, null, { timeout: 60_000 });

  function inTheProgram(bytes) {
    writeFileSync(join(program.folder, "copy"), bytes);
    return program.json("copy");
  }

  /** Keeps a lair from its link, and goes to play it. */
  async function inPlay(window = browser, options = {}) {
    const page = await visit(window, `${site.top}?kind=lair&seed=site`, options);
    await settled(page);
    await page.click("#keep");
    await page.waitForURL(/\/d\//);
    await settled(page);
    await click(page, "[data-mode=play]");
    return page;
  }

  /** A browser whose store outlasts it. */
  async function withAProfile(work) {
    const profile = mkdtempSync(join(tmpdir(), "undercroft-profile-"));
    const windows = [];
    const open = async () =>
      windows[windows.push(await chromium.launchPersistentContext(profile, launchOptions())) - 1];
    try {
      await work(open, profile);
    } finally {
      await Promise.all(windows.map((window) => window.close()));
      rmSync(profile, { recursive: true, maxRetries: 5 });
    }
  }

  test("the first screen is a lair with its key; another can be rolled, and Back returns to the last", async () => {
    site.sent.length = 0;
    const page = await browser.newPage();
    const addresses = [];
    page.troubles = [];
    page.context().on("request", (request) => addresses.push(request.url()));
    // All the rest is fetched by the service worker.
    await page.addInitScript(() => {
      const { register } = ServiceWorkerContainer.prototype;
      ServiceWorkerContainer.prototype.register = function (...given) {
        window.hadAMap = !!document.querySelector("#map svg");
        return register.apply(this, given);
      };
    });
    await page.goto(site.top);
    await page.waitForSelector("#map svg");
    const compressed = (names) =>
      [...new Set(names)].reduce(
        (sum, name) => sum + gzipSync(readFileSync(join(site.files, name))).length,
        0,
      );
    assert.equal(
      await page.locator("#panel article h4 .number").filter({ hasText: /^\d+$/ }).count(),
      10,
    );
    const first = await page.textContent("#panel");
    await isSound(page);
    await click(page, "#another");
    assert.notEqual(await page.textContent("#panel"), first);
    await shown(page, () => page.evaluate(() => history.back()));
    assert.equal(await page.textContent("#panel"), first);
    await isOffline(page);
    assert.ok(await page.evaluate(() => window.hadAMap));
    const beforeTheMap = site.sent.slice(0, site.sent.indexOf("offline.js"));
    assert.ok(
      compressed(beforeTheMap) <= 4e6,
      `${compressed(beforeTheMap)} bytes come before the first map`,
    );
    assert.ok(compressed(site.sent) <= 10e6, `${compressed(site.sent)} bytes come in all`);
    assert.deepEqual(
      addresses.filter((address) => /^(http|ws)/.test(address) && !address.startsWith(site.top)),
      [],
    );
  });

  test("a link gives a friend the same dungeon, or says that it cannot", async () => {
    const page = await visit(
      browser,
      `${site.top}?kind=lair&theme=star-well&rules=cairn&rooms=7&danger=high`,
    );
    await settled(page);
    const link = new URL(await page.getAttribute("#link", "data-link"), site.top).href;
    const friend = await visit(browser, link);
    await settled(friend);
    assert.equal(await friend.textContent("#panel"), await page.textContent("#panel"));
    for (const [query, words] of [
      [
        new URL(link).search
          .replace(/version=[^&]*/, "version=0.0.1")
          .replace(/check=\w*/, "check=0"),
        /made with Undercroft 0\.0\.1.*is not the dungeon/,
      ],
      [
        "?kind=lair&seed=1&version=<b>send money</b>",
        /another version of Undercroft\. So this may not be/,
      ],
      ["?kind=underworld&levels=400&size=300x300", /too large/],
      ["?kind=lair&rooms=99999", /30/],
      ["?kind=lair&theme=../../packs", /no theme/],
      [`?kind=lair&name=${"a".repeat(3000)}`, /long|most|limit/],
    ]) {
      await friend.goto(site.top + query);
      await friend.waitForSelector("#panel .alert");
      assert.match(await friend.textContent("#panel .alert"), words);
    }
    await friend.goto(`${site.top}?kind=pointcrawl&name=<img src=x onerror=alert(1)>`);
    await settled(friend);
    assert.deepEqual(
      [await friend.textContent("#panel h1"), await friend.locator("#panel img").count()],
      ["<img src=x onerror=alert(1)>", 0],
    );
  });

  test("a recipe gives the program's JSON to the byte, and a file goes both ways with its undo", async () => {
    for (const [recipe, words] of [
      [
        { kind: "underworld", levels: "3", theme: "drowned-mine", rules: "5e" },
        "underworld --levels 3 --theme drowned-mine --rules 5e",
      ],
      [{ kind: "lair", rooms: "12" }, "underworld --rooms 12"],
      [{ kind: "depthcrawl" }, "depthcrawl"],
    ]) {
      const { go } = await site.post("/new", { ...recipe, seed: "same" });
      const [kind, ...options] = words.split(" ");
      program.run("new", kind, "same", "--seed", "same", "--force", ...options);
      assert.ok(
        String(await site.ask(`${go}export?format=json`)) ===
          program.run("export", "same", "--format", "json"),
        words,
      );
    }
    const before = program.json("same");
    program.run("do", "same", "deeper");
    const page = await visit(browser, `${site.address}/`);
    await page.setInputFiles("#import", {
      name: "there and back.undercroft",
      mimeType: "application/octet-stream",
      buffer: program.bytes("same"),
    });
    await settled(page);
    await press(page, "n");
    await page.click("[data-open=export]");
    const { name, bytes } = await downloaded(page, "#export [data-download]");
    program.run("do", "same", "deeper");
    assert.deepEqual(
      [name, inTheProgram(bytes)],
      ["there-and-back.undercroft", program.json("same")],
    );
    for (const step of ["undo", "undo"]) program.run(step, "copy");
    assert.deepEqual(program.json("copy"), before);
  });

  test("every export is the program's", async () => {
    await site.run(
      "new",
      "underworld",
      "exports.undercroft",
      "--levels",
      "1",
      "--size",
      "20x20",
      "--seed",
      "1",
    );
    for (const format of "pdf png svg html markdown csv mermaid drawio excalidraw tldraw canvas".split(
      " ",
    )) {
      program.run(
        "export",
        "exports.undercroft",
        "--format",
        format,
        "--level",
        "1",
        "-o",
        `out.${format}`,
      );
      const [ours, theirs] = [
        await site.ask(`/d/exports.undercroft/export?format=${format}&level=1`),
        program.bytes(`out.${format}`),
      ];
      // Pixels are rounded a little differently with the processor's vectors.
      assert.ok(
        format === "png" ? Math.abs(ours.length / theirs.length - 1) < 0.05 : ours.equals(theirs),
        format,
      );
    }
    for (const [format, start] of [
      ["uvtt", "PK"],
      ["foundry", "PK"],
      ["obsidian", "PK"],
      ["battle-map", "%P"],
    ]) {
      assert.equal(
        String((await site.ask(`/d/exports.undercroft/export?format=${format}`)).subarray(0, 2)),
        start,
      );
    }
  });

  test("the players' window follows, and phones are sent to the program", async () => {
    const page = await inPlay();
    await page.click("[data-open=share]");
    await page.waitForSelector("#shared:has-text('Phones cannot')");
    const players = await visit(browser, await page.$eval("#shared .chief", (link) => link.href));
    await players.waitForSelector("text=mapped nothing yet");
    const manual = await visit(browser, await page.$eval("#shared .aside a", (link) => link.href));
    await isSound(manual);
    await page.keyboard.press("Escape");
    await press(page, "a");
    await players.waitForSelector("#map svg");
    await isSound(players);
  });

  test(
    "on a slow line, in a private window, a lair is kept while the rest is still on its way",
    ofChromium,
    async () => {
      let sendTheRest;
      site.slow = {
        name: "whole_bg.wasm",
        until: new Promise((resolve) => (sendTheRest = resolve)),
      };
      site.sent.length = 0;
      const page = await visit(browser, `${site.top}?kind=lair&seed=site`);
      await settled(page);
      while (!site.sent.some((name) => name.endsWith(site.slow.name)))
        await page.waitForTimeout(20);
      const asked = page.waitForRequest(/whole_bg/);
      await page.click("#keep");
      await asked;
      // The second fetch has to join the first in the browser's cache.
      await page.waitForTimeout(500);
      site.slow = null;
      sendTheRest();
      await page.waitForURL(/\/d\//);
      await isOffline(page);
    },
  );

  test("two tabs that act at once lose nothing", async () => {
    const page = await inPlay();
    const other = await visit(browser, page.url());
    await settled(other);
    const scribble = (tab, who) =>
      tab.evaluate(async (who) => {
        const { ask } = await import(
          new URL("page.js", document.querySelector("script[src$='theme.js']").src)
        );
        for (let done = 0; done < 10;) {
          const { version } = await ask("view", {});
          if (
            !(await ask("view", { version, press: { typed: `note 1-1: ${who} ${done}` } })).refused
          )
            done++;
        }
      }, who);
    await Promise.all([scribble(page, "one"), scribble(other, "two")]);
    const { notes } = (await site.json(fileOf(page))).places.find(({ id }) => id === "1-1");
    assert.deepEqual([notes.length, new Set(notes).size], [20, 20]);
    assert.match(await site.run("check", fileOf(page)), /Sound/);
  });

  test("after much has changed, a copy is asked for until it is made", async () => {
    const page = await inPlay();
    for (let note = 0; note < 24; note++) await site.run("do", fileOf(page), `note 1-1: ${note}`);
    await page.waitForSelector(".reminder:has-text('25 changes')");
    await isSound(page);
    assert.equal(inTheProgram((await downloaded(page, ".reminder button")).bytes).log.length, 24);
    await page.click(".brand");
    await page.waitForSelector(".whereabouts:has-text('in this browser') #lasting:not(:empty)");
    await page.waitForSelector(".shelf img[src^=blob]");
    assert.equal(await page.locator(".reminder").count(), 0);
  });

  test("a file of format 1 is migrated at its first change, with a backup", async () => {
    const old = readFileSync("tests/formats/1/pointcrawl.undercroft");
    await site.post("/import?name=former.undercroft", old);
    assert.ok((await site.bytes("former.undercroft")).equals(old));
    await site.run("do", "former.undercroft", "stay");
    const { file } = await site.post("/manage", {
      wish: "recover",
      file: "former.undercroft",
      number: 1,
    });
    assert.ok((await site.bytes(file)).equals(old));
    assert.equal(
      (await site.json("former.undercroft")).log.length,
      inTheProgram(old).log.length + 1,
    );
  });

  test("it fits a phone", async () => {
    const isWhole = async (page) => {
      assert.ok(
        await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth),
        page.url(),
      );
      await isSound(page);
    };
    const phone = { viewport: { width: 390, height: 800 } };
    const first = await visit(browser, site.top, phone);
    await settled(first);
    await isWhole(first);
    const page = await inPlay(browser, phone);
    await press(page, "a");
    await isWhole(page);
    await page.click(".brand");
    await page.waitForSelector(".shelf");
    await isWhole(page);
  });

  test("with no network it still opens, plays and prints", async () => {
    const page = await inPlay();
    await isOffline(page);
    await site.stop();
    try {
      if (!process.env.FIREFOX)
        await (await page.context().newCDPSession(page)).send("Network.clearBrowserCache");
      await page.reload();
      await settled(page);
      await press(page, "a");
      await page.click("[data-open=export]");
      assert.equal(
        String((await downloaded(page, "[name=format][value=pdf]")).bytes.subarray(0, 4)),
        "%PDF",
      );
      await page.goto(`${site.top}manual/`);
      assert.equal(await page.textContent("h1"), "Undercroft");
    } finally {
      await site.serve();
    }
  });

  test("a new edition waits until every tab is closed", ofChromium, async () => {
    const page = await inPlay();
    await isOffline(page);
    const address = page.url();
    const editionOf = (tab) =>
      tab.$eval("script[src$='start.js']", ({ src }) => src.match(/edition-\w+/)[0]);
    const old = readdirSync(site.files).find((name) => name.startsWith("edition-"));
    site.renamed = [old, "edition-next"];
    try {
      await page.evaluate(async () =>
        (await navigator.serviceWorker.ready).update().then(() => {}),
      );
      while (!(await page.evaluate(async () => !!(await navigator.serviceWorker.ready).waiting)))
        await page.waitForTimeout(100);
      await page.reload();
      await settled(page);
      await press(page, "a");
      const home = await visit(browser, `${site.address}/`);
      await home.waitForSelector("#notice:has-text('new version')");
      assert.deepEqual([await editionOf(page), await editionOf(home)], [old, old]);
      await Promise.all([page.close(), home.close()]);
      await new Promise((resolve) => setTimeout(resolve, 1500));
      const later = await visit(browser, address);
      await settled(later);
      assert.deepEqual([await editionOf(later), await actions(later)], ["edition-next", ["go A"]]);
    } finally {
      site.renamed = null;
    }
  });

  test("it can be installed, and what was acknowledged outlasts a killed tab", ofChromium, () =>
    withAProfile(async (open) => {
      const window = await open();
      const page = await inPlay(window);
      await isOffline(page);
      const devtools = await window.newCDPSession(page);
      assert.deepEqual(
        (await devtools.send("Page.getInstallabilityErrors")).installabilityErrors,
        [],
      );
      await press(page, "a");
      const [address, told] = [page.url(), await page.textContent(".aloud")];
      devtools.send("Page.crash").catch(() => {});
      await page.waitForEvent("crash");
      await window.close();
      const again = await visit(await open(), address);
      await settled(again);
      assert.equal(await again.textContent(".aloud"), told);
      await press(again, "u");
    }),
  );

  test(
    "a full store refuses the change, offers it as a download, and can be emptied",
    ofChromium,
    () =>
      withAProfile(async (open) => {
        const window = await open();
        const blank = await window.newPage();
        const devtools = await window.newCDPSession(blank);
        const limit = (quotaSize) =>
          devtools.send("Storage.overrideQuotaForOrigin", {
            origin: new URL(site.top).origin,
            quotaSize,
          });
        await blank.addInitScript(() => delete Navigator.prototype.serviceWorker);
        await limit(5e6);
        const page = await inPlay({ newPage: async () => blank });
        const kept = page.url();
        for (let tries = 0; !(await page.isVisible("#unkept")); tries++) {
          assert.ok(tries < 12, "the store never fills");
          await page.goto(`${site.top}?kind=lair&seed=more`);
          await settled(page);
          await page.click("#keep");
          await page.waitForSelector("#unkept, [data-mode]");
        }
        assert.match(await page.textContent("#notice"), /storage is full, so that was not saved/);
        assert.equal(inTheProgram((await downloaded(page, "#unkept .chief")).bytes).seed, "more");
        await page.goto(`${site.address}/`);
        const file = fileOf({ url: () => kept });
        assert.equal(
          inTheProgram((await downloaded(page, `[data-download*='${file}']`)).bytes).seed,
          "site",
        );
        await page.click(`[data-manage=delete][data-file='${file}']`);
        await page.click(".trash summary");
        page.once("dialog", (question) => question.accept());
        await page.click("[data-manage=destroy]");
        await page.waitForSelector(".trash", { state: "detached" });
      }),
  );

  test("with all site data blocked, a lair can still be rolled and downloaded", ofChromium, () =>
    withAProfile(async (open, profile) => {
      await (await open()).close();
      writeFileSync(
        join(profile, "Default", "Preferences"),
        JSON.stringify({ profile: { default_content_setting_values: { cookies: 2 } } }),
      );
      const page = await visit(await open(), `${site.top}?kind=lair&seed=blocked`);
      await settled(page);
      await page.click("#keep");
      await page.waitForSelector("#notice:has-text('will not let Undercroft store')");
      assert.equal(inTheProgram((await downloaded(page, "#unkept .chief")).bytes).seed, "blocked");
    }),
  );
});
