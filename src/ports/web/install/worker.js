// The service worker keeps a copy of the page, for when its host cannot be reached.
//
// The host is always asked first, so an update comes the next time that the page is opened. The page
// is one file, so one that is open needs nothing more, and no update ever has to reload it.
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

const PAGE = new URL("./", location.href).href;
const CACHE = "twobit";

// In milliseconds. After this the copy is shown, and what the host sends is kept for the next time.
const PATIENCE = 3000;

/** @param {Request} request */
async function renew(request) {
  const response = await fetch(request, { cache: "no-cache" });
  if (response.ok) {
    // The whole body is read first, so one that breaks off leaves the old copy.
    await response.clone().arrayBuffer();
    const copy = response.clone();
    await caches.open(CACHE).then((cache) => cache.put(PAGE, copy)).catch(() => {}); // no room
  }
  return response;
}

/** @param {Promise<Response>} fresh */
async function freshOrKept(fresh) {
  const kept = await caches.match(PAGE, { cacheName: CACHE, ignoreVary: true });
  if (kept === undefined) {
    return fresh;
  }
  return Promise.race([
    fresh.then((response) => (response.status < 400 ? response : kept)).catch(() => kept),
    new Promise((resolve) => setTimeout(resolve, PATIENCE, kept)),
  ]);
}

worker.addEventListener("install", (event) => {
  worker.skipWaiting();
  event.waitUntil(renew(new Request(PAGE)));
});

worker.addEventListener("fetch", (event) => {
  const { mode, url } = event.request;
  if (mode === "navigate" && url.replace(/(index\.html)?([?#].*)?$/, "") === PAGE) {
    const fresh = renew(event.request);
    event.respondWith(freshOrKept(fresh));
    event.waitUntil(fresh.catch(() => {}));
  }
});
