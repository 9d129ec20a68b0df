// `npm run bench`: how quickly the app answers, in a release build and a Chromium with no graphics card.

import { Undercroft, build } from "./program.js";
import { launch, settled, visit } from "./support.js";

const undercroft = new Undercroft(process.env.UNDERCROFT ?? build("--release"));
undercroft.run("new", "underworld", "deep", "--levels", "13", "--seed", "1");
undercroft.run("new", "underworld", "wide", "--levels", "1", "--size", "150x150", "--seed", "1");
undercroft.run("do", "deep", "party torches 500");
await undercroft.serve("--share");
const browser = await launch();

function report(what, figures, unit = "ms") {
  const at = (share) =>
    figures.toSorted((a, b) => a - b)[Math.floor(figures.length * share)].toFixed(1);
  console.log(
    `${what}: median ${at(0.5)} ${unit}, 95th percentile ${at(0.95)} ${unit}, of ${figures.length}`,
  );
}

/** From a click on an exit until the frame after the one that shows the move. */
const move = (page, turn) =>
  page.evaluate(async (turn) => {
    const exits = [...document.querySelectorAll("button.way:not([data-do*=true])")].filter(
      (exit) => !/Stairs up|Slope|down/.test(exit.textContent),
    );
    const [exit, start] = [
      exits[(turn * 7 + (turn >> 2)) % exits.length] ??
        document.querySelector("button.way, #actions button"),
      performance.now(),
    ];
    exit.click();
    await new Promise((shown) => document.addEventListener("shown", shown, { once: true }));
    await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
    return performance.now() - start;
  }, turn);

const page = await visit(browser, `${undercroft.address}/d/deep/?mode=play`);
await settled(page);
const [times, sizes] = [[], []];
page.on(
  "response",
  async (response) =>
    response.url().endsWith("view") && sizes.push((await response.body()).length / 1000),
);
for (let turn = 0; turn < 100; turn++) {
  times.push(await move(page, turn));
  await page.waitForTimeout(300);
}
report("Click to updated map, 13 levels", times);
report("Sent for a move", sizes, "kB");

// Each screen is a stream and a fetch, as the players' page makes them.
const link = `http://127.0.0.1${undercroft.said.match(/for deep is at http:\/\/[\d.]+(\S+)/)[1]}`;
const [lags, stop, heard] = [[], new AbortController(), Array(50).fill(0)];
let movedAt = 0;
heard.forEach(async (_, screen) => {
  try {
    for await (const news of (await fetch(`${link}events`, { signal: stop.signal })).body) {
      if (!Buffer.from(news).includes("data")) continue;
      await (await fetch(`${link}view`)).json();
      heard[screen]++;
      if (movedAt) lags.push(performance.now() - movedAt);
    }
  } catch (error) {
    if (!stop.signal.aborted) throw error;
  }
});
await page.waitForTimeout(1500);
for (let turn = 0; turn < 20; turn++) {
  movedAt = performance.now();
  await move(page, turn);
  await page.waitForTimeout(700);
}
stop.abort();
report(
  `Click to each of 50 players' screens (each updated ${Math.min(...heard)} to ${Math.max(...heard)} times)`,
  lags,
);

await page.goto(`${undercroft.address}/d/wide/`);
await settled(page);
for (const zoom of ["whole", "close"]) {
  for (let step = 0; step < (zoom === "close" ? 4 : 0); step++) await page.click("[data-zoom=in]");
  await page.waitForTimeout(4000);
  await page.mouse.move(500, 450);
  await page.mouse.down();
  await page.evaluate(() => {
    const frames = (window.frameTimes = []);
    const note = (now) =>
      frames.push(now) && window.frameTimes === frames && requestAnimationFrame(note);
    requestAnimationFrame(note);
  });
  for (let step = 0; step < 200; step++)
    await page.mouse.move(500 + 300 * Math.sin(step / 16), 450 + 250 * Math.cos(step / 16) - 250);
  await page.mouse.up();
  const frames = await page.evaluate(() => window.frameTimes);
  report(
    `A frame while a 150x150 level is dragged, ${zoom}`,
    frames.slice(1).map((time, at) => time - frames[at]),
  );
}
await browser.close();
await undercroft.remove();
