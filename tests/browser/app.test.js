// The app, as a referee and their players use it.

import assert from "node:assert/strict";
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import {
  answered,
  click,
  downloaded,
  fileOf,
  isSound,
  isTheSite,
  ofTheProgram,
  press,
  served,
  settled,
  shown,
  visit,
} from "./support.js";

const { undercroft, browser } = await served();

const saved = (page) => undercroft.json(fileOf(page));
const actions = async (page) => (await saved(page)).log.map((entry) => entry.action);

async function sample(file, mode, options) {
  await undercroft.run(
    "new",
    "underworld",
    file,
    "--sample",
    "--levels",
    "2",
    "--seed",
    "1",
    "--set",
    "plan=off",
  );
  const page = await visit(browser, `${undercroft.address}/d/${file}/?mode=${mode}`, options);
  await settled(page);
  return page;
}

for (const [kind, key] of [
  ["underworld", "a"],
  ["pointcrawl", "r"],
  ["depthcrawl", "n"],
]) {
  test(`${kind}: one is made, played and undone, and goes on after a restart`, async () => {
    const page = await visit(browser, `${undercroft.address}/`);
    await page.check(`[name=kind][value=${kind}]`);
    await page.fill("[name=seed]", "app");
    await page.waitForSelector("#preview[src]:not(.stale)");
    await isSound(page);
    await page.click("text=Make this dungeon");
    await settled(page);
    await click(page, "[data-mode=play]");
    const start = await saved(page);
    assert.equal(start.procedure, kind);
    await press(page, key);
    await press(page, "u");
    assert.deepEqual(await saved(page), start);
    await press(page, "y");
    await click(
      page,
      kind === "depthcrawl" ? "#marks .exit >> nth=0" : "#marks .exit[data-do*=go] >> nth=0",
    );
    const played = await saved(page);
    assert.equal(played.log.length, start.log.length + 2);
    await isSound(page);

    if (isTheSite) {
      await page.reload();
      await settled(page);
    } else {
      await undercroft.stop();
      await page.waitForSelector("#gone:not([hidden])");
      await shown(page, () => undercroft.serve());
    }
    assert.ok(await page.isHidden("#gone"));
    await press(page, "u");
    await press(page, "y");
    assert.deepEqual(await saved(page), played);
    assert.deepEqual(
      page.troubles.filter((words) => !words.includes("net::ERR_")),
      [],
    );
    await page.close();
  });
}

test("the map and the key lead to each other, and a room is edited, found, locked and exported", async () => {
  const page = await sample("prepare.undercroft", "prepare", { colorScheme: "dark" });
  await click(page, "#map a.place:has(title:text('3. Midwife'))");
  assert.match(await page.textContent("article.chosen h4"), /Midwife/);
  const name = `<img src=x onerror=alert(1)> "Den" </title>`;
  await page.click("[data-edit]");
  await page.fill("form.edit [name=name]", name);
  await page.fill("form.edit [name=creatures]", "2 orcs");
  await isSound(page);
  await click(page, "form.edit >> text=Save");
  assert.ok(
    (await page.textContent("article.chosen")).includes(name) &&
      (await page.locator("main img").count()) === 0,
  );
  await click(page, "#chosen >> text=Re-roll");
  await click(page, "#chosen >> text=Lock");
  assert.equal((await actions(page)).length, 3);

  await click(page, "#map a.sign:has-text('Slides')");
  assert.equal(await page.textContent("#levels [aria-current]"), "2");
  await page.keyboard.press("/");
  await page.fill("#sought", "onerror");
  await page.waitForSelector("#found a");
  await press(page, "Enter");
  assert.match(await page.textContent("#map .chosen title"), /Den/);

  await page.click("[data-open=export]");
  await isSound(page);
  for (const [format, file, start] of [
    ["svg", "prepare-svg.zip", "PK"],
    ["markdown", "prepare.md", "# "],
  ]) {
    const { name, bytes } = await downloaded(page, `[name=format][value=${format}]`);
    assert.deepEqual([name, String(bytes.subarray(0, 2))], [file, start]);
  }
  assert.equal(await page.locator("[name=format][value=recap]").count(), 0);
  await page.selectOption("[name=for]", "players");
  assert.deepEqual(
    [await page.isVisible("[value=foundry]"), await page.isVisible("[value=pdf]")],
    [false, true],
  );
  await page.close();
});

