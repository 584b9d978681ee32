// The people on the diamond, and the call of the last play.

/** @import { Move, Person, Scene } from "./replies.js" */

import { $, html, put, SIDES, stillness, svg, unbroken } from "./dom.js";

// biome-ignore format: points read best in a row
const BASES = [[279, 346], [420, 245], [300, 145], [180, 245], [300, 346]]; // from plate to plate
// biome-ignore format: points read best in a row
const FIELDERS = [[300, 247], [300, 380], [409, 200], [358, 150], [242, 150], [191, 200],
  [135, 128], [300, 78], [465, 128]];
// biome-ignore format: points read best in a row
const HUDDLE = [[282, 218], [318, 218], [252, 236], [348, 236], [300, 246], [268, 262],
  [332, 262], [236, 270], [364, 270]];
const HOME = 4;
const LONGEST_TAG = 16;

/** @param {number[]} spot */
const at = ([x, y]) => `translate(${x}px, ${y}px)`;

/** @type {(scene: Scene, animate: boolean) => void} */
export function drawField(scene, animate) {
  const { side, bases, people, finished } = scene;
  const fielders = FIELDERS.map((spot) => player(1 - side, spot, "fielder"));
  const runners = bases.map((name, base) =>
    name ? player(side, BASES[base + 1], "runner", name) : null,
  );
  const batter = player(side, BASES[0], "batter");
  put("field", finished ? winners(scene) : [fielders, batter, runners]);
  $("field").setAttribute("aria-label", scene.situation);
  put("people", !finished && people.map((person, place) => card(person, (side + place) % 2)));
  drawCall(scene, animate);
  if (!animate || stillness.matches || finished || !scene.moves.length) return;
  for (const move of scene.moves) run(move, move.stays ? runners[move.end - 1] : null);
  if (scene.moves.some((move) => move.start === 0)) batter.animate({ opacity: [0, 0, 1] }, 900);
}

/**
 * The side that has won gathers on the mound.
 * @param {Scene} scene
 */
function winners({ score: [away, home] }) {
  return away === home ? [] : HUDDLE.map((spot) => player(Number(home > away), spot, "winner"));
}

/** @type {(side: number, spot: number[], role: string, name?: string) => SVGGElement} */
function player(side, spot, role, name) {
  const node = svg(
    "g",
    { class: `player ${role} ${SIDES[side]}` },
    svg(
      "g",
      { class: "body" },
      svg("ellipse", { class: "shadow", cy: 3, rx: 13, ry: 5 }),
      role === "batter" && svg("path", { class: "bat", d: "M5-12-17-41" }),
      svg("path", { class: "shirt", d: "M-11 1C-11-12-7-19 0-19S11-12 11 1Q0 7-11 1Z" }),
      svg("circle", { class: "head", cy: -24, r: 8 }),
      svg("path", { class: "cap", d: "M-8-25a8 8.5 0 0 1 16 0h6v2.5H-8Z" }),
    ),
    name && tag([...name]),
  );
  node.style.transform = at(spot);
  return node;
}

/** @param {string[]} letters */
function tag(letters) {
  const shown =
    letters.length > LONGEST_TAG ? [...letters.slice(0, LONGEST_TAG - 1), "…"] : letters;
  const width = 18 + 9.4 * shown.length;
  return [
    svg("rect", { class: "tag", x: -width / 2, y: 10, width, height: 24, rx: 12 }),
    svg("text", { y: 22 }, shown.join("")),
  ];
}

/**
 * Sends a runner along the base paths. One who does not stay on a base is drawn only to fade.
 * @type {(move: Move, runner: SVGGElement | null) => void}
 */
function run({ side, start, end }, runner) {
  const last = end > 0 && end <= HOME ? end : start;
  const path = last > start ? BASES.slice(start, last + 1) : [BASES[start], BASES[last]];
  const node = runner || $("field").appendChild(player(side, BASES[last], "ghost"));
  const duration = 330 * (path.length - 1);
  node.animate({ transform: path.map(at) }, { duration, easing: "ease-in-out" });
  if (!runner)
    node.animate({ opacity: [1, 1, 1, 0] }, duration + 250).onfinish = () => node.remove();
}

/** @type {(person: Person, side: number) => Node} */
const card = ({ role, name, facts }, side) =>
  html(
    "div",
    { class: SIDES[side] },
    html("dt", {}, role),
    html("dd", {}, name, html("small", {}, unbroken(facts))),
  );

/** @type {(scene: Scene, animate: boolean) => void} */
function drawCall({ said, finished, situation }, animate) {
  const last = (/** @type {string[]} */ ...kinds) =>
    said.findLast(([kind]) => kinds.includes(kind)) ?? ["", ""];
  const [kind, text] = finished ? ["final", situation] : last("hit", "call");
  const [, score] = last("score");
  $("call").className = kind;
  const picks = said.filter(([one]) => one === "pick").map(([, words]) => words);
  $("call").replaceChildren(
    picks.length && !finished ? html("small", {}, picks.join(" ")) : "",
    text.replace(/\.$/, ""),
    score && !finished ? html("small", {}, score) : "",
  );
  if (animate && !stillness.matches)
    $("call").animate({ scale: [0.6, 1.08, 1], opacity: [0, 1, 1] }, 280);
}
