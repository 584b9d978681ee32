// The box in which a roll's result is picked.

import { $, html, put } from "../dom.js";
import { adder, optionsOf } from "./forms.js";

/** @import { Cell, Chart, Destination, Hands, Offers, Result, View } from "./types.js" */

/**
 * @param {Chart} chart
 * @param {Cell} cell
 * @param {View} view
 * @param {Offers["usual"]} usual
 * @param {Hands} hands
 */
export function pick(chart, cell, view, usual, hands) {
  const dialog = $("picker", HTMLDialogElement);
  const own = view.outcomes ?? [];
  const others = usual.filter(({ label }) => !own.some((one) => one.label === label));
  const elsewhere = (view.destinations ?? []).filter(({ name }) => name !== chart.name);
  const later = (chart.cells ?? []).map(({ roll }) => roll).slice(chart.cells?.indexOf(cell));
  const through = html(
    "select",
    {},
    later.map((roll, place) => html("option", {}, place ? `to ${roll}` : "alone")),
  );
  /** @param {object} result */
  const fill = (result) => {
    dialog.close();
    const rolls = later.slice(0, through.selectedIndex + 1);
    hands.change({ table: chart.name, rolls, ...result });
  };
  /** @type {(label: string, tone: string, isNow: boolean, result: object) => HTMLElement} */
  const chip = (label, tone, isNow, result) =>
    html(
      "button",
      {
        class: `chip ${tone}`,
        "aria-current": isNow,
        autofocus: isNow,
        onclick: () => fill(result),
      },
      label,
    );
  /** @param {Result} result */
  const result = ({ name, label, tone }) =>
    chip(label, tone, label === cell.words, { outcome: name });
  /** @param {Destination} destination */
  const lead = ({ name, label }) => chip(label, "lead", name === cell.leads_to, { lead_to: name });
  /** @type {(title: string, chips: HTMLElement[]) => HTMLElement[]} */
  const group = (title, chips) =>
    chips.length ? [html("h3", {}, title), html("div", { class: "chips" }, chips)] : [];
  const words = { called: "Called", example: "Over the fence", listed: "Plays like" };

  put(
    "picker",
    html(
      "header",
      {},
      html("h2", { id: "picker-title" }, `What happens on ${cell.roll}?`),
      html("button", { onclick: () => dialog.close() }, "Cancel"),
    ),
    later.length > 1 && html("label", {}, `Change ${cell.roll} `, through),
    html("div", { class: "chips" }, own.map(result)),
    group("Roll on another chart", elsewhere.map(lead)),
    group("More results", others.filter(({ counts }) => !counts).map(result)),
    group("Count it, and pitch again", others.filter(({ counts }) => counts).map(result)),
    html("h3", {}, "One of your own"),
    adder(
      { id: "own result", action: "Add it", ...words },
      optionsOf(usual),
      undefined,
      (label, like) => fill({ label, like }),
    ),
  );
  dialog.showModal();
}
