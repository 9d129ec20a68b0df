// A careless referee: clicking twice, going Back, reloading, and leaving forms half filled.

import assert from "node:assert/strict";

import { test } from "node:test";

import {
  answered,
  click,
  fileOf,
  isSound,
  isTheSite,
  ofChromium,
  onScreen,
  press,
  served,
  settled,
  shown,
  stroke,
  visit,
} from "./support.js";

const { undercroft, browser } = await served();

const saved = (page) => undercroft.json(fileOf(page));
const actions = async (page) => (await saved(page)).log.map((entry) => entry.action);
const room = (key) => `#map [data-handle="${key}"]`;
const SAMPLE = ["--sample", "--levels", "1", "--seed", "1"];

/** Makes an Underworld, does some actions, and opens it in a window that can have other tabs. */
async function opened(file, mode, { making = SAMPLE, first = [] } = {}) {
  await undercroft.run("new", "underworld", file, ...making);
  for (const action of first) await undercroft.run("do", file, action);
  const page = await visit(
    await browser.newContext({ viewport: { width: 1440, height: 900 } }),
    `${undercroft.address}/d/${file}/?mode=${mode}`,
  );
  await settled(page);
  return page;
}

async function reload(page) {
  await page.reload();
  await settled(page);
}

/** Two clicks, with time between them for the page to change. */
async function slowDoubleClick(page, selector) {
  await page.hover(selector);
  for (const clickCount of [1, 2]) {
    await page.mouse.down({ clickCount });
    await page.mouse.up({ clickCount });
    await page.waitForTimeout(250);
  }
  await page.waitForSelector("body:not(.busy)");
}

