// The site's files, such as rule files and books, which are kept in the browser.

import { newStamp, Store } from "./kept.js";
import { showUnkept } from "./notices.js";

/**
 * @import { Change } from "./python.js"
 * @typedef {{ id: string, stamp: string, content: Blob, when: number }} KeptFile Its id is its name.
 * @typedef {Map<string, string>} Copies The stamp of each file that someone has a copy of.
 */

/** @type {Store<KeptFile>} */
const store = new Store("files");
const otherTabs = new BroadcastChannel("dicerules files");

/** What was stored when this tab last looked. @type {Promise<KeptFile[]> | null} */
let listing = null;
/**
 * Files that the browser would not store, each with the stamp of the stored one that it follows.
 * @type {Map<string, { file: KeptFile, over?: string }>}
 */
const unkept = new Map();

function lookAgain() {
  listing = null;
}
otherTabs.addEventListener("message", lookAgain);
addEventListener("pageshow", lookAgain);
addEventListener("beforeunload", (event) => unkept.size && event.preventDefault());

export const shelf = {
  otherTabs,

  async files() {
    listing ??= store.all().catch(() => []);
    const files = [...(await listing), ...[...unkept.values()].map(({ file }) => file)];
    return new Map(files.map((file) => [file.id, file]));
  },

  /** Books are large, and only a season has a use for them. @param {string} call */
  async filesFor(call) {
    const files = [...(await shelf.files())];
    return new Map(files.filter(([name]) => call.startsWith("season/") || !isBook(name)));
  },

  /**
   * What brings a worker's copies up to date for a call. They are then counted as being so.
   * @type {(call: string, copies: Copies) => Promise<Change[]>}
   */
  async newsFor(call, copies) {
    const [all, needed] = [await shelf.files(), await shelf.filesFor(call)];
    const gone = [...copies.keys()].filter((name) => !all.has(name));
    const fresh = [...needed.values()].filter(({ id, stamp }) => copies.get(id) !== stamp);
    for (const name of gone) copies.delete(name);
    for (const { id, stamp } of fresh) copies.set(id, stamp);
    return [
      ...gone.map((name) => ({ name, content: null })),
      ...fresh.map(({ id, content }) => ({ name: id, content })),
    ];
  },

  /**
   * Keeps all of the changes, or none if any was made to a copy that is out of date.
   * @type {(changes: Change[], copies: Copies) => Promise<boolean>}
   */
  async take(changes, copies) {
    if (!changes.length) return true;
    const writes = changes.map(({ name, content }) => ({
      id: name,
      over: unkept.has(name) ? unkept.get(name)?.over : copies.get(name),
      value: content && { id: name, stamp: newStamp(), content, when: Date.now() },
    }));
    const isBehind = changes.some(
      ({ name }) => unkept.has(name) && unkept.get(name)?.file.stamp !== copies.get(name),
    );
    const wasWritten = !isBehind && (await store.write(writes).catch(() => null));
    // Work that is only in this tab is never dropped for another tab's.
    const isOnlyHere = !isBehind && !wasWritten && writes.some(({ id }) => unkept.has(id));
    const stands = wasWritten !== false || isOnlyHere;
    for (const { id, over, value } of writes) {
      copies.set(id, (stands && value?.stamp) || "out of date");
      if (stands && value && !wasWritten) unkept.set(id, { file: value, over });
      else if (stands) unkept.delete(id);
    }
    lookAgain();
    otherTabs.postMessage(null);
    showUnkept([...unkept.values()].map(({ file }) => file));
    if (wasWritten) navigator.storage?.persist?.(); // or a browser that is short of room may evict
    return stands;
  },
};

/** @param {string} name */
export const isBook = (name) => name.toLowerCase().endsWith(".season");
