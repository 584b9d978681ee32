// This tab's game: a save of its start and every answer since, which outlast a reload.

/** @import { Host } from "./handover.js" */
/** @import { Answer, Changes, Habits, Marks, Opened } from "./replies.js" */
/** @import { How } from "./service.js" */

import { $, showTrouble } from "./dom.js";
import { ask, isRefusal } from "./service.js";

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
  match: "", // the same in every tab that can share this one's odds
  /** Its record among the kept games, once it has one. @type {{ id?: string, stamp?: string }} */
  place: recall("place") ?? {},
  /** False while the browser refuses to keep the game. @type {boolean} */
  isKept: recall("isKept") ?? true,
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
  }
}

/**
 * Takes up a game that the service has started or loaded.
 * @param {Opened} opened
 * @param {Host | null} host
 */
export function adopt(opened, host) {
  const { match, save, computer, managers, real_dice } = opened;
  Object.assign(tab, {
    match,
    save,
    host,
    habits: { computer, managers, real_dice },
    place: {},
  });
  record(opened);
  tab.owesReport = false;
  remember("save", "habits", "host", "owesReport", "place");
}

/**
 * A new game is played as the tab's last one was: with real dice, say.
 * @param {Opened} opened
 * @returns {Opened}
 */
export const withHabits = (opened) => (tab.save ? { ...opened, ...tab.habits } : opened);

/** @param {Changes} changes */
export function record({ token, answers, marks, scene }) {
  tab.token = token;
  tab.answers = [...tab.answers.slice(0, answers.keep), ...answers.add];
  tab.marks = marks;
  tab.owesReport = Boolean(tab.host?.report && (scene.finished || tab.host.underWay));
  remember("answers", "marks", "owesReport");
}

/** All that the service needs to play this game again. */
export const gameRecord = () => ({ save: tab.save, answers: tab.answers, ...tab.marks });

/** @returns {Promise<Opened>} */
export async function resume() {
  const opened = await ask("play/resume", gameRecord());
  Object.assign(tab, { token: opened.token, match: opened.match });
  return opened;
}

/**
 * Asks about this game, and sends its record too if the service has forgotten it.
 * @param {string} what
 * @param {object} [more]
 * @param {How} [how]
 */
export async function askOfGame(what, more = {}, how = {}) {
  const [request, record] = [{ ...more, token: tab.token }, gameRecord()];
  try {
    return await ask(`play/${what}`, request, how);
  } catch (error) {
    if (!isRefusal(error, "forgotten")) throw error;
    return ask(`play/${what}`, { ...request, record }, how);
  }
}

/** Tells the page that asked for this game how it stands, if that is owed, and says if it did. */
export async function report() {
  if (!tab.owesReport || !tab.host?.report) return false;
  const { text } = await askOfGame("save", tab.habits);
  await ask(tab.host.report, { about: tab.host.about, save: text });
  tab.owesReport = false;
  remember("owesReport");
  return true;
}
