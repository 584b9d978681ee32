// An outcome's base running, on a diamond.

import { html, put, svg } from "../dom.js";
import { onlyText } from "./chart.js";
import { keepingFocus, list } from "./forms.js";

/** @import { Hands, Running, View } from "./types.js" */

const OUT = -1;
const MOVERS = ["Batter", "Runner on first", "Runner on second", "Runner on third"];
const BASES = ["home", "first", "second", "third", "home"];
const SHORT = ["", "1st", "2nd", "3rd", "Scores"];
// From the middle of the diamond to each base, and back to home.
const TOWARDS = [0, 1, 2, 3, 4].map((base) => [
  Math.sin((base * Math.PI) / 2),
  Math.cos((base * Math.PI) / 2),
]);
const SHORT_BY = 15;

let picked = "";
let mover = 0;

/**
 * @param {View} view
 * @param {Hands} hands
 */
export function drawRunning(view, hands) {
  const outcomes = view.outcomes ?? [];
  const outcome =
    outcomes.find(({ name }) => name === picked) ??
    outcomes.find(({ running }) => running) ??
    outcomes[0];
  if (!outcome) return put("running", onlyText("No results can be read yet", null, hands));
  const { name, label, words, running, place } = outcome;

  /** @type {(result: string, who: number) => void} */
  const select = (result, who) => {
    [picked, mover] = [result, who];
    keepingFocus(() => drawRunning(view, hands));
  };
  /** @type {(who: number, end: number) => void} */
  const send = (who, end) => {
    mover = who;
    hands.change({ outcome: name, mover: who, end });
  };
  const chips = outcomes.map((one) =>
    html(
      "button",
      {
        id: `result ${one.name}`,
        class: `chip ${one.tone}`,
        "aria-pressed": String(one === outcome),
        onclick: () => select(one.name, 0),
      },
      one.label,
    ),
  );
  const forced = html("input", {
    id: "only-forced",
    type: "checkbox",
    checked: running?.only_forced,
    onchange: () => hands.change({ outcome: name, only_forced: !running?.only_forced }),
  });
  const leadOuts = list(
    [
      ["0", "Nobody else"],
      ["1", "The runner nearest home"],
      ["2", "The two runners nearest home"],
    ],
    String(running?.lead_outs),
    (count) => hands.change({ outcome: name, lead_outs: Number(count) }),
    { id: "lead-outs" },
  );

  put(
    "running",
    html("p", { class: "hint" }, "Pick a result. Then click a player, and the base he goes to."),
    html("div", { class: "chips" }, chips),
    html("p", { class: "in-words" }, html("b", {}, `${label}. `), words),
    running
      ? html(
          "div",
          { class: "field" },
          diamond(running, (who) => select(name, who), send),
          html(
            "div",
            {},
            MOVERS.map((_, who) => choices(running, who, send)),
            html("label", { class: "forced" }, "Also out: ", leadOuts),
            [1, OUT].includes(running.ends[0]) &&
              html(
                "label",
                { class: "forced" },
                forced,
                "Runners move only if forced, as on a walk",
              ),
          ),
        )
      : onlyText("This result does more than the diamond can show", place, hands),
  );
}

/**
 * @param {Running} running
 * @param {number} who
 * @param {(who: number, end: number) => void} send
 */
function choices({ ends, choices: allowed }, who, send) {
  /** @param {number} end */
  const button = (end) =>
    html(
      "button",
      {
        id: `send ${who} ${end}`,
        "aria-pressed": String(end === ends[who]),
        disabled: !allowed[who].includes(end),
        onclick: () => send(who, end),
      },
      end === OUT ? "Out" : end === who ? "Stays" : SHORT[end],
    );
  const all = [OUT, 0, 1, 2, 3, 4].filter((end) => end === OUT || end >= who);
  return html(
    "fieldset",
    { class: `mover mover-${who}` },
    html("legend", {}, MOVERS[who]),
    all.map(button),
  );
}

/**
 * Each player runs in a lane of his own. The buttons beside it do all that it does.
 * @param {Running} running
 * @param {(who: number) => void} select
 * @param {(who: number, end: number) => void} send
 */
function diamond({ ends, choices: allowed, only_forced }, select, send) {
  /** @type {(base: number, radius: number) => number[]} */
  const at = (base, radius) => TOWARDS[base].map((share) => Math.round(share * radius));
  /** @type {(base: number, radius: number) => string} */
  const moveTo = (base, radius) => `translate(${at(base, radius)})`;

  const bases = [1, 2, 3, 4].map((base) => {
    const open = allowed[mover].includes(base);
    return svg(
      "g",
      {
        class: `base ${open ? "open" : ""}`,
        "data-base": BASES[base],
        transform: moveTo(base, 128),
        onclick: () => open && send(mover, base),
      },
      svg("circle", { r: 24 }),
      svg("path", { d: base === 4 ? "M-11-10h22v11L0 12-11 1z" : "M0-14 14 0 0 14-14 0z" }),
    );
  });
  const players = ends.map((end, who) => {
    const lane = 92 - 15 * who;
    const stops = TOWARDS.map((_, base) => at(base, lane)).slice(who, Math.max(end, 0));
    // The arrow stops short of the base, where the next runner's mark may stand.
    const [from, to] = [end - 1, end].map((base) => at(Math.max(base, 0), lane));
    const [x, y] = to.map((far, axis) => far - SHORT_BY * Math.sign(far - from[axis]));
    const heading = 45 - 90 * end;
    return svg(
      "g",
      { class: `mover-${who} ${only_forced && who ? "if-forced" : ""}` },
      end > who && [
        svg("polyline", { points: [...stops, [x, y]].join(" ") }),
        svg("path", { d: "M6 0-9-8v16z", transform: `translate(${x},${y}) rotate(${heading})` }),
      ],
      svg(
        "g",
        {
          class: `player ${who === mover ? "picked" : ""}`,
          transform: moveTo(who, lane),
          onclick: () => select(who),
        },
        svg("circle", { r: 13 }),
        svg("text", { y: 5 }, end === OUT ? "✕" : who || "B"),
      ),
    );
  });
  return svg(
    "svg",
    { class: "diamond", viewBox: "-160 -160 320 320", "aria-hidden": "true" },
    svg("path", { class: "infield", d: "M0 128 128 0 0-128-128 0z" }),
    bases,
    players.reverse(),
  );
}