test("typed words last until they are saved or thrown away", async () => {
  const page = await opened("drafts.undercroft", "prepare");
  const words = "First part.\n\n- bell\n- book";
  const isKept = async () =>
    assert.deepEqual(
      [await page.inputValue("form.edit [name=description]"), await page.isVisible("form.edit")],
      [words, true],
    );
  await click(page, room("1-3"));
  await page.click("[data-edit]");
  await page.fill("form.edit [name=description]", words);
  await click(page, "#chosen >> text=Lock");
  await isKept();

  await click(page, room("1-12"));
  await isSound(page);
  await click(page, "#drafts button");
  await isKept();

  await page
    .locator("form.edit [name=description]")
    .evaluate((box) => (box.focus(), box.setSelectionRange(5, 5)));
  await shown(page, async () =>
    undercroft.run("do", "drafts.undercroft", "note 1-3: from elsewhere"),
  );
  assert.deepEqual(
    await page.evaluate(() => [document.activeElement.name, document.activeElement.selectionStart]),
    ["description", 5],
  );

  for (const hidden of [true, false]) {
    await page.evaluate((hidden) => {
      Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, hidden);
  }
  if (!isTheSite) {
    await undercroft.stop();
    await page.click("form.edit >> text=Save");
    await page.waitForSelector("#notice:has-text('not running')");
    await shown(page, () => undercroft.serve());
  }
  await isKept();
  await reload(page);
  await isKept();

  const other = await visit(page.context(), page.url());
  await settled(other);
  await other.fill("form.edit [name=silver]", "100 gp");
  await page.waitForFunction(
    () => document.querySelector("form.edit [name=silver]").value === "100 gp",
  );
  await other.close();
  await click(page, "form.edit >> text=Save");
  await page.waitForSelector("#notice:has-text('which is it?')");
  await isKept();
  await page.fill("form.edit [name=silver]", "100");
  await click(page, "form.edit >> text=Save");
  assert.match(
    await page.innerText("article.chosen > p"),
    /^First part\.\n\n- bell\n- book(\n\n[A-Z]|$)/,
  );
  assert.ok(await page.isHidden("form.edit"));

  await page.click("[data-edit]");
  await page.fill("form.edit [name=note]", "a whim");
  await page.click("form.edit >> text=Cancel");
  await reload(page);
  assert.deepEqual(
    [await page.isHidden("form.edit"), await page.isHidden("#drafts")],
    [true, true],
  );
  await page.context().close();
});

test("the draft of a room that is gone can be read, and drafts follow a dungeon that is renamed", async () => {
  const page = await opened("strays.undercroft", "prepare");
  await click(page, room("1-3"));
  await page.click("[data-edit]");
  await page.fill("form.edit [name=note]", "The midwife lied.");
  await click(page, "[data-mode=play]");
  await page.click("#anything summary");
  await page.fill("#anything input", "note half a thou");
  await undercroft.run("do", "strays.undercroft", "erase 1-3");
  await page.goto(`${undercroft.address}/`);
  await page.click("[data-manage=rename][data-file='strays.undercroft']");
  await page.fill("#rename input", "Moved Away");
  await page.keyboard.press("Enter");
  await page.click("h3:text('Moved Away')");
  await settled(page);
  await click(page, "[data-mode=play]");
  assert.equal(await page.inputValue("#anything input"), "note half a thou");
  await click(page, "#drafts button");
  await page.waitForSelector("#stray[open]");
  assert.match(await page.inputValue("#stray textarea"), /The midwife lied/);
  await page.click("#discard");
  assert.ok(await page.isHidden("#drafts"));
  await page.context().close();
});

test("a change from silver to gold keeps the cache", async () => {
  const page = await opened("cache.undercroft", "prepare", {
    first: ["set 1-3 silver: 70", "set 1-3 cache: Under a flag."],
  });
  await click(page, room("1-3"));
  await page.click("[data-edit]");
  for (const [name, value] of Object.entries({
    silver: "",
    gold: "7",
    container: "in a boot",
    creatures: "three orcs",
    doing: "asleep",
  })) {
    await page.fill(`form.edit [name=${name}]`, value);
  }
  await click(page, "form.edit >> text=Save");
  assert.match(
    await page.innerText("article.chosen dl"),
    /3 orcs, asleep\.[^]*in a boot: 7 gp[^]*Under a flag/,
  );
  await page.context().close();
});

test("each Tables tab keeps its own paste, and none is lost with its tab", async () => {
  const window = await browser.newContext();
  const address = `${undercroft.address}/tables`;
  const paste = async (page, text) => {
    await page.fill("#text", `${text} (d2)\n1. a\n2. b`);
    await page.waitForSelector(`h3:has-text('${text}')`);
  };
  const first = await visit(window, address);
  await paste(first, "Smells");
  const second = await visit(window, address);
  await paste(second, "Sounds");
  for (const [page, text] of [
    [first, "Smells"],
    [second, "Sounds"],
  ]) {
    await page.reload();
    await page.waitForSelector(`h3:has-text('${text}')`);
  }
  await first.close();
  await second.selectOption("#others", { label: "Smells (d2)" });
  await second.waitForSelector("h3:has-text('Smells')");
  await second.waitForSelector("#others option:has-text('Sounds')", { state: "attached" });
  await isSound(second);
  await window.close();
});

test("Enter in Search presses nothing else, and the likeliest room comes first", async () => {
  const first = [
    "set 1-3 description: A scorch mark.",
    "set 1-17 creatures: 2 orcs",
    "set 1-12 creatures: 5 mummies",
  ];
  const page = await opened("search.undercroft", "prepare", { first });
  for (const [words, found] of [
    ["mummy", "1-12"],
    ["orc", "1-17"],
  ]) {
    await page.focus("#undo");
    await page.keyboard.press("/");
    await page.keyboard.type(words);
    await press(page, "Enter");
    await settled(page);
    assert.equal(await page.getAttribute("#map .chosen", "data-handle"), found);
  }
  assert.deepEqual(await actions(page), first);
  await page.context().close();
});

test("an old visit is kept through a reload, and is the one that is searched", async () => {
  await undercroft.run("new", "depthcrawl", "visits.undercroft", "--seed", "1");
  for (const action of ["set 1 name: Zither Hall", "put outside", "enter"])
    await undercroft.run("do", "visits.undercroft", action);
  const page = await visit(browser, `${undercroft.address}/d/visits.undercroft/`);
  await settled(page);
  await click(page, "[data-visit='1']");
  await reload(page);
  await page.keyboard.press("/");
  await page.keyboard.type("zither");
  await press(page, "Enter");
  assert.match(await page.textContent("article.chosen h4"), /Zither Hall/);
  await page.close();
});

test("a double click is one action, and Back keeps the level and the room", async () => {
  const page = await opened("twice.undercroft", "play");
  await slowDoubleClick(page, ".exits button.way >> nth=0");
  await page.evaluate(() =>
    [0, 1].forEach(() => document.querySelector("[data-do*=search]").click()),
  );
  await settled(page);
  await click(page, "[data-mode=prepare]");
  await page.dblclick("#levels [data-do*=extend]");
  await page.waitForSelector("#levels [data-level='2'][aria-current]");
  await settled(page);
  assert.deepEqual(await actions(page), ["go A", "search", "extend"]);

  await click(page, "#panel h4 a >> nth=4");
  const chosen = await page.textContent("article.chosen h4");
  await page.click(".brand");
  const count = async () => (await undercroft.dungeons()).length;
  const before = await count();
  await page.dblclick("[data-manage=duplicate][data-file='twice.undercroft']");
  await page.waitForSelector("h3:has-text('(copy)')");
  await page.goBack();
  await settled(page);
  assert.deepEqual(
    [await count(), await page.textContent("article.chosen h4")],
    [before + 1, chosen],
  );
  await page.context().close();
});

test("Home makes the dungeon that it shows, once: with no seed, and after Back", async () => {
  const page = await visit(browser, `${undercroft.address}/`);
  const make = async () => {
    await page.waitForSelector("#preview[src]:not(.stale)");
    const previewed = await answered(page, /preview/, () => page.dispatchEvent("#recipe", "input"));
    const before = (await undercroft.dungeons()).length;
    await page.dblclick("text=Make this dungeon");
    await settled(page);
    const { name, levels } = await saved(page);
    assert.equal(
      JSON.parse(previewed).svg,
      await undercroft.run("export", fileOf(page), "--format", "svg", "--level", "1"),
      name,
    );
    assert.deepEqual(
      [levels.filter((level) => !level.offshoot).length, (await undercroft.dungeons()).length],
      [1, before + 1],
    );
  };
  await page.check("[name=kind][value=underworld]");
  await page.fill("[name=levels]", "1");
  await page.fill("[name=seed]", "");
  await page.fill("#recipe [name=name]", "Half Typed");
  await page.reload();
  assert.equal(await page.inputValue("#recipe [name=name]"), "Half Typed");
  await make();
  await page.goBack();
  await make();
  await page.close();
});

test("a paper game goes back through a room, and its list outlasts a reload", async () => {
  const page = await opened("paper.undercroft", "prepare");
  await page.click("#record");
  for (const key of ["1-12", "1-17", "1-3", "1-12"]) await page.click(room(key));
  await page.click("[data-unrecord] >> nth=2");
  await page.check("#recorded li:nth-child(2) [name=looted]");
  await reload(page);
  await isSound(page);
  await click(page, "text=Record them");
  assert.deepEqual(await actions(page), ["record 1-12 1-17 1-12 looted 1-17"]);
  await page.context().close();
});

const PAPER = ["--blank", "--levels", "1", "--size", "24x24"];

test("a wall is grabbed from just outside, a label is moved, and a double click erases one thing", async () => {
  const page = await opened("grab-test.undercroft", "draw", {
    making: PAPER,
    first: ["draw 1 room 3,3 9,8", "draw 1 statue 5.5,5.5", "label 1 15,5 Old Mine"],
  });
  await stroke(page, "resize", [9.15, 5.5], [11.15, 5.5]);
  await stroke(page, "move", [15.3, 5], [16.3, 9]);
  await page.click("[data-tool=erase]");
  const [{ x, y }] = await onScreen(page, [[5.5, 5.5]]);
  await shown(page, () => page.mouse.dblclick(x, y));
  await settled(page);
  assert.deepEqual((await actions(page)).slice(3), [
    "resize 1-1 3,3 11,8",
    "label 1 move 15,5 16,9",
    "erase 1 5.5,5.5",
  ]);
  await page.context().close();
});

test("a pinch zooms with a tool in hand, and draws nothing", ofChromium, async () => {
  const page = await opened("pinch.undercroft", "draw", { making: PAPER });
  await page.click("[data-tool=room]");
  const width = async () => (await page.locator("#sheet").boundingBox()).width;
  const before = await width();
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Emulation.setTouchEmulationEnabled", { enabled: true, maxTouchPoints: 2 });
  const touch = (type, ...places) =>
    devtools.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: places.map((x, id) => ({ x, y: 400, id })),
    });
  await touch("touchStart", 400);
  await touch("touchStart", 400, 500);
  for (const spread of [20, 40, 60, 80]) await touch("touchMove", 400 - spread, 500 + spread);
  await touch("touchEnd");
  assert.ok((await width()) > before * 1.8);
  assert.deepEqual(await actions(page), []);
  await page.context().close();
});

test("a revamp that would do nothing cannot be applied", async () => {
  const page = await opened("idle-test.undercroft", "prepare", {
    making: PAPER,
    first: ["draw 1 room 3,3 9,8", "lock 1-1"],
  });
  await page.click("[data-open=revamp]");
  await page.waitForSelector("#proposal li:has-text('is as it was')");
  assert.ok(await page.isDisabled("#apply"));
  await page.context().close();
});
