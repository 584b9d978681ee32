// Work on a text, in this tab's two lanes, so that problems never wait behind odds.

import { ask } from "../service.js";

const GIVES_WAY_AFTER = 1500; // milliseconds. Until then it is cheaper to let an old job finish.

/**
 * The reply, or null if the question has ceased to matter.
 * @param {"quick" | "slow"} lane
 * @param {string} name
 * @param {object} request
 * @param {() => boolean} [isStale]
 * @param {(done: number, total: number) => void} [onProgress]
 * @returns {Promise<any>}
 */
export async function work(lane, name, request, isStale = () => false, onProgress) {
  const [began, wanted] = [Date.now(), new AbortController()];
  const look = () => isStale() && Date.now() > began + GIVES_WAY_AFTER && wanted.abort();
  const timer = setInterval(look, 100);
  try {
    const reply = await ask(`workshop/${name}`, request, {
      lane,
      signal: wanted.signal,
      onProgress,
    });
    return isStale() ? null : reply;
  } finally {
    clearInterval(timer);
  }
}

/**
 * Makes a task that runs once at a time. If it is called meanwhile, it then runs once more.
 * @param {() => Promise<unknown>} task
 * @param {(error: unknown) => unknown} failed
 */
export function latest(task, failed) {
  let running = false;
  let wanted = false;
  return async () => {
    wanted = true;
    if (running) return;
    running = true;
    while (wanted) {
      wanted = false;
      await task().catch(failed);
    }
    running = false;
  };
}
