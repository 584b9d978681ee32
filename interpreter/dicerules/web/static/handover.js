// How another page has a game played on the Play page, and hears how it ended.

import { isForgetful } from "./storage.js";

/**
 * @typedef {object} Host The page that asked for a game.
 * @property {string} href Where its button leads back to.
 * @property {string} label The button's words, such as "Back to the season".
 * @property {string} [report] The name of a call. Each time that the game ends, it is sent
 *   `{about, save}`, where `save` is the finished game as a saved game's text.
 * @property {boolean} [underWay] Send it after any other move too, once the dice are at rest.
 * @property {unknown} [about] Whatever tells that call which game this is.
 * @typedef {{ save: string, host: Host }} Handover
 */

/**
 * Goes to the Play page, in this tab.
 * @param {string} save The text of a saved game, at its start or under way.
 * @param {Host} host
 */
export function handOver(save, host) {
  if (isForgetful) throw new Error("To play this, let the browser keep data for this site.");
  sessionStorage.setItem("handover", JSON.stringify({ save, host }));
  location.assign("./");
}

/** @returns {Handover | null} */
export function takeHandover() {
  const text = sessionStorage.getItem("handover");
  sessionStorage.removeItem("handover");
  return text === null ? null : JSON.parse(text);
}
