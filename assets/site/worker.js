// Runs the app, one call at a time, and stores what each has changed before it answers. Its name is
// its job.

import { OWN_NAME } from "./names.js";
import { read, write } from "./store.js";

/**
 * @typedef {object} Call
 * @property {string} method
 * @property {string} path
 * @property {string} query
 * @property {Blob} body
 */

/**
 * @typedef {{kind: "passed"}
 *   | {kind: "answered", status: number, headers: [string, string][], body: Blob,
 *       hasStored: boolean, isCramped: boolean}
 *   | {kind: "unkept", isFull: boolean, rescued: {blob: Blob, name: string} | null}
 *   | {kind: "unfetched"}
 *   | {kind: "fault"}} Outcome
 */

const news = new BroadcastChannel(OWN_NAME);

/** @param {RequestCache} cache */
async function load(cache) {
  const size = self.name === "first" ? "first" : "whole";
  const get = (/** @type {string} */ name) =>
    fetch(new URL(`../${name}`, import.meta.url), { cache });
  const [module, packs] = await Promise.all([
    import(`../${size}.js`).then(async (module) => {
      await module.default({ module_or_path: get(`${size}_bg.wasm`) });
      return module;
    }),
    get("packs.json").then((response) => response.arrayBuffer()),
  ]);
  return module.take_packs(new Uint8Array(packs)) ? new module.Engine() : null;
}

/**
 * Null if it could not be fetched. When two fetch one file at once and the browser's cache cannot
 * hold it, as in a private window, Chromium fails the second; which then goes round the cache.
 */
const loading = load("default")
  .catch(() => load("no-store"))
  .catch(() => null);

/**
 * @param {any} engine
 * @param {Call} call
 * @returns {Promise<Outcome>}
 */
async function carryOut(engine, { body, ...call }) {
  const sent = new Uint8Array(await body.arrayBuffer());
  const seed = String(Math.floor(Math.random() * 1e9));
  /** @type {number | null} */
  let wanted = null;
  let isCramped = false;
  for (;;) {
    const { catalogue, bytes } = await read(wanted);
    if (wanted !== null) engine.supply(wanted, bytes);
    const now = Math.floor(Date.now() / 1000);
    const reply = engine.answer(
      JSON.stringify({ ...call, catalogue, now, seed, is_cramped: isCramped }),
      sent,
    );
    const { kind, id = null, status, headers, writing } = JSON.parse(reply.verdict());
    const answer = reply.body();
    const file = reply.file();
    reply.free();
    wanted = id;
    if (kind === "passed") return { kind };
    if (kind === "wanting") continue;
    try {
      if (writing && !(await write(writing, file, catalogue))) continue;
      for (const each of writing?.news ?? []) news.postMessage(each);
    } catch (error) {
      const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
      if (isFull && writing.copy && !isCramped) {
        isCramped = true;
        continue;
      }
      // A download only notes that it was made, and is the very thing that is wanted when there is
      // no room.
      if (call.method !== "GET")
        return {
          kind: "unkept",
          isFull,
          rescued: writing.put && { blob: new Blob([file]), name: writing.put[1] },
        };
    }
    return {
      kind,
      status,
      headers,
      body: new Blob([answer]),
      hasStored: !!writing?.put,
      isCramped,
    };
  }
}

let queue = Promise.resolve();

addEventListener("message", ({ data, ports: [port] }) => {
  queue = queue.then(async () => {
    const engine = await loading;
    try {
      port.postMessage(engine ? await carryOut(engine, data) : { kind: "unfetched" });
    } catch (error) {
      console.error(error);
      port.postMessage({ kind: "fault" });
    }
  });
});
