// What the referee is told about the browser's storage.

import { download } from "../app/page.js";

const MAKING_ROOM =
  "To make room, download the dungeons that you have finished with, delete them, " +
  "and empty the trash; or go on in the program.";

let hasAsked = false;

export async function sayIfItLasts() {
  const isLasting = await navigator.storage?.persisted?.().catch(() => false);
  const words = isLasting
    ? "The browser has agreed not to clear them by itself."
    : "The browser may also clear them, if it is short of room or you stay away long.";
  for (const place of document.querySelectorAll("#lasting")) place.textContent = words;
}

/** Some browsers put this to the user, so it waits until there is something to keep. */
export function askToLast() {
  if (hasAsked) return;
  hasAsked = true;
  navigator.storage?.persist?.().then(sayIfItLasts, () => {});
}

export function clearUnkept() {
  document.getElementById("unkept")?.remove();
}

/**
 * It stays until it is closed, or something is saved.
 * @param {string} words
 * @param {HTMLElement[]} buttons
 */
function showLastingNotice(words, buttons) {
  clearUnkept();
  const notice = Object.assign(document.createElement("div"), { id: "unkept", role: "alert" });
  const row = Object.assign(document.createElement("div"), { className: "row" });
  row.append(...buttons, button("Close", "small", clearUnkept));
  notice.append(Object.assign(document.createElement("p"), { textContent: words }), row);
  (document.querySelector("dialog[open]") ?? document.querySelector(".notices"))?.prepend(notice);
}

/**
 * @param {string} textContent
 * @param {string} className
 * @param {() => void} onclick
 */
const button = (textContent, className, onclick) =>
  Object.assign(document.createElement("button"), {
    type: "button",
    textContent,
    className,
    onclick,
  });

/**
 * @param {{blob: Blob, name: string} | null} rescued The dungeon, with the change that could not be
 *   stored.
 * @param {boolean} isFull
 */
export function showUnkept(rescued, isFull) {
  if (!rescued) return;
  const advice = isFull ? MAKING_ROOM : "The program opens it, and so does Import here.";
  const words = `You can still download the dungeon, with what was not saved. ${advice}`;
  showLastingNotice(words, [button("Download it", "small chief", () => download(rescued))]);
}

export function warnOfNoRoom() {
  showLastingNotice(
    `That was saved, but this browser has no room left for a backup. ${MAKING_ROOM}`,
    [],
  );
}
