// The tables of a season, which sort by any column.

import { html } from "./dom.js";

/**
 * @typedef {object} Column
 * @property {string} key
 * @property {string} heading
 * @property {string} meaning
 * @property {"name" | "team_id" | "group" | "side" | "score" | "figure" | "average" | "real"} role
 * @property {boolean} isWords
 * @property {boolean} rising Whether a first click puts the least first.
 * @typedef {object} Row
 * @property {string[]} texts
 * @property {(string | number | null)[]} values What each cell sorts by. Null goes last.
 * @property {string[]} teams The ids of those that it is about.
 * @property {number | null} game The number of the one that it is about.
 * @property {boolean} isTotal
 * @typedef {object} Table
 * @property {string} name
 * @property {string} title
 * @property {Column[]} columns
 * @property {Row[]} rows
 * @property {string} [sortBy] The key of the column that it opens sorted by.
 * @property {number[]} [opens] The games that have a box score.
 * @typedef {object} Look
 * @property {Map<string, string>} names Of the teams, by id.
 * @property {(row: Row) => boolean} marks
 * @property {(row: Row, table: Table) => (() => unknown) | null} opens A click on its label.
 */

/** @param {Column} column */
const classes = ({ isWords, role }) => `${isWords ? "words " : ""}role-${role}`;

/**
 * @param {Table} table
 * @param {Look} look
 */
export function tableCard(table, look) {
  const { columns, rows } = table;
  const hasIds = columns.some(({ role }) => role === "team_id");
  const ids = hasIds ? [...new Set(rows.flatMap((row) => row.teams))].sort() : [];
  const key = ids.flatMap((id) => {
    const name = look.names.get(id);
    return !name || name.includes(id) ? [] : [html("span", {}, html("b", {}, id), ` ${name}`)];
  });

  /** @param {Row} row */
  function line(row) {
    const open = look.opens(row, table);
    const cells = columns.map((column, place) => {
      const text = row.texts[place] ?? "";
      const title = column.role === "team_id" && look.names.get(text);
      if (place > 0) return html("td", { class: classes(column), title }, text);
      return html("th", { scope: "row" }, open ? html("button", { onclick: open }, text) : text);
    });
    return html("tr", { class: look.marks(row) && "marked" }, cells);
  }

  const lines = rows.filter((row) => !row.isTotal).map((row) => ({ row, node: line(row) }));
  const totals = rows.filter((row) => row.isTotal).map(line);
  const body = html(
    "tbody",
    {},
    lines.map(({ node }) => node),
  );
  const titles = columns.map((column, place) =>
    html(
      "th",
      { scope: "col", class: classes(column) },
      html("button", { title: column.meaning || null, onclick: () => sort(place) }, column.heading),
    ),
  );

  /** The best come first, and a second click turns that round. @param {number} column */
  function sort(column) {
    const was = titles[column]?.ariaSort;
    const rising = was ? was === "descending" : columns[column]?.rising;
    titles.forEach((title, place) => {
      title.ariaSort = place !== column ? null : rising ? "ascending" : "descending";
    });
    const keyed = lines.map(({ row, node }) => ({ node, value: row.values[column] ?? null }));
    keyed.sort(({ value: a }, { value: b }) => {
      if (a === null || b === null) return Number(a === null) - Number(b === null);
      const order = typeof a === "string" ? a.localeCompare(`${b}`) : a - +b;
      return rising ? order : -order;
    });
    body.replaceChildren(...keyed.map(({ node }) => node));
  }

  const first = columns.findIndex((column) => column.key === table.sortBy);
  if (first >= 0) sort(first);
  return html(
    "section",
    { class: columns.length > 11 || table.name === "playoffs" ? "card wide" : "card" },
    html("h2", {}, table.title),
    html(
      "div",
      { class: "scrolls", tabindex: 0, role: "group", "aria-label": table.title },
      html(
        "table",
        { class: table.name === "schedule" ? "figures schedule" : "figures" },
        html("thead", {}, html("tr", {}, titles)),
        body,
        totals.length > 0 && html("tfoot", {}, totals),
      ),
    ),
    key.length > 0 && html("p", { class: "key" }, key),
  );
}
