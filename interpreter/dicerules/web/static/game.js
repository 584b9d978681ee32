// A game in progress: the moves that are sent, and the drawing of each reply.

/** @import { Answer, Changes, Fixtures, Hint, Opened, Scene } from "./replies.js" */
/** @import { How } from "./service.js" */

import {
  drawBox,
  drawChance,
  drawCharts,
  drawScoreboard,
  drawStory,
  revealLatest,
} from "./boards.js";
import { drawCallHint } from "./calls.js";
import { clearFaces, drawControls, drawHint, drawSwitches, refuseFaces } from "./controls.js";
import { drawDice } from "./dice.js";
import { $, announce, html, put, SIDES, showTrouble } from "./dom.js";
import { drawField } from "./field.js";
import { isSite } from "./host.js";
import { keepGame, letGo } from "./kept-games.js";
import { ask, isRefusal, pause, Refusal } from "./service.js";
import { askOfGame, gameRecord, inTurn, record, report, tab } from "./tab.js";

const AT_REST = 300; // milliseconds after a move
const RETRY = 2000;

/** @type {{ fixtures: Fixtures, scene: Scene } | null} */
export let game = null;
let oddsWait = false;
let moment = new AbortController(); // aborted when the game moves on

/** Where the best manager is solved. @returns {How} */
const managersLane = () => ({ lane: "manager", shared: tab.match });

/** A game with a best manager is played where he is. */
const gamesLane = () => (tab.habits.managers.includes("best") ? managersLane() : {});

/** @param {Opened} opened */
export function openGame(opened) {
  put("box");
  put("seed-used", `Seed ${opened.seed}`);
  clearFaces();
  drawSwitches(opened.fixtures);
  drawChance(opened.fixtures, { note: "Working out the odds…" });
  draw(opened.fixtures, opened, false);
  const { question } = opened.scene;
  if (question?.handover && tab.habits.computer.includes(SIDES[question.side])) answer("wait");
}

/**
 * An answer is for the question on show. If an earlier press has moved the game on, a throw still
 * counts for a throw, but nobody's choice is made for them unseen.
 * @param {"roll" | "faces" | "choose" | "call" | "wait" | "finish"} kind
 * @param {string} [text]
 */
export function answer(kind, text) {
  const seen = game?.scene.question;
  return inTurn(async () => {
    const question = game?.scene.question;
    const bothThrows = ["roll", "faces"].includes(kind) && seen?.dice && question?.dice;
    if (question && (question === seen || bothThrows)) await move(kind, text);
  });
}

/** @param {"undo" | "redo"} kind */
export const travel = (kind) => inTurn(() => move(kind));

/** @param {string} kind */
async function move(kind, text = "") {
  if (!game) return;
  /** @type {Changes | null} */
  let reply;
  const patience = new AbortController();
  const waiting = html(
    "span",
    { class: "hint" },
    "The computer is working out its best play… ",
    html("button", { onclick: () => patience.abort() }, "Stop"),
  );
  const isSolving = tab.habits.managers.includes("best");
  const timer = setTimeout(() => isSolving && $("prompt").append(waiting), 2 * AT_REST);
  try {
    const { computer, managers } = tab.habits;
    const asked = { move: kind, text, computer, managers };
    reply = await askOfGame("move", asked, { ...gamesLane(), signal: patience.signal });
  } catch (error) {
    if (kind === "faces") refuseFaces(text);
    if (isRefusal(error, "wrong")) return put("slip", error.message);
    throw error;
  } finally {
    clearTimeout(timer);
    waiting.remove();
  }
  if (!reply) return;
  record(reply);
  const { scene, problems = [], reason = "The rules fail here. Try another answer." } = reply;
  const news = !["undo", "wait", "finish"].includes(kind);
  draw(game.fixtures, reply, news);
  keepGame(`${game.fixtures.teams.join(" at ")}, ${game.fixtures.name}`, scene.situation);
  const said = news ? scene.said.map(([, words]) => words) : [kind === "undo" ? "Undone." : ""];
  announce([...said, scene.situation, $("prompt").textContent].join(" "));
  if (problems.length) throw new Refusal("rules", reason, problems);
  if (scene.finished) await handIn();
}

