// The service worker: it keeps one edition of the site, whole, and serves only that.
// It never skips waiting, so a new one takes over only when no tab has the old.

/** The build fills these in. */
const EDITION = "EDITION";
/** @type {string[]} */
const FILES = [];

const worker = /** @type {any} */ (self);
const FOLDER = worker.registration.scope;
const PREFIX = `undercroft ${new URL(FOLDER).pathname} edition `;

/**
 * @param {(file: string) => RequestCache} cacheFor How each file is to use the browser's own cache.
 */
async function keepAll(cacheFor) {
  const kept = await caches.open(PREFIX + EDITION);
  await kept.addAll(FILES.map((file) => new Request(FOLDER + file, { cache: cacheFor(file) })));
}

// What is in the edition's own folder never changes. The rest may be stale in the browser's cache.
// That cache fails a fetch that overlaps a page's, if it cannot hold the file; so a second try goes
// round it.
const install = () =>
  keepAll((file) => (file.startsWith(EDITION) ? "default" : "reload")).catch(() =>
    keepAll(() => "no-store"),
  );
worker.addEventListener("install", (/** @type {any} */ event) => event.waitUntil(install()));

async function takeOver() {
  for (const name of await caches.keys())
    if (name.startsWith(PREFIX) && name !== PREFIX + EDITION) await caches.delete(name);
  await worker.clients.claim();
}
worker.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(takeOver()));

/** @param {Request} request */
async function serve(request) {
  const { origin, pathname } = new URL(request.url);
  const file = origin + pathname.replace(/\/$/, "/index.html");
  return (
    (await caches.match(file, { cacheName: PREFIX + EDITION, ignoreVary: true })) ?? fetch(request)
  );
}
worker.addEventListener("fetch", (/** @type {any} */ event) =>
  event.respondWith(serve(event.request)),
);
