// The form in which a place's entry is edited, and the list of those that have words still unsaved.

import { keep, kept, restore, saving, titledDrafts } from "./drafts.js";
import { all, on, one, oneAtATime } from "./page.js";
import { act, look, sight } from "./sight.js";

/** The draft key of the form that was opened, which stays open while its place is chosen. */
let opened = "";

/** @returns {HTMLFormElement | undefined} */
const editor = () => /** @type {HTMLFormElement[]} */ (all("form.edit"))[0];

function open() {
  const form = editor();
  if (!form) return;
  opened = form.dataset.draft ?? "";
  form.hidden = false;
  one("form.edit input").focus();
  form.scrollIntoView({ block: "nearest" });
}

function close() {
  opened = "";
  editor()?.toggleAttribute("hidden", true);
  all("[data-edit]")[0]?.focus();
}

on("click", "[data-edit]", open);
on("reset", "form.edit", close);
on(
  "submit",
  "form.edit",
  oneAtATime(async (/** @type {HTMLFormElement} */ form) => {
    const { id: place, draft = "" } = form.dataset;
    const fields = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("[name]")]);
    const changed = fields.filter(({ name, value, defaultValue }) =>
      name === "note" ? value.trim() : value !== defaultValue,
    );
    const actions = changed.map(({ name, value: text }) =>
      name === "note"
        ? { kind: "entry", do: "note", on: { place }, text }
        : { kind: "entry", do: "set", place, field: name, text },
    );
    await saving(form, async () => actions.length > 0 && act({ actions }));
    if (!actions.length) form.reset();
    else if (editor()?.dataset.draft === draft && !kept(draft)) close();
  }),
);

// A form of the plan posts one action for each box that has been changed.
on(
  "submit",
  "form[data-fields]",
  oneAtATime(async (/** @type {HTMLFormElement} */ form) => {
    const action = JSON.parse(form.dataset.fields ?? "");
    const fields = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("[name]")]);
    const changed = fields.filter(({ value, defaultValue }) => value !== defaultValue);
    const actions = changed.map(({ name, value: text }) =>
      "field" in action ? { ...action, field: name, text } : { ...action, text },
    );
    await saving(form, async () => actions.length > 0 && act({ actions }));
  }),
);

/** @param {string} key */
const formFor = (key) => all("form[data-draft]").find((form) => form.dataset.draft === key);

function listDrafts() {
  const form = editor();
  if (form && form.dataset.draft === opened) form.hidden = false;
  const outOfSight = titledDrafts().filter(([key]) => !formFor(key));
  const links = outOfSight.map(([key, { title }]) => {
    const link = Object.assign(document.createElement("button"), {
      type: "button",
      className: "link",
      textContent: title,
    });
    link.dataset.resume = key;
    return link;
  });
  one("#drafts").replaceChildren("Not saved yet:", ...links);
  one("#drafts").hidden = !links.length;
}
document.addEventListener("restored", listDrafts);

on("click", "[data-resume]", async ({ dataset: { resume: key = "" } }) => {
  /** @type {import("./drafts.js").Draft} */
  const { place, values } = kept(key);
  await look({ mode: sight.mode === "play" ? "prepare" : sight.mode, place, visit: null });
  if (editor()?.dataset.draft === key) return open();
  const form = formFor(key);
  if (form) return form.scrollIntoView({ block: "nearest" });
  const words = Object.entries(values).map(([name, value]) => `${name}: ${value}`);
  /** @type {HTMLTextAreaElement} */ (one("#stray textarea")).value = words.join("\n\n");
  one("#discard").dataset.draftKey = key;
  /** @type {HTMLDialogElement} */ (one("#stray")).showModal();
});
on("click", "#discard", (button) => {
  keep(button.dataset.draftKey ?? "", null);
  button.closest("dialog")?.close();
  restore();
});
