// Making the calls of service/, whichever host runs them. A refusal becomes an error.

import { send } from "./host.js";

/**
 * @import { Problem } from "./dom.js"
 * @typedef {object} How For a call that may be slow.
 * @property {string} [lane] Names a worker, which runs its calls in order and holds up no other.
 * @property {string} [shared] Tabs that give the same key may share the lane's worker.
 * @property {AbortSignal} [signal] Gives the call up, and ends the work unless it is shared.
 * @property {(done: number, total: number) => void} [onProgress]
 * @typedef {(name: string, request: string, how?: How) => Promise<any>} Send What a host provides.
 */

export class Refusal extends Error {
  /**
   * @param {string} kind One of those in service/messages.py, or "unreachable".
   * @param {string} reason
   * @param {Problem[]} [problems]
   */
  constructor(kind, reason, problems = []) {
    super(reason);
    this.kind = kind;
    this.problems = problems;
  }
}

/**
 * @param {unknown} error
 * @param {string} kind
 * @returns {error is Refusal}
 */
export const isRefusal = (error, kind) => error instanceof Refusal && error.kind === kind;

/**
 * The reply, or null if the call was given up.
 * @param {string} name
 * @param {object} [request]
 * @param {How} [how]
 * @returns {Promise<any>}
 */
export async function ask(name, request = {}, how = {}) {
  const reply = await send(name, JSON.stringify(request), how);
  if (!reply?.refusal) return reply;
  const { kind, reason, problems } = reply.refusal;
  throw new Refusal(kind, reason, problems);
}

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));
