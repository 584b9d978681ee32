// The tables of a season, which sort by any column.

import { html } from "./dom.js";

/**
 * @typedef {object} Column
 * @property {string} key
 * @property {string} heading
 * @property {string} meaning
 * @property {"name" | "team_id" | "group" | "side" | "score" | "figure" | "total" | "average" | "real"} role
 * @property {"player" | "team" | "second_team" | "game" | null} link What its cells lead to.
 * @property {boolean} isWords
 * @property {boolean} rising Whether a first click puts the least first.
 * @typedef {object} Row
 * @property {string[]} texts
 * @property {(string | number | null)[]} values What each cell sorts by. Null goes last.
 * @property {string[]} teams The ids of those that it is about.
 * @property {number | null} game The number of the one that it is about.
 * @property {string} person The id of the one that it is about, if any.
 * @property {boolean} isSubstitute
 * @property {boolean} isTotal
 * @typedef {object} Table
 * @property {string} name
 * @property {string} title
 * @property {Column[]} columns
 * @property {Row[]} rows
 * @property {string} note
 * @property {string} [sortBy] The key of the column that it opens sorted by.
 * @typedef {object} Look
 * @property {Map<string, string>} names Of the teams, by id.
 * @property {(row: Row) => boolean} marks
 * @property {(kind: "player" | "team" | "game", id: string) => unknown} open
 */

/** @param {Column} column */
const classes = ({ isWords, role }) => `${isWords ? "words " : ""}role-${role}`;

/**
 * A team's id leads nowhere, so that a table is not all links.
 * @type {(row: Row, column: Column, look: Look) => (() => unknown) | null}
 */
function opener({ person, game, teams: [team] }, { link, role }, look) {
  if (link === "player" && person) return () => look.open(link, person);
  if (link === "game" && game) return () => look.open(link, `${game}`);
  return link === "team" && role === "name" && team ? () => look.open(link, team) : null;
}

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
    const cells = columns.map((column, place) => {
      const text = row.texts[place] ?? "";
      const title = column.role === "team_id" && look.names.get(text);
      const onclick = opener(row, column, look);
      const content = onclick ? html("button", { onclick }, text) : text;
      if (place > 0) return html("td", { class: classes(column), title }, content);
      return html("th", { scope: "row", class: row.isSubstitute && "substitute" }, content);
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
    { class: columns.length > 12 || table.name === "playoffs" ? "card wide" : "card" },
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
    table.note && html("p", { class: "key" }, table.note),
    key.length > 0 && html("p", { class: "key" }, key),
  );
}