test("a paper game is recorded by its rooms, and a revamp is shown before it is done", async () => {
  const page = await sample("record.undercroft", "prepare");
  await page.click("#record");
  await page.click("#map a.place:has(title:text('12. '))");
  await page.click("#map a.place:has(title:text('17. '))");
  await page.check("#recorded li:last-child [name=cleared]");
  await click(page, "text=Record them");
  await shown(page, () => page.selectOption("#overlay", "traffic"));
  assert.ok((await page.locator("#marks .heat path").count()) >= 2);
  await page.click("[data-open=revamp]");
  await page.waitForSelector("#proposal img");
  await isSound(page);
  assert.deepEqual(await actions(page), ["record 1-12 1-17 cleared 1-17"]);
  await click(page, "#apply");
  await click(page, "#levels [data-do*=extend]");
  assert.deepEqual((await actions(page)).slice(1), [
    "revamp 1 passages rooms restock apply",
    "extend",
  ]);
  assert.equal(await page.textContent("#levels [aria-current]"), "3");
  await page.close();
});

test("the referee's own dice are asked for, a roll is overruled, and a move sends no map", async () => {
  const page = await sample("dice-test.undercroft", "play");
  const moved = await answered(page, /view$/, () => press(page, "a"));
  assert.ok(!JSON.parse(moved).parts.map && Buffer.byteLength(moved) < 20_000);
  await page.check("#own-dice");
  await page.keyboard.press("r");
  await page.fill("#rolls [name=wanderer]", "7");
  await page.keyboard.press("Enter");
  await page.waitForSelector("#dice #notice.refused");
  await page.fill("#rolls [name=wanderer]", "6");
  await page.fill("#rolls [name=reaction]", "12");
  await isSound(page);
  await press(page, "Enter");
  assert.match(await page.textContent(".secret"), /friendly/);
  assert.doesNotMatch(await page.textContent(".aloud"), /friendly/);
  const totals = async () => (await saved(page)).log.at(-1).rolls.map((roll) => roll.total);
  const first = await totals();
  await page.dblclick("#correct");
  assert.equal(await page.inputValue("#dice[open] [name=reaction]"), "12");
  await page.fill("#dice[open] [name=reaction]", "2");
  await press(page, "Enter");
  await page.waitForSelector(".secret:has-text('hostile')");
  assert.deepEqual(await totals(), [...first.slice(0, -1), 2]);
  await click(page, "#undo");
  assert.deepEqual(await totals(), first);
  await page.click("#correct");
  await page.fill("#dice[open] [name=wanderer]", "2");
  await press(page, "Enter");
  await page.waitForSelector(".secret:not(:has-text('Wandering'))");
  assert.deepEqual(
    (await saved(page)).log.map(({ rolls }) => rolls?.map((roll) => roll.total)),
    [undefined, [2]],
  );
  await page.close();
});

test("part of a band is slain, and one piece of a treasure is taken", async () => {
  const page = await sample("parts.undercroft", "play");
  for (const action of ["put 1-12", "set 1-12 creatures: 5 orcs", "set 1-12 gems: 10 500"])
    await undercroft.run("do", "parts.undercroft", action);
  await page.waitForSelector("#some-treasure:has-text('500 gp')");
  await page.click("#some-creatures summary");
  await page.fill("#some-creatures [name=count]", "2");
  await click(page, "text=Mark them");
  await page.click("#some-treasure summary");
  await isSound(page);
  await click(page, "#some-treasure li:has-text('500 gp') button");
  const { losses, taken } = (await saved(page)).places.find((place) => place.id === "1-12");
  assert.deepEqual([losses, taken.gems], [[{ name: "orcs", count: 2, fate: "slain" }], [500]]);
  await page.close();
});

test("a depth-crawl is entered by its lift, at any layer, on the first visit and the next", async () => {
  const page = await visit(browser, `${undercroft.address}/`);
  await page.check("[name=kind][value=depthcrawl]");
  await page.selectOption("[data-kinds=depthcrawl] [name=theme]", "night-floors");
  assert.ok(await page.isDisabled("[name=layer]"));
  await page.selectOption(
    "[name=entrance]",
    await page.getAttribute("[data-theme-name=night-floors][data-any-depth]", "value"),
  );
  await page.fill("[name=layer]", "7");
  await page.click("text=Make this dungeon");
  await page.waitForSelector("#gauges:has-text('Layer 7')");
  await undercroft.run("do", fileOf(page), "put outside");
  await page.fill("#panel [name=layer]", "12");
  await click(page, "#panel button:text('Go in')");
  await page.waitForSelector("#gauges:has-text('Layer 12')");
  await page.close();
});

