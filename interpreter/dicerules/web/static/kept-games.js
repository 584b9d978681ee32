// Every game that has been moved in is kept in the browser, so that it outlasts its tab.

import { $, html, put, showTrouble } from "./dom.js";
import { newStamp, Store } from "./kept.js";
import { remember, tab } from "./tab.js";

/**
 * @import { Stamped } from "./kept.js"
 * @typedef {Pick<typeof tab, "save" | "answers" | "marks" | "habits" | "host" | "owesReport">} Played
 * @typedef {Stamped & Played & { when: number, title: string, situation: string }} KeptGame
 */

/** @type {Store<KeptGame>} */
const store = new Store("games");
/** @type {Promise<unknown>} */
let writing = Promise.resolve();

/** Writes happen in order. The promise is of all that have been asked for. */
export const allKept = () => writing;

/**
 * If another tab has moved on from the same record, this tab's game becomes a record of its own.
 * @param {string} title
 * @param {string} situation
 */
export function keepGame(title, situation) {
  const { save, answers, marks, habits, host, owesReport, place } = tab;
  const played = { save, answers, marks, habits, host, owesReport, title, situation };
  /** @type {(id: string, over?: string) => Promise<boolean>} */
  const write = async (id, over) => {
    const value = { ...played, id, stamp: newStamp(), when: Date.now() };
    if (!(await store.write([{ id, over, value }]))) return false;
    Object.assign(place, { id, stamp: value.stamp });
    remember("place");
    return true;
  };
  writing = writing
    .then(async () => (place.id && (await write(place.id, place.stamp))) || write(newStamp()))
    .catch(() => false)
    .then((isKept) => {
      if (place === tab.place) showKept(isKept);
    });
}

/** @param {boolean} isKept */
export function showKept(isKept) {
  tab.isKept = isKept;
  remember("isKept");
  $("unkept").hidden = isKept;
}

/** Once a season's book has this tab's game as it stands, no other copy is needed. */
export function letGo() {
  const { place } = tab;
  writing = writing
    .then(() => store.write([{ id: place.id ?? "", over: place.stamp, value: null }]))
    .catch(() => {});
  return writing;
}

/** @param {{ goOn: (game: KeptGame) => unknown, download: (game: KeptGame) => unknown }} actions */
export async function listGames(actions) {
  await writing;
  const games = (await store.all().catch(() => [])).sort((a, b) => b.when - a.when);
  /** @param {KeptGame} game */
  const remove = async ({ id, stamp, title }) => {
    if (!confirm(`Delete “${title}” from this browser, for good?`)) return;
    const wasDone = await store.write([{ id, over: stamp, value: null }]);
    showTrouble(!wasDone && new Error("That game has just moved on in another tab, so it stays."));
    await listGames(actions);
    $("title").focus();
  };
  /** @param {KeptGame} game */
  const row = (game) => {
    /** @type {(words: string, action: (game: KeptGame) => unknown) => HTMLElement} */
    const button = (words, action) =>
      html(
        "button",
        { onclick: () => action(game), "aria-label": `${words}: ${game.title}` },
        words,
      );
    const about = html("small", {}, `${game.situation} ${new Date(game.when).toLocaleString()}`);
    return html(
      "li",
      {},
      html("span", {}, html("b", {}, game.title), about),
      button("Open", actions.goOn),
      button("Download", actions.download),
      button("Delete", remove),
    );
  };
  put("kept-list", games.map(row));
  put("kept-count", games.length);
  $("kept-games").hidden = !games.length || $("setup").hidden;
}
