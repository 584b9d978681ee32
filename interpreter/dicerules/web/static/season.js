// A season's page. The address says which book, team and tab, so that it outlasts a reload.

import { $, html, put, SIDES, showTrouble } from "./dom.js";
import { saveFile } from "./files.js";
import { handOver } from "./handover.js";
import { showPaper } from "./paper.js";
import { showBox } from "./season-box.js";
import { showLineup } from "./season-lineup.js";
import { showMoves } from "./season-moves.js";
import { enterSheet, showPaperForm } from "./season-paper.js";
import { showShelf } from "./season-start.js";
import { tableCard } from "./season-tables.js";
import { ask } from "./service.js";

/**
 * @import { Look, Row, Table } from "./season-tables.js"
 * @typedef {{ id: string, name: string, pitcher?: string | null }} Side
 * @typedef {{ number: number, day: number, sides: Side[], begun: boolean, realDice: boolean }} Fixture
 * @typedef {object} View
 * @property {string} name
 * @property {string} about
 * @property {string[]} notes
 * @property {[string, string][]} teams Each one's id and name.
 * @property {Fixture | null} next
 * @property {string} headline
 * @property {Fixture[]} underWay
 * @property {number | null} day The first that has a game for the managers to play.
 * @property {Table[]} tables
 * @property {[string, string]} [player] His name and his teams, if the tables are his.
 */

const TABS = ["Standings", "Schedule", "Leaders", "Teams", "Players", "Moves"];
let address = new URLSearchParams(location.search);
const book = address.get("book") ?? "";

/** Real dice or not, by the game's number. @type {Map<number, boolean>} */
const diceChosen = new Map();
let halted = false;
let asked = 0; // so that a slow answer cannot replace a later one

/** The browser's Back leads to a player's page, and away. @param {Record<string, string>} changes */
function go(changes) {
  const isStep = address.has("player") || "player" in changes;
  address.delete("player");
  for (const [name, value] of Object.entries(changes)) address.set(name, value);
  history[isStep ? "pushState" : "replaceState"](null, "", `?${address}`);
  return show().catch(showTrouble);
}

async function show() {
  const mine = ++asked;
  /** @type {View} */
  const view = await ask("season/view", Object.fromEntries(address));
  if (mine !== asked) return;
  document.title = $("title").textContent = view.name;
  put("about", view.about);
  put("source", view.notes.join(" "));
  const teams = view.teams.map(([value, name]) => html("option", { value }, name));
  put("team", html("option", { value: "" }, "every team"), teams);
  $("team", HTMLSelectElement).value = address.get("team") ?? "";
  $("onward").hidden = view.day === null;
  $("day", HTMLInputElement).value = $("day", HTMLInputElement).min = `${view.day}`;
  $("all").hidden = $("season").hidden = false;
  showNext(view);
  showUnderWay(view);
  showTables(view);
  $("moves").hidden = Boolean(view.player) || address.get("tab") !== "moves";
  $("tables").hidden = !$("moves").hidden;
  if ($("tables").hidden) await showMoves(page, view.teams, address.get("team") ?? "");
}

