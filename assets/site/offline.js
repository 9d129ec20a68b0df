// The service worker: it keeps one edition of the site, whole, and serves only that.
// It never skips waiting, so a new one takes over only when no tab has the old.

/** The build fills these in. */
const EDITION = "EDITION";
/** @type {string[]} */
const FILES = [];

const worker = /** @type {any} */ (self);
const FOLDER = worker.registration.scope;
const PREFIX = `undercroft ${new URL(FOLDER).pathname} edition `;

worker.addEventListener("install", (/** @type {any} */ event) => {
  // What is in the edition's own folder never changes. The rest may be stale in the browser's cache.
  const requests = FILES.map((file) => new Request(FOLDER + file, { cache: file.startsWith(EDITION) ? "default" : "reload" }));
  event.waitUntil(caches.open(PREFIX + EDITION).then((cache) => cache.addAll(requests)));
});

async function takeOver() {
  for (const name of await caches.keys()) if (name.startsWith(PREFIX) && name !== PREFIX + EDITION) await caches.delete(name);
  await worker.clients.claim();
}
worker.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(takeOver()));

/** @param {Request} request */
async function serve(request) {
  const { origin, pathname } = new URL(request.url);
  const file = origin + pathname.replace(/\/$/, "/index.html");
  return (await caches.match(file, { cacheName: PREFIX + EDITION, ignoreVary: true })) ?? fetch(request);
}
worker.addEventListener("fetch", (/** @type {any} */ event) => event.respondWith(serve(event.request)));
