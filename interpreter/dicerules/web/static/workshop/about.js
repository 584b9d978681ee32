// The game's name, its length and how it ends.

import { $ } from "../dom.js";

/** @import { Hands, View } from "./types.js" */

const name = $("name", HTMLInputElement);
const innings = $("innings", HTMLInputElement);
const outs = $("outs", HTMLInputElement);
const walkOff = $("walk-off", HTMLInputElement);

/** @param {View} view */
export function drawAbout(view) {
  /** @type {(input: HTMLInputElement, value: string | number | null) => void} */
  const show = (input, value) => {
    input.disabled = value === null;
    if (input !== document.activeElement && value !== null) input.value = String(value);
  };
  show(name, view.name);
  show(innings, view.innings);
  show(outs, view.outs);
  walkOff.disabled = view.walk_off === null;
  walkOff.checked = Boolean(view.walk_off);
}

/** @param {Hands} hands */
export function onAbout(hands) {
  name.onchange = () => hands.change({ name: name.value });
  innings.onchange = () =>
    innings.reportValidity() && hands.change({ innings: Number(innings.value || 9) });
  outs.onchange = () => outs.reportValidity() && hands.change({ outs: Number(outs.value || 3) });
  walkOff.onchange = () => hands.change({ walk_off: walkOff.checked });
}
