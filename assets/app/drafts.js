// What is typed in a form lasts until it is saved or thrown away: through a new part, a reload or a
// restart.
// A form's `data-draft` names its draft. Every tab shows the same one, so none can write over
// another's unseen.

import { ownFile } from "./line.js";
import { all, notify, on } from "./page.js";

/** @typedef {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} Field */
/**
 * @typedef {object} Draft
 * @property {Record<string, string | boolean>} values Of the fields that have been changed.
 * @property {string} [title] Given where the form may be out of sight, so that the draft can be
 *   listed.
 * @property {string} [place] The id of the place that it is for.
 */

const prefixFor = (/** @type {string} */ file) => `draft ${file}/`;
const prefix = prefixFor(ownFile());

/**
 * Those that the browser would not store, which last only as long as this page.
 * @type {Map<string, unknown>}
 */
const unstored = new Map();

/**
 * @param {string} key
 * @returns {any} Null if there is none.
 */
export function kept(key) {
  return unstored.get(key) ?? JSON.parse(localStorage.getItem(prefix + key) ?? "null");
}

/**
 * @param {string} key
 * @param {unknown} value Null throws it away.
 */
export function keep(key, value) {
  unstored.delete(key);
  try {
    if (value === null) localStorage.removeItem(prefix + key);
    else localStorage.setItem(prefix + key, JSON.stringify(value));
  } catch {
    unstored.set(key, value);
    notify(
      "The browser has no room to keep what you have typed.",
      "Save it before you leave this page.",
    );
  }
}

/**
 * The drafts of this page that have titles, each with its key.
 * @returns {[string, Draft][]}
 */
export function titledDrafts() {
  const stored = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
  const keys = new Set([...stored.map((key) => key.slice(prefix.length)), ...unstored.keys()]);
  return [...keys].sort().flatMap((key) => (kept(key).title ? [[key, kept(key)]] : []));
}

/**
 * Has a dungeon's drafts follow its file to another name.
 * @param {string} from
 * @param {string} to
 */
export function moveDrafts(from, to) {
  for (const key of Object.keys(localStorage).filter(
    (key) => from !== to && key.startsWith(prefixFor(from)),
  )) {
    localStorage.setItem(
      prefixFor(to) + key.slice(prefixFor(from).length),
      localStorage.getItem(key) ?? "",
    );
    localStorage.removeItem(key);
  }
}

/**
 * A form's fields, each under a name that no other of them has.
 * @param {HTMLFormElement} form
 * @returns {[string, Field][]}
 */
function fieldsOf(form) {
  const fields = /** @type {Field[]} */ ([
    ...form.querySelectorAll(":is(input, textarea, select)[name]:not([data-fleeting])"),
  ]);
  return fields.map((field, at) => {
    const namesakes = fields.slice(0, at).filter((other) => other.name === field.name).length;
    return [namesakes ? `${field.name} ${namesakes}` : field.name, field];
  });
}

/** @type {(field: Field) => field is HTMLInputElement & {type: "checkbox" | "radio"}} */
const isTicked = (field) => ["checkbox", "radio"].includes(field.type);

/** @param {Field} field */
const valueOf = (field) => (isTicked(field) ? field.checked : field.value);

/**
 * What the server put in it.
 * @param {Field} field
 */
function defaultOf(field) {
  if (field instanceof HTMLSelectElement)
    return ([...field.options].find((option) => option.defaultSelected) ?? field.options[0])?.value;
  return isTicked(field) ? field.defaultChecked : field.defaultValue;
}

/** @param {HTMLFormElement} form */
const keyOf = (form) => form.dataset.draft ?? "";

/** @param {HTMLFormElement} form */
export function remember(form) {
  const changed = fieldsOf(form).filter(([, field]) => valueOf(field) !== defaultOf(field));
  const values = Object.fromEntries(changed.map(([name, field]) => [name, valueOf(field)]));
  keep(
    keyOf(form),
    changed.length ? { values, title: form.dataset.title, place: form.dataset.id } : null,
  );
}

/** Makes every form of the page show its draft, or else what the server put in it. */
export function restore() {
  for (const form of /** @type {HTMLFormElement[]} */ (all("form[data-draft]"))) {
    /** @type {Draft | null} */
    const draft = kept(keyOf(form));
    for (const [name, field] of fieldsOf(form)) {
      const value = draft?.values[name] ?? defaultOf(field);
      // Setting a value that is there already would move the caret.
      if (value !== valueOf(field))
        Object.assign(field, isTicked(field) ? { checked: value } : { value });
    }
    if (!draft) continue;
    form.hidden = false;
    for (
      let fold = form.closest("details");
      fold;
      fold = fold.parentElement?.closest("details") ?? null
    )
      fold.open = true;
  }
  document.dispatchEvent(new Event("restored"));
}

/**
 * Does what saves a form, and only then lets its draft go. What has been typed meanwhile is kept.
 * @template Answer
 * @param {HTMLFormElement} form
 * @param {() => Promise<Answer>} save It gives false if the referee thinks better of it.
 * @returns {Promise<Answer>}
 */
export async function saving(form, save) {
  const key = keyOf(form);
  const sent = kept(key)?.values ?? {};
  const answer = await save();
  /** @type {Draft | null} */
  const draft = kept(key);
  if (answer === false || !draft) return answer;
  const unsent = Object.entries(draft.values).filter(([name, value]) => sent[name] !== value);
  keep(key, unsent.length ? { ...draft, values: Object.fromEntries(unsent) } : null);
  restore();
  return answer;
}

on("input", "form[data-draft]", remember);
on("reset", "form[data-draft]", (/** @type {HTMLFormElement} */ form) => keep(keyOf(form), null));
addEventListener("storage", ({ key }) => key?.startsWith(prefix) && restore());
addEventListener("beforeunload", (event) => unstored.size && event.preventDefault());
