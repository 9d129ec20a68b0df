// A dungeon's page: what its buttons, keys and forms do.

import "./dialogs.js";
import { actWithOwnDice, changeARoll } from "./dice.js";
import { saving } from "./drafts.js";
import "./editor.js";
import { line } from "./line.js";
import { all, complain, notify, on, oneAtATime } from "./page.js";
import "./pencil.js";
import { isRecording, record } from "./record.js";
import { act, catchUp, look, sight } from "./sight.js";

const hasOwnDice = () => localStorage.getItem("own dice") === "yes";

/** @param {import("./sight.js").Press} press */
const perform = (press) =>
  hasOwnDice() && sight.mode === "play" ? actWithOwnDice(press) : act(press);

/**
 * A form's action, with each of its fields in the part that it names, such as `size.0`.
 * @param {HTMLFormElement} form
 */
function filledIn(form) {
  const action = JSON.parse(form.dataset.action ?? "");
  for (const field of /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("[name]")])) {
    const path = (field.dataset.part ?? field.name).split(".");
    const last = path.pop() ?? "";
    const owner = path.reduce((part, step) => part[step], action);
    if (field.type === "checkbox") owner[last] = field.checked;
    else owner[last] = field.type === "number" ? field.valueAsNumber : field.value;
  }
  return action;
}

// A press that comes before the last has been answered was aimed at a page that is about to change.
on(
  "click",
  "[data-do]",
  oneAtATime((/** @type {HTMLElement} */ button) => {
    /** @type {HTMLElement | null} */ (button.closest("[popover]"))?.hidePopover();
    return perform({ actions: [JSON.parse(button.dataset.do ?? "")] });
  }),
);
// These mean the same whatever the page shows, so each press of their keys counts.
on("click", "#undo, #redo", (button) => act(button.id === "undo" ? "undo" : "redo"));
on("click", "#correct", oneAtATime(changeARoll));
on("change", "#own-dice", (/** @type {HTMLInputElement} */ box) =>
  localStorage.setItem("own dice", box.checked ? "yes" : "no"),
);
document.addEventListener("shown", () =>
  all("#own-dice").forEach((box) => Object.assign(box, { checked: hasOwnDice() })),
);

on("click", "[data-mode]", ({ dataset: { mode } }) =>
  look(mode === "play" ? { mode, level: null, place: null, visit: null } : { mode }),
);
on("click", "[data-level]", ({ dataset }) => look({ level: dataset.level, place: null }));
on("click", "[data-visit]", ({ dataset }) => look({ visit: Number(dataset.visit), place: null }));
on("change", "#overlay", (/** @type {HTMLSelectElement} */ list) =>
  look({ overlay: list.value || null }),
);
on("change", "#ghost", (/** @type {HTMLSelectElement} */ list) => look({ ghost: list.value }));
on("click", "[data-unchoose]", () => look({ place: null }));

// The map, the key and the search all name a place by its number.
on("click", "a[href^='#'], g.place, #panel article", (element, event) => {
  if (
    element.tagName === "ARTICLE" &&
    (event.target.closest("#chosen") || element.classList.contains("chosen"))
  )
    return;
  event.preventDefault();
  const [kind, number] = (element.getAttribute("href")?.slice(1) ?? element.id).split("-");
  element.closest("dialog")?.close();
  if (kind === "level") return all("#levels [data-level]")[Number(number) + 1].click();
  if (isRecording() && element.closest(".place, h4")) return record(number);
  return look({ number: Number(number) });
});

on(
  "submit",
  "form[data-action], form[data-typed]",
  oneAtATime((/** @type {HTMLFormElement} */ form) => {
    const press = form.dataset.action
      ? { actions: [filledIn(form)] }
      : { typed: String(new FormData(form).get("words")) };
    return saving(form, async () => perform(press));
  }),
);

on("keydown", "body", (_, event) => {
  if (
    event.altKey ||
    event.repeat ||
    event.target.closest("input:not([type=checkbox]), textarea, select, dialog")
  )
    return;
  const letter = event.key.toLowerCase();
  if (letter === "escape" && sight.place != null) return look({ place: null });
  const withControl =
    letter === "y" || (letter === "z" && event.shiftKey) ? "y" : letter === "z" && "u";
  const button = all("[data-key]").find(
    (button) => button.dataset.key === (event.ctrlKey || event.metaKey ? withControl : letter),
  );
  if (!button) return;
  event.preventDefault();
  button.click();
});

notify(sessionStorage.getItem("warnings") ?? "");
sessionStorage.removeItem("warnings");
line.listen((version, isFirst) => catchUp(version, isFirst).catch(complain));
if (document.hidden) look().catch(complain);
