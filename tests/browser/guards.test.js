// What the server refuses.

import assert from "node:assert/strict";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { after, before, test } from "node:test";

import { Undercroft } from "./program.js";

const undercroft = new Undercroft();

before(async () => {
  mkdirSync(join(undercroft.folder, "served"));
  for (const file of ["outside.undercroft", "served/d.undercroft"])
    undercroft.run("new", "pointcrawl", file, "--seed", "1");
  symlinkSync("../outside.undercroft", join(undercroft.folder, "served/link.undercroft"));
  writeFileSync(join(undercroft.folder, "tables.md"), "## Exits (d2)\n1. 1\n2. 2\n");
  await undercroft.serve("served");
});

after(() => undercroft.remove());

/** Unlike `fetch`, this sends the path and the headers as they are written. */
function send(path, headers = {}, body = undefined) {
  return new Promise((resolve, reject) => {
    const options = {
      host: "127.0.0.1",
      port: undercroft.port,
      path,
      method: body ? "POST" : "GET",
      headers: { "content-type": "application/json", ...headers },
    };
    const answer = async (response) =>
      resolve({
        status: response.statusCode,
        headers: response.headers,
        text: (await response.toArray()).join(""),
      });
    request(options, answer).on("error", reject).end(body);
  });
}

async function act(action, headers) {
  const { version } = JSON.parse((await send("/d/d.undercroft/view", {}, "{}")).text);
  return send(
    "/d/d.undercroft/view",
    headers,
    JSON.stringify({ press: { typed: action }, version }),
  );
}

test("a foreign host, origin or site is refused", async () => {
  for (const headers of [
    { host: "other.example" },
    { origin: "http://other.example" },
    { origin: "null" },
    { origin: "http://127.0.0.1:1" },
    { "sec-fetch-site": "cross-site" },
  ]) {
    assert.deepEqual(
      [(await send("/", headers)).status, (await act("stay", headers)).status],
      [403, 403],
    );
  }
  assert.equal(undercroft.json("served/d.undercroft").log.length, 1);
  const { status, headers } = await send("/", { host: `localhost:${undercroft.port}` });
  assert.ok(status === 200 && headers["content-security-policy"].includes("script-src 'self';"));
});

test("nothing outside the folder is read or moved", async () => {
  for (const file of [
    "../outside.undercroft",
    join(undercroft.folder, "outside.undercroft"),
    "link.undercroft",
  ]) {
    assert.equal((await send(`/d/${encodeURIComponent(file)}/`)).status, 404);
    assert.match(
      (await send("/manage", {}, JSON.stringify({ wish: "delete", file }))).text,
      /no dungeon/,
    );
  }
  assert.equal((await send("/assets/..%2F..%2FCargo.toml")).status, 404);
  assert.ok(JSON.parse((await act("pack tables.md")).text).refused);
  assert.equal(undercroft.json("outside.undercroft").procedure, "pointcrawl");
});

test("an upload past the limit is refused", async () => {
  const refusal = await send("/tables/file?name=big.txt", {}, Buffer.alloc(25_000_001, "a")).catch(
    (error) => ({ status: error.code }),
  );
  assert.ok([413, "EPIPE", "ECONNRESET"].includes(refusal.status));
});

test("a port in use is no failure, and --share prints a link that works", async () => {
  const second = Object.assign(new Undercroft(undercroft.program), { port: undercroft.port });
  await second.serve(join(undercroft.folder, "served/d.undercroft"), "--share");
  try {
    assert.notEqual(second.port, undercroft.port);
    const [, rest] = second.said.match(
      /screen for d.undercroft is at http:\/\/[\d.]+(:\d+\/p\/[\w-]{22}\/)/,
    );
    assert.ok((await (await fetch(`http://127.0.0.1${rest}view`)).json()).map.includes("<svg"));
  } finally {
    await second.remove();
  }
});
