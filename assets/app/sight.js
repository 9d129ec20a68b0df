// What this tab is looking at, and keeping the page's parts as the server has them.

import { restore } from "./drafts.js";
import { line } from "./line.js";
import { Refusal, all, ask, breathe, busy, notify, one } from "./page.js";
import { mount, party, reveal } from "./viewer.js";

/**
 * @typedef {object} Sight
 * @property {string | null} [mode]
 * @property {string | null} [level]
 * @property {string | null} [place] The chosen place's id.
 * @property {number | null} [number] A place that has just been clicked, by its number in the page.
 * @property {string | null} [overlay]
 * @property {string | null} [ghost]
 * @property {number | null} [visit]
 */

const address = line.here().searchParams;
/** It is kept in the address, so that Back and a reload come to the same. @type {Sight} */
export const sight = {
  mode: ["draw", "prepare", "play"].find((mode) => mode === address.get("mode")),
  level: address.get("level"),
  place: address.get("place"),
  visit: /^\d{1,9}$/.test(address.get("visit") ?? "") ? Number(address.get("visit")) : null,
};
const seen = { version: "" };
/** @type {Record<string, string>} */
const stamps = {};
/** The level or visit that is drawn, and the mode. */
let shown = { subject: "", mode: "" };
const chosen = one("#chosen");
/** One request at a time, in order. */
let queue = Promise.resolve();

/**
 * Replaces a part, and keeps what was open in it.
 * @param {HTMLElement} part
 * @param {string} html
 */
function refill(part, html) {
  const name = (/** @type {HTMLDetailsElement} */ fold) =>
    fold.querySelector("summary")?.textContent;
  const folds = new Map(
    [...part.querySelectorAll("details")].map((fold) => [name(fold), fold.open]),
  );
  part.innerHTML = html;
  for (const fold of part.querySelectorAll("details:not(#gear)"))
    fold.toggleAttribute(
      "open",
      folds.get(name(/** @type {any} */ (fold))) ?? fold.hasAttribute("open"),
    );
}

/**
 * Notes the focus and the caret.
 * @returns {() => void} Puts them back, on what has taken their element's place if need be.
 */
function markFocus() {
  const focused = /** @type {HTMLInputElement} */ (document.activeElement);
  const likeness = (/** @type {HTMLElement} */ element) =>
    JSON.stringify([
      element.id,
      element.getAttribute("name"),
      element.getAttribute("href"),
      element.dataset,
      element.closest("form")?.dataset.draft,
    ]);
  const was = likeness(focused);
  const { selectionStart, selectionEnd } = focused;
  return () => {
    if (document.activeElement === focused || focused === document.body) return;
    const again = focused.isConnected
      ? focused
      : all(focused.tagName).find((other) => likeness(other) === was);
    /** @type {HTMLElement} */ (again ?? one("#scroll")).focus({ preventScroll: true });
    if (again && typeof selectionStart === "number")
      /** @type {HTMLInputElement} */ (again).setSelectionRange(selectionStart, selectionEnd);
  };
}

function writeAddress() {
  const { mode, level, place, visit } = sight;
  const given = Object.entries({ mode, level, place, visit }).filter(([, value]) => value);
  const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
  history.replaceState(null, "", line.href(`${line.here().pathname}?${query}`));
}

/** @param {any} view */
async function show(view) {
  const isNews = view.version !== seen.version;
  const wasChosen = document.querySelector("#map .chosen")?.id;
  const now = { subject: `${view.sight.level} ${view.sight.visit}`, mode: view.sight.mode };
  const [isAnother, isPlay] = [now.subject !== shown.subject, now.mode === "play"];
  const { map, ...parts } = view.parts;
  // A level's map and its key together would hold the page up for too long.
  if (map) {
    refill(one("#map"), map.html);
    stamps.map = map.stamp;
    mount(isAnother);
    await breathe();
  }
  const putFocusBack = markFocus();
  Object.assign(sight, view.sight, { number: null });
  seen.version = view.version;
  if (view.parts.panel) one("#scroll").prepend(chosen);
  for (const [name, { stamp, html }] of Object.entries(parts)) {
    refill(name === "chosen" ? chosen : one(`#${name}`), html);
    stamps[name] = stamp;
  }
  one("#name").textContent = document.title = view.name;
  document.body.dataset.showing = view.sight.mode;
  for (const tab of all("[data-mode]"))
    tab.setAttribute("aria-current", String(tab.dataset.mode === sight.mode));
  ["#undo", "#redo"].forEach((step, at) => one(step).toggleAttribute("disabled", !view.steps[at]));
  writeAddress();

  if (map || view.parts.marks) mount(isAnother);
  if (isAnother || now.mode !== shown.mode || (isPlay && (isNews || view.parts.chosen)))
    one("#scroll").scrollTop = 0;
  if (isPlay && (isNews || now.mode !== shown.mode))
    reveal(party(), !!sight.level && (isAnother || now.mode !== shown.mode || !hadParty));
  hadParty = !!party();
  shown = now;

  for (const old of all(".chosen")) old.classList.remove("chosen");
  const [place, entry] = ["#map", "#panel"].map((part) =>
    one(part).querySelector(`#${part === "#map" ? "map" : "key"}-${view.sight.number}`),
  );
  for (const element of [place, entry]) element?.classList.add("chosen");
  if (chosen.parentElement !== (entry ?? one("#scroll")))
    entry ? entry.append(chosen) : one("#scroll").prepend(chosen);
  restore();
  putFocusBack();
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
    const asking = ask("view", { sight, stamps, version: seen.version, ...extra });
    await busy(asking.then(show));
    return asking;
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
 * Hears of a version of the file.
 * @param {string} version
 * @param {boolean} isFirst The line has just come up, and the server may be another.
 */
export async function catchUp(version, isFirst) {
  await queue;
  if (isFirst || version !== seen.version) await look();
}

/**
 * Actions to do as one, words from a box that is for them, or a step in the history.
 * @typedef {{actions: object[]} | {typed: string} | "undo" | "redo" | "correction"} Press
 */

/**
 * @param {Press} press
 * @param {string[][]} [given] The name of each of the referee's own rolls, and what it shows.
 */
export async function act(press, given = []) {
  const view = await exchange(() => ({ press, given }));
  if (view.refused) throw new Refusal(view.refused);
  notify(`${view.is_on_the_card ? "" : view.said} ${view.warnings}`.trim());
}
