// The dialogs of a dungeon's page.

import { Refusal, all, ask, busy, complain, download, getFile, latest, notify, on, one, oneAtATime } from "./page.js";
import { act, sight } from "./sight.js";

/** @param {string} id */
const dialog = (id) => /** @type {HTMLDialogElement} */ (one(`#${id}`));

async function search() {
  /** @type {HTMLInputElement} */
  const box = one("#sought");
  const words = box.value;
  const { html } = await ask(`search?${new URLSearchParams({ words, ...(sight.visit && { visit: String(sight.visit) }) })}`);
  if (box.value === words) one("#found").innerHTML = html;
}
const searchAgain = latest(search);
on("input", "#sought", searchAgain);
on("keydown", "#sought", async (_, event) => {
  if (event.key !== "Enter") return;
  // The dialog gives the focus back as it closes, and this key would go on to press whatever has it.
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
  if (sight.overlay && !isForPlayers && ["png", "svg"].includes(order.get("format") ?? "")) order.set("overlay", sight.overlay);
  if (order.get("format") === "battle-map" && !order.get("level")) {
    const room = all("#map .chosen")[0]?.dataset.handle;
    const level = sight.level === "section" ? all("#levels [data-level]")[1].dataset.level : sight.level;
    order.set(room ? "room" : "level", room ?? level ?? "");
  }
  notify("Making it. A whole dungeon for a tabletop can take a minute.");
  const file = await busy(getFile(`export?${order}`));
  download(file);
  notify(`Downloaded ${file.name}. ${file.warnings}`);
}
on("submit", "#exports form", oneAtATime(exportFrom));

let proposed = "";
const propose = latest(async () => {
  const methods = new FormData(/** @type {HTMLFormElement} */ (one("#revamp form"))).getAll("method");
  one("#apply").toggleAttribute("disabled", true);
  one("#proposal").textContent = methods.length ? "Working it out…" : "Tick one method or more.";
  if (!methods.length) return;
  try {
    const { html, action } = await ask("proposal", { level: sight.level, methods });
    [one("#proposal").innerHTML, proposed] = [html, action];
    one("#apply").toggleAttribute("disabled", !action);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    one("#proposal").textContent = `${error.message} ${error.hint}`;
  }
});
on("change", "#revamp form", propose);
on("submit", "#revamp form", async () => {
  if (!dialog("revamp").open) return;
  dialog("revamp").close();
  await act([proposed]);
  notify("The level is revamped. Undo takes it back.");
});
// What was proposed for the dungeon as it was is not what would be done to it now.
document.addEventListener("shown", () => dialog("revamp").open && propose());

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

const boxes = () => /** @type {HTMLInputElement[]} */ (all("#rolls input"));
const given = () => boxes().map(({ name, value }) => `${name}=${value.trim() || "?"}`);

/**
 * One roll may call for others, so the list is brought up to date as it is filled in.
 * @param {{name: string, purpose: string, dice: string}[]} rolls
 */
function list(rolls) {
  const labels = all("#rolls label");
  const differs = rolls.findIndex((roll, at) => labels[at]?.dataset.roll !== JSON.stringify(roll));
  const same = differs < 0 ? rolls.length : differs;
  labels.slice(same).forEach((label) => label.remove());
  for (const roll of rolls.slice(same)) {
    const label = document.createElement("label");
    label.dataset.roll = JSON.stringify(roll);
    label.append(roll.purpose, Object.assign(document.createElement("i"), { textContent: roll.dice }), Object.assign(document.createElement("input"), { name: roll.name, inputMode: "numeric", autocomplete: "off" }));
    one("#rolls").append(label);
  }
}

/**
 * Asks for an action's rolls, if it has any, and then does it. False if the referee thinks better of it.
 * @param {string} action
 * @returns {Promise<boolean>}
 */
export async function actWithOwnDice(action) {
  const rolls = async () => (await ask("rolls", { actions: [action], given: given() })).rolls;
  list([]);
  list(await rolls());
  if (!boxes().length) return act([action]).then(() => true);
  const [box, form] = [dialog("dice"), one("#dice form")];
  // A number that is half typed is no mistake yet.
  form.oninput = latest(() => rolls().then(list, () => {}));
  form.onsubmit = () => rolls().then(() => box.close("go"), complain);
  box.returnValue = "";
  box.showModal();
  notify("");
  boxes()[0].focus();
  await new Promise((closed) => box.addEventListener("close", closed, { once: true }));
  if (box.returnValue) await act([action], given());
  return !!box.returnValue;
}
