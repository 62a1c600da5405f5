// Keeps a copy of the page's files, so that the game starts without a network. The network is always
// asked first, so nobody plays an old game while a new one can be had.

const worker = /** @type {any} */ (self);
const FILES = "{{files}}".split(" ");
/** Several games may share a site's caches. */
const PREFIX = `${worker.registration.scope} `;
const CACHE = `${PREFIX}{{checksum}}`;

async function keepFiles() {
  const cache = await caches.open(CACHE);
  await cache.addAll(["./", ...FILES].map((name) => new Request(name, { cache: "no-cache" })));
  await worker.skipWaiting();
}

async function dropOlderFiles() {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
}

/** @param {Request} request */
async function answer(request) {
  try {
    return await fetch(request);
  } catch {
    return (await caches.match(request, { cacheName: CACHE, ignoreSearch: true })) ?? Response.error();
  }
}

worker.oninstall = (/** @type {any} */ event) => event.waitUntil(keepFiles());
worker.onactivate = (/** @type {any} */ event) => event.waitUntil(dropOlderFiles());
worker.onfetch = (/** @type {any} */ event) => {
  if (event.request.url.startsWith(worker.registration.scope)) {
    event.respondWith(answer(event.request));
  }
};