test("two tabs and the command line lose nothing", async () => {
  const page = await sample("tabs-test.undercroft", "play");
  const deaf = await browser.newPage();
  await deaf.addInitScript(() => {
    window.EventSource = class {
      constructor() {
        setTimeout(() => this.onmessage({ data: "0" }));
      }
      close() {}
    };
    window.BroadcastChannel = class {};
  });
  await deaf.goto(page.url());
  await settled(deaf);
  await shown(page, async () => undercroft.run("do", "tabs-test.undercroft", "go", "A"));
  assert.match(await page.textContent(".exits"), /Stairs up/);
  await press(deaf, "a");
  await deaf.waitForSelector("#notice:has-text('changed elsewhere')");
  assert.deepEqual(await actions(page), ["go A"]);
  await shown(page, () => press(deaf, "a"));
  assert.deepEqual(await actions(page), ["go A", "go A"]);
  await Promise.all([page.close(), deaf.close()]);
});

test("pasted tables are shown with their flaws and odds, take an effect, and are played", async () => {
  const page = await visit(browser, `${undercroft.address}/tables`);
  await page.fill(
    "#text",
    "Halls (d2)\n1. <b>Bindery</b>\n2. Map room\n\nEvents (roll d4)\n1. A bell tolls\n3-4. A bell tolls\n",
  );
  await page.waitForSelector(".alert:has-text('no row covers 2')");
  await page.selectOption("#use-locations", "Halls");
  await page.waitForSelector("h3:has-text('Halls') .badge");
  for (const row of [0, 1]) {
    await answered(page, /read$/, () =>
      page.selectOption(`[data-table=Events][data-row="${row}"]`, "encounter"),
    );
  }
  assert.deepEqual(await page.locator(".chance").allTextContents(), [
    "50.0%",
    "50.0%",
    "50.0%",
    "50.0%",
  ]);
  await isSound(page);
  await page.click("#begin");
  await settled(page);
  const place = (await saved(page)).places.at(-1);
  assert.ok(
    ["<b>Bindery</b>", "Bindery", "Map room"].includes(place.name) && place.encounters.length === 1,
  );

  await page.goto(`${undercroft.address}/tables`);
  await page.waitForSelector("h3:has-text('Halls')");
  await page.setInputFiles("#files", "tests/fixtures/two-sheets.xlsx");
  await page.waitForSelector("#names button >> nth=2");

  // The same file, opened again, does not replace what has been typed into it without asking.
  await page.fill("#text", "d2,Typed\n1,by\n2,hand\n");
  const asked = page.waitForEvent("dialog");
  await page.setInputFiles("#files", "tests/fixtures/two-sheets.xlsx");
  await (await asked).dismiss();
  assert.match(await page.inputValue("#text"), /Typed/);
  await isSound(page);
  await page.close();
});

