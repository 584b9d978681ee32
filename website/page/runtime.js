// Starts Python in this worker. A first start imports dicerules and keeps a snapshot of the
// memory, from which later ones go on.

import * as built from "./built.js";

/**
 * @import { PyodideAPI } from "pyodide"
 * @import { News } from "./python.js"
 * @typedef {(news: News) => void} Tell
 */

export const SHELF = "/shelf";
const PACKAGES = "/packages";
const BLOCK = 512; // bytes, in a tar file

const addressOf = (/** @type {string} */ name) => new URL(name, import.meta.url).href;
const SNAPSHOTS = `dicerules snapshots ${addressOf(".")}`;
const SNAPSHOT = addressOf(`${built.first}+${built.standard_library}+${built.pyodide}`);

/**
 * From now on `fetch` counts what arrives and opens packs, whether Pyodide asks or this script.
 * @param {Tell} tell
 */
function followDownloads(tell) {
  const total = Object.values(built.sizes).reduce((sum, size) => sum + size);
  const plainFetch = fetch;
  let arrived = 0;
  /** @param {Response} response */
  async function count(response) {
    const reader = response.body?.getReader();
    for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
      arrived += part.value.length;
      tell({ loaded: arrived / total });
    }
  }
  /** Pyodide would wait for ever. @type {(error: unknown) => never} */
  function fail(error) {
    tell({ failure: `${error}` });
    throw error;
  }
  self.fetch = async (address, options) => {
    const response = await plainFetch(address, options).catch(fail);
    if (!response.ok) fail(new Error(`${address} gave ${response.status}`));
    count(response.clone()).catch(fail);
    if (`${address}`.endsWith(".pack")) {
      return new Response(response.body?.pipeThrough(new DecompressionStream("gzip")));
    }
    const headers = { "Content-Type": "application/wasm" }; // which not every host knows to send
    const isTyped = response.headers.get("Content-Type") === headers["Content-Type"];
    return isTyped ? response : new Response(response.body, { headers });
  };
}

/**
 * Python cannot wait in the middle of an import, so the whole worker does.
 * @type {(address: string, tell: Tell) => ArrayBuffer | undefined}
 */
function fetchNow(address, tell) {
  const request = new XMLHttpRequest();
  request.open("GET", address, false);
  request.responseType = "arraybuffer";
  tell({ fetching: true });
  try {
    request.send();
    return request.status === 200 ? request.response : undefined;
  } catch {
    return undefined;
  } finally {
    tell({ fetching: false });
  }
}

/**
 * Python's own tarfile takes twenty times as long.
 * @type {(disk: PyodideAPI["FS"], tar: Uint8Array) => void}
 */
function unpack(disk, tar) {
  const decoder = new TextDecoder();
  for (let at = 0; tar[at]; ) {
    /** @type {(start: number, length: number) => string} */
    const field = (start, length) =>
      decoder.decode(tar.subarray(at + start, at + start + length)).split("\0")[0];
    const path = [PACKAGES, field(345, 155), field(0, 100)].filter(Boolean).join("/");
    const size = Number.parseInt(field(124, 12), 8);
    disk.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    disk.writeFile(path, tar.subarray(at + BLOCK, at + BLOCK + size));
    at += BLOCK + Math.ceil(size / BLOCK) * BLOCK;
  }
}

async function keptSnapshot() {
  const kept = await (await caches.open(SNAPSHOTS)).match(SNAPSHOT);
  return kept?.arrayBuffer();
}

/** @param {BodyInit} snapshot */
async function keepSnapshot(snapshot) {
  await caches.delete(SNAPSHOTS);
  await (await caches.open(SNAPSHOTS)).put(SNAPSHOT, new Response(snapshot));
}

/** @param {Tell} tell */
export async function startPython(tell) {
  followDownloads(tell);
  const indexURL = addressOf(built.pyodide);
  const first = fetch(built.first).then((response) => response.arrayBuffer());
  const [{ loadPyodide }, { default: createPyodideModule }, snapshot] = await Promise.all([
    import(`${indexURL}pyodide.js`),
    import(`${indexURL}pyodide.asm.js`),
    keptSnapshot().catch(() => undefined),
  ]);
  /** @type {PyodideAPI} */
  const python = await loadPyodide({
    indexURL,
    createPyodideModule: async (/** @type {unknown} */ settings) => {
      const module = await createPyodideModule(settings);
      if (snapshot) module._malloc(snapshot.byteLength); // to make room
      return module;
    },
    stdLibURL: addressOf(built.standard_library),
    lockFileContents: built.lock,
    env: { HOME: SHELF, PYTHONPATH: PACKAGES, XDG_CACHE_HOME: `${PACKAGES}/.cache` },
    _loadSnapshot: snapshot,
    _makeSnapshot: !snapshot,
  }).catch(async (/** @type {unknown} */ error) => {
    if (snapshot) await caches.delete(SNAPSHOTS);
    throw error;
  });
  unpack(python.FS, new Uint8Array(await first));
  if (!snapshot) {
    python.runPython(`
      import gc, sys
      gc.set_threshold(50_000)  # as the command does, for speed
      sys.path_importer_cache.clear()
      from dicerules.web.in_browser import warm_up
      warm_up(${JSON.stringify(built.preloaded)})`);
    keepSnapshot(/** @type {any} */ (python).makeMemorySnapshot()).catch(() => {});
  }
  const host = python.pyimport("dicerules.web.in_browser");
  const fetcher = host.PackFetcher(
    python.toPy(built.packs),
    (/** @type {string} */ address) => python.toPy(fetchNow(address, tell)),
    (/** @type {any} */ tar) => unpack(python.FS, tar.toJs()),
  );
  python.pyimport("sys").meta_path.insert(0, fetcher);
  return { disk: python.FS, host };
}
