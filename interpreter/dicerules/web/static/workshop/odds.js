// The game's figures beside those of a year of the major leagues.

import { $, html, put } from "../dom.js";

/** @import { Figure } from "./types.js" */

/** @type {Figure[]} */
let shown = [];

/** @param {{ rows: Figure[], note: string }} odds */
export function drawOdds({ rows, note }) {
  /** @type {(figure: Figure, place: number) => HTMLElement} */
  const line = ({ label, ours, theirs, gap, verdict }, place) => {
    const was = shown[place]?.ours ?? ours;
    const gauge = html("span", { class: "gauge" });
    gauge.style.setProperty("--gap", String(gap));
    return html(
      "tr",
      { class: verdict },
      html("th", { scope: "row" }, label),
      html("td", {}, html("b", {}, ours), was !== ours && html("small", {}, `was ${was}`)),
      html("td", {}, theirs),
      html("td", {}, gauge, html("small", {}, verdict)),
    );
  };
  const year = $("year", HTMLSelectElement).value;
  const titles = ["", "Yours", year, ""].map((text) => html(text ? "th" : "td", {}, text));
  const table = html(
    "table",
    { class: "figures" },
    html("thead", {}, html("tr", {}, titles)),
    html("tbody", {}, rows.map(line)),
  );
  put("figures", rows.length > 0 && table);
  $("tune").hidden = !rows.length;
  put("odds-note", note);
  put("runs", rows.length > 0 && `${rows[0].ours} runs`);
  $("odds").ariaBusy = "false";
  if (rows.length) shown = rows;
}

/** @param {() => unknown} stop */
export function drawTuning(stop) {
  put(
    "tuned",
    html("p", {}, "Trying dozens of charts. This can take a minute."),
    html("progress", { "aria-label": "Tuning" }),
    html("button", { onclick: stop }, "Stop"),
  );
}

/** @type {(done: number, total: number) => void} */
export function drawTuningProgress(done, total) {
  Object.assign($("tuned").querySelector("progress") ?? {}, { max: total, value: done });
}

/**
 * @param {{ words: string, changes: string[] }} tuned
 * @param {(() => unknown) | null} refine Null unless second rolls are worth offering.
 */
export function drawTuned({ words, changes }, refine) {
  const items = changes.map((change) => html("li", {}, change));
  put(
    "tuned",
    html("p", {}, words),
    html("ul", {}, items),
    refine && [
      html("p", {}, "On these dice each roll is a large step, so some figures are still off."),
      html("button", { onclick: refine }, "Come nearer with a second roll"),
    ],
  );
}
