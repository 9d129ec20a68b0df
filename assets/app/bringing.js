// Brings a paste into a dungeon, once the referee has seen what will come of it.

import { ask, busy, goTo, on, one, oneAtATime } from "./page.js";

/** @type {{paste?: import("./pastes.js").Paste, dungeon: string, keeps: boolean}} */
let order = { dungeon: "", keeps: true };

async function preview() {
  one("#confirm").toggleAttribute("disabled", true);
  one("#preview").innerHTML = (await busy(ask("/tables/preview", order))).html;
  one("#confirm").toggleAttribute("disabled", false);
}

/**
 * @param {import("./pastes.js").Paste} paste
 * @param {string} dungeon
 */
export async function offerToBring(paste, dungeon) {
  order = { paste, dungeon, keeps: true };
  await preview();
  /** @type {HTMLDialogElement} */ (one("#bringing")).showModal();
}

on("change", "#keeps", (/** @type {HTMLInputElement} */ box) => {
  order.keeps = box.checked;
  return preview();
});
on(
  "click",
  "#confirm",
  oneAtATime(async () => goTo(await busy(ask("/tables/bring", order)))),
);
