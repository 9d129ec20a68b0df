// Asks the app, which is in workers. The first screen has a small module of its own, which arrives
// sooner; and exports have a worker of their own, so that play never waits for one.

/** @typedef {import("./worker.js").Call} Call */
/** @typedef {import("./worker.js").Outcome} Outcome */
/** @typedef {"first" | "play" | "exports"} Job */

/** @type {Map<Job, {worker: Worker, ended: Promise<Outcome>, end: (outcome: Outcome) => void}>} */
const running = new Map();

/** @param {Job} name */
function start(name) {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module", name });
  /** @type {(outcome: Outcome) => void} */
  let tellThoseWaiting = () => {};
  /** @type {Promise<Outcome>} */
  const ended = new Promise((resolve) => (tellThoseWaiting = resolve));
  const end = (/** @type {Outcome} */ outcome) => {
    worker.terminate();
    if (running.get(name)?.worker === worker) running.delete(name);
    tellThoseWaiting(outcome);
  };
  worker.onerror = () => end({ kind: "unfetched" });
  const started = { worker, ended, end };
  running.set(name, started);
  return started;
}

/**
 * @param {Job} name
 * @param {Call} call
 */
async function askOf(name, call) {
  const { worker, ended, end } = running.get(name) ?? start(name);
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(call, [port2]);
  /** @type {Outcome} */
  const outcome = await Promise.race([
    ended,
    new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data))),
  ]);
  port1.close();
  // A module that has failed is not to be trusted again. The next call starts another.
  if (outcome.kind === "fault" || outcome.kind === "unfetched") end(outcome);
  return outcome;
}

/**
 * @param {Call} call
 * @returns {Promise<Outcome>}
 */
export async function askTheApp(call) {
  if (/^\/d\/[^/]+\/(export|thumbnail)$/.test(call.path)) return askOf("exports", call);
  const outcome = /^\/(welcome|roll|rolled)$/.test(call.path) ? await askOf("first", call) : null;
  return outcome && outcome.kind !== "passed" ? outcome : askOf("play", call);
}
