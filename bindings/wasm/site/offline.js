// The service worker, which keeps the whole site for when the network is gone. A new build takes
// over only once the old one's tabs have closed, so that a page never mixes the files of two.

/** The build fills these in. */
const { version, files } = /** @type {{version: string, files: string[]}} */ (JSON.parse("BUILD"));

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
// Several copies of the site can share one origin, and so its caches.
const prefix = `kagiru ${worker.registration.scope} `;

async function keep() {
  const cache = await caches.open(prefix + version);
  await cache.addAll(files.map((file) => new Request(file, { cache: "no-cache" })));
}

async function takeOver() {
  const isStale = (/** @type {string} */ name) =>
    name.startsWith(prefix) && name !== prefix + version;
  await Promise.all((await caches.keys()).filter(isStale).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  // The page is kept as "./", since some hosts redirect its file's name there.
  const url = request.url.replace(/\/index\.html(?=[?#]|$)/, "/");
  const kept = await caches.match(url, { cacheName: prefix + version, ignoreSearch: true });
  return kept ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(keep()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(answer(event.request));
});
