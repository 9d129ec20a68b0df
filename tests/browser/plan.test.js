// The plan in the app: reading it, tinting it, changing it and playing it.

import assert from "node:assert/strict";
import { test } from "node:test";

import { click, isSound, served, settled, shown, visit } from "./support.js";

const { undercroft, browser } = await served();

async function opened(file, query, ...making) {
  await undercroft.run("new", "underworld", file, "--levels", "1", "--seed", "hearth", ...making);
  const dungeon = await undercroft.json(file);
  const page = await visit(browser, `${undercroft.address}/d/${file}/?${query(dungeon)}`);
  await settled(page);
  return [page, dungeon];
}

const unfold = (page, words) => page.locator("summary", { hasText: words }).last().click();

test("a level opens with what is going on, and a link in it leads to its room", async () => {
  const [page, dungeon] = await opened("read-test.undercroft", () => "mode=prepare&level=1");
  const heart = dungeon.places.find(({ id }) => id === dungeon.levels[0].plan.plot.heart);
  await click(page, ".briefing a");
  assert.equal(await page.textContent("article.chosen .number"), heart.key);
  await shown(page, () => page.selectOption("#overlay", "factions"));
  assert.ok((await page.locator(".heat path").count()) > 8);
  await shown(page, () => page.selectOption("#overlay", "links"));
  assert.ok((await page.locator(".heat path").count()) > 15);
  await isSound(page);
});

test("a faction's new name and a new thing outlast a reload, and are then saved", async () => {
  const file = "write.undercroft";
  const [page, dungeon] = await opened(
    file,
    ({ factions }) => `mode=prepare&level=1&place=${factions[1].leader.place}`,
  );
  const { name, leader } = dungeon.factions[1];
  await unfold(page, "Things, links and faction");
  await unfold(page, name.slice(4));
  await unfold(page, "Add a thing");
  const faction = page.locator("form[data-draft*='faction f']");
  const thing = page.locator("form[data-draft*='new thing']");
  await faction.locator("[name=name]").fill("the Damp Cousins");
  await thing.locator("[name=name]").fill("tin whistle");
  await thing.locator("[name=do]").fill("blow it");
  await thing.locator("[name=result]").fill("Rats: <b>all</b> of them.");
  await page.reload();
  await settled(page);
  await isSound(page);

  await shown(page, () => faction.locator("button.chief").dblclick());
  await shown(page, () => thing.locator("button.chief").click());
  const saved = await undercroft.json(file);
  assert.equal(saved.factions[1].name, "the Damp Cousins");
  const things = saved.places.find(({ id }) => id === leader.place).things;
  assert.deepEqual(things.at(-1).acts, [{ do: "blow it", result: "Rats: <b>all</b> of them." }]);
  assert.equal(saved.log.length, 2);
  assert.match(await page.textContent("article.chosen"), /Rats: <b>all<\/b> of them/);
  assert.equal(await thing.locator("[name=name]").inputValue(), "");
});

test("a key is taken with a button, and undo puts it back", async () => {
  const file = "play-test.undercroft";
  await undercroft.run("new", "underworld", file, "--levels", "2", "--seed", "hearth");
  const dungeon = await undercroft.json(file);
  const link = dungeon.links.find(({ way }) => way);
  const thing = dungeon.places
    .find(({ id }) => id === link.from)
    .things.find(({ of }) => of?.link === link.id);
  await undercroft.run("do", file, `put @${link.from}`);
  const page = await visit(browser, `${undercroft.address}/d/${file}/?mode=play`);
  await settled(page);
  const yields = async () =>
    (await undercroft.json(file)).ways.find(({ id }) => id === link.way).yields;
  await shown(page, () => page.getByRole("button", { name: thing.acts[0].do }).click());
  assert.equal(await yields(), true);
  await isSound(page);
  await click(page, "#undo");
  assert.equal(await yields(), undefined);
});

test("a level that has no plan is given one", async () => {
  const file = "late-test.undercroft";
  const [page] = await opened(file, () => "mode=prepare&level=1", "--set", "plan=off");
  await shown(page, () => page.getByRole("button", { name: "Give it a plan" }).click());
  assert.ok((await undercroft.json(file)).factions.length >= 2);
  assert.equal(await page.getByRole("button", { name: "Give it a plan" }).count(), 0);
});
