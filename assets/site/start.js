// Asks the app for the page at this address, and becomes it.

import { sayIfItLasts } from "./keeping.js";
import { line } from "./line.js";
import { FOLDER, OWN_NAME } from "./names.js";
import { notify } from "../app/page.js";

const PICTURES = `${OWN_NAME} pictures`;

/** @param {string | null} address As the app has it: `/assets/NAME`. */
const assetAt = (address) => new URL(`../app/${address?.split("/").pop()}`, import.meta.url).href;

/** @param {Element} link */
function addStyle(link) {
  const href = assetAt(link.getAttribute("href"));
  if ([...document.styleSheets].some((sheet) => sheet.href === href)) return;
  return new Promise((onload) =>
    document.head.append(
      Object.assign(document.createElement("link"), {
        rel: "stylesheet",
        href,
        onload,
        onerror: onload,
      }),
    ),
  );
}

/** @param {ParentNode} part */
function redirectLinks(part) {
  for (const link of part.querySelectorAll("a[href^='/']")) {
    const address = link.getAttribute("href") ?? "";
    if (!address.startsWith(`${FOLDER.pathname}?`)) link.setAttribute("href", line.href(address));
  }
}

/**
 * A thumbnail is slow to draw, and its address changes with its dungeon; so those in use are kept.
 * @param {[HTMLImageElement, string][]} pictures
 */
async function fillIn(pictures) {
  const kept = await globalThis.caches?.open(PICTURES).catch(() => null);
  const keyOf = (/** @type {string} */ address) => new URL(line.href(address), FOLDER).href;
  for (const [picture, address] of pictures) {
    const old = await kept?.match(keyOf(address));
    const response = old ?? (await line.fetch(address));
    if (response.headers.get("content-type") !== "image/png") continue;
    if (!old) kept?.put(keyOf(address), response.clone()).catch(() => {});
    picture.src = URL.createObjectURL(await response.blob());
  }
  const inUse = pictures.map(([, address]) => keyOf(address));
  for (const key of (await kept?.keys()) ?? []) if (!inUse.includes(key.url)) kept?.delete(key);
}

/** A new version waits until every tab is closed, and so never comes in during a game. */
async function goOffline() {
  const registration = await navigator.serviceWorker
    ?.register(new URL("offline.js", FOLDER))
    .catch(() => null);
  if (!registration)
    return fetch(new URL("../whole_bg.wasm", import.meta.url), { priority: "low" }).then(
      (whole) => whole.blob(),
      () => {},
    );
  if (registration.waiting && registration.active && document.body.classList.contains("home")) {
    notify("A new version of Undercroft is ready. It starts when you have closed all of its tabs.");
  }
}

/** @param {string} html */
async function become(html) {
  const page = new DOMParser().parseFromString(html, "text/html");
  page.querySelector("noscript")?.remove();
  /** @type {[HTMLImageElement, string][]} */
  const pictures = [...page.images]
    .filter((picture) => picture.matches("[src^='/']"))
    .map((picture) => [picture, picture.getAttribute("src") ?? ""]);
  for (const [picture] of pictures) picture.removeAttribute("src");
  await Promise.all([...page.querySelectorAll("link[rel=stylesheet]")].map(addStyle));
  redirectLinks(page);
  document.title = page.title;
  document.body = page.body;
  new MutationObserver(() => redirectLinks(document)).observe(document.body, {
    childList: true,
    subtree: true,
  });
  document.getElementById(location.hash.slice(1))?.scrollIntoView();
  sayIfItLasts();
  await import(assetAt(page.querySelector("script[type=module]")?.getAttribute("src") ?? null));
  goOffline();
  if (pictures.length) await fillIn(pictures);
}

const response = await line.fetch(line.here().href);
if (response.headers.get("content-type")?.startsWith("text/html")) {
  await become(await response.text());
} else {
  const { error, hint } = await response.json();
  document.body.className = "";
  /** @type {HTMLElement} */ (document.getElementById("waiting")).textContent = `${error} ${hint}`;
}
