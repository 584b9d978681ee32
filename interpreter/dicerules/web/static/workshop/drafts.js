// Texts at work, and their history. They are kept in the browser at every keystroke, so neither a
// reload nor a stopped server loses any.

import { isForgetful } from "../storage.js";

const PREFIX = "draft ";
const HISTORY_LETTERS = 500_000;
const ONE_BURST = 800; // milliseconds between keys that are undone together

/**
 * @typedef {object} Kept
 * @property {string} text
 * @property {string | null} file
 * @property {string | null} base The file's text when it was last read or saved.
 * @property {string} name
 * @property {string[]} past
 * @property {string[]} future
 */

export class Draft {
  isKept = true; // false while the browser refuses to store it
  #typedAt = 0;

  /**
   * @param {string} id
   * @param {Kept} kept
   */
  constructor(id, kept) {
    this.id = id;
    this.kept = kept;
  }

  /**
   * @param {string} text
   * @param {string | null} [file]
   */
  static create(text, file = null) {
    const kept = { text, file, base: file && text, name: "", past: [], future: [] };
    const draft = new Draft(file ? `file ${file}` : Date.now().toString(36), kept);
    draft.store();
    return draft;
  }

  /** @param {string} id */
  static recall(id) {
    const stored = localStorage.getItem(PREFIX + id);
    return stored === null ? null : new Draft(id, JSON.parse(stored));
  }

  /** The newest come first. */
  static all() {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    const ids = keys.map((key) => key.slice(PREFIX.length)).sort();
    return ids.reverse().flatMap((id) => Draft.recall(id) ?? []);
  }

  get text() {
    return this.kept.text;
  }

  get isSaved() {
    return this.kept.text === this.kept.base;
  }

  get href() {
    const { file } = this.kept;
    return `workshop.html?${new URLSearchParams(file ? { file } : { draft: this.id })}`;
  }

  /**
   * @param {string} text
   * @param {boolean} [isTyping]
   */
  retype(text, isTyping = false) {
    if (text === this.text) return;
    const { past } = this.kept;
    if (!isTyping || Date.now() > this.#typedAt + ONE_BURST) past.push(this.text);
    this.#typedAt = isTyping ? Date.now() : 0;
    while (past.length > 1 && past.length * text.length > HISTORY_LETTERS) past.shift();
    this.update({ text, future: [] });
  }

  /** @param {"undo" | "redo"} way */
  step(way) {
    const { past, future } = this.kept;
    const [from, to] = way === "undo" ? [past, future] : [future, past];
    const text = from.pop();
    if (text === undefined) return;
    to.push(this.text);
    this.#typedAt = 0;
    this.update({ text });
  }

  /**
   * @param {string} file
   * @param {string} base
   */
  savedAs(file, base) {
    this.forget();
    this.id = `file ${file}`;
    this.update({ file, base });
  }

  /** @param {Partial<Kept>} changes */
  update(changes) {
    Object.assign(this.kept, changes);
    this.store();
  }

  /** If there is no room, the text matters more than its history. */
  store() {
    this.isKept = [this.kept, { ...this.kept, past: [], future: [] }].some((kept) => {
      try {
        localStorage.setItem(PREFIX + this.id, JSON.stringify(kept));
        return !isForgetful;
      } catch {
        return false;
      }
    });
  }

  forget() {
    localStorage.removeItem(PREFIX + this.id);
  }

  /**
   * Follows what another tab does to this draft.
   * @param {() => unknown} then
   */
  follow(then) {
    addEventListener("storage", ({ key, newValue }) => {
      if (key !== PREFIX + this.id || newValue === null) return;
      this.kept = JSON.parse(newValue);
      then();
    });
  }
}
