// A fight is kept count of on the card, and then days pass.

import assert from "node:assert/strict";
import { test } from "node:test";

import { click, isSound, press, served, settled, shown, visit } from "./support.js";

const { undercroft, browser } = await served();

const FILE = "days-test.undercroft";
/** Makes the dungeon, and gives the room of a faction's that the party is put in. */
async function amongGuards() {
  await undercroft.run(
    "new",
    "underworld",
    FILE,
    "--seed",
    "2",
    "--theme",
    "underworld",
    "--levels",
    "2",
    "--force",
  );
  const isAGuardroom = ({ creatures: [band, other] }) =>
    band?.faction && !band.called && band.count > 2 && !other;
  const room = (await undercroft.json(FILE)).places.find(isAGuardroom);
  await undercroft.run("do", FILE, "put", `@${room.id}`);
  return room;
}

async function inPlay() {
  const page = await visit(browser, `${undercroft.address}/d/${FILE}/?mode=play`);
  await settled(page);
  return page;
}

test("the meeting card says what they want and know, and counts their wounds", async () => {
  const room = await amongGuards();
  const page = await inPlay();
  assert.match(await page.textContent(".secret"), /Want.*Offer.*Fear.*Knows/s);
  await page.fill(".wounds input >> nth=0", "99");
  await shown(page, () => page.keyboard.press("Enter"));
  assert.equal(await page.locator(".wounds input").count(), room.creatures[0].count - 1);
  await click(page, "#actions button:has-text('Take the errand')");
  await page.click("#threads summary");
  assert.match(await page.textContent("#threads"), /Errands.*resented/s);
  await isSound(page);
  await page.close();
});

test("a bulletin is proposed with its maps, loses a line, and is applied", async () => {
  const room = await amongGuards();
  await undercroft.run("do", FILE, `slain 1 ${room.creatures[0].name}`);
  await undercroft.run("do", FILE, "put", "outside");
  const page = await inPlay();
  assert.match(
    await page.textContent("#last-time"),
    /Last time, you shed the blood of .*you killed /s,
  );
  await page.click("#panel [data-open=days]");
  await page.waitForSelector("#bulletin figure >> nth=1");
  const struck = await page.textContent("#bulletin li span");
  assert.match(struck, /because the party killed 1/);
  await page.click("#bulletin [data-strike]");
  await page.waitForSelector("#bulletin button:has-text('Put back')");
  await isSound(page);
  await shown(page, () => page.dblclick("#let-pass"));
  const { journal, expedition } = await undercroft.json(FILE);
  assert.equal(expedition.affairs.day, 7);
  assert.ok(
    journal.some(({ kind }) => kind === "news") &&
      journal.every(({ referee }) => referee !== struck),
  );
  await page.close();
});

test("what they carry is noted, and so is how the plot ended", async () => {
  await amongGuards();
  const page = await inPlay();
  await page.click("#threads summary");
  await page.fill("[aria-label='Something carried']", "the yellow leaf");
  await press(page, "Enter");
  assert.match(await page.textContent("#threads"), /Carried.*The yellow leaf/s);

  const { heart } = (await undercroft.json(FILE)).levels[0].plan.plot;
  await click(page, "button[data-mode=prepare]");
  await shown(page, () => page.dispatchEvent(`#map [data-id="${heart}"]`, "click"));
  await page.click("#solving summary");
  await page.fill("#solving input", "They blew the whistle.");
  await press(page, "Enter");
  assert.equal((await undercroft.json(FILE)).levels[0].plan.plot.ending, "They blew the whistle.");
  await isSound(page);
  await page.close();
});
