// What every page does: talking to the app, notices, the theme, and dialogs.

import { line } from "./line.js";

/** What the server would not do, and what to do about it. */
export class Refusal extends Error {
  /** @param {{error: string, hint: string}} trouble */
  constructor({ error, hint }) {
    super(error);
    this.hint = hint;
  }
}

/**
 * An element that the page is known to have.
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @returns {T}
 */
export function one(selector) {
  return /** @type {T} */ (document.querySelector(selector));
}

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @returns {T[]}
 */
export function all(selector) {
  return /** @type {T[]} */ ([...document.querySelectorAll(selector)]);
}

/**
 * Handles an event on whatever matches a selector, now or later. A refusal becomes a notice.
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} type
 * @param {string} selector
 * @param {(target: T, event: any) => unknown} handle
 */
export function on(type, selector, handle) {
  document.addEventListener(type, async (event) => {
    const target = event.target instanceof Element && event.target.closest(selector);
    try {
      if (target) await handle(/** @type {T} */ (target), event);
    } catch (error) {
      complain(error);
    }
  });
}

/**
 * @param {string} address
 * @param {RequestInit} [options]
 * @returns {Promise<Response>}
 */
async function send(address, options) {
  const response = await line.fetch(address, options).catch(() => {
    throw new Refusal({
      error: "Undercroft is not running, so that was not done.",
      hint: "Start it again.",
    });
  });
  if (response.status === 413)
    throw new Refusal({
      error: "That is too large.",
      hint: "Tables may be 20 MB, and a dungeon 200 MB.",
    });
  if (!response.ok)
    throw new Refusal({ error: "That could not be done.", hint: "Load this page again." });
  return response;
}

/**
 * Posts JSON or a file, or with no body gets; and gives the JSON that comes back.
 * @param {string} address
 * @param {object} [body]
 * @returns {Promise<any>}
 */
export async function ask(address, body) {
  const json = { headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
  const answer = await (
    await send(address, body && { method: "POST", ...(body instanceof Blob ? { body } : json) })
  ).json();
  if (answer.error) throw new Refusal(answer);
  return answer;
}

/**
 * Goes to a dungeon's page, which is to show any warnings. It never ends, so that what called it is
 * not done again meanwhile.
 * @param {{go: string, warnings: string}} answer
 * @returns {Promise<never>}
 */
export function goTo({ go, warnings }) {
  sessionStorage.setItem("warnings", warnings);
  location.href = line.href(go);
  return busy(new Promise(() => {}));
}

/**
 * Wraps what a press does, so that a second press is passed over until the first is done.
 * @template {unknown[]} Given
 * @param {(...given: Given) => unknown} work
 * @returns {(...given: Given) => Promise<void>}
 */
export function oneAtATime(work) {
  let isRunning = false;
  return async (...given) => {
    if (isRunning) return;
    isRunning = true;
    try {
      await work(...given);
    } finally {
      isRunning = false;
    }
  };
}

/**
 * Gets a file, or throws the refusal that came in its place.
 * @param {string} address
 * @returns {Promise<{blob: Blob, name: string, warnings: string}>}
 */
export async function getFile(address) {
  const response = await send(address);
  if (response.headers.get("content-type") === "application/json")
    throw new Refusal(await response.json());
  const [name, warnings] = [
    response.headers.get("content-disposition")?.split("''")[1],
    response.headers.get("undercroft-warnings"),
  ].map((text) => decodeURIComponent(text ?? ""));
  return { blob: await response.blob(), name, warnings };
}

/** @param {{blob: Blob, name: string}} file */
export function download({ blob, name }) {
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(blob),
    download: name,
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/**
 * Shows that the page is working until some work is done.
 * @template T
 * @param {Promise<T>} work
 * @returns {Promise<T>}
 */
export function busy(work) {
  document.body.classList.add("busy");
  return work.finally(() => document.body.classList.remove("busy"));
}

/**
 * Wraps some work so that it never runs twice at once, and runs once more if it was asked for
 * meanwhile.
 * @param {() => Promise<unknown>} work
 * @returns {() => Promise<void>}
 */
export function latest(work) {
  let [isRunning, isWanted] = [false, false];
  return async () => {
    isWanted = true;
    if (isRunning) return;
    isRunning = true;
    try {
      while (isWanted) {
        isWanted = false;
        await work().catch(complain);
      }
    } finally {
      isRunning = false;
    }
  };
}

/**
 * Lays out what has just been put in the page, and lets the browser see to other things before any
 * more is.
 */
export function breathe() {
  document.body.getBoundingClientRect();
  return new Promise((resume) => setTimeout(resume));
}

let fading = 0;

/**
 * @param {string} words With none, the notice is taken away.
 * @param {string} [hint] Given for a refusal.
 */
export function notify(words, hint) {
  const notice = one("#notice");
  // Nothing outside an open dialog can be seen or heard.
  (document.querySelector("dialog[open]") ?? one(".notices")).append(notice);
  notice.classList.toggle("refused", hint !== undefined);
  notice.replaceChildren(
    ...(words
      ? [
          Object.assign(document.createElement(hint === undefined ? "span" : "b"), {
            textContent: words,
          }),
          ` ${hint ?? ""}`,
        ]
      : []),
  );
  clearTimeout(fading);
  fading = setTimeout(() => notice.replaceChildren(), 4000 + 50 * (words + (hint ?? "")).length);
}

/** @param {unknown} error */
export function complain(error) {
  if (!(error instanceof Refusal)) throw error;
  notify(error.message, error.hint);
}

/** What a second click does no harm to. */
const REPEATABLE = "input, textarea, select, label, summary, [data-zoom], #another";

// One press is one action. By the second click of two, something else may lie under the pointer.
addEventListener(
  "click",
  (event) => {
    if (event.detail < 2 || /** @type {Element} */ (event.target).closest(REPEATABLE)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  },
  { capture: true },
);
on(
  "keydown",
  "button, a, input",
  (_, event) => event.repeat && event.key === "Enter" && event.preventDefault(),
);
on("submit", "form", (_, event) => event.preventDefault());
// A page that the browser kept for Back is as it was left: in the middle of leaving.
addEventListener("pageshow", (event) => event.persisted && location.reload());

on("click", "#theme", () => {
  const page = document.documentElement.dataset;
  localStorage.setItem("theme", (page.theme = page.theme === "dark" ? "light" : "dark"));
});
on(
  "click",
  "[data-download]",
  oneAtATime(async (/** @type {HTMLElement} */ button) => {
    const file = await busy(getFile(button.dataset.download ?? ""));
    download(file);
    (button.closest("li") ?? document).querySelector(".reminder")?.remove();
    notify(`Downloaded ${file.name}.`);
  }),
);
on("click", "#notice", () => notify(""));
on("click", "[data-close]", (button) => button.closest("dialog")?.close());
