// Lays out the static site: `node site/assemble.js MODULES OUT`, where MODULES is what wasm-bindgen wrote.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

import { manual } from "./manual.js";

const [modules, out] = process.argv.slice(2);

/** These keep their addresses from one edition to the next. */
const AT_THE_TOP = ["index.html", "manifest.json", "offline.js"];

/** @typedef {[name: string, bytes: Buffer | string]} File */

/** @type {(folder: string, under: string) => File[]} */
const filesIn = (folder, under) => readdirSync(folder).map((name) => [under + name, readFileSync(join(folder, name))]);

/** Both modules are handed them, so that they are fetched once. */
function packs() {
  const paths = readdirSync("packs", { recursive: true }).filter((path) => path.endsWith(".md"));
  return JSON.stringify(Object.fromEntries(paths.sort().map((path) => [path, readFileSync(join("packs", path), "utf8")])));
}

/** It is the one asset that the app makes and does not merely hold. */
async function fonts() {
  const module = await import(`data:text/javascript;base64,${readFileSync(join(modules, "whole.js"), "base64")}`);
  module.initSync({ module: readFileSync(join(modules, "whole_bg.wasm")) });
  const call = { method: "GET", path: "/assets/fonts.css", query: "", now: 0, seed: "", is_cramped: false };
  return Buffer.from(new module.Engine().answer(JSON.stringify(call), new Uint8Array()).body());
}

/** @type {File[]} */
const ofTheEdition = [
  ...filesIn(modules, ""),
  ...filesIn("assets/app", "app/"),
  ["packs.json", packs()],
  ["app/fonts.css", await fonts()],
  ...filesIn("assets/site", "site/").filter(([name]) => !AT_THE_TOP.includes(name.slice("site/".length))),
];
const source = (/** @type {string} */ name) => readFileSync(join("assets/site", name), "utf8");
const sum = createHash("sha256");
for (const bytes of [...[...ofTheEdition, ...manual("")].flat(), ...AT_THE_TOP.map(source)]) sum.update(bytes);
// A page takes all its parts from one folder, and so never mixes two editions.
const edition = `edition-${sum.digest("hex").slice(0, 10)}`;

/** @type {File[]} */
const files = [
  ...ofTheEdition.map(([name, bytes]) => /** @type {File} */ ([`${edition}/${name}`, bytes])),
  ...["index.html", "manifest.json"].map((name) => /** @type {File} */ ([name, source(name).replaceAll("EDITION", edition)])),
  ...manual(edition),
];
// The manual's words are kept for use offline. Its pictures would be a third of the whole.
const keptOffline = files.map(([name]) => name).filter((name) => !name.endsWith(".png"));
files.push(["offline.js", source("offline.js").replace('"EDITION"', `"${edition}"`).replace("FILES = []", `FILES = ${JSON.stringify(keptOffline)}`)]);
files.push(["licences.txt", execFileSync("node", [".ci/licences.js"], { maxBuffer: 1e8 })]);

if (existsSync(out) && readdirSync(out).length && !existsSync(join(out, "offline.js"))) {
  throw new Error(`${out} holds something other than an earlier site. Name an empty folder.`);
}
for (const old of existsSync(out) ? readdirSync(out) : []) if (old.startsWith("edition-")) rmSync(join(out, old), { recursive: true });
for (const [name, bytes] of files) {
  mkdirSync(dirname(join(out, name)), { recursive: true });
  writeFileSync(join(out, name), bytes);
}
console.log(`The site is in ${out}. Serve it as plain files, under any path.`);