test(
  "the players' screen follows the party by a shared link, and is sent no secret",
  ofTheProgram,
  async () => {
    const page = await sample("secret-file.undercroft", "play");
    await page.click("[data-open=share]");
    await page.check("#sharing");
    const link = new URL(await page.getAttribute("p.link a", "href"));
    await isSound(page);
    link.hostname = "127.0.0.1";
    const [phone, sent] = [await browser.newPage({ viewport: { width: 390, height: 800 } }), []];
    phone.troubles = [];
    phone.on("console", (message) => phone.troubles.push(message.text()));
    phone.on(
      "response",
      (response) => /events$|assets/.test(response.url()) || sent.push(response.text()),
    );
    const devtools = await phone.context().newCDPSession(phone);
    devtools.on("Network.eventSourceMessageReceived", ({ data }) => sent.push(data));
    await devtools.send("Network.enable");
    await phone.goto(link.href);
    await phone.waitForSelector("text=mapped nothing yet");
    for (const action of ["go A", "go 12", "note the puddle is deep"])
      await undercroft.run("do", "secret-file.undercroft", action);
    await phone.waitForSelector(".aloud:has-text('A deed nailed')");
    await isSound(phone);

    const { places } = await saved(page);
    const [all, here] = [
      (await Promise.all(sent)).join(),
      places.find((place) => place.id === "1-12"),
    ];
    const secrets = places
      .filter((place) => place.name && place !== here)
      .flatMap((place) => [
        place.name,
        place.description,
        ...place.creatures.map((band) => band.name),
      ]);
    for (const secret of [
      ...secrets,
      here.name,
      here.treasure.concealment,
      "puddle",
      "secret-file",
      "Level",
      "ecret door",
      '"1-12"',
      "1-p1",
    ]) {
      assert.ok(!all.includes(secret), secret);
    }
    for (const path of [
      "/",
      "/tables",
      "/d/secret-file.undercroft/",
      "/d/secret-file.undercroft/export?format=json",
      "/assets/screen.js",
      "/p/wrong/",
      `${link.pathname}export`,
    ]) {
      assert.equal((await fetch(link.origin + path)).status, 404, path);
    }
    assert.equal((await fetch(`${link.href}view`, { method: "POST" })).status, 405);
    await undercroft.stop();
    await phone.waitForSelector("#gone:not([hidden])");
    await undercroft.serve();
    await phone.waitForSelector("#gone", { state: "hidden" });
    assert.equal((await fetch(`${link.href}view`)).status, 200);
    await page.uncheck("#sharing");
    await phone.waitForSelector("#gone:not([hidden]), h1:text('A dead end')");
    await Promise.all([page.close(), phone.close()]);
  },
);

test("a dungeon is imported, renamed, duplicated, deleted and restored", async () => {
  const page = await visit(browser, `${undercroft.address}/`);
  const upload = (name, buffer) =>
    page.setInputFiles("#import", { name, mimeType: "text/plain", buffer: Buffer.from(buffer) });
  await upload("cut.json", '{"format": 1, "pla');
  await page.waitForSelector("#notice:has-text('cut short')");
  await upload("lair.mmd", "flowchart LR\n a[Gate] --- b[Den]\n");
  await settled(page);
  const bytes = await undercroft.bytes(fileOf(page));
  await page.goto(`${undercroft.address}/`);
  await page.click("[aria-label='Rename lair']");
  await page.fill("#rename input", "../Old <Keep>");
  await page.keyboard.press("Enter");
  await page.click("[aria-label='Duplicate ../Old <Keep>']");
  await page.click("[aria-label='Delete ../Old <Keep> (copy)']");
  await page.click(".trash summary");
  if (!isTheSite)
    assert.deepEqual(readdirSync(join(undercroft.folder, "undercroft-trash")), [
      "old-keep-copy.undercroft",
    ]);
  await page.click("[data-manage=restore]");
  await page.waitForSelector("h3:text('(copy)')");
  await isSound(page);
  await upload("old keep.undercroft", bytes);
  await settled(page);
  assert.equal(fileOf(page), "old-keep-2.undercroft");
  await page.close();
});

test("a damaged dungeon is brought back from its backup", ofTheProgram, async () => {
  await undercroft.run("new", "pointcrawl", "torn.undercroft", "--seed", "1");
  await undercroft.run("do", "torn.undercroft", "rename", "Torn Warren");
  writeFileSync(join(undercroft.folder, "torn.undercroft"), "no dungeon");
  const page = await visit(browser, `${undercroft.address}/`);
  await page.click("li.broken summary");
  await page.click("li.broken [data-manage=recover]");
  await page.waitForSelector("h3:text('Torn Warren')");
  assert.equal((await undercroft.json("torn-restored.undercroft")).name, "Torn Warren");
  await isSound(page);
  await page.close();
});

test("the referee is told when no backup can be made", ofTheProgram, async () => {
  await undercroft.run("new", "pointcrawl", "bare.undercroft", "--seed", "1");
  mkdirSync(join(undercroft.folder, "undercroft-backups"), { recursive: true });
  writeFileSync(join(undercroft.folder, "undercroft-backups", "bare.undercroft"), "");
  const page = await visit(browser, `${undercroft.address}/d/bare.undercroft/`);
  await settled(page);
  await click(page, "[data-do*=stay]");
  await page.waitForSelector("#notice:has-text('No backup of')");
  await page.close();
});
