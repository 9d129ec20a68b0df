// Home: a lair comes first, and its concept can be kept, rolled again or rewritten.

import assert from "node:assert/strict";
import { test } from "node:test";

import { fileOf, isSound, served, settled, visit } from "./support.js";

const { undercroft, browser } = await served();

const previewed = (page) => page.waitForSelector("#preview[src]:not(.stale)");

test("a lair is made with the lines that were kept, rolled again and rewritten", async () => {
  const page = await visit(browser, `${undercroft.address}/`);
  await page.fill("[name=seed]", "notion");
  await page.fill("[data-kinds=lair] [name=rooms]", "7");
  await previewed(page);
  await isSound(page);
  const [purpose, ruin] = await Promise.all(
    ["purpose", "ruin"].map((line) => page.getAttribute(`#line-${line}`, "placeholder")),
  );
  await page.click("[data-line=purpose] [data-keep]");
  await previewed(page);
  await page.click("[data-line=ruin] [data-again]");
  await previewed(page);
  await page.fill("#line-builder", "Aunt <b>Maud</b>, who dug it by hand");
  // Merely passing through a line does not keep it.
  await page.focus("#line-ruler");
  await page.click("#another");
  await page.reload();
  await previewed(page);
  assert.deepEqual(await page.$$eval("[data-keep]", (all) => all.map((it) => it.ariaPressed)), [
    "true",
    "true",
    "true",
    "false",
  ]);
  const [rolled, ruler] = [
    await page.inputValue("#line-ruin"),
    await page.getAttribute("#line-ruler", "placeholder"),
  ];
  assert.notEqual(rolled, ruin);
  const theme = await page.textContent("#concept-title");

  await page.dblclick("text=Make this dungeon");
  await settled(page);
  const { concept, places } = await undercroft.json(fileOf(page));
  assert.deepEqual(concept, {
    theme,
    builder: "Aunt <b>Maud</b>, who dug it by hand",
    purpose,
    ruin: rolled,
    ruler,
  });
  assert.equal(places.filter(({ kind }) => ["room", "cavern"].includes(kind)).length, 7);
  await isSound(page);
});
