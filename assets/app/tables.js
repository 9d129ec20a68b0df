// The tables page: the text, and what it is understood as.

import { offerToBring } from "./bringing.js";
import { line } from "./line.js";
import {
  Refusal,
  all,
  ask,
  busy,
  complain,
  download,
  goTo,
  latest,
  on,
  one,
  oneAtATime,
} from "./page.js";
import { isEmpty, otherPastes, resume, setAside, store, takeUp } from "./pastes.js";

/** @type {HTMLTextAreaElement} */
const text = one("#text");

/** @returns {import("./pastes.js").Paste} */
const blank = () => ({
  files: [["tables", ""]],
  name: null,
  rules: "",
  kind: null,
  depth: 0,
  roles: {},
});
let draft = blank();
let current = 0;

/**
 * @param {string} title
 * @param {string} words
 */
function explain(title, words) {
  const note = Object.assign(document.createElement("div"), { className: "empty" });
  note.append(
    Object.assign(document.createElement("h2"), { textContent: title }),
    Object.assign(document.createElement("p"), { textContent: words }),
  );
  one("#reading").replaceChildren(note);
}

/** @param {boolean} areThere */
const offerFor = (areThere) =>
  all("[data-needs-tables]").forEach((button) => button.toggleAttribute("disabled", !areThere));

const showReading = latest(async () => {
  if (isEmpty(draft)) {
    offerFor(false);
    return explain(
      "Nothing to read yet",
      "Paste tables as you find them: numbered lists, Markdown, CSV, a spreadsheet, " +
        "Foundry or Perchance. What is understood appears here, with its odds, ready to play.",
    );
  }
  try {
    const { html } = await ask("/tables/read", draft);
    const focused = document.activeElement?.closest("#reading [id]")?.id;
    one("#reading").innerHTML = html;
    if (focused) document.getElementById(focused)?.focus();
    offerFor(true);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    offerFor(false);
    explain(error.message, error.hint);
  }
});

function read() {
  store(draft);
  showReading();
}

async function listOthers() {
  const options = (await otherPastes()).map(
    ({ id, paste }) => new Option(paste.files[0][1].trim().split("\n")[0].slice(0, 40), id),
  );
  one("#others").replaceChildren(new Option("Your other pastes…", ""), ...options);
  one("#others").hidden = !options.length;
}

/** @param {number} file */
function turnTo(file) {
  [current, text.value] = [file, draft.files[file][1]];
  const tabs = draft.files.map(([name], at) =>
    Object.assign(document.createElement("button"), {
      textContent: name,
      ariaCurrent: String(at === file),
      onclick: () => turnTo(at),
    }),
  );
  one("#names").replaceChildren(...tabs);
  one("#names").hidden = tabs.length < 2;
}

/** @param {Partial<typeof draft>} next */
function replace(next) {
  draft = { ...blank(), ...next };
  turnTo(0);
  read();
}

/**
 * Writes a mark into a row's own text.
 * @param {string} table
 * @param {number} row
 * @param {{effect: string} | {aloud: boolean}} mark
 */
async function markRow(table, row, mark) {
  const before = JSON.stringify(draft.files);
  try {
    const answer = await ask("/tables/mark", { paste: draft, table, row, mark });
    // What was typed meanwhile is not written over.
    if (JSON.stringify(draft.files) !== before) return;
    draft.files = draft.files.map(([name, words]) => [
      name,
      name === answer.file ? answer.text : words,
    ]);
    turnTo(current);
  } finally {
    read();
  }
}

/** @param {Partial<typeof draft>} kept */
async function goOnWith({ effects = {}, ...kept }) {
  replace(kept);
  for (const [table, rows] of Object.entries(effects)) {
    for (const [row, effect] of Object.entries(rows))
      await markRow(table, Number(row), { effect }).catch(complain);
  }
}