/** @param {View} view */
function showNext({ next, headline }) {
  put("next-title", headline);
  $("upcoming").hidden = !next;
  /** @type {(what: string, text: string) => HTMLElement} */
  const paper = (what, text) => {
    const wanted = { ...Object.fromEntries(address), what, number: next?.number ?? null };
    const onclick = () => showPaper(text, ask("season/print", wanted)).catch(showTrouble);
    return html("button", { onclick }, text);
  };
  const sheet = next && paper("sheet", "Score sheet");
  const always = [paper("rules", "Rules"), paper("cards", "Cards")];
  put("papers", "To print:", always, sheet, paper("report", "Report"));
  if (!next) return;
  put(
    "matchup",
    next.sides.map(({ name, pitcher }, side) =>
      html(
        "p",
        { class: SIDES[side] },
        side === 1 && "at ",
        html("b", {}, name),
        pitcher && html("small", {}, `${pitcher} pitching`),
      ),
    ),
  );
  const sides = next.sides.map(({ name }, side) => html("option", { value: SIDES[side] }, name));
  put("computer", html("option", { value: "" }, "neither side"), sides);
  $("computer", HTMLSelectElement).value = computerSide(next);
  $("computer").onchange = () => rememberComputer(next);
  $("real-dice", HTMLInputElement).checked = usesRealDice(next);
  $("real-dice").onchange = () => {
    const { checked } = $("real-dice", HTMLInputElement);
    diceChosen.set(next.number, checked);
    localStorage.setItem("season-real-dice", `${checked}`);
  };
  $("on-paper").hidden = $("lineups").hidden = next.begun;
  $("lineups").onclick = () => openLineups(next);
  $("on-paper").onclick = () => showPaperForm(page, next.number).catch(showTrouble);
  $("by-hand").textContent = next.begun ? "Go on with the game" : "Play the next game";
  $("by-hand").onclick = () =>
    busy(async () => {
      if (next.begun || (await havePlayed({ before: next.number }))) await byHand(next, false);
    });
}

/** A game that was begun keeps its dice, until they are changed here. @param {Fixture} game */
function usesRealDice({ number, begun, realDice }) {
  const usual = localStorage.getItem("season-real-dice") === "true";
  return begun ? (diceChosen.get(number) ?? realDice) : usual;
}

/**
 * The computer is remembered by whom it plays against, so that it takes on each new opponent.
 * @param {Fixture} game
 */
function computerSide({ sides }) {
  const mine = sides.findIndex(({ name }) => name === localStorage.getItem(`season-mine ${book}`));
  return mine < 0 ? "" : (SIDES[1 - mine] ?? "");
}

/** @param {Fixture} game */
function rememberComputer({ sides }) {
  const theirs = SIDES.indexOf($("computer", HTMLSelectElement).value);
  localStorage.setItem(`season-mine ${book}`, sides[1 - theirs]?.name ?? "");
}

/** The games that were left, but for the one that is next. @param {View} view */
function showUnderWay({ underWay, next }) {
  const others = underWay.filter(({ number }) => number !== next?.number);
  put(
    "under-way",
    others.map(({ number, sides }) => {
      const label = `Game ${number} is under way: ${sides.map(({ name }) => name).join(" at ")}`;
      return html("button", { onclick: () => openGame(number) }, label);
    }),
  );
}

/** @param {View} view */
function showTables({ tables, teams, next, player }) {
  const tab = player ? "" : (address.get("tab") ?? "standings");
  for (const [place, button] of [...$("tabs").children].entries()) {
    button.ariaCurrent = `${TABS[place]?.toLowerCase() === tab}`;
  }
  /** @param {Row} row */
  const marks = ({ game, teams }) =>
    game !== null
      ? game === next?.number
      : !player && tab !== "players" && teams.includes(address.get("team") ?? "");
  const cards = tables.map((table) => tableCard(table, { names: new Map(teams), marks, open }));
  put("player", player && [html("h2", { tabindex: -1 }, player[0]), html("p", {}, player[1])]);
  put(
    "tables",
    cards.length ? cards : html("p", {}, "There is nothing here until games are played."),
  );
  const marked = tab === "schedule" && $("tables").querySelector(".marked");
  if (marked instanceof HTMLElement) {
    marked.closest(".scrolls")?.scrollTo(0, marked.offsetTop - 200);
  }
}

/** One thing at a time. @param {() => Promise<unknown>} work */
async function busy(work) {
  const buttons = $("season").querySelectorAll("#by-hand, #publish, #onward button:not(#halt)");
  for (const button of buttons) button.toggleAttribute("disabled", true);
  showTrouble(null);
  await work().catch((error) => {
    showTrouble(error);
    if (error.problems?.length) $("mending", HTMLDetailsElement).open = true;
  });
  for (const button of buttons) button.toggleAttribute("disabled", false);
  $("halt").hidden = true;
  put("status");
  await show().catch(showTrouble);
}

