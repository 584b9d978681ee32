// The service worker, which keeps one whole version of the site so that it works offline.
// A person's work is never in its caches.

/** The build fills this in. @type {{ version: string, first: string[], later: string[] }} */
const site = JSON.parse("OFFLINE");
/** @type {any} */
const worker = self;

const FAMILY = `dicerules ${worker.registration.scope} `; // other sites may share the origin
const CACHE = FAMILY + site.version;

/** A name under runtime/ changes with the contents, so any version's copy will do. */
const isLasting = (/** @type {string} */ address) => address.includes("runtime/");

/** @param {string[]} names */
async function keep(names) {
  const cache = await caches.open(CACHE);
  const keepOne = async (/** @type {string} */ name) => {
    if (await cache.match(name)) return;
    const older = isLasting(name) && (await caches.match(name));
    const response =
      older || (await fetch(name, { cache: isLasting(name) ? "force-cache" : "no-cache" }));
    if (!response.ok) throw new Error(`${name} gave ${response.status}`);
    // A host may redirect "page.html" to "page", and a redirected reply cannot open a page.
    await cache.put(name, response.redirected ? new Response(response.body, response) : response);
  };
  await Promise.all(names.map(keepOne));
}

const olderCaches = async () =>
  (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);

async function install() {
  const isUpdate = (await olderCaches()).length > 0;
  await keep(isUpdate ? [...site.first, ...site.later] : site.first);
}

async function activate() {
  await Promise.all((await olderCaches()).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function reply(request) {
  const address = request.url.split(/[?#]/)[0].replace(/\/$/, "/index.html");
  const cache = await caches.open(CACHE);
  const kept = (await cache.match(address)) ?? (await cache.match(`${address}.html`));
  if (kept) return kept;
  const response = await fetch(request);
  if (response.ok && isLasting(address)) cache.put(address, response.clone()).catch(() => {});
  return response;
}

/** @type {Record<string, (event: any) => unknown>} */
const listeners = {
  install: (event) => event.waitUntil(install()),
  activate: (event) => event.waitUntil(activate()),
  fetch: (event) => event.request.method === "GET" && event.respondWith(reply(event.request)),
  message: (event) =>
    event.waitUntil(event.data === "take over" ? worker.skipWaiting() : keep(site.later)),
};
for (const [type, listener] of Object.entries(listeners)) addEventListener(type, listener);
