// Dice: pips on a plain six-sided one, and otherwise the face written on the die's shape or a card.

/** @import { Die, Face } from "./replies.js" */

import { $, html, put, stillness, svg } from "./dom.js";

const SQUARE = "M12 12H88V88H12Z";
const CARD = "M20 5H80V95H20Z";
/** @type {Record<number, string>} */
const SHAPES = {
  4: "M50 8 94 84H6Z",
  8: "M50 4 94 50 50 96 6 50Z",
  10: "M50 5 93 46 88 66 50 94 12 66 7 46Z",
  12: "M50 7 93 39 77 90H23L7 39Z",
  20: "M50 6 89 28V72L50 94 11 72V28Z",
  100: "M32 8H68L92 32V68L68 92H32L8 68V32Z",
};
// The pips of each face, as places on a grid of three by three.
/** @type {Record<Face, number[]>} */
const PIPS = {
  1: [4],
  2: [2, 6],
  3: [2, 4, 6],
  4: [0, 2, 6, 8],
  5: [0, 2, 4, 6, 8],
  6: [0, 2, 3, 5, 6, 8],
};

/** @param {Face} face */
export const spoken = (face) => String(face).replaceAll("_", " ");

/**
 * Dice that have not been thrown yet have no `face`.
 * @type {(dice: Die[], tumble: boolean) => void}
 */
export function drawDice(dice, tumble) {
  const faces = dice.flatMap(({ face, makes }) =>
    face === undefined ? [] : `${spoken(face)}${makes ? `, which makes ${makes}` : ""}`,
  );
  put(
    "dice",
    dice.map((die) => [
      picture(die),
      die.makes !== undefined && html("b", {}, `=\u00a0${die.makes}`),
    ]),
  );
  $("dice").setAttribute("aria-label", `Dice: ${faces.join(", ") || "not thrown yet"}`);
  if (!tumble || stillness.matches) return;
  $("dice")
    .querySelectorAll("svg")
    .forEach((die, place) => {
      const from = `translate(-30px, -26px) rotate(${place % 2 ? 200 : -160}deg) scale(1.2)`;
      die.animate(
        { transform: [from, "none"] },
        { duration: 320 + 50 * place, easing: "ease-out" },
      );
    });
}

/** @param {Die} die */
function picture({ sides, is_card, face = "?" }) {
  const pip = (/** @type {number} */ place) =>
    svg("circle", { cx: 27 + 23 * (place % 3), cy: 27 + 23 * Math.floor(place / 3), r: 8.5 });
  const marks = sides === 6 && face in PIPS ? PIPS[face].map(pip) : writing(spoken(face), is_card);
  return svg(
    "svg",
    { viewBox: "-4 -4 108 108" },
    svg("path", { d: is_card ? CARD : (SHAPES[sides ?? 0] ?? SQUARE) }),
    marks,
  );
}

/** @type {(text: string, isNarrow?: boolean) => Element[]} */
function writing(text, isNarrow) {
  const lines = text.split(" ");
  const longest = Math.max(...lines.map((line) => line.length));
  const size = Math.min(42, (isNarrow ? 115 : 125) / longest, 70 / lines.length);
  const y = (/** @type {number} */ line) => 52 + size * (line - (lines.length - 1) / 2);
  return lines.map((words, line) => svg("text", { x: 50, y: y(line), "font-size": size }, words));
}
