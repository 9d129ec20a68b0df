// What this tab is looking at, and keeping the page's parts as the server has them.

import { Refusal, all, ask, busy, notify, one } from "./page.js";
import { mount, party, reveal } from "./viewer.js";

/**
 * @typedef {object} Sight
 * @property {string | null} [mode]
 * @property {string | null} [level]
 * @property {number | null} [place]
 * @property {string | null} [overlay]
 * @property {string | null} [ghost]
 * @property {number | null} [visit]
 */

/** @type {Sight} */
export const sight = Object.fromEntries([...new URLSearchParams(location.search)].filter(([name, value]) => name === "level" || (name === "mode" && ["draw", "prepare", "play"].includes(value))));
const seen = { revision: -1 };
/** @type {Record<string, string>} */
let stamps = {};
/** The level or visit that is drawn, and the mode. */
let shown = { subject: "", mode: "" };
const chosen = one("#chosen");
/** One request at a time, in order. */
let queue = Promise.resolve();

/**
 * Replaces a part, and keeps what was open in it, and the focus.
 * @param {HTMLElement} part
 * @param {string} html
 */
function refill(part, html) {
  const name = (/** @type {HTMLDetailsElement} */ fold) => fold.querySelector("summary")?.textContent;
  const folds = new Map([...part.querySelectorAll("details")].map((fold) => [name(fold), fold.open]));
  const focused = part.contains(document.activeElement) && /** @type {HTMLElement} */ (document.activeElement);
  part.innerHTML = html;
  for (const fold of part.querySelectorAll("details:not(#gear)")) fold.toggleAttribute("open", folds.get(name(/** @type {any} */ (fold))) ?? false);
  if (!focused) return;
  const likeness = (/** @type {HTMLElement} */ element) => JSON.stringify([element.id, element.getAttribute("name"), element.getAttribute("href"), element.dataset]);
  const again = /** @type {HTMLElement[]} */ ([...part.querySelectorAll(focused.tagName)]).find((other) => likeness(other) === likeness(focused));
  const next = again ?? /** @type {HTMLElement} */ (one("#scroll"));
  next.focus({ preventScroll: true });
}

/** @param {any} view */
function show(view) {
  const isNews = view.revision !== seen.revision;
  const wasChosen = document.querySelector("#map .chosen")?.id;
  Object.assign(sight, view.sight, { overlay: sight.overlay });
  seen.revision = view.revision;
  if (view.parts.panel) one("#scroll").prepend(chosen);
  for (const [name, { stamp, html }] of Object.entries(view.parts)) {
    refill(name === "chosen" ? chosen : one(`#${name}`), html);
    stamps[name] = stamp;
  }
  one("#name").textContent = document.title = view.name;
  document.body.dataset.showing = view.sight.mode;
  for (const tab of all("[data-mode]")) tab.setAttribute("aria-current", String(tab.dataset.mode === sight.mode));
  ["#undo", "#redo"].forEach((step, at) => one(step).toggleAttribute("disabled", !view.steps[at]));
  history.replaceState(null, "", `?${new URLSearchParams({ mode: view.sight.mode, ...(sight.level && { level: sight.level }) })}`);

  const now = { subject: `${sight.level} ${sight.visit}`, mode: view.sight.mode };
  const [isAnother, isPlay] = [now.subject !== shown.subject, now.mode === "play"];
  if (view.parts.map || view.parts.marks) mount(isAnother);
  if (isAnother || now.mode !== shown.mode || (isPlay && (isNews || view.parts.chosen))) one("#scroll").scrollTop = 0;
  if (isPlay && (isNews || now.mode !== shown.mode)) reveal(party(), !!sight.level && (isAnother || now.mode !== shown.mode || !hadParty));
  hadParty = !!party();
  shown = now;

  for (const old of all(".chosen")) old.classList.remove("chosen");
  const [place, entry] = ["#map", "#panel"].map((part) => one(part).querySelector(`#${part === "#map" ? "map" : "key"}-${sight.place}`));
  for (const element of [place, entry]) element?.classList.add("chosen");
  if (chosen.parentElement !== (entry ?? one("#scroll"))) entry ? entry.append(chosen) : one("#scroll").prepend(chosen);
  if (place && place.id !== wasChosen) {
    reveal(place, isAnother);
    entry?.scrollIntoView({ block: "nearest" });
  }
  document.dispatchEvent(new Event("shown"));
}
let hadParty = false;

/**
 * @param {() => object} more
 * @returns {Promise<any>}
 */
function exchange(more) {
  const done = queue.then(async () => {
    const extra = more();
    const view = await busy(ask("view", { sight, stamps, revision: seen.revision, ...extra }));
    show(view);
    return view;
  });
  queue = done.catch(() => {});
  return done;
}

/**
 * Looks somewhere else; or, given nothing, catches up.
 * @param {Sight} [change]
 */
export function look(change = {}) {
  return exchange(() => (Object.assign(sight, change), {}));
}

/**
 * Hears of a revision. After the line was down the file may be another, so every part is asked for afresh.
 * @param {string} revision
 * @param {boolean} isFirst
 */
export async function catchUp(revision, isFirst) {
  await queue;
  if (isFirst) stamps = { map: stamps.map ?? "" };
  if (isFirst || Number(revision) > seen.revision) await look();
}

/**
 * Does some actions as one.
 * @param {string[]} actions
 * @param {string[]} [given] The referee's own rolls.
 */
export async function act(actions, given = []) {
  const view = await exchange(() => ({ actions, given }));
  if (view.refused) throw new Refusal(view.refused);
  const isOnTheCard = sight.mode === "play" && actions[0] !== "undo" && !actions[0].startsWith("revamp");
  notify(`${isOnTheCard ? "" : view.said} ${view.warnings}`.trim());
}
