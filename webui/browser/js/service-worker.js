// Serves one version of the page, whole, from its own cache. The build fills in RELEASE.
// The large parts are in a cache that all versions share, each piece under its own hash.

/** @typedef {{url: string, integrity: string}} Listed */
/** @type {{version: string, page: Listed[], pieces: Listed[]}} */
const RELEASE = JSON.parse("{}");

const worker = /** @type {any} */ (globalThis);
const { scope } = worker.registration;
const PAGE_CACHES = `pegsight page ${scope} `;
const PAGE = PAGE_CACHES + RELEASE.version;
const PARTS = `pegsight parts ${scope}`;

/** What an earlier try stored is kept. @param {string} name @param {Listed[]} files */
async function store(name, files) {
  const cache = await caches.open(name);
  const left = [...files];
  const fetchSome = async () => {
    for (let file = left.pop(); file; file = left.pop()) {
      const request = new Request(scope + file.url, {
        integrity: file.integrity,
        cache: "no-cache",
      });
      if (await cache.match(request)) continue;
      const response = await fetch(request);
      // Anew, for a page may not be answered with what a host redirected to.
      await cache.put(request, new Response(response.body, response));
    }
  };
  await Promise.all([fetchSome(), fetchSome(), fetchSome()]);
}

async function install() {
  await store(PAGE, RELEASE.page);
  // On a first visit the page fetches the parts, and shows how that goes.
  if (worker.registration.active) await store(PARTS, RELEASE.pieces);
}

async function activate() {
  for (const name of await caches.keys()) {
    if (name.startsWith(PAGE_CACHES) && name !== PAGE) await caches.delete(name);
  }
  const parts = await caches.open(PARTS);
  const needed = new Set(RELEASE.pieces.map(({ url }) => scope + url));
  for (const request of await parts.keys()) {
    if (!needed.has(request.url)) await parts.delete(request);
  }
  await worker.clients.claim();
}

/** @param {MessagePort} asker */
async function takeOver(asker) {
  const windows = await worker.clients.matchAll({ includeUncontrolled: true });
  const alone = windows.filter((/** @type {any} */ { url }) => url.startsWith(scope)).length <= 1;
  asker.postMessage(alone);
  if (alone) await worker.skipWaiting();
}

/** With the headers that let the networks run on several threads. @param {Response} response */
function isolated(response) {
  // Only in Chromium, which this property marks. In WebKit no reading came with threads.
  if (!("deviceMemory" in navigator)) return response;
  const headers = new Headers(response.headers);
  headers.set("Cross-Origin-Opener-Policy", "same-origin");
  headers.set("Cross-Origin-Embedder-Policy", "require-corp");
  return response.ok ? new Response(response.body, { headers }) : response;
}

const listed = new Set(RELEASE.page.map(({ url }) => scope + url));

worker.oninstall = (/** @type {any} */ event) => event.waitUntil(install());
worker.onactivate = (/** @type {any} */ event) => event.waitUntil(activate());
worker.onmessage = (/** @type {any} */ event) => event.waitUntil(takeOver(event.ports[0]));
worker.onfetch = (/** @type {any} */ event) => {
  const address = event.request.url.split(/[?#]/)[0];
  if (!listed.has(address)) return;
  const kept = caches.match(address, { cacheName: PAGE, ignoreVary: true });
  event.respondWith(kept.then((response) => response ?? fetch(event.request)).then(isolated));
};
