// `npm run pictures` draws all of the manual's pictures afresh. It needs Chromium, `pngquant`, and `pdftoppm` from Poppler.

import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";

import { Undercroft, build } from "../tests/browser/program.js";
import { click, launch, settled, stroke, visit } from "../tests/browser/support.js";

const undercroft = await new Undercroft(process.env.UNDERCROFT ?? build("--release")).serve();
const browser = await launch();
const WINDOW = { viewport: { width: 1280, height: 800 } };

const pathOf = (/** @type {string} */ name) => join(process.cwd(), "docs/pictures", `${name}.png`);

/** Each line is a command. @param {string[]} lines */
const run = (...lines) => lines.forEach((line) => undercroft.run(...line.split(" ")));

/** @type {(name: string, order: string) => void} */
const exported = (name, order) =>
  void undercroft.run("export", ...order.split(" "), "--format", "png", "-o", pathOf(name));

/**
 * @param {string} name
 * @param {string} address
 * @param {(page: import("playwright-core").Page) => Promise<unknown>} prepare
 */
async function screen(name, address, prepare) {
  const page = await visit(browser, undercroft.address + address, WINDOW);
  await prepare(page);
  await page.mouse.move(0, 0);
  await page.waitForTimeout(600);
  await page.screenshot({ path: pathOf(name) });
  await page.close();
}

/** Some pages of a book, side by side. @type {(name: string, file: string, pages: number[]) => Promise<void>} */
async function printed(name, file, pages) {
  run(`export ${file} --format pdf -o book.pdf`);
  const image = (/** @type {number} */ number) => {
    execFileSync(
      "pdftoppm",
      ["-png", "-r", "80", "-f", `${number}`, "-singlefile", "book.pdf", "page"],
      { cwd: undercroft.folder },
    );
    return `<img style="border: 1px solid #999" src="data:image/png;base64,${readFileSync(join(undercroft.folder, "page.png"), "base64")}">`;
  };
  const page = await browser.newPage();
  await page.setContent(`<div style="display: inline-flex">${pages.map(image).join("")}</div>`);
  await page.locator("div").screenshot({ path: pathOf(name) });
  await page.close();
}

/** The first of each kind of trick that lies well inside its sheet. */
async function tricks() {
  const page = await browser.newPage({ viewport: { width: 240, height: 240 } });
  const drawn = new Set();
  for (let seed = 1; seed <= 12; seed++) {
    run(`new underworld tricks --levels 12 --seed ${seed} --force`);
    const { tricks, places, ways } = undercroft.json("tricks");
    for (const { kind, level, ...trick } of tricks.filter(({ level }) => /^\d+$/.test(level))) {
      const isLarge = ["nexus", "wedge-room", "room-maze", "bolthole"].includes(kind);
      const own = trick.places
        .slice(0, isLarge ? 9 : 1)
        .flatMap((id) => places.find((place) => place.id === id).outline[0]);
      const points = kind.endsWith("-door") ? ways.find(({ id }) => id === trick.ways[0]).at : own;
      const [x, y] = [0, 1].map(
        (axis) =>
          (Math.min(...points.map((at) => at[axis])) + Math.max(...points.map((at) => at[axis]))) /
          2,
      );
      if (drawn.has(kind) || !(x > 4 && x < 37 && y > 4 && y < 51)) continue;
      drawn.add(kind);
      const side = isLarge ? 1100 : 800;
      const window = `viewBox="${x * 100 - side / 2} ${y * 100 - side / 2} ${side} ${side}" style="position: fixed; inset: 0; width: 240px; height: 240px"`;
      await page.setContent(
        undercroft
          .run("export", "tricks", "--format", "svg", "--level", level)
          .replace(/viewBox="[^"]*"/, window),
      );
      await page.evaluate(() => document.fonts.ready);
      await page.screenshot({ path: pathOf(`tricks/${kind}`) });
    }
  }
  console.log(`Drew ${drawn.size} tricks.`);
}

await screen("map-and-key", "/roll?kind=lair&theme=drowned-mine&seed=lantern", settled);
run(
  "new underworld lair.undercroft --rooms 10 --theme drowned-mine --seed lantern",
  "new underworld abbey.undercroft --levels 2 --theme bone-abbey --seed 5",
);
await printed("lair", "lair.undercroft", [1]);
await printed("spread", "abbey.undercroft", [10, 11]);
exported("level", "abbey.undercroft --level 1 --width 900");
exported("factions", "abbey.undercroft --level 1 --overlay factions --width 800");
await screen("prepare", "/d/abbey.undercroft/?mode=prepare&level=1&place=1-4", settled);

await screen("play", "/d/lair.undercroft/?mode=play", async (page) => {
  await settled(page);
  await click(page, "button.way");
  await click(page, "button.way:not(:has-text('up')) >> nth=0");
});
run("do abbey.undercroft record 1-1 2 3 4 5 6 7 8 cleared 4 8");
await screen("days", "/d/abbey.undercroft/?mode=prepare&level=1", async (page) => {
  await page.click("[data-open=days]");
  await page.waitForSelector("#bulletin figure >> nth=1");
});
run("new underworld paper.undercroft --blank --levels 1 --size 24x20 --seed 1");
await screen("draw", "/d/paper.undercroft/?mode=draw", async (page) => {
  await settled(page);
  await stroke(page, "room", [3, 3], [9, 8]);
  await stroke(page, "round", [17.5, 5.5], [20.5, 5.5]);
  await stroke(page, "passage", [6.5, 5.5], [17.5, 5.5]);
  await stroke(page, "room", [3, 8], [7, 11]);
  await stroke(page, "secret-door", [4.5, 8]);
  await stroke(page, "stairs", [2.5, 4.5]);
});
await screen("tables", "/tables", async (page) => {
  await page.fill(
    "#text",
    "Monsters (d4)\n1. 2d4 mudlarks\n2-3. 1d6 goblins\n4. a bog hag\n\nmudlarks: AC 12, HD 1, ML 7\n",
  );
  await page.waitForSelector("#begin");
});

run("new underworld sample --sample --levels 1 --seed 1 --set plan=off");
for (const action of ["go A", "go 12", "go 17", "go 16", "go 15"]) run(`do sample ${action}`);
exported("party-map", "sample --for players --width 700");
run("new pointcrawl warren --rooms 10 --whole --seed 1", "new depthcrawl cellar --seed 2");
for (const action of ["deeper", "deeper", "back", "deeper", "deeper"]) run(`do cellar ${action}`);
exported("pointcrawl", "warren --width 1200");
exported("depthcrawl", "cellar --width 700");
run("new underworld areas --blank --levels 1 --size 72x48 --seed 1");
["museum", "lake", "fungus", "bowling", "arena", "necropolis"].forEach((kind, at) => {
  const [x, y] = [(at % 3) * 24, Math.floor(at / 3) * 24];
  run(`do areas fill 1 ${kind} ${x + 1},${y + 1} ${x + 23},${y + 23}`);
});
exported("special-areas", "areas --level 1 --width 1200");
await tricks();

const all = readdirSync("docs/pictures", { recursive: true }).filter((name) =>
  name.endsWith(".png"),
);
execFileSync("pngquant", ["--force", "--nofs", "--ext", ".png", "64", ...all], {
  cwd: "docs/pictures",
});

await browser.close();
await undercroft.remove();
