// A game of the schedule: its box score, and all that can still be done with it.

import { $, grid, html, problemList, put, SIDES } from "./dom.js";
import { handOver } from "./handover.js";
import { ask } from "./service.js";

/**
 * @import { Grid } from "./dom.js"
 * @import { Fixture } from "./season.js"
 * @import { Host } from "./handover.js"
 * @typedef {object} SeasonPage
 * @property {string} book
 * @property {() => Host} back
 * @property {() => Promise<unknown>} show Draws the season again.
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
  /** @type {{ begun: boolean, finished: boolean, resting: number[] }} */
  const { begun, finished, resting } = game;
  const dialog = $("box", HTMLDialogElement);
  /** @type {{ batting: Grid, pitching: Grid, remarks: string }[]} */
  const teams = game.box.teams;
  const sides = teams.map(({ batting, pitching, remarks }, side) =>
    html(
      "div",
      { class: `scrolls ${SIDES[side]}` },
      grid(batting),
      html("p", {}, remarks),
      pitching.rows.length > 0 && grid(pitching),
    ),
  );
  const isBuiltOn = resting.length > 0;
  put("box-title", `Game ${number}, on day ${game.day}. ${game.verdict}`);
  put("box-trouble");
  put(
    "box-note",
    begun && finished && "You are playing it again. This result stands until you have finished.",
    isBuiltOn && `To play it again, undo it. That takes back ${playoffGames(resting)} too.`,
  );
  put(
    "box-score",
    html("div", { class: "line scrolls" }, grid(game.line)),
    html("div", { class: "cards" }, sides),
  );

  /** @type {(label: string, work: () => Promise<unknown>, warning?: string) => HTMLElement} */
  const offer = (label, work, warning) => {
    const onclick = () => {
      if (warning && !confirm(`${warning} Go on?`)) return;
      work().then(page.show, (error) => {
        const problems = error.problems ?? [];
        put("box-trouble", error.message, problemList(problems));
      });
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
  put(
    "box-choices",
    html("button", { onclick: () => dialog.close() }, "Close"),
    html("button", { onclick: () => handOver(game.save, page.back()) }, "Play-by-play"),
    begun && [
      offer("Go on with it", () => page.byHand(game, false)),
      offer("Have the managers finish it", change("finish"), finished ? `${gone}.` : undefined),
      offer("Give it up", change("give-up"), "Your throws in it will be gone for good."),
    ],
    !begun && [
      !isBuiltOn && offer("Play it again", () => page.byHand(game, true)),
      !isBuiltOn && offer("Have it played again", change("again"), `${gone}.`),
      offer("Undo it", undo, isBuiltOn ? `${gone}, with ${playoffGames(resting)}.` : `${gone}.`),
    ],
  );
  if (!dialog.open) dialog.showModal();
}
