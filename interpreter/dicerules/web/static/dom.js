// Making elements. Strings become text nodes and never markup, so a name shows as it was typed.

/**
 * @typedef {Node | string | number | false | null | undefined | Children} Child
 * @typedef {{ length: number, [place: number]: Child }} Children
 * @typedef {Record<string, string | number | boolean | null | undefined | Listener>} Attributes
 * @typedef {(event: any) => unknown} Listener
 * @typedef {{ severity: string, text: string }} Problem
 * @typedef {(string | number)[]} Row
 * @typedef {{ headings: string[], rows: Row[], totals?: Row }} Grid
 */

/**
 * An element of the page. Give its class to use what only that kind has.
 * @template {Element} [Kind=HTMLElement]
 * @param {string} id
 * @param {new () => Kind} [kind]
 * @returns {Kind}
 */
export function $(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof (kind ?? Element))) throw new Error(`The page has no such #${id}.`);
  return /** @type {any} */ (found);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export const html = (tag, attributes, ...children) =>
  fill(document.createElement(tag), attributes, children);

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/**
 * `on...` attributes are listeners. False and null leave an attribute or a child out.
 * @template {Element} Kind
 * @param {Kind} node
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function fill(node, attributes = {}, children = []) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) node.setAttribute(name, String(value));
  }
  for (const child of nodes(children)) node.append(child);
  return node;
}

/** @type {(child: Child) => (Node | string)[]} */
function nodes(child) {
  if (child === false || child == null) return [];
  if (Array.isArray(child)) return child.flatMap(nodes);
  return [child instanceof Node ? child : String(child)];
}

/**
 * Gives an element of the page new children, which are written as for `html`.
 * @param {string} id
 * @param {Child[]} children
 */
export const put = (id, ...children) => $(id).replaceChildren(...nodes(children));

export const SIDES = ["away", "home"];

/**
 * A table whose first column names its rows.
 * @param {Grid} grid
 */
export function grid({ headings, rows, totals = [] }) {
  /** @param {Row} row */
  const line = ([name, ...cells]) =>
    html("tr", {}, html("th", { scope: "row" }, name), ...cells.map((one) => html("td", {}, one)));
  const titles = headings.map((text) => html("th", { scope: "col" }, text));
  return html(
    "table",
    { class: "figures" },
    html("thead", {}, html("tr", {}, titles)),
    html("tbody", {}, rows.map(line)),
    totals.length > 0 && html("tfoot", {}, line(totals)),
  );
}

/**
 * Problems in a file, as the terminal shows them.
 * @param {Problem[]} problems
 */
export const problemList = (problems) =>
  problems.map(({ severity, text }) => html("pre", { class: severity }, text));

/**
 * Says why something failed, in the page's #trouble or a dialog's. With no error, it takes that away.
 * @param {unknown} error
 */
export function showTrouble(error, id = "trouble") {
  if (!(error instanceof Error)) return put(id);
  const problems = "problems" in error ? /** @type {Problem[]} */ (error.problems) : [];
  put(id, html("p", {}, error.message), problemList(problems));
  $(id).scrollIntoView({ block: "nearest" });
}

/** @param {string} text */
export const announce = (text) => put("announcer", html("span", {}, text));

export const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * A line may break between two ratings, and not inside one.
 * @param {string} ratings
 */
export const unbroken = (ratings) => ratings.replaceAll(": ", ":\u00a0");
