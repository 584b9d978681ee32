// This tab's game: a save of its start and every answer since, which outlast a reload and the server.

/** @import { Host } from "./handover.js" */
/** @import { Answer, Changes, Habits, Marks, Opened } from "./replies.js" */

import { $, showTrouble } from "./dom.js";
import { ask, Refusal } from "./server.js";

/** @param {string} key */
const recall = (key) => JSON.parse(sessionStorage.getItem(key) ?? "null");

export const tab = {
  /** @type {string | null} */
  save: recall("save"),
  /** @type {Answer[]} */
  answers: recall("answers") ?? [],
  /** @type {Marks} */
  marks: recall("marks") ?? { undone: [], finished_from: null },
  /** @type {Habits} */
  habits: { computer: [], managers: ["default", "default"], real_dice: false, ...recall("habits") },
  /** @type {boolean} */
  hints: recall("hints") ?? false,
  /** @type {Host | null} */
  host: recall("host"),
  /** Whether the host has yet to be told how the game stands. @type {boolean} */
  owesReport: recall("owesReport") ?? false,
  token: "", // never stored, so that a copy of the tab is a game of its own
  isKept: true, // false once the browser has refused to store the game
};

let queue = Promise.resolve();

/**
 * Things that change the game happen one at a time, in the order asked for.
 * @param {() => Promise<unknown>} action
 */
export function inTurn(action) {
  queue = queue.then(async () => {
    $("game").ariaBusy = "true";
    await action().catch(showTrouble);
    $("game").ariaBusy = null;
  });
  return queue;
}

/** @param {(keyof typeof tab)[]} keys */
export function remember(...keys) {
  try {
    for (const key of keys) sessionStorage.setItem(key, JSON.stringify(tab[key]));
  } catch {
    sessionStorage.clear(); // half of one game must not be joined to half of another
    tab.isKept = false;
  }
}

/**
 * Takes up a game that the server has started or loaded.
 * @param {Opened} opened
 * @param {Host | null} host
 */
export function adopt(opened, host) {
  const { token, save, computer, managers, real_dice } = opened;
  Object.assign(tab, {
    token,
    save,
    host,
    habits: { computer, managers, real_dice },
    isKept: true,
  });
  record(opened);
  tab.owesReport = false;
  remember("save", "habits", "host", "owesReport");
}

/**
 * A new game is played as the tab's last one was: with real dice, say.
 * @param {Opened} opened
 * @returns {Opened}
 */
export const withHabits = (opened) => (tab.save ? { ...opened, ...tab.habits } : opened);

/** @param {Changes} changes */
export function record({ answers, marks, scene }) {
  tab.answers = [...tab.answers.slice(0, answers.keep), ...answers.add];
  tab.marks = marks;
  tab.owesReport = Boolean(tab.host?.report && (scene.finished || tab.host.underWay));
  remember("answers", "marks", "owesReport");
}

/** @returns {Promise<Opened>} */
export async function resume() {
  const opened = await ask("resume", { save: tab.save, answers: tab.answers, ...tab.marks });
  tab.token = opened.token;
  return opened;
}

/** @param {string} what */
export const gamePath = (what) => `games/${tab.token}/${what}`;

/** @param {unknown} error */
export const isForgotten = (error) => error instanceof Refusal && error.status === 410;

/**
 * Asks about this game, and first reminds the server of it if need be.
 * @param {string} what
 * @param {object} [body]
 */
export async function askOfGame(what, body) {
  try {
    return await ask(gamePath(what), body);
  } catch (error) {
    if (!isForgotten(error)) throw error;
    await resume();
    return ask(gamePath(what), body);
  }
}

/** Tells the page that asked for this game how it stands, if that is owed. */
export async function report() {
  if (!tab.owesReport || !tab.host?.report) return;
  const { text } = await askOfGame("save", tab.habits);
  await ask(tab.host.report, { about: tab.host.about, save: text });
  tab.owesReport = false;
  remember("owesReport");
}
