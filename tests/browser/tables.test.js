// The Tables screen keeps a referee's work, and puts it where they meant it to go.

import assert from "node:assert/strict";

import { test } from "node:test";

import { answered, click, downloaded, fileOf, isSound, served, settled, visit } from "./support.js";

const { undercroft, browser } = await served();

const read = (page, deed) => answered(page, /read$/, deed);

async function pasted(text) {
  const page = await visit(await browser.newContext(), `${undercroft.address}/tables`);
  await page.fill("#text", text);
  await page.waitForSelector("#begin");
  return page;
}

async function started(page) {
  await page.click("#begin");
  await settled(page);
  const file = fileOf(page);
  await page.goto(`${undercroft.address}/tables`);
  await page.waitForSelector("#begin");
  return file;
}

async function bring(page, file) {
  await page.selectOption("#bring", file);
  await page.waitForSelector("#bringing[open]");
  const preview = await page.textContent("#preview");
  await isSound(page);
  await page.click("#confirm");
  await settled(page);
  return preview;
}

test("a mended name reaches the rooms after a preview, and keeps its stat line", async () => {
  const tables = "Monsters (d2)\n1. mudlraks\n2. goblins\n\nmudlraks: AC 12, HD 1, ML 7\n";
  const page = await pasted(tables);
  await page.waitForSelector(".creatures:has-text('AC 12, HD 1')");
  await read(page, () => page.selectOption("#kind", "underworld"));
  const file = await started(page);
  await read(page, () => page.fill("#text", tables.replaceAll("mudlraks", "mudlarks")));
  assert.match(await bring(page, file), /"mudlraks" is mended to "mudlarks" in \d+ bands/);
  const key = await undercroft.run("export", file, "--format", "markdown");
  assert.ok(!/mudlrak/i.test(key));
  assert.match(key, /\d mudlarks\*\*\. AC 12, HD 1, ML 7/);
  await page.close();
});

test("one table brought in leaves the others, with their roles, and all can be opened again", async () => {
  const page = await pasted(
    "Halls (d2)\n1. Bindery\n2. Map room\n\nEvents (d2)\n1. A bell\n2. A cough\n",
  );
  await read(page, () => page.selectOption("#use-locations", "Halls"));
  assert.match(
    String((await downloaded(page, "[data-wish=save]")).bytes),
    /use-locations: "Halls"/,
  );
  const file = await started(page);
  await read(page, () => page.fill("#text", "Events (d2)\n1. A gong\n2. A sneeze\n"));
  assert.match(await bring(page, file), /Keep its other tables: "Halls"/);
  await undercroft.run("do", file, "deeper");
  assert.ok(["Bindery", "Map room"].includes((await undercroft.json(file)).places.at(-1).name));

  await page.click("[data-open=game]");
  await page.click("[data-edit-pack]");
  await page.waitForSelector("h3:has-text('Halls') .badge");
  assert.deepEqual(await page.locator(".words").allTextContents(), [
    "A gong",
    "A sneeze",
    "Bindery",
    "Map room",
  ]);
  await page.close();
});

test("an effect goes with its row, and only what is marked is read aloud", async () => {
  const page = await pasted(
    "Events (d3)\n1. Erase one of the exits\n2. A bell tolls, far down the stair\n3. Rain\n",
  );
  await read(page, () => page.selectOption('select[data-row="2"]', "encounter"));
  await read(page, () => page.check('input[data-row="1"]'));
  const text = await page.inputValue("#text");
  assert.match(text, /stair \(aloud\)\n3\. Rain \(effect: encounter\)/);
  await read(page, () =>
    page.fill(
      "#text",
      text.replace("Events", "Wood events").replace("1. Erase one of the exits\n2.", "1-2."),
    ),
  );
  await page.waitForSelector("h3:has-text('Wood events')");
  assert.equal(await page.inputValue('select[data-row="1"]'), "encounter");
  await read(page, () => page.fill("#text", text));
  const file = await started(page);
  for (const event of [1, 2])
    await undercroft.run("do", file, "deeper", "--rolled", `event=${event}`);
  const [instruction, bell] = (await undercroft.json(file)).log
    .slice(-2)
    .map((entry) => entry.players);
  assert.ok(!instruction.includes("Erase") && bell.includes("A bell tolls"), instruction + bell);
  await page.close();
});

test("a pointcrawl is warned of what it lacks, and is offered only the effects that it has", async () => {
  const page = await pasted(
    "Room contents (d2)\n1. 2 mudlarks\n2. Empty\n\n```mermaid\nflowchart TD\n1 --> 2\n2 --> 3\n```\n",
  );
  await read(page, () => page.selectOption("#kind", "pointcrawl"));
  await page.waitForSelector(".alert:has-text('boss')");
  assert.equal(await page.textContent(".casting h2"), "1 table understood");
  assert.deepEqual(await page.locator('select[data-row="0"] option').allTextContents(), [
    "no effect",
    "boss",
    "hazard",
  ]);
  await page.click("#begin");
  await page.waitForSelector("#notice:has-text('boss')");
  await page.close();
});

test("a game is chosen on Home, and changed on the dungeon's page", async () => {
  const page = await visit(browser, `${undercroft.address}/`);
  await page.selectOption("#rules", "5e");
  await page.click("#recipe .chief");
  await settled(page);
  assert.match(await page.textContent("#panel"), /CR \d/);
  await page.click("[data-open=game]");
  await click(page, "#games button:has-text('Cairn')");
  await isSound(page);
  assert.match(await page.textContent("#panel"), /\d WIL/);
  await page.close();
});
