// A real Chromium and a real server. CHROMIUM names the browser if it is not on the PATH; UNDERCROFT, a program that is built already.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after } from "node:test";

import axe from "axe-core";
import { chromium } from "playwright-core";

/** @param {string[]} options For `cargo build`. */
export function build(...options) {
  const lines = execFileSync("cargo", ["build", "--quiet", "--message-format=json", ...options], { encoding: "utf8", maxBuffer: 1e8 });
  return lines.trim().split("\n").map((line) => JSON.parse(line).executable).findLast(Boolean);
}

export function launch() {
  const onPath = process.env.PATH.split(delimiter).map((place) => join(place, "chromium"));
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath.find(existsSync), args: ["--disable-background-networking"] });
}

/** The program, in a folder of its own. */
export class Undercroft {
  folder = mkdtempSync(join(tmpdir(), "undercroft-"));
  port = 0;

  constructor(program = process.env.UNDERCROFT ?? build()) {
    this.program = program;
  }

  run(...words) {
    return execFileSync(this.program, words, { cwd: this.folder, encoding: "utf8", maxBuffer: 1e8 });
  }

  json(file) {
    return JSON.parse(this.run("export", file, "--format", "json"));
  }

  async serve(...options) {
    this.server = spawn(this.program, ["serve", "--no-open", "--port", this.port, ...options], { cwd: this.folder, stdio: ["ignore", "pipe", "inherit"] });
    this.said = String(await once(this.server.stdout, "data"));
    [this.address, this.port] = this.said.match(/http:\/\/127\.0\.0\.1:(\d+)/);
    return this;
  }

  async stop() {
    if (this.server?.kill()) await once(this.server, "exit");
    this.server = undefined;
  }

  async remove() {
    await this.stop();
    rmSync(this.folder, { recursive: true });
  }
}

/** A page that notes every error in its console. */
export async function visit(browser, address, options = {}) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, ...options });
  page.setDefaultTimeout(20_000);
  page.troubles = [];
  page.on("console", (message) => page.troubles.push(message.text()));
  page.on("pageerror", (error) => page.troubles.push(error.message));
  await page.goto(address);
  return page;
}

/** Waits until the page has drawn its map, and has nothing more to ask. */
export async function settled(page) {
  await page.waitForSelector("#map svg");
  await page.waitForSelector("body:not(.busy)");
}

/** No console error, and no serious finding from axe. */
export async function isSound(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ preload: false, resultTypes: ["violations"] }));
  const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
  assert.deepEqual([...page.troubles, ...serious.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)} ${nodes[0].failureSummary}`)], []);
}

/** Does something that asks the server for a view, and waits until it is shown. */
export async function shown(page, deed) {
  await page.evaluate(() => void (window.isShown = new Promise((resolve) => document.addEventListener("shown", resolve, { once: true }))));
  await deed();
  await page.evaluate(() => window.isShown);
}
export const press = (page, key) => shown(page, () => page.keyboard.press(key));
export const click = (page, selector) => shown(page, () => page.click(selector));

/** Where some points of the map are, which are given in squares. */
export function onScreen(page, points) {
  const convert = (points) => points.map(([x, y]) => new DOMPoint(x * 100, y * 100).matrixTransform(document.querySelector("#map svg").getScreenCTM()).toJSON());
  return page.evaluate(convert, points);
}

/** Takes up a drawing tool, and drags it through some points of the map, which are given in squares. */
export async function stroke(page, tool, ...points) {
  await page.click(`[data-tool=${tool}]`);
  const [first, ...rest] = await onScreen(page, points);
  await page.mouse.move(first.x, first.y);
  await page.mouse.down();
  for (const { x, y } of rest) await page.mouse.move(x, y, { steps: 6 });
  await shown(page, () => page.mouse.up());
  assert.deepEqual(await page.locator("#notice.refused").allTextContents(), [], `${tool} ${points}`);
}

/** A running app and a browser, which last as long as one file of tests. */
export async function served() {
  const undercroft = await new Undercroft().serve();
  const browser = await launch();
  after(async () => {
    await browser.close();
    await undercroft.remove();
  });
  return { undercroft, browser };
}
