// Checks that every library in the program has a licence that we can ship under, and prints them all, with the fonts'.

import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync, statSync } from "node:fs";
import { dirname, join } from "node:path";

const ALLOWED = [
  "MIT",
  "Apache-2.0",
  "BSD-2-Clause",
  "BSD-3-Clause",
  "BSL-1.0",
  "Unicode-3.0",
  "Unlicense",
  "Zlib",
];

/** @param {string} expression In SPDX, where a slash is an old way to write OR. */
const isAllowed = (expression) =>
  expression
    .split(" AND ")
    .every((part) =>
      part.split(/ OR |\//).some((name) => ALLOWED.includes(name.replace(/[() ]/g, ""))),
    );

/**
 * The licence files in a folder.
 * @param {string} folder
 */
function texts(folder) {
  const paths = readdirSync(folder)
    .filter((name) => /^(licen[sc]e|copying|copyright|notice|unlicense)/i.test(name))
    .map((name) => join(folder, name));
  return paths
    .filter((path) => statSync(path).isFile())
    .map((path) => readFileSync(path, "utf8").trim());
}

const { packages, resolve } = JSON.parse(
  execFileSync("cargo", ["metadata", "--format-version", "1", "--locked"], {
    encoding: "utf8",
    maxBuffer: 1e9,
  }),
);
const used = new Set([resolve.root]);
for (const id of used) {
  for (const { pkg, dep_kinds } of resolve.nodes.find((node) => node.id === id).deps)
    if (dep_kinds.some(({ kind }) => !kind)) used.add(pkg);
}
const libraries = packages.filter(({ id }) => used.has(id) && id !== resolve.root);
const refused = libraries.filter(({ license }) => !isAllowed(license ?? ""));
if (refused.length)
  throw new Error(
    `Not to be shipped: ${refused.map(({ name, license }) => `${name} (${license})`).join(", ")}`,
  );

/** Each text once, with all that come under it. @type {Map<string, string[]>} */
const notices = new Map(texts("assets/fonts").map((text) => [text, ["A typeface"]]));
for (const { name, version, license, authors, manifest_path } of libraries) {
  const own = texts(dirname(manifest_path));
  for (const text of own.length
    ? own
    : [
        `By ${authors.join(", ") || "its contributors"}, under ${license}, whose text is elsewhere in this file.`,
      ]) {
    notices.set(text, [...(notices.get(text) ?? []), `${name} ${version} (${license})`]);
  }
}
console.log("Undercroft holds these works of others, and SQLite, which is in the public domain.");
for (const [text, names] of notices)
  console.log(`\n${"=".repeat(78)}\n${names.join("\n")}\n\n${text}`);
