// Charts as grids, with the way from one to the next, and the count.

import { html, put } from "../dom.js";
import { adder, diceOptions, list, nameField, optionsOf } from "./forms.js";
import { pick } from "./picker.js";

/** @import { Cell, Chart, Hands, Offers, View } from "./types.js" */

const LONGEST_LIST = 20; // a longer one is set in several columns
const COUNT_ENDS = { balls: "balls are a walk", strikes: "strikes are a strikeout" };

/**
 * @param {View} view
 * @param {Offers} offers
 * @param {Hands} hands
 */
export function drawCharts(view, offers, hands) {
  const { charts, outcomes } = view;
  if (!charts?.length || !outcomes)
    return put("chart", onlyText("No chart can be read yet", null, hands));

  /** @param {Chart} chart */
  const draw = (chart) => {
    const { cells, square, place } = chart;
    if (!cells) return onlyText("This chart is not a simple grid", place, hands);
    /** @param {Cell} cell */
    const button = (cell) =>
      html(
        "button",
        {
          id: `cell ${chart.name} ${cell.roll}`,
          class: `cell ${cell.tone}`,
          "aria-label": `${cell.roll}: ${cell.words || "no result yet"}`,
          onclick: () => pick(chart, cell, view, offers.usual, hands),
        },
        html("b", {}, cell.roll),
        html("span", {}, cell.words || "Pick a result"),
        html("small", {}, cell.chance),
      );
    if (square) return asSquare(square, new Map(cells.map((cell) => [cell.roll, button(cell)])));
    const kind = cells.length > LONGEST_LIST ? "tiles" : "list";
    return html("div", { class: kind }, cells.map(button));
  };

  put(
    "chart",
    charts.some(({ cells }) => cells) &&
      html("p", { class: "hint" }, "Click a roll to change its result."),
    html("div", { class: "settings" }, startOn(view, hands)),
    html("div", { class: "settings" }, counts(view, hands)),
    charts.map((chart) =>
      html(
        "section",
        { "aria-label": chart.title },
        charts.length > 1 && heading(chart, view, hands),
        draw(chart),
      ),
    ),
    html("h3", {}, "Another chart"),
    html("p", { class: "hint" }, "For a second roll, for the pitcher, or for a kind of batter."),
    adder(
      { id: "new chart", called: "Called", example: "Hits", listed: "Dice", action: "Add a chart" },
      diceOptions(offers),
      "d6",
      (add_chart, dice) => hands.change({ add_chart, dice }),
    ),
  );
}

/**
 * @param {View} view
 * @param {Hands} hands
 */
function startOn({ start, destinations }, hands) {
  if (!start || !destinations || destinations.length < 2) return null;
  const picked = (/** @type {string} */ start_on) => hands.change({ start_on });
  const starts = list(optionsOf(destinations), start, picked, { id: "start-on" });
  return html("label", {}, "Each turn starts on ", starts);
}

/**
 * @param {View} view
 * @param {Hands} hands
 */
function counts(view, hands) {
  /** @type {[string, string][]} */
  const limits = [..."123456789"].map((limit) => [limit, limit]);
  return Object.entries(COUNT_ENDS).map(([count, words]) => {
    const picked = (/** @type {string} */ limit) => hands.change({ count, limit: Number(limit) });
    const limit = list(limits, String(view.counts[count]), picked, { id: `count ${count}` });
    return count in view.counts && html("label", {}, limit, ` ${words}`);
  });
}

/**
 * @param {Chart} chart
 * @param {View} view
 * @param {Hands} hands
 */
function heading({ name: table, title, by_defense, is_spare }, { destinations }, hands) {
  if (!destinations?.some(({ name }) => name === table)) return html("h3", {}, title);
  const remove = () => hands.change({ remove_chart: table });
  return html(
    "header",
    {},
    nameField(title, (typed) => hands.change({ table, title: typed }), {
      id: `title ${table}`,
      "aria-label": "The chart’s name",
    }),
    list(
      [
        ["offense", "The batter rolls"],
        ["defense", "The pitcher rolls"],
      ],
      by_defense ? "defense" : "offense",
      (side) => hands.change({ table, by_defense: side === "defense" }),
      { id: `by ${table}`, "aria-label": "Who rolls" },
    ),
    is_spare && html("button", { onclick: remove }, "Remove"),
  );
}

/**
 * @param {string} why
 * @param {import("./types.js").Place | null} place
 * @param {Hands} hands
 */
export const onlyText = (why, place, hands) =>
  html(
    "p",
    { class: "only-text" },
    `${why}. `,
    html("button", { onclick: () => hands.showText(place) }, "Change it in the text"),
  );

/**
 * @param {(string | null)[][]} square
 * @param {Map<string, HTMLElement>} buttons
 */
function asSquare([across, ...rows], buttons) {
  const top = across.map((face) => html("th", { scope: "col" }, face));
  const lines = rows.map(([face, ...rolls]) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, face),
      rolls.map((roll) => html("td", {}, buttons.get(roll ?? ""))),
    ),
  );
  return html("table", { class: "square" }, html("tr", {}, top), lines);
}
