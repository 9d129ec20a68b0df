// Foundry cannot be run in a test. Its module is held to the published typings, and its script is run against a stand-in.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";

import ts from "typescript";

import { Undercroft } from "./program.js";

const undercroft = new Undercroft();
const read = (path) => JSON.parse(readFileSync(join(undercroft.folder, path), "utf8"));

before(() => {
  undercroft.run(
    "new",
    "underworld",
    "keep.undercroft",
    "--sample",
    "--levels",
    "2",
    "--size",
    "24x24",
    "--seed",
    "1",
  );
  undercroft.run("new", "depthcrawl", "crawl.undercroft", "--seed", "1");
  for (const name of ["keep", "crawl"])
    undercroft.run("export", `${name}.undercroft`, "--format", "foundry", "-o", name);
});
after(() => undercroft.remove());

/** The fields whose numbers must be among Foundry's constants. */
const CONSTANTS = {
  move: "WALL_MOVEMENT_TYPES",
  sight: "WALL_SENSE_TYPES",
  light: "WALL_SENSE_TYPES",
  sound: "WALL_SENSE_TYPES",
  dir: "WALL_DIRECTIONS",
  door: "WALL_DOOR_TYPES",
  ds: "WALL_DOOR_STATES",
  textAnchor: "TEXT_ANCHOR_POINTS",
  default: "DOCUMENT_OWNERSHIP_LEVELS",
  format: "JOURNAL_ENTRY_PAGE_FORMATS",
  visibility: "REGION_VISIBILITY",
  type: "GRID_TYPES",
};

const PRELUDE = `import "fvtt-types";
declare function among<T, const V extends number>(all: T, value: V & ([Extract<T[keyof T], V>] extends [never] ? never : unknown)): Extract<T[keyof T], V>;
type Data<Schema extends foundry.data.fields.DataSchema> = foundry.data.fields.SchemaField.CreateData<Schema>;
type Rectangle = Data<foundry.data.RectangleShapeData.Schema>;
type Teleport = Data<foundry.data.regionBehaviors.TeleportTokenRegionBehaviorType.Schema>;
`;

/** What TypeScript finds wrong with some values, each of which comes with the name of its type. */
function faults(values) {
  const constant = (whole, field, value) =>
    field in CONSTANTS ? `"${field}":among(CONST.${CONSTANTS[field]}, ${value})` : whole;
  const lines = values.map(
    ([type, value], at) =>
      `export const v${at}: ${type} = ${JSON.stringify(value).replace(/"(\w+)":(-?\d+)/g, constant)};`,
  );
  mkdirSync("node_modules/.cache", { recursive: true });
  writeFileSync("node_modules/.cache/foundry.ts", PRELUDE + lines.join("\n"));
  const options = {
    strict: true,
    skipLibCheck: true,
    target: ts.ScriptTarget.ESNext,
    module: ts.ModuleKind.ESNext,
    moduleResolution: ts.ModuleResolutionKind.Bundler,
    types: [],
  };
  const program = ts.createProgram(["node_modules/.cache/foundry.ts"], options);
  const found = program.getSemanticDiagnostics(
    program.getSourceFile("node_modules/.cache/foundry.ts"),
  );
  return found.map(
    ({ file, start, messageText }) =>
      `${file.text.slice(start, start + 12)} ${ts.flattenDiagnosticMessageText(messageText, " ").slice(0, 160)}`,
  );
}

test("every document has the shape that the typings give", () => {
  const values = [["foundry.packages.BaseModule.CreateData", read("keep/module.json")]];
  for (const [kind, documents] of ["keep", "crawl"].flatMap((name) =>
    Object.entries(read(`${name}/dungeon.json`)),
  )) {
    for (const document of documents) {
      // The typings take a region's shapes only as objects of their class, so the plain data is checked apart.
      for (const region of document.regions ?? []) {
        values.push(
          ...region.shapes.splice(0).map((shape) => ["Rectangle", shape]),
          ...region.behaviors.map(({ system }) => ["Teleport", system]),
        );
      }
      values.push([`${kind}.CreateData`, document]);
    }
  }
  assert.ok(values.some(([type]) => type === "Teleport"));
  const planted = [
    ["WallDocument.CreateData", { c: [0, 0, 1, 1], door: 7 }],
    ["Scene.CreateData", { name: "A", wals: [] }],
  ];
  const found = faults([...values, ...planted]);
  assert.equal(found.length, planted.length, found.slice(0, 12).join("\n"));
});

test("the module's script adds what the world lacks, with its ids, once it is allowed to", async () => {
  const [hooks, world, settings, dungeon] = [{}, new Map(), new Map(), read("keep/dungeon.json")];
  const documentClass = {
    fromImport: async (data) => ({ toObject: () => ({ ...data, _id: null, thumb: null }) }),
    createDocuments: async ([data], { keepId }) => world.set(keepId && data._id, data),
  };
  let isAllowed = false;
  Object.assign(globalThis, {
    Hooks: { once: (name, work) => (hooks[name] = work) },
    CONFIG: Object.fromEntries(Object.keys(dungeon).map((kind) => [kind, { documentClass }])),
    foundry: { applications: { api: { DialogV2: { confirm: async () => isAllowed } } } },
    ui: { notifications: { info() {} } },
    fetch: async (address) => new Response(readFileSync(address)),
    game: {
      user: { isGM: true },
      collections: { get: () => world },
      settings: {
        register: (id, _, options) => settings.set(id, options.default),
        get: (id) => settings.get(id),
        set: (id, _, value) => settings.set(id, value),
      },
    },
  });
  writeFileSync(join(undercroft.folder, "package.json"), '{"type":"module"}');
  await import(pathToFileURL(join(undercroft.folder, "keep/install.js")));
  hooks.init();
  await hooks.ready();
  assert.deepEqual([world.size, [...settings]], [0, [["keep", false]]]);
  const [kept, ...lacking] = dungeon.Scene[0].regions;
  const theirs = {
    regions: new Set([kept._id]),
    createEmbeddedDocuments: (_, regions) => (theirs.added = regions),
  };
  isAllowed = true;
  settings.set("keep", true);
  world.set(dungeon.Scene[0]._id, theirs);
  await hooks.ready();
  assert.deepEqual(
    [...world.keys()].sort(),
    Object.values(dungeon)
      .flat()
      .map(({ _id }) => _id)
      .sort(),
  );
  assert.ok(!("thumb" in world.get(dungeon.Scene[1]._id)));
  assert.deepEqual([world.get(dungeon.Scene[0]._id), theirs.added], [theirs, lacking]);
});
