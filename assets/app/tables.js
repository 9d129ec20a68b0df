// The tables page. What is typed is kept in the browser, so that it is there after a restart.

import { Refusal, ask, busy, download, goTo, latest, on, one } from "./page.js";

/** @type {HTMLTextAreaElement} */
const text = one("#text");

/** @returns {{files: string[][], kind: string | null, depth: number, roles: Record<string, string>, effects: Record<string, Record<string, string>>}} */
const blank = () => ({ files: [["tables", ""]], kind: null, depth: 0, roles: {}, effects: {} });
/** @type {ReturnType<typeof blank>} */
let draft = JSON.parse(localStorage.getItem("tables") ?? "null") ?? blank();
let current = 0;

/**
 * @param {string} title
 * @param {string} words
 */
function explain(title, words) {
  const note = Object.assign(document.createElement("div"), { className: "empty" });
  note.append(Object.assign(document.createElement("h2"), { textContent: title }), Object.assign(document.createElement("p"), { textContent: words }));
  one("#reading").replaceChildren(note);
}

const read = latest(async () => {
  const kept = JSON.stringify(draft);
  if (kept.length < 2e6) localStorage.setItem("tables", kept);
  if (draft.files.every(([, words]) => !words.trim())) {
    return explain("Nothing to read yet", "Paste tables as you find them: numbered lists, Markdown, CSV, a spreadsheet, Foundry or Perchance. What is understood appears here, with its odds, ready to play.");
  }
  try {
    const { html } = await ask("/tables/read", draft);
    const focused = document.activeElement?.closest("#reading [id]")?.id;
    one("#reading").innerHTML = html;
    if (focused) document.getElementById(focused)?.focus();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    explain(error.message, error.hint);
  }
});

/** @param {number} file */
function turnTo(file) {
  [current, text.value] = [file, draft.files[file][1]];
  const tabs = draft.files.map(([name], at) => Object.assign(document.createElement("button"), { textContent: name, ariaCurrent: String(at === file), onclick: () => turnTo(at) }));
  one("#names").replaceChildren(...tabs);
  one("#names").hidden = tabs.length < 2;
}

/** @param {Partial<typeof draft>} next */
function replace(next) {
  draft = { ...blank(), ...next };
  turnTo(0);
  read();
}

/** @param {FileList} files */
async function add(files) {
  const sent = await busy(Promise.all([...files].map((file) => ask(`/tables/file?name=${encodeURIComponent(file.name)}`, file))));
  const fresh = sent.flatMap((answer) => answer.files);
  const kept = draft.files.filter(([name, words]) => words.trim() && fresh.every(([other]) => other !== name));
  if (fresh.length) replace({ ...draft, files: [...fresh, ...kept] });
}

const mayDiscard = () => draft.files.every(([, words]) => !words.trim()) || confirm("Throw away the tables that are here?");

on("input", "#text", () => {
  draft.files[current][1] = text.value;
  read();
});
on("change", "#files", (/** @type {HTMLInputElement} */ input) => input.files && add(input.files).finally(() => (input.value = "")));
on("dragover", "body", (_, event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
on("drop", "body", (_, event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  return add(event.dataTransfer.files);
});
on("click", "#clear", () => mayDiscard() && replace({}));
on("change", "#built-in, #bring", async (/** @type {HTMLSelectElement} */ list) => {
  const other = list.value;
  list.value = "";
  if (list.id === "bring") goTo(await busy(ask("/tables/bring", { ...draft, other })));
  else if (mayDiscard()) replace({ files: [[`${other}.md`, (await ask("/tables/copy", { other })).text]] });
});

on("change", "#reading select, #depth", (/** @type {HTMLSelectElement} */ { id, value, dataset }) => {
  if (id === "kind") Object.assign(draft, { kind: value, roles: {} });
  else if (id === "depth") draft.depth = Math.round(Number(value));
  else if (dataset.table !== undefined) (draft.effects[dataset.table] ??= {})[dataset.row ?? ""] = value;
  else {
    draft.kind = /** @type {HTMLSelectElement} */ (one("#kind")).value;
    if (value) draft.roles[id] = value;
    else delete draft.roles[id];
  }
  read();
});
on("click", "[data-line]", ({ dataset }) => {
  turnTo(Math.max(0, draft.files.findIndex(([name]) => name === dataset.file)));
  const [lines, line] = [text.value.split("\n"), Number(dataset.line) - 1];
  const start = lines.slice(0, line).reduce((sum, own) => sum + own.length + 1, 0);
  // A text box scrolls to its caret when it takes the focus, but not to a selection.
  text.setSelectionRange(start, start);
  text.focus();
  text.setSelectionRange(start, start + (lines[line]?.length ?? 0));
});
on("click", "[data-wish]", async ({ dataset: { wish } }) => {
  const answer = await busy(ask(`/tables/${wish}`, draft));
  if (wish === "start") goTo(answer);
  else if (wish === "save") download({ blob: new Blob([answer.text]), name: "my-tables.md" });
  else if (confirm("Keep only the tables, as Markdown? Any prose round them is dropped.")) replace({ ...draft, effects: {}, files: [["tables.md", answer.text]] });
});

replace(draft);
