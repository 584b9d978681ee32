// The calls that are open, beside the throw: choices that nobody is asked about.

/** @import { Call, Hint } from "./replies.js" */

import { once, optionButton } from "./buttons.js";
import { $, html, put, SIDES } from "./dom.js";
import { answer, game } from "./game.js";

export function drawCalls() {
  put("calls", game?.scene.calls.map(callGroup));
}

/** @type {(call: Call, place: number) => HTMLElement} */
function callGroup({ side, buttons, numbers }, place) {
  const team = game?.fixtures.teams[side];
  const make = (/** @type {string} */ option) => answer("call", `${place} ${option}`);
  const drawn = buttons.map(([name, label, players]) => {
    /** @type {HTMLElement} */
    const list = html(
      "div",
      { class: "players", popover: "", role: "group", "aria-label": label },
      players.map((player) => optionButton(player, make)),
      html("button", { onclick: () => list.hidePopover() }, "Never mind"),
    );
    if (!players.length) return optionButton([name, label, ""], make);
    const opener = html("button", { onclick: once("list", () => list.showPopover()) }, `${label}…`);
    opener.ariaHasPopup = "true";
    return [opener, list];
  });
  return html(
    "div",
    { class: `call ${SIDES[side]}`, role: "group", "aria-label": `${team} may call` },
    drawn,
    html("small", {}, numbers.join("; ")),
  );
}

/**
 * Each call's chance goes on its button, and the chance without it under them.
 * @param {number} place Among the calls that are open.
 * @param {Hint} hint
 */
export function drawCallHint(place, { figures, best = [] }) {
  const [group, call] = [$("calls").children[place], game?.scene.calls[place]];
  if (!group || !call || !figures) return;
  for (const old of group.querySelectorAll(".hint")) old.remove();
  const hint = (/** @type {string} */ name, lead = "") =>
    html(
      "span",
      { class: "hint" },
      `${lead}${figures[name]}${best.includes(name) ? ", best" : ""}`,
    );
  for (const button of group.querySelectorAll("button")) {
    if (button.value in figures) button.append(hint(button.value));
  }
  group.querySelector(":scope > small")?.append(hint(call.usual, "With no call: "));
}
