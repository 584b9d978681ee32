// A Web Worker that runs service/ in Pyodide. It is sent one call at a time.

import { SHELF, startPython } from "./runtime.js";

/**
 * @import { PyodideAPI } from "pyodide"
 * @typedef {{ name: string, content: Blob | null }} Change Null is for a file that has gone.
 * @typedef {{ name: string, request: string, changes: Change[] }} Order
 * @typedef {{ reply: string, changes: Change[] }} Answer
 * @typedef {object} News Each message from here has one of these.
 * @property {number} [loaded] The share of the runtime that has arrived.
 * @property {true} [ready]
 * @property {boolean} [fetching] Whether a call is waiting for a package.
 * @property {[number, number]} [progress]
 * @property {Answer} [answer]
 * @property {string} [failure]
 */

const TOO_MUCH = "It is too large, or too deeply nested, for this browser.";
const UNTOUCHED = 1000; // the time of last change that a file has while it is as the page knows it

/** @param {News} news */
const tell = (news) => postMessage(news);

/** @type {(disk: PyodideAPI["FS"], folder?: string) => string[]} */
function filesIn(disk, folder = "") {
  /** @type {string[]} */
  const all = disk.readdir(`${SHELF}/${folder}`);
  const names = all.filter((name) => !name.startsWith("."));
  return names.flatMap((name) =>
    disk.isDir(disk.stat(`${SHELF}/${folder}${name}`).mode)
      ? filesIn(disk, `${folder}${name}/`)
      : folder + name,
  );
}

/** @type {(disk: PyodideAPI["FS"], changes: Change[]) => Promise<void>} */
async function takeIn(disk, changes) {
  for (const { name, content } of changes) {
    const path = `${SHELF}/${name}`;
    if (disk.analyzePath(path).exists) disk.unlink(path);
    if (!content) continue;
    disk.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    disk.writeFile(path, new Uint8Array(await content.arrayBuffer()));
    disk.utime(path, UNTOUCHED, UNTOUCHED);
  }
}

/** @type {(disk: PyodideAPI["FS"], before: string[]) => Change[]} */
function changesSince(disk, before) {
  const now = filesIn(disk);
  const written = now.filter((name) => +disk.stat(`${SHELF}/${name}`).mtime !== UNTOUCHED);
  for (const name of written) disk.utime(`${SHELF}/${name}`, UNTOUCHED, UNTOUCHED);
  /** @type {(name: string) => any} */
  const bytes = (name) => disk.readFile(`${SHELF}/${name}`);
  return [
    ...written.map((name) => ({ name, content: new Blob([bytes(name)]) })),
    ...before.filter((name) => !now.includes(name)).map((name) => ({ name, content: null })),
  ];
}

/** @param {unknown} error */
const fail = (error) => tell({ failure: error instanceof RangeError ? TOO_MUCH : `${error}` });

/** @type {(done: number, total: number) => void} */
const progress = (done, total) => tell({ progress: [done, total] });

startPython(tell).then(({ disk, host }) => {
  /** @param {Order} order */
  async function answer({ name, request, changes }) {
    await takeIn(disk, changes);
    const before = filesIn(disk);
    const reply = host.answer_in_browser(name, request, progress);
    tell({ answer: { reply, changes: changesSince(disk, before) } });
  }
  self.onmessage = ({ data }) => answer(data).catch(fail);
  tell({ ready: true });
}, fail);
