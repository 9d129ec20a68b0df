// The dialogs of a dungeon's page.

import { line, ownFile } from "./line.js";
import {
  Refusal,
  all,
  ask,
  busy,
  download,
  getFile,
  latest,
  notify,
  on,
  one,
  oneAtATime,
} from "./page.js";
import { act, sight } from "./sight.js";
import "./days.js";

/** @param {string} id */
const dialog = (id) => /** @type {HTMLDialogElement} */ (one(`#${id}`));

async function search() {
  /** @type {HTMLInputElement} */
  const box = one("#sought");
  const words = box.value;
  const { html } = await ask(
    `search?${new URLSearchParams({ words, ...(sight.visit && { visit: String(sight.visit) }) })}`,
  );
  if (box.value === words) one("#found").innerHTML = html;
}
const searchAgain = latest(search);
on("input", "#sought", searchAgain);
on("keydown", "#sought", async (_, event) => {
  if (event.key !== "Enter") return;
  // The dialog gives the focus back as it closes, and this key would go on to press whatever has
  // it.
  event.preventDefault();
  await search();
  if (dialog("search").open) all("#found a")[0]?.click();
});
on("keydown", "#search", (_, event) => {
  const stops = [one("#sought"), ...all("#found a")];
  if (!["ArrowDown", "ArrowUp"].includes(event.key)) return;
  event.preventDefault();
  stops[stops.indexOf(event.target) + (event.key === "ArrowUp" ? -1 : 1)]?.focus();
});

/** @param {boolean} [isOn] */
async function share(isOn) {
  one("#shared").innerHTML = (await ask("share", { on: isOn })).html;
  if (isOn !== undefined) one("#sharing").focus();
}
on("change", "#sharing", (/** @type {HTMLInputElement} */ box) => share(box.checked));

/**
 * @param {HTMLFormElement} form
 * @param {SubmitEvent} event
 */
async function exportFrom(form, event) {
  const order = new URLSearchParams(/** @type {any} */ (new FormData(form, event.submitter)));
  const isForPlayers = order.get("for") === "players";
  // A tabletop's picture and a battle map are of a level, whoever they are for.
  const isTheirOwnMap = isForPlayers && !["uvtt", "battle-map"].includes(order.get("format") ?? "");
  if (!order.get("level") || isTheirOwnMap || order.get("format") === "json") order.delete("level");
  if (sight.overlay && !isForPlayers && ["png", "svg"].includes(order.get("format") ?? ""))
    order.set("overlay", sight.overlay);
  if (order.get("format") === "battle-map" && !order.get("level")) {
    const room = all("#map .chosen")[0]?.dataset.handle;
    const level =
      sight.level === "section" ? all("#levels [data-level]")[1].dataset.level : sight.level;
    order.set(room ? "room" : "level", room ?? level ?? "");
  }
  notify("Making it. A whole dungeon for a tabletop can take a minute.");
  const file = await busy(getFile(`export?${order}`));
  download(file);
  notify(`Downloaded ${file.name}. ${file.warnings}`);
}
on("submit", "#exports form", oneAtATime(exportFrom));

/** @type {object[]} */
let proposed = [];
const propose = latest(async () => {
  const methods = new FormData(/** @type {HTMLFormElement} */ (one("#revamp form"))).getAll(
    "method",
  );
  one("#apply").toggleAttribute("disabled", true);
  one("#proposal").textContent = methods.length ? "Working it out…" : "Tick one method or more.";
  if (!methods.length) return;
  try {
    const { html, actions } = await ask("proposal", { level: sight.level, methods });
    one("#proposal").innerHTML = html;
    proposed = actions;
    one("#apply").toggleAttribute("disabled", !actions);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    one("#proposal").textContent = `${error.message} ${error.hint}`;
  }
});
on("change", "#revamp form", propose);
on("submit", "#revamp form", async () => {
  if (!dialog("revamp").open) return;
  dialog("revamp").close();
  await act({ actions: proposed });
  notify("The level is revamped. Undo takes it back.");
});
// What was proposed for the dungeon as it was is not what would be done to it now.
document.addEventListener("shown", () => dialog("revamp").open && propose());

on("click", "[data-edit-pack]", ({ dataset: { editPack = "" } }) => {
  location.href = line.href(
    `/tables?${new URLSearchParams({ dungeon: ownFile(), pack: editPack })}`,
  );
});

on("click", "[data-open]", async ({ dataset: { open = "" } }) => {
  if (open === "share") await share();
  dialog(open).showModal();
  notify("");
  if (open === "search") {
    /** @type {HTMLInputElement} */ (one("#sought")).select();
    // What was found last time may since have changed, or be of another visit.
    one("#found").replaceChildren();
    await searchAgain();
  }
  if (open === "revamp") await propose();
});
