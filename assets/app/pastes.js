// Keeps what is pasted on the tables page in the browser. Each tab has a paste of its own, and
// holds a lock on it.

import { notify } from "./page.js";

/**
 * @typedef {object} Paste
 * @property {string[][]} files Each a name and a text.
 * @property {string | null} name That of the dungeon's pack that it was opened from.
 * @property {string} rules
 * @property {string | null} kind
 * @property {number} depth
 * @property {Record<string, string>} roles
 * @property {Record<string, Record<string, string>>} [effects] By table and row, as earlier
 *   versions kept them.
 */
/** @typedef {{id: string, changed: number, paste: Paste}} Kept */

const STORE = "pastes";
/** How long a page that is being reloaded may take to let go of its lock, in milliseconds. */
const HANDOVER = 700;

/**
 * @template Result
 * @param {IDBRequest<Result>} request
 * @returns {Promise<Result>}
 */
const resultOf = (request) =>
  new Promise((resolve, reject) =>
    Object.assign(request, {
      onsuccess: () => resolve(request.result),
      onerror: () => reject(request.error),
    }),
  );

// Local storage would not hold a large pack.
const opening = indexedDB.open("undercroft");
opening.onupgradeneeded = () => opening.result.createObjectStore(STORE, { keyPath: "id" });
const database = await resultOf(opening).catch((cause) => {
  notify("This browser will not keep tables.", "Allow this site to store data, and reload.");
  throw cause;
});

let ownId = "";
let release = () => {};
let isUnstored = false;

/** @param {Paste} paste */
export const isEmpty = (paste) => paste.files.every(([, words]) => !words.trim());

/**
 * Makes a paste this tab's, unless another tab has it.
 * @param {string} id
 * @param {LockOptions} [patience]
 * @returns {Promise<boolean>}
 */
function claim(id, patience = { ifAvailable: true }) {
  return new Promise((resolve) => {
    const hold = (/** @type {Lock | null} */ lock) => {
      resolve(!!lock);
      if (!lock) return;
      release();
      ownId = id;
      sessionStorage.setItem("paste", id);
      return new Promise((letGo) => (release = () => letGo(undefined)));
    };
    navigator.locks.request(id, patience, hold).catch(() => resolve(false));
  });
}

/** @returns {Promise<Kept[]>} The last changed first. */
export async function otherPastes() {
  /** @type {Kept[]} */
  const all = await resultOf(database.transaction(STORE).objectStore(STORE).getAll());
  return all.filter(({ id }) => id !== ownId).sort((a, b) => b.changed - a.changed);
}

/**
 * Goes on with a paste; or with a copy of it, if another tab has it.
 * @param {Kept} kept
 * @param {LockOptions} [patience]
 */
export async function takeUp({ id, paste }, patience) {
  if (!(await claim(id, patience))) await claim(crypto.randomUUID());
  return paste;
}

/** Leaves this tab's paste among the others, and starts a new one. */
export const setAside = () => claim(crypto.randomUUID());

/**
 * @returns {Promise<Paste | null>} What this tab had; or else the last paste that no tab has open.
 */
export async function resume() {
  const all = await otherPastes();
  const own = all.find(({ id }) => id === sessionStorage.getItem("paste"));
  if (own) return takeUp(own, { signal: AbortSignal.timeout(HANDOVER) });
  const isANewTab = !sessionStorage.getItem("paste");
  for (const { id, paste } of isANewTab ? all : []) if (await claim(id)) return paste;
  await claim(crypto.randomUUID());
  // Earlier versions kept one paste, here. It is let go once it has been stored afresh.
  return JSON.parse(localStorage.getItem("tables") ?? "null");
}

/** @param {Paste} paste */
export function store(paste) {
  const transaction = database.transaction(STORE, "readwrite");
  if (isEmpty(paste)) transaction.objectStore(STORE).delete(ownId);
  else transaction.objectStore(STORE).put({ id: ownId, changed: Date.now(), paste });
  transaction.oncomplete = () => {
    isUnstored = false;
    localStorage.removeItem("tables");
  };
  transaction.onabort = () => {
    isUnstored = true;
    notify(
      "The browser has no room to keep these tables.",
      "Download them as a pack before you leave this page.",
    );
  };
  transaction.commit();
}

addEventListener("beforeunload", (event) => isUnstored && event.preventDefault());
