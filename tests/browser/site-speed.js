// `SITE=folder npm run bench-site`: the static site on this machine, beside a release build of the program on one core.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

import { build } from "./program.js";
import { Site } from "./site.js";
import { click, launch, press, settled } from "./support.js";

process.env.UNDERCROFT ??= build("--release");
const site = await new Site(process.env.SITE).serve();
const browser = await launch();
const RUNS = 7;
const median = (figures) => figures.toSorted((a, b) => a - b)[figures.length >> 1];
const megabytes = (names) =>
  (
    [...new Set(names)].reduce(
      (sum, name) => sum + gzipSync(readFileSync(join(site.files, name))).length,
      0,
    ) / 1e6
  ).toFixed(2);

/** With nothing stored or cached. It notes each task that holds the page up. */
async function firstVisit(tasks = []) {
  await site.moveTo(browser);
  await site.context.exposeFunction("noteTask", (task) => tasks.push(task));
  await site.context.addInitScript(() => {
    const note = ({ duration }) => window.noteTask({ duration, address: location.search });
    new PerformanceObserver((list) => list.getEntries().forEach(note)).observe({
      type: "longtask",
      buffered: true,
    });
    document.addEventListener("shown", () =>
      requestAnimationFrame(() => setTimeout(() => (window.shownAt ??= performance.now()))),
    );
  });
  site.sent.length = 0;
  const page = await site.newPage();
  await page.goto(site.top);
  await page.waitForFunction(() => window.shownAt);
  return page;
}

const firstMaps = [];
for (let run = 0; run < RUNS; run++) {
  firstMaps.push(await (await firstVisit()).evaluate(() => window.shownAt));
  await site.context.close();
}
console.log(
  `The first map: median ${median(firstMaps).toFixed(0)} ms, slowest ${Math.max(...firstMaps).toFixed(0)} ms`,
);

const tasks = [];
const page = await firstVisit(tasks);
await page.waitForFunction(() => navigator.serviceWorker.controller);
const first = site.sent.slice(0, site.sent.indexOf("offline.js"));
console.log(
  `Compressed: ${megabytes(first)} MB before the first map, ${megabytes(site.sent)} MB in all`,
);

const [inThePage, inTheProgram] = [[], []];
await site.ask("/");
for (let seed = 1; seed <= RUNS; seed++) {
  let start = performance.now();
  await site.post("/new", { kind: "underworld", levels: "6", seed: String(seed) });
  inThePage.push(performance.now() - start);
  start = performance.now();
  execFileSync(
    "taskset",
    [
      "-c",
      "0",
      process.env.UNDERCROFT,
      "new",
      "underworld",
      `six-${seed}`,
      "--levels",
      "6",
      "--seed",
      String(seed),
    ],
    { cwd: site.program.folder },
  );
  inTheProgram.push(performance.now() - start);
}
const ratio = median(inThePage.map((time, at) => time / inTheProgram[at]));
console.log(
  `Six levels, with their save: ${median(inThePage).toFixed(0)} ms against ${median(inTheProgram).toFixed(0)} ms, or ${ratio.toFixed(1)} times`,
);

for (let roll = 0; roll < 3; roll++) await click(page, "#another");
await page.click("text=Dungeons");
await page.waitForSelector("#preview[src]:not(.stale)");
await page.click(".shelf a");
await settled(page);
for (const level of [2, 3, 1]) await click(page, `#levels [data-level='${level}']`);
await click(page, "[data-mode=play]");
for (const key of "arsru") await press(page, key);
await page.click("[data-open=export]");
await Promise.all([
  page.waitForEvent("download", { timeout: 120_000 }),
  page.click("[name=format][value=pdf]"),
]);
const longest = tasks.toSorted((a, b) => b.duration - a.duration).slice(0, 5);
console.log(
  `The longest freezes, of those over 50 ms: ${longest.map(({ duration, address }) => `${duration} ms (${address.slice(0, 60)})`).join(", ") || "none"}`,
);

await browser.close();
await site.remove();
