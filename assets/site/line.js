// The site's line to the app. Every page is the one file, and has its address in the app as its
// query.

import { line, ownFile } from "../app/line.js";
import { askToLast, clearUnkept, showUnkept, warnOfNoRoom } from "./keeping.js";
import { FOLDER, OWN_NAME } from "./names.js";
import { askTheApp } from "./workers.js";

/** It stands for the app, and is never called. */
const APP = "app://undercroft";

const TROUBLES = {
  fault: {
    error: "Undercroft has a fault or is out of memory, and did not do that.",
    hint: "Your dungeon is as it was.",
  },
  unfetched: {
    error: "Part of Undercroft has not been fetched yet.",
    hint: "Connect to the network, and load this page again.",
  },
  full: {
    error: "This browser's storage is full, so that was not saved.",
    hint: "All that came before it is safe.",
  },
  refused: {
    error: "This browser will not let Undercroft store anything, so that was not saved.",
    hint: "Allow site data for this address.",
  },
};

/** A recipe is the whole query, so that a link is short. */
function here() {
  const query = location.search.slice(1);
  if (query.startsWith("/")) return new URL(APP + query);
  return new URL(query ? `${APP}/roll?${query}` : `${APP}/welcome`);
}

/** @param {string} address */
const href = (address) => `${FOLDER.pathname}?${address.replace(/^\/roll\?/, "")}`;

/**
 * @param {string} address
 * @param {RequestInit} [options]
 */
async function fetch(address, { method = "GET", body } = {}) {
  const { pathname, search } = new URL(address, here());
  const sent = new Blob(body ? [/** @type {BlobPart} */ (body)] : []);
  const outcome = await askTheApp({ method, path: pathname, query: search.slice(1), body: sent });
  switch (outcome.kind) {
    case "answered":
      if (outcome.hasStored) {
        clearUnkept();
        askToLast();
      }
      if (outcome.isCramped) warnOfNoRoom();
      return new Response(outcome.body, outcome);
    case "unkept":
      showUnkept(outcome.rescued, outcome.isFull);
      return Response.json(outcome.isFull ? TROUBLES.full : TROUBLES.refused);
    case "unfetched":
      return Response.json(TROUBLES.unfetched);
    default:
      return Response.json(TROUBLES.fault);
  }
}

/** @param {(news: string, isFirst: boolean) => unknown} hear */
function listen(hear) {
  const catchUp = () => document.hidden || hear("", true);
  new BroadcastChannel(OWN_NAME).onmessage = ({ data: [file, version] }) => {
    if (file !== ownFile()) return;
    // The dungeon is gone, and its own page says why.
    if (version === null) location.reload();
    else if (!document.hidden) hear(version, false);
  };
  document.addEventListener("visibilitychange", catchUp);
  catchUp();
}

Object.assign(line, { here, href, fetch, listen });
export { line };
