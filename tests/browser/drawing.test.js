// Drawing by hand, with the mouse.

import assert from "node:assert/strict";
import { test } from "node:test";

import { click, fileOf, isSound, press, served, settled, shown, stroke, visit } from "./support.js";

const { undercroft, browser } = await served();

const saved = (page) => undercroft.json(fileOf(page));

test("two levels are drawn on blank paper, stocked and walked through", async () => {
  const page = await visit(browser, `${undercroft.address}/`);
  await page.click("text=Draw on blank paper");
  await settled(page);
  await stroke(page, "room", [3, 3], [9, 8]);
  await stroke(page, "round", [18.5, 5.5], [21.5, 5.5]);
  await stroke(page, "passage", [6.5, 5.5], [18.5, 5.5]);
  await stroke(page, "room", [3, 8], [7, 11]);
  await stroke(page, "secret-door", [4.5, 8]);
  assert.match(await page.textContent("#faults"), /cannot be reached/);
  assert.notEqual(await page.getAttribute("#marks .doubt", "d"), "");
  await stroke(page, "stairs", [2.5, 4.5]);
  assert.match(await page.textContent("#faults"), /Sound/);
  await stroke(page, "cave", [26, 3], [32, 2], [35, 7], [30, 11], [26, 8], [26, 4]);
  await stroke(page, "move", [30, 6], [31, 8]);
  await stroke(page, "erase", [31, 8]);
  await stroke(page, "resize", [6.8, 10.8], [7.8, 11.8]);

  await click(page, "#levels [data-do*=add]");
  assert.notEqual(await page.getAttribute("#marks .ghost path", "d"), "");
  await stroke(page, "room", [15, 2], [22, 8]);
  await page.click("summary:text('Tricks and traps')");
  await stroke(page, "nexus", [18.5, 17.5]);
  await page.click("[data-tool=spiral]");
  await page.selectOption("#options [name=to]", { label: "The level above" });
  await stroke(page, "spiral", [19.5, 4.5]);
  for (const action of ["join", "stock"]) await click(page, `[data-do*=${action}]`);
  await click(page, "[data-level='1']");
  await click(page, "[data-do*=stock]");
  await isSound(page);

  const drawn = await saved(page);
  assert.deepEqual(
    drawn.places.filter(({ level, key }) => level === "1" && key).map(({ shape }) => shape),
    ["rect", "round", "rect"],
  );
  assert.ok(drawn.places.filter(({ kind }) => kind === "room").every(({ name }) => name));
  assert.deepEqual(
    [drawn.ways.filter(({ secret }) => secret).length, drawn.tricks.map(({ kind }) => kind)],
    [1, ["nexus"]],
  );
  assert.match(await undercroft.run("check", fileOf(page)), /Sound/);

  // Doors stick and creatures wander, so each step is asked for until it is made.
  await click(page, "[data-mode=play]");
  await press(page, "a");
  for (const goal of ["1-2", "2-1", drawn.tricks[0].places[0]]) {
    for (let tries = 0; (await saved(page)).party.place !== goal; tries++) {
      assert.ok(tries < 40, `they do not get to ${goal}`);
      await page.evaluate(() => (document.querySelector("#anything").open = true));
      await page.fill("#anything input", `go ${stepTowards(await saved(page), goal)}`);
      await shown(page, () => page.press("#anything input", "Enter"));
    }
  }
  await isSound(page);
});

/** The first way on the shortest route from the party's place. */
function stepTowards({ ways, party }, goal) {
  const reached = new Set([goal]);
  for (const place of reached) {
    for (const way of ways.filter(({ from, to }) => to && [from, to].includes(place))) {
      const other = way.from === place ? way.to : way.from;
      if (other === party.place) return way.id;
      reached.add(other);
    }
  }
  return "nowhere";
}

test("a crawl's map is changed from a place's entry", async () => {
  await undercroft.run("new", "pointcrawl", "edited.undercroft", "--seed", "1");
  const page = await visit(browser, `${undercroft.address}/d/edited.undercroft/?mode=prepare`);
  await settled(page);
  await click(page, "#panel h4 a");
  await page.click("text=Change the map");
  await page.fill('[aria-label="A new place\'s name"]', "Old Well");
  await click(page, "text=Add a place");
  await click(page, "#panel h4 a:has-text('Old Well')");
  await isSound(page);
  await click(page, "text=Remove this place");
  assert.deepEqual(
    (await saved(page)).log.slice(1).map(({ action }) => action),
    ["add Old Well from 1", "remove 2"],
  );
});
