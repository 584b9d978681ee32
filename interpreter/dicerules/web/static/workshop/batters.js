// Kinds of batter, each with a chart of his own, and the order in which they bat.

import { html, put } from "../dom.js";
import { onlyText } from "./chart.js";
import { adder, list, nameField, optionsOf } from "./forms.js";

/** @import { Hands, Kind, View } from "./types.js" */

/**
 * @param {View} view
 * @param {Hands} hands
 */
export function drawBatters(view, hands) {
  if (!view.batters || !view.destinations)
    return put("batters", onlyText("These players are more than this tab can show", null, hands));
  const { kinds, lineup } = view.batters;
  const charts = view.destinations.filter(({ is_own }) => !is_own);
  const isFree = (/** @type {{ name: string }} */ { name }) =>
    name !== view.start && !kinds.some(({ chart }) => chart === name);

  /** @param {Kind} kind */
  const row = ({ key: batter, name, chart }) =>
    html(
      "div",
      { class: "kind" },
      nameField(name, (called) => hands.change({ batter, called }), {
        id: `kind ${batter}`,
        "aria-label": "The kind’s name",
      }),
      list(optionsOf(charts), chart, (chart) => hands.change({ batter, chart }), {
        id: `chart of ${batter}`,
        "aria-label": `The chart of ${name}`,
      }),
      html(
        "button",
        { "aria-label": `Remove ${name}`, onclick: () => hands.change({ remove_batter: batter }) },
        "Remove",
      ),
    );
  const words = { called: "Called", example: "Slugger", listed: "His chart" };
  const hint = kinds.length
    ? "Each kind of batter has a chart of his own."
    : "All batters are alike. To tell them apart, add a chart for each kind, and then name him here.";

  put(
    "batters",
    html("p", { class: "hint" }, hint),
    kinds.map(row),
    adder(
      { id: "new kind", action: "Add a kind of batter", ...words },
      optionsOf(charts),
      charts.find(isFree)?.name,
      (add_batter, chart) => hands.change({ add_batter, chart }),
    ),
    kinds.length > 0 && [unusedNote(view, hands), order(kinds, lineup, hands)],
  );
}

/**
 * @param {View} view
 * @param {Hands} hands
 */
function unusedNote({ start, destinations, charts }, hands) {
  const own = destinations?.find(({ is_own }) => is_own)?.name;
  const cells = (charts ?? []).flatMap(({ cells }) => cells ?? []);
  if (!own || !start || start === own || cells.some(({ leads_to }) => leads_to === own))
    return null;
  return html(
    "p",
    { class: "unused" },
    "No batter rolls on his own chart yet. On the Chart tab, lead some rolls to it. Or: ",
    html("button", { onclick: () => hands.change({ start_on: own }) }, "Start each turn on it"),
  );
}

/**
 * @param {Kind[]} kinds
 * @param {string[]} lineup
 * @param {Hands} hands
 */
function order(kinds, lineup, hands) {
  /** @type {[string, string][]} */
  const options = kinds.map(({ key, name }) => [key, name]);
  const places = lineup.map((key, place) =>
    list(options, key, (batter) => hands.change({ batter, place }), {
      id: `place ${place}`,
      "aria-label": `Batter ${place + 1}`,
    }),
  );
  const longer = () => hands.change({ batters: lineup.length + 1 });
  const shorter = () => hands.change({ batters: lineup.length - 1 });
  return [
    html("h3", {}, "The batting order of both sides"),
    html(
      "ol",
      {},
      places.map((place) => html("li", {}, place)),
    ),
    html(
      "div",
      { class: "settings" },
      html("button", { id: "longer", onclick: longer }, "One more batter"),
      html("button", { id: "shorter", onclick: shorter, disabled: places.length < 2 }, "One fewer"),
    ),
  ];
}
