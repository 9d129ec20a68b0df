// A new dungeon's four lines. One that is kept or rewritten is in its box; any other is the dice's,
// and shows through.

import { all, on, one } from "./page.js";

/**
 * @typedef {object} Concept
 * @property {string} theme Its name in the list of themes.
 * @property {string} title
 * @property {{name: string, words: string, offers: string[]}[]} lines
 */

/** That of the preview. @type {Concept | null} */
let shown = null;

/**
 * The box that has the dice's words only so that they can be rewritten.
 * @type {HTMLTextAreaElement | null}
 */
let borrower = null;

/** @type {(part: Element) => HTMLTextAreaElement} */
const boxBeside = (part) =>
  /** @type {HTMLTextAreaElement} */ (part.closest("[data-line]")?.querySelector("textarea"));

/** @param {HTMLTextAreaElement} box */
const isKept = (box) => box.value !== "" && box !== borrower;

export function markWhatIsKept() {
  for (const button of all("[data-keep]"))
    button.setAttribute("aria-pressed", String(isKept(boxBeside(button))));
}

/** @param {Concept | null} concept */
export function showConcept(concept) {
  shown = concept;
  if (!concept) return;
  one("#concept-title").textContent = concept.title;
  for (const { name, words } of concept.lines)
    one(`#line-${name}`).setAttribute("placeholder", words);
}

/** A line belongs to its theme, so the dice no longer choose that. */
function keepTheTheme() {
  const theme = /** @type {HTMLSelectElement} */ (one("#theme-name"));
  theme.value ||= shown?.theme ?? "";
}

/**
 * @param {HTMLTextAreaElement} box
 * @param {string} words
 */
function write(box, words) {
  box.value = words;
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

// It comes before the form's own listeners, which read the theme.
document.addEventListener(
  "input",
  ({ target }) => {
    if (!(target instanceof HTMLTextAreaElement) || !target.closest("[data-line]")) return;
    borrower = null;
    if (target.value) keepTheTheme();
  },
  { capture: true },
);
on("click", "[data-keep]", (button) => {
  const box = boxBeside(button);
  write(box, isKept(box) ? "" : box.placeholder);
});
on("click", "[data-again]", (button) => {
  const box = boxBeside(button);
  const offers = shown?.lines.find(({ name }) => name === box.name)?.offers ?? [];
  const next = offers[(offers.indexOf(box.value || box.placeholder) + 1) % offers.length];
  if (next) write(box, next);
});
on("focusin", "[data-line] textarea", (/** @type {HTMLTextAreaElement} */ box) => {
  if (box.value) return;
  borrower = box;
  box.value = box.placeholder;
  box.select();
});
on("focusout", "[data-line] textarea", (/** @type {HTMLTextAreaElement} */ box) => {
  if (box === borrower) box.value = "";
  borrower = null;
});