/**
 * Whether the managers got that far, and were not stopped.
 * @param {{ day?: number, before?: number }} until
 */
async function havePlayed({ day, before }) {
  halted = false;
  put("status", "Playing…");
  while (!halted) {
    const { left } = await ask("season/play", { book, day: day ?? null, before: before ?? null });
    if (left === 0) return true;
    $("halt").hidden = false;
    put("status", `Playing: ${left} games to go.`);
  }
  return false;
}

const back = () => ({ href: `season.html?${address}`, label: "Back to the season" });

/** @type {(game: Fixture, again: boolean) => Promise<void>} */
async function byHand(game, again) {
  const habits = { realDice: usesRealDice(game), computer: computerSide(game) };
  const { number } = game;
  const { save, about } = await ask("season/begin", { book, number, again, ...habits });
  handOver(save, { ...back(), report: "season/played", underWay: true, about });
}

/** @param {number} number */
const openGame = (number) => showBox(page, number).catch(showTrouble);

/** @type {Look["open"]} */
async function open(kind, id) {
  if (kind === "game") return openGame(Number(id));
  await go(kind === "team" ? { team: id, tab: "players" } : { player: id });
  $("player").querySelector("h2")?.focus();
}

/** It opens at the team that is followed. @param {Fixture} game */
function openLineups(game) {
  const side = game.sides[1]?.id === address.get("team") ? 1 : 0;
  return showLineup(page, game, side).catch(showTrouble);
}

const page = { book, back, show, byHand, open, openLineups };

async function publish() {
  /** @type {(done: number, total: number) => void} */
  const onProgress = (done, total) => put("status", `Publishing: page ${done} of ${total}.`);
  put("status", "Publishing…");
  saveFile(await ask("season/publish", { book }, { lane: "slow", onProgress }));
}

async function listRuleFiles() {
  /** @type {{ files: string[] }} */
  const { files } = await ask("season/rule-files");
  const options = files.map((file) => html("option", {}, file));
  put("mended", html("option", { value: "" }, "Choose a file"), options);
}

async function mend() {
  const file = $("mended", HTMLSelectElement).value;
  put("mend-status");
  /** @type {{ left: number[] }} */
  const { left } = await ask("season/mend", { book, file });
  const kept = left.map((number) => ` Game ${number} is under way, and keeps the old rules.`);
  put("mend-status", `The games to come will use ${file}.`, kept);
}

put(
  "tabs",
  TABS.map((tab) => html("button", { onclick: () => go({ tab: tab.toLowerCase() }) }, tab)),
);
$("team").onchange = () => go({ team: $("team", HTMLSelectElement).value });
$("mending").ontoggle = () => listRuleFiles().catch(showTrouble);
$("mend").onsubmit = (event) => {
  event.preventDefault();
  return busy(mend);
};
$("publish").onclick = () => busy(publish);
$("sheet").onchange = async () => {
  const chooser = $("sheet", HTMLInputElement);
  const file = chooser.files?.[0];
  if (file) await enterSheet(page, file).catch(showTrouble);
  chooser.value = ""; // so that the same file can be chosen once it is mended
};
$("to-end").onclick = () => busy(() => havePlayed({}));
$("halt").onclick = () => {
  halted = true;
};
$("onward").onsubmit = (event) => {
  event.preventDefault();
  return busy(() => havePlayed({ day: $("day", HTMLInputElement).valueAsNumber }));
};
addEventListener("popstate", () => {
  address = new URLSearchParams(location.search);
  return show().catch(showTrouble);
});
// Back may bring the page out of the browser's memory, just as it was left.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
(book ? show() : showShelf()).catch(showTrouble);
