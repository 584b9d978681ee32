// The seasons that are kept, and the form that starts another.

import { $, html, put, showTrouble } from "./dom.js";
import { packed } from "./files.js";
import { ask } from "./service.js";

/** @param {string} book */
const linkTo = (book) => `season.html?${new URLSearchParams({ book })}`;

/** @param {Record<string, string>} titles */
const options = (titles) =>
  Object.entries(titles).map(([value, title]) => html("option", { value }, title));

export async function showShelf() {
  const { books, folder, leagues, games, rated, history, accept } = await ask("season/choices");
  const form = $("new", HTMLFormElement);
  const link = (/** @type {string} */ book) => html("a", { href: linkTo(book) }, book);
  put(
    "books",
    books.map((/** @type {string} */ book) => html("li", {}, link(book))),
  );
  put("league", options(leagues));
  put("game", options(games));
  put(
    "rated",
    options(Object.fromEntries(rated.map((/** @type {string} */ name) => [name, games[name]]))),
  );
  const withLeague = Object.keys(leagues).find((name) => Object.hasOwn(games, name));
  if (withLeague) $("game", HTMLSelectElement).value = withLeague;
  $("rosters", HTMLInputElement).accept = accept;
  $("kept").hidden = books.length === 0;
  $("no-folder").hidden = folder !== null;
  $("no-history").hidden = history;
  form.hidden = folder === null;
  $("shelf").hidden = false;

  const source = () => String(new FormData(form).get("from"));
  const showFields = () => {
    for (const field of form.querySelectorAll("[data-for]")) {
      field.toggleAttribute("hidden", !field.getAttribute("data-for")?.includes(source()));
    }
  };
  showFields();
  form.addEventListener("change", showFields);
  $("rosters").addEventListener("change", showTeamNames);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(source());
  });
  form.append(html("div", { id: "doubts", role: "status" }));
  form.addEventListener("change", () => put("doubts"));
}

/** @type {(source: string, anyway?: boolean) => void} */
function attempt(source, anyway = false) {
  const button = $("start", HTMLButtonElement);
  button.disabled = true;
  const year = $("year", HTMLInputElement).value;
  const work = source === "year" ? `Rating the players of ${year}` : "Setting up the league";
  put("doubts");
  put("starting", html("progress", { "aria-label": work }), ` ${work}. This can take a minute.`);
  start(source, anyway)
    .catch(showTrouble)
    .finally(() => {
      button.disabled = false;
      put("starting");
    });
}

/** @param {{ wants: string, doubts: string[], may_start: boolean, may_rate: boolean }} reply */
function showDoubts({ wants, doubts, may_start, may_rate }) {
  const offer = (/** @type {string} */ label, /** @type {() => void} */ onclick) =>
    html("button", { type: "button", onclick }, label);
  put(
    "doubts",
    html("p", {}, html("strong", {}, "The season has not started. "), wants),
    html(
      "ul",
      {},
      doubts.map((doubt) => html("li", {}, doubt)),
    ),
    may_rate &&
      html("p", {}, "If they have at-bats, hits and the like, ratings can be worked out."),
    may_rate && offer("Read them as statistics", () => attempt("statistics")),
    " ",
    may_start && offer("Start all the same", () => attempt("rosters", true)),
  );
  $("doubts").scrollIntoView({ block: "nearest" });
}

const chosenFiles = () => [...($("rosters", HTMLInputElement).files ?? [])];

/** A team is named by its roster, unless a name is typed here. */
function showTeamNames() {
  const fields = chosenFiles().map(({ name }) =>
    html(
      "label",
      { class: "field" },
      `The team in ${name}`,
      html("input", { placeholder: name.replace(/\.[^.]*$/, "") }),
    ),
  );
  put("team-names", fields);
}

/** @type {(source: string, anyway: boolean) => Promise<void>} */
async function start(source, anyway) {
  showTrouble(null);
  const files = ["rosters", "statistics"].includes(source) ? chosenFiles() : [];
  const reply = await ask("season/new", {
    teams_from: source,
    anyway,
    name: $("league-name", HTMLInputElement).value,
    league: $("league", HTMLSelectElement).value,
    game: $(source === "year" ? "rated" : "game", HTMLSelectElement).value,
    year: $("year", HTMLInputElement).valueAsNumber || null,
    games: $("games", HTMLInputElement).valueAsNumber || null,
    rosters: await Promise.all(files.map(upload)),
  });
  if (reply.book) location.assign(linkTo(reply.book));
  else showDoubts(reply);
}

/** @type {(file: File, place: number) => Promise<object>} */
async function upload(file, place) {
  const team = $("team-names").querySelectorAll("input")[place]?.value ?? "";
  return { ...(await packed(file)), team };
}