/** @param {FileList} files */
async function add(files) {
  const sent = await busy(
    Promise.all(
      [...files].map((file) => ask(`/tables/file?name=${encodeURIComponent(file.name)}`, file)),
    ),
  );
  const fresh = sent.flatMap((answer) => answer.files);
  const kept = draft.files.filter(
    ([name, words]) => words.trim() && fresh.every(([other]) => other !== name),
  );
  const isWrittenOver = (/** @type {string[]} */ [name, words]) =>
    words.trim() && fresh.some(([other, theirs]) => other === name && theirs !== words);
  const lost = draft.files.filter(isWrittenOver).map(([name]) => name);
  if (lost.length && !confirm(`Replace ${lost.join(", ")}, with any changes made here?`)) return;
  if (fresh.length) replace({ ...draft, files: [...fresh, ...kept] });
}

const mayDiscard = () => isEmpty(draft) || confirm("Throw away the tables that are here?");

on("input", "#text", () => {
  draft.files[current][1] = text.value;
  read();
});
on(
  "change",
  "#files",
  (/** @type {HTMLInputElement} */ input) =>
    input.files && add(input.files).finally(() => (input.value = "")),
);
on(
  "dragover",
  "body",
  (_, event) => event.dataTransfer.types.includes("Files") && event.preventDefault(),
);
on("drop", "body", (_, event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  return add(event.dataTransfer.files);
});
on("click", "#clear", () => mayDiscard() && replace({}));
on("change", "#others", async (/** @type {HTMLSelectElement} */ { value }) => {
  const other = (await otherPastes()).find(({ id }) => id === value);
  if (other) await goOnWith(await takeUp(other));
  await listOthers();
});
/** @param {{dungeon?: string | null, pack?: string | null}} source */
async function open(source) {
  const opened = await busy(ask("/tables/open", source));
  await setAside();
  replace(opened);
  await listOthers();
}

on("change", "#built-in, #open, #bring", (/** @type {HTMLSelectElement} */ list) => {
  const chosen = list.value;
  list.value = "";
  if (list.id === "bring") return offerToBring(draft, chosen);
  return open(list.id === "open" ? { dungeon: chosen } : { pack: chosen });
});

/** Each mark is made in the text that the last one left. */
let marking = Promise.resolve();
on(
  "change",
  "#reading [data-row]",
  (/** @type {HTMLInputElement} */ { type, checked, value, dataset: { table = "", row } }) => {
    const mark = type === "checkbox" ? { aloud: checked } : { effect: value };
    marking = marking.then(() => markRow(table, Number(row), mark)).catch(complain);
  },
);

on("change", ".casting :is(select, input)", (/** @type {HTMLSelectElement} */ { id, value }) => {
  if (id === "kind") Object.assign(draft, { kind: value, roles: {} });
  else if (id === "depth") draft.depth = Math.round(Number(value));
  else if (id === "rules") draft.rules = value;
  else {
    draft.kind = /** @type {HTMLSelectElement} */ (one("#kind")).value;
    if (value) draft.roles[id] = value;
    else delete draft.roles[id];
  }
  read();
});
on("click", "[data-line]", ({ dataset }) => {
  turnTo(
    Math.max(
      0,
      draft.files.findIndex(([name]) => name === dataset.file),
    ),
  );
  const [lines, line] = [text.value.split("\n"), Number(dataset.line) - 1];
  const start = lines.slice(0, line).reduce((sum, own) => sum + own.length + 1, 0);
  // A text box scrolls to its caret when it takes the focus, but not to a selection.
  text.setSelectionRange(start, start);
  text.focus();
  text.setSelectionRange(start, start + (lines[line]?.length ?? 0));
});

/** @param {HTMLElement} button */
async function grant({ dataset: { wish } }) {
  const answer = await busy(ask(`/tables/${wish}`, draft));
  if (wish === "start") await goTo(answer);
  else if (wish === "save") download({ blob: new Blob([answer.text]), name: "my-tables.md" });
  else if (confirm("Keep only the tables, as Markdown? Any prose round them is dropped."))
    replace({ ...draft, files: [["tables.md", answer.text]] });
}
on("click", "[data-wish]", oneAtATime(grant));

await goOnWith((await resume()) ?? {});
const asked = line.here().searchParams;
// A reload is not to open them again, over what has since been typed.
history.replaceState(null, "", line.href("/tables"));
if (asked.has("dungeon"))
  await open({ dungeon: asked.get("dungeon"), pack: asked.get("pack") }).catch(complain);
text.disabled = false;
addEventListener("focus", listOthers);
await listOthers();
