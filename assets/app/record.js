// Recording a game that was run from paper, by clicking its rooms.

import { all, on, one } from "./page.js";
import { act, sight } from "./sight.js";

/** @type {HTMLFormElement} */
const form = one("#recording");

export const isRecording = () => !form.hidden;

function mark() {
  for (const place of all("#map .recorded")) place.classList.remove("recorded");
  for (const row of all("#recorded li")) document.querySelector(`#map-${row.dataset.number}`)?.classList.add("recorded");
}

/**
 * Adds a room to the list, or takes it off.
 * @param {string} number
 */
export function record(number) {
  const [old, entry] = [`#recorded [data-number="${number}"]`, `#key-${number}`].map((selector) => one(selector));
  if (old) old.remove();
  else if (entry) {
    const row = /** @type {HTMLElement} */ (/** @type {HTMLTemplateElement} */ (one("#recording template")).content.children[0].cloneNode(true));
    Object.assign(row.dataset, { number, place: entry.dataset.place });
    row.children[0].textContent = `${sight.level}-${entry.querySelector("h4 a")?.textContent}`;
    one("#recorded").append(row);
    row.scrollIntoView({ block: "nearest" });
  }
  mark();
}

function stop() {
  form.hidden = true;
  one("#recorded").replaceChildren();
  mark();
}

on("click", "#record", () => {
  form.hidden = false;
  one("#recording h2").focus();
});
on("reset", "#recording", stop);
on("submit", "#recording", async (_, event) => {
  event.preventDefault();
  const rooms = (/** @type {string} */ filter) => all(`#recorded li${filter}`).map((row) => row.dataset.place).join(" ");
  await act([`record ${rooms("")} cleared ${rooms(":has([name=cleared]:checked)")} looted ${rooms(":has([name=looted]:checked)")}`]);
  stop();
});
document.addEventListener("shown", () => (sight.mode === "prepare" ? mark() : stop()));
