// Buttons that make a move.

/** @import { Option } from "./replies.js" */

import { html, unbroken } from "./dom.js";

const FEW_RATINGS = 45; // in characters. An option with more takes a row of its own.
const REPEATABLE = ["throw", "face", "undo", "redo"];

let lastClicked = "";

/**
 * A listener that ignores the second half of a double click, unless it repeats a kind of press
 * that people do repeat. By then another control may be where the first was.
 * @param {string | (() => string)} kind
 * @param {() => unknown} action
 * @returns {(event: MouseEvent) => void}
 */
export const once = (kind, action) => (event) => {
  const now = typeof kind === "string" ? kind : kind();
  const isEcho = event.detail > 1 && !(now === lastClicked && REPEATABLE.includes(now));
  const isOff =
    event.currentTarget instanceof Element && event.currentTarget.ariaDisabled === "true";
  if (isEcho || isOff) return;
  lastClicked = now;
  action();
};

/**
 * @param {Option} option
 * @param {(name: string) => unknown} take
 */
export function optionButton([name, label, ratings], take) {
  const onclick = once("option", () => take(name));
  const small = ratings && [" ", html("small", {}, unbroken(ratings))];
  const look = ratings.length > FEW_RATINGS && "row";
  return html("button", { onclick, value: name, class: look }, label, small);
}
