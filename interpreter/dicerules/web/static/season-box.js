// A game of the schedule: its box score, and all that can still be done with it.

import { $, html, put, showTrouble } from "./dom.js";
import { handOver } from "./handover.js";
import { showPaperForm } from "./season-paper.js";
import { tableCard } from "./season-tables.js";
import { ask } from "./service.js";

/**
 * @import { Look, Table } from "./season-tables.js"
 * @import { Fixture } from "./season.js"
 * @import { Host } from "./handover.js"
 * @typedef {object} SeasonPage
 * @property {string} book
 * @property {() => Host} back
 * @property {() => Promise<unknown>} show Draws the season again.
 * @property {Look["open"]} open
 * @property {(game: Fixture) => Promise<void>} openLineups
 * @property {(game: Fixture, again: boolean) => Promise<void>} byHand
 */

/** @param {number[]} numbers */
const playoffGames = (numbers) =>
  numbers.length > 1
    ? `playoff games ${numbers[0]} to ${numbers.at(-1)}`
    : `playoff game ${numbers[0]}`;

/** @type {(page: SeasonPage, number: number) => Promise<void>} */
export async function showBox(page, number) {
  const { book } = page;
  const game = await ask("season/game", { book, number });
  /** @type {{ begun: boolean, finished: boolean, onPaper: boolean, resting: number[] }} */
  const { begun, finished, onPaper, resting } = game;
  const dialog = $("box", HTMLDialogElement);
  const isBuiltOn = resting.length > 0;
  put("box-title", game.title);
  put("box-trouble");
  put(
    "box-note",
    game.about,
    begun && finished && " You are playing it again. This result stands until you have finished.",
    isBuiltOn && ` To play it again, undo it. That takes back ${playoffGames(resting)} too.`,
  );
  /** @type {Look} */
  const look = {
    names: new Map(),
    marks: () => false,
    open(kind, id) {
      dialog.close();
      return page.open(kind, id);
    },
  };
  put(
    "box-score",
    game.tables.map((/** @type {Table} */ table) => tableCard(table, look)),
  );

  /** @type {(label: string, work: () => Promise<unknown>, warning?: string) => HTMLElement} */
  const offer = (label, work, warning) => {
    const onclick = () => {
      if (warning && !confirm(`${warning} Go on?`)) return;
      work().then(page.show, (error) => showTrouble(error, "box-trouble"));
    };
    return html("button", { onclick }, label);
  };
  /** @type {(route: string) => () => Promise<void>} */
  const change = (route) => async () => {
    await ask(`season/${route}`, { book, number });
    if (route === "give-up" && !finished) dialog.close();
    else await showBox(page, number);
  };
  const undo = () => ask("season/undo", { book, number, resting }).then(() => dialog.close());
  const gone = `The result of game ${number} will be gone for good`;
  const story = async () =>
    handOver((await ask("season/story", { book, number })).save, page.back());
  const lineups = () => {
    dialog.close();
    return page.openLineups(game);
  };
  const paper = () => {
    dialog.close();
    return showPaperForm(page, number).catch(showTrouble);
  };
  put(
    "box-choices",
    html("button", { onclick: () => dialog.close() }, "Close"),
    (begun || (finished && !onPaper)) && offer("Play-by-play", story),
    begun && [
      offer("Go on with it", () => page.byHand(game, false)),
      offer("Have the managers finish it", change("finish"), finished ? `${gone}.` : undefined),
      offer("Give it up", change("give-up"), "Your throws in it will be gone for good."),
    ],
    !begun && !finished && [offer("Set the lineups", lineups), offer("Enter it from paper", paper)],
    !begun && onPaper && offer("Correct it", paper),
    !begun &&
      finished && [
        !isBuiltOn && offer("Play it again", () => page.byHand(game, true)),
        !isBuiltOn && offer("Have it played again", change("again"), `${gone}.`),
        offer("Undo it", undo, isBuiltOn ? `${gone}, with ${playoffGames(resting)}.` : `${gone}.`),
      ],
  );
  if (!dialog.open) dialog.showModal();
}
