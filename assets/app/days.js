// The dialog in which days pass: the referee strikes out lines or rolls them again, and applies the
// rest.

import { Refusal, ask, latest, notify, on, one } from "./page.js";
import { act } from "./sight.js";

/** @type {HTMLDialogElement} */
const dialog = one("#days");

/** @type {{struck: number[], again: number[]}} */
let changes = { struck: [], again: [] };
/** @type {object[]} */
let proposed = [];

const propose = latest(async () => {
  const days = Math.max(
    0,
    Math.round(Number(/** @type {HTMLInputElement} */ (one("#day-count")).value)),
  );
  const focused = document.activeElement?.id ?? "";
  one("#let-pass").toggleAttribute("disabled", true);
  try {
    const { html, actions } = await ask("days", { days, ...changes, apply: false });
    one("#bulletin").innerHTML = html;
    proposed = actions;
    one("#let-pass").toggleAttribute("disabled", false);
    document.getElementById(focused)?.focus();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    one("#bulletin").textContent = `${error.message} ${error.hint}`;
  }
});

function proposeAfresh() {
  changes = { struck: [], again: [] };
  one("#bulletin").textContent = "Working it out…";
  return propose();
}

on("click", "[data-open=days]", proposeAfresh);
on("input", "#day-count", proposeAfresh);
on("click", "#bulletin [data-strike]", ({ dataset }) => {
  const number = Number(dataset.strike);
  const others = changes.struck.filter((line) => line !== number);
  changes.struck = others.length < changes.struck.length ? others : [...others, number];
  return propose();
});
on("click", "#bulletin [data-again]", ({ dataset }) => {
  changes.again.push(Number(dataset.again));
  return propose();
});
on("submit", "#days form", async () => {
  if (!dialog.open || one("#let-pass").hasAttribute("disabled")) return;
  dialog.close();
  await act({ actions: proposed });
  notify("The days have passed. Export has the changed entries, to print. Undo takes it back.");
});
// What was proposed for the dungeon as it was is not what would happen in it now.
document.addEventListener("shown", () => dialog.open && proposeAfresh());
