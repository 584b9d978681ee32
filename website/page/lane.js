// One Web Worker with Python in it, and the calls that wait their turn there.

import { showFetching, showLoading } from "./notices.js";
import { keepTheRest, workOffline } from "./offline.js";
import { shelf } from "./shelf.js";

/**
 * @import { Answer, News, Order } from "./python.js"
 * @import { How } from "./service.js"
 */

// Python is slow to start again, so work that has been given up gets this long to end by itself.
const GRACE = 2_000;
const SHARED_GRACE = 10_000; // the next throw will probably want the same solution

const NOT_STARTED =
  "dicerules could not start. Check your connection and try again. It needs a recent browser.";
const CUT_SHORT = "dicerules failed at this, but all that was kept is safe.";

class Python {
  /** The stamp of each file that it has a copy of. @type {Map<string, string>} */
  copies = new Map();
  /** @type {How["onProgress"]} */
  onProgress;
  /** @type {PromiseWithResolvers<Answer>} */
  #answer = Promise.withResolvers();
  /** @type {PromiseWithResolvers<void>} */
  #started = Promise.withResolvers();
  #worker = new Worker(new URL("python.js", import.meta.url), { type: "module" });
  started = this.#started.promise;
  hasEnded = false;

  /** @param {boolean} isMain */
  constructor(isMain) {
    this.#worker.onerror = (event) => this.end(event.message);
    this.#worker.onmessage = ({ data }) => this.#hear(data, isMain);
    this.#answer.promise.catch(() => {});
    if (isMain) showLoading(0);
    this.started.then(workOffline, () => {}).finally(() => isMain && showLoading(null));
  }

  /** @type {(news: News, isMain: boolean) => void} */
  #hear({ loaded, ready, fetching, progress, answer, failure }, isMain) {
    if (loaded !== undefined && isMain) showLoading(loaded);
    if (ready) this.#started.resolve();
    if (fetching !== undefined) showFetching(fetching);
    if (fetching === false) keepTheRest();
    if (progress) this.onProgress?.(...progress);
    if (answer) this.#answer.resolve(answer);
    if (failure) this.end(failure);
  }

  /** @param {Order} order */
  run(order) {
    if (this.hasEnded) throw new Error(CUT_SHORT);
    this.#answer = Promise.withResolvers();
    this.#worker.postMessage(order);
    return this.#answer.promise;
  }

  /** @param {string} [failure] */
  end(failure) {
    if (failure) console.error(failure);
    this.hasEnded = true;
    this.#worker.terminate();
    showFetching(false);
    this.#started.reject(new Error(NOT_STARTED));
    this.#answer.reject(new Error(`${CUT_SHORT} (${failure?.trim().split("\n").at(-1)})`));
  }
}

export class Lane {
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #python;
  #isMain;
  /** The `shared` key of each call that is waiting for its reply. @type {Map<How, unknown>} */
  #wanted = new Map();

  /** @param {boolean} isMain Whether the page shows it loading. */
  constructor(isMain) {
    this.#isMain = isMain;
    this.#python = new Python(isMain);
  }

  /** @type {(name: string, request: string, how: How) => Promise<any>} */
  send(name, request, how) {
    const { promise, resolve } = Promise.withResolvers();
    const giveUp = () => resolve(null);
    const ticket = { ...how };
    if (how.signal?.aborted) return Promise.resolve(null);
    how.signal?.addEventListener("abort", giveUp);
    this.#wanted.set(ticket, how.shared);
    this.#queue = this.#queue
      .then(() => this.#answer(name, request, how))
      .then(resolve, ({ message }) => resolve({ refusal: { kind: "failed", reason: message } }));
    return promise.finally(() => this.#wanted.delete(ticket));
  }

  /**
   * If another tab changes the same file meanwhile, the call is made again from what that left.
   * @type {(name: string, request: string, how: How) => Promise<unknown>}
   */
  async #answer(name, request, how) {
    while (!how.signal?.aborted) {
      if (this.#python.hasEnded) this.#python = new Python(this.#isMain);
      const python = this.#python;
      await python.started;
      const changes = await shelf.newsFor(name, python.copies);
      if (how.signal?.aborted && !changes.length) break;
      python.onProgress = how.onProgress;
      const answer = await this.#whileWanted(python.run({ name, request, changes }), how);
      if (await shelf.take(answer.changes, python.copies)) return JSON.parse(answer.reply);
    }
    return null;
  }

  /** @type {(work: Promise<Answer>, how: How) => Promise<Answer>} */
  #whileWanted(work, { signal, shared }) {
    let wantedAt = Date.now();
    const timer = setInterval(() => {
      const others = [...this.#wanted.values()];
      if (!signal?.aborted || (shared && others.includes(shared))) wantedAt = Date.now();
      const grace = shared && !others.length ? SHARED_GRACE : GRACE;
      if (Date.now() > wantedAt + grace) this.#python.end();
    }, 200);
    return work.finally(() => clearInterval(timer));
  }
}
