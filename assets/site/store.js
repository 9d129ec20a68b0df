// The dungeons, in IndexedDB: a catalogue that only the app reads, and each file in pieces, so that
// an action writes little.

import { OWN_NAME } from "./names.js";

const PIECE = 64 * 1024;

/**
 * What a call has changed.
 * @typedef {object} Writing
 * @property {[number, number] | null} copy
 * @property {[number, string] | null} put
 * @property {number[]} removed
 * @property {string} catalogue
 * @property {[string, string | null][]} news
 */

/** The file that was last read or written. @type {{id: number, bytes: Uint8Array} | null} */
let held = null;

/** @type {IDBDatabase | null} */
let database = null;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @param {IDBTransactionMode} mode */
async function begin(mode) {
  if (!database) {
    const opening = indexedDB.open(OWN_NAME, 1);
    opening.onupgradeneeded = () =>
      ["catalogue", "pieces"].forEach((name) => opening.result.createObjectStore(name));
    database = await resultOf(opening);
    database.onclose = database.onversionchange = () => {
      database?.close();
      database = null;
    };
  }
  const transaction = database.transaction(["catalogue", "pieces"], mode, { durability: "strict" });
  return {
    transaction,
    catalogue: transaction.objectStore("catalogue"),
    pieces: transaction.objectStore("pieces"),
  };
}

/** @type {(id: number, first?: number) => IDBKeyRange} */
const piecesOf = (id, first = 0) => IDBKeyRange.bound([id, first], [id, Infinity]);

/** @type {(bytes: Uint8Array, number: number) => Uint8Array} */
const pieceOf = (bytes, number) => bytes.subarray(number * PIECE, (number + 1) * PIECE);

/**
 * @param {Uint8Array} one
 * @param {Uint8Array} other
 */
function isTheSame(one, other) {
  if (one.length !== other.length || one.length % 4) return false;
  const [words, others] = [one, other].map(
    (bytes) => new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4),
  );
  for (let at = 0; at < words.length; at++) if (words[at] !== others[at]) return false;
  return true;
}

/**
 * The catalogue, and a file as it was at the same moment. A store that is refused holds nothing.
 * @param {number | null} id
 * @returns {Promise<{catalogue: string | null, bytes: Uint8Array}>}
 */
export async function read(id) {
  const stores = await begin("readonly").catch(() => null);
  if (!stores) return { catalogue: null, bytes: new Uint8Array() };
  const [catalogue = null, pieces] = await Promise.all([
    resultOf(stores.catalogue.get(0)),
    id === null ? [] : resultOf(stores.pieces.getAll(piecesOf(id))),
  ]);
  const bytes = new Uint8Array(pieces.reduce((length, piece) => length + piece.length, 0));
  pieces.forEach((piece, number) => bytes.set(piece, number * PIECE));
  if (id !== null) held = { id, bytes };
  return { catalogue, bytes };
}

/**
 * @param {IDBObjectStore} pieces
 * @param {number} id
 * @param {Uint8Array} bytes
 */
function putFile(pieces, id, bytes) {
  const old = held?.id === id ? held.bytes : new Uint8Array();
  const count = Math.ceil(bytes.length / PIECE);
  for (let number = 0; number < count; number++) {
    const piece = pieceOf(bytes, number);
    if (!isTheSame(piece, pieceOf(old, number))) pieces.put(piece.slice(), [id, number]);
  }
  pieces.delete(piecesOf(id, count));
}

/**
 * @param {IDBObjectStore} pieces
 * @param {[number, number]} ids
 */
async function copyFile(pieces, [from, to]) {
  const all = await resultOf(pieces.getAll(piecesOf(from)));
  all.forEach((piece, number) => pieces.put(piece, [to, number]));
}

/**
 * Stores all of it or none. Throws if the browser has no room, or refuses.
 * @param {Writing} writing
 * @param {Uint8Array} file
 * @param {string | null} seen The catalogue that it was decided on.
 * @returns {Promise<boolean>} False if another tab has written since.
 */
export async function write({ copy, put, removed, catalogue }, file, seen) {
  const stores = await begin("readwrite");
  if (((await resultOf(stores.catalogue.get(0))) ?? null) !== seen) return false;
  const ended = new Promise((resolve, reject) => {
    stores.transaction.oncomplete = resolve;
    stores.transaction.onabort = () => reject(stores.transaction.error);
  });
  try {
    if (copy) await copyFile(stores.pieces, copy);
    if (put) putFile(stores.pieces, put[0], file);
    for (const id of removed) stores.pieces.delete(piecesOf(id));
    stores.catalogue.put(catalogue, 0);
  } catch (error) {
    stores.transaction.abort();
    await ended.catch(() => {});
    throw error;
  }
  await ended;
  if (put) held = { id: put[0], bytes: file };
  return true;
}
