// A dungeon's page: what its buttons, keys and forms do.

import { actWithOwnDice } from "./dialogs.js";
import { all, complain, listen, notify, on, one } from "./page.js";
import "./pencil.js";
import { isRecording, record } from "./record.js";
import { act, catchUp, look, sight } from "./sight.js";

const hasOwnDice = () => localStorage.getItem("own dice") === "yes";

/** @param {string} action */
const perform = (action) => (hasOwnDice() && sight.mode === "play" && !["undo", "redo"].includes(action) ? actWithOwnDice(action) : act([action]));

on("click", "[data-do]", (button) => {
  /** @type {HTMLElement | null} */ (button.closest("[popover]"))?.hidePopover();
  return perform(button.dataset.do ?? "");
});
on("click", "[data-overrule]", async (button) => {
  await act(["undo"]);
  if (!(await actWithOwnDice(button.dataset.overrule ?? ""))) await act(["redo"]);
});
on("change", "#own-dice", (/** @type {HTMLInputElement} */ box) => localStorage.setItem("own dice", box.checked ? "yes" : "no"));
document.addEventListener("shown", () => all("#own-dice").forEach((box) => Object.assign(box, { checked: hasOwnDice() })));

on("click", "[data-mode]", ({ dataset: { mode } }) => look(mode === "play" ? { mode, level: null, place: null, visit: null } : { mode }));
on("click", "[data-level]", ({ dataset }) => look({ level: dataset.level, place: null }));
on("click", "[data-visit]", ({ dataset }) => look({ visit: Number(dataset.visit), place: null }));
on("change", "#overlay", (/** @type {HTMLSelectElement} */ list) => look({ overlay: list.value || null }));
on("change", "#ghost", (/** @type {HTMLSelectElement} */ list) => look({ ghost: list.value }));
on("click", "[data-unchoose]", () => look({ place: null }));

// The map, the key and the search all name a place by its number.
on("click", "a[href^='#'], g.place, #panel article", (element, event) => {
  if (element.tagName === "ARTICLE" && (event.target.closest("#chosen") || element.classList.contains("chosen"))) return;
  event.preventDefault();
  const [kind, number] = (element.getAttribute("href")?.slice(1) ?? element.id).split("-");
  element.closest("dialog")?.close();
  if (kind === "level") return all("#levels [data-level]")[Number(number) + 1].click();
  if (isRecording() && element.closest(".place, h4")) return record(number);
  return look({ place: Number(number) });
});

on("click", "[data-edit]", () => {
  one("form.edit").hidden = false;
  one("form.edit input").focus();
  one("form.edit").scrollIntoView({ block: "nearest" });
});
on("reset", "form.edit", (form) => {
  form.hidden = true;
  one("[data-edit]").focus();
});
on("submit", "form.edit", (/** @type {HTMLFormElement} */ form, event) => {
  event.preventDefault();
  const fields = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("[name]")]);
  const actions = fields
    .filter((field) => field.value !== field.defaultValue)
    .map(({ name, value, dataset }) => {
      const text = "list" in dataset ? value.replaceAll("\n", " | ") : value;
      return name === "note" ? `note ${form.dataset.place}: ${text}` : `set ${form.dataset.place} ${name}: ${text}`;
    });
  return actions.length ? act(actions).then(() => all("form.edit").forEach((same) => /** @type {HTMLFormElement} */ (same).reset())) : form.reset();
});

// Such a form is an action with blanks in it.
on("submit", "form[data-words]", (/** @type {HTMLFormElement} */ form, event) => {
  event.preventDefault();
  const fields = new FormData(form);
  return perform((form.dataset.words ?? "").replace(/\{(\w+)\}/g, (_, name) => String(fields.get(name) ?? "off")));
});

on("keydown", "body", (_, event) => {
  if (event.altKey || event.repeat || event.target.closest("input:not([type=checkbox]), textarea, select, dialog")) return;
  const letter = event.key.toLowerCase();
  if (letter === "escape" && sight.place != null) return look({ place: null });
  const withControl = letter === "y" || (letter === "z" && event.shiftKey) ? "y" : letter === "z" && "u";
  const button = all("[data-key]").find((button) => button.dataset.key === (event.ctrlKey || event.metaKey ? withControl : letter));
  if (!button) return;
  event.preventDefault();
  button.click();
});

notify(sessionStorage.getItem("warnings") ?? "");
sessionStorage.removeItem("warnings");
listen((revision, isFirst) => catchUp(revision, isFirst).catch(complain));
if (document.hidden) look().catch(complain);
