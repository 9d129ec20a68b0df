// Recording a game that was run from paper, by clicking its rooms. The list is a draft, and
// outlasts a reload.

import { keep, kept } from "./drafts.js";
import { all, on, one, oneAtATime } from "./page.js";
import { act, sight } from "./sight.js";

/** @typedef {{place: string, title: string, cleared: boolean, looted: boolean}} Stop */

const KEY = "paper game";
const DEEDS = /** @type {const} */ (["cleared", "looted"]);

/** @type {HTMLFormElement} */
const form = one("#recording");

/** @returns {Stop[] | null} Null unless a game is being recorded. */
const stops = () => kept(KEY)?.stops ?? null;

export const isRecording = () => !form.hidden;

/** @param {Stop} stop */
function rowFor(stop) {
  const template = /** @type {HTMLTemplateElement} */ (one("#recording template"));
  const row = /** @type {HTMLElement} */ (template.content.children[0].cloneNode(true));
  row.children[0].textContent = stop.title;
  for (const deed of DEEDS)
    /** @type {HTMLInputElement} */ (row.querySelector(`[name=${deed}]`)).checked = stop[deed];
  return row;
}

function show() {
  const route = stops();
  form.hidden = !route || sight.mode !== "prepare";
  one("#recorded").replaceChildren(...(route ?? []).map(rowFor));
  one("#recording .chief").toggleAttribute("disabled", !route?.length);
  const places = new Set(form.hidden ? [] : route?.map(({ place }) => place));
  for (const place of all("#map [data-id]"))
    place.classList.toggle("recorded", places.has(place.dataset.id ?? ""));
}

/** @param {Stop[] | null} route */
function change(route) {
  keep(KEY, route && { stops: route });
  show();
}

/**
 * Adds a room to the end of the list. They may come to one many times.
 * @param {string} number
 */
export function record(number) {
  const entry = all(`#key-${number}`)[0];
  const route = stops() ?? [];
  const place = entry && all(`#map-${number}`)[0]?.dataset.id;
  if (!place || route.at(-1)?.place === place) return;
  const title = `${sight.level}-${entry.querySelector("h4 a")?.textContent}`;
  change([...route, { place, title, cleared: false, looted: false }]);
  one("#recorded li:last-child").scrollIntoView({ block: "nearest" });
}

/** @param {Element} element */
const positionOf = (element) => all("#recorded li").findIndex((row) => row.contains(element));

on("click", "#record", () => {
  change(stops() ?? []);
  one("#recording h2").focus();
});
on("change", "#recorded input", (/** @type {HTMLInputElement} */ box) => {
  const changed = stops()?.map((stop, at) =>
    at === positionOf(box) ? { ...stop, [box.name]: box.checked } : stop,
  );
  keep(KEY, { stops: changed });
});
on("click", "[data-unrecord]", (button) =>
  change(stops()?.filter((_, at) => at !== positionOf(button)) ?? null),
);
on("reset", "#recording", () => change(null));
on(
  "submit",
  "#recording",
  oneAtATime(async () => {
    const route = stops() ?? [];
    const places = (/** @type {Stop[]} */ some) => some.map(({ place }) => place);
    const [cleared, looted] = DEEDS.map((deed) => places(route.filter((stop) => stop[deed])));
    await act({
      actions: [{ kind: "expedition", do: "record", walk: places(route), cleared, looted }],
    });
    change(null);
  }),
);
document.addEventListener("restored", show);