/** To the page that asked for the game, which then keeps it. */
export async function handIn() {
  if (await report()) await letGo();
}

/**
 * @param {Fixtures} fixtures
 * @param {Changes} changes
 * @param {boolean} news False when the game has jumped to this moment, and so nothing should move.
 */
function draw(fixtures, { scene, story, answers }, news) {
  game = { fixtures, scene };
  moment.abort();
  moment = new AbortController();
  const dice = scene.dice.length ? scene.dice : (scene.question?.dice ?? []);
  drawScoreboard(fixtures, scene);
  drawField(scene, news);
  drawDice(dice, news && Array.isArray(answers.add[0]));
  drawCharts(fixtures, scene);
  drawStory(story);
  drawControls();
  showTrouble(null);
  requestAnimationFrame(revealLatest);
  follow(
    "box",
    (signal) => askOfGame("box", {}, { ...gamesLane(), signal }),
    drawBox,
    () => put("box-late", "This is out of date. Trying again…"),
  );
  followChance(fixtures);
  followHint();
  if (tab.owesReport && !scene.finished) reportAtRest();
}

/** On the site the odds need NumPy, which a first throw should not wait behind. @param {Fixtures} fixtures */
function followChance(fixtures) {
  const waited = oddsWait;
  oddsWait = isSite && !tab.answers.length;
  if (oddsWait) return drawChance(fixtures, { note: "The odds come after a throw" });
  if (waited) drawChance(fixtures, { note: "Working out the odds…" });
  follow(
    "chance",
    (signal) =>
      ask("play/chance", { record: gameRecord() }, { lane: "odds", shared: tab.match, signal }),
    (reply) => drawChance(fixtures, reply),
    () => drawChance(fixtures, { note: "No odds for now" }),
  );
}

export function followHint() {
  if (!tab.hints || !game) return;
  const { question, calls } = game.scene;
  if (question?.options) {
    drawHint({ note: "Working out the chances…" });
    follow("hint", hintAfter(question.way), drawHint, () => drawHint({ note: "No hint for now" }));
  }
  calls.forEach(({ way }, place) => {
    const show = (/** @type {Hint} */ hint) => tab.hints && drawCallHint(place, hint);
    follow("hint", hintAfter(way), show, () => {});
  });
}

/** @type {(way: Answer[]) => (signal: AbortSignal) => Promise<Hint>} */
const hintAfter = (way) => (signal) => {
  const record = { ...gameRecord(), answers: [...tab.answers, ...way] };
  return ask("play/hint", { record, ...tab.habits }, { ...managersLane(), signal });
};

async function reportAtRest() {
  const { signal } = moment;
  await pause(AT_REST);
  if (!signal.aborted) inTurn(handIn);
}

/**
 * Fetches something slow once the dice have come to rest, so that it is never in a throw's way.
 * It goes on asking until it has the answer, or the game moves on.
 * @param {string} id Of the element that waits for it.
 * @param {(signal: AbortSignal) => Promise<any>} request
 * @param {(reply: any) => void} show
 * @param {() => void} showFailure
 */
async function follow(id, request, show, showFailure) {
  const { signal } = moment;
  for (await pause(AT_REST); !signal.aborted; await pause(RETRY)) {
    const late = () =>
      signal.aborted || document.getElementById(id)?.setAttribute("aria-busy", "true");
    const timer = setTimeout(late, AT_REST);
    const reply = await request(signal).catch((/** @type {Error} */ error) => error);
    clearTimeout(timer);
    if (signal.aborted) return;
    if (!(reply instanceof Error)) {
      document.getElementById(id)?.removeAttribute("aria-busy");
      return show(reply);
    }
    showFailure();
  }
}
