// The referee's own dice: asking for an action's rolls, and changing those of the last.

import { all, ask, complain, latest, notify, one } from "./page.js";
import { act } from "./sight.js";

/** @typedef {{name: string, purpose: string, dice: string, shown: number | null}} Roll */

const boxes = () => /** @type {HTMLInputElement[]} */ (all("#rolls input"));

/** @param {HTMLInputElement} box */
const typedIn = (box) => (box.value.trim() === box.defaultValue ? "" : box.value.trim());

const given = () => boxes().map((box) => [box.name, typedIn(box)]);

/** @param {Roll} roll */
const identityOf = (roll) => JSON.stringify([roll.name, roll.purpose, roll.dice]);

/** @param {Roll} roll */
function labelFor(roll) {
  const dice = document.createElement("i");
  dice.textContent = roll.dice;
  const box = document.createElement("input");
  box.name = roll.name;
  box.inputMode = "numeric";
  box.autocomplete = "off";
  box.defaultValue = String(roll.shown ?? "");
  box.onfocus = () => box.select();
  const label = document.createElement("label");
  label.dataset.roll = identityOf(roll);
  label.append(roll.purpose, dice, box);
  return label;
}

/**
 * One roll may call for others, so the list is brought up to date as it is filled in.
 * @param {Roll[]} rolls
 */
function list(rolls) {
  const labels = all("#rolls label");
  const differs = rolls.findIndex((roll, at) => labels[at]?.dataset.roll !== identityOf(roll));
  const same = differs < 0 ? rolls.length : differs;
  labels.slice(same).forEach((label) => label.remove());
  one("#rolls").append(...rolls.slice(same).map(labelFor));
}

/**
 * Gives the rolls that were typed; or null, if the referee thinks better of it.
 * @param {import("./sight.js").Press} press
 * @param {string} hint
 * @returns {Promise<string[][] | null>}
 */
async function askForRolls(press, hint) {
  const rolls = async () => (await ask("rolls", { press, given: given() })).rolls;
  list([]);
  list(await rolls());
  if (!boxes().length) return [];
  const dialog = /** @type {HTMLDialogElement} */ (one("#dice"));
  const form = one("#dice form");
  // A number that is half typed is no mistake yet.
  form.oninput = latest(() => rolls().then(list, () => {}));
  form.onsubmit = () => rolls().then(() => dialog.close("go"), complain);
  one("#rolls-hint").textContent = hint;
  dialog.returnValue = "";
  dialog.showModal();
  notify("");
  boxes()[0].focus();
  await new Promise((closed) => dialog.addEventListener("close", closed, { once: true }));
  return dialog.returnValue ? given() : null;
}

/** @param {import("./sight.js").Press} press */
export async function actWithOwnDice(press) {
  const rolls = await askForRolls(press, "A box left empty is rolled for you.");
  if (rolls) await act(press, rolls);
  return rolls !== null;
}

export async function changeARoll() {
  const rolls = await askForRolls("correction", "The rolls that you leave alone stand.");
  if (rolls && boxes().some(typedIn)) await act("correction", rolls);
}
