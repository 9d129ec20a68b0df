// The published schema, held against what the program writes.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import Ajv from "ajv";

import { Undercroft } from "./program.js";

const read = (path) => JSON.parse(readFileSync(path, "utf8"));

test("every export is valid by the schema, and a misspelt field is not", async () => {
  const [isValid, undercroft] = [
    new Ajv({ validateFormats: false }).compile(read("docs/dungeon.schema.json")),
    new Undercroft(),
  ];
  undercroft.run("new", "underworld", "d", "--sample", "--seed", "1");
  const dungeons = [
    undercroft.json("d"),
    ...["underworld", "pointcrawl", "depthcrawl"].map((kind) =>
      read(`tests/formats/1/${kind}.json`),
    ),
  ];
  await undercroft.remove();
  for (const dungeon of dungeons) assert.ok(isValid(dungeon), JSON.stringify(isValid.errors));
  dungeons[0].levels[0].detph = 1;
  assert.ok(!isValid(dungeons[0]));
});
