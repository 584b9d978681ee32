// The first screen: a pasted chart, a blank one, a copy of a game, or work left unfinished.

import { $, html, put, showTrouble } from "../dom.js";
import { packed } from "../files.js";
import { ask } from "../service.js";
import { Draft } from "./drafts.js";
import { takePastes } from "./paste.js";

/** @import { Offers } from "./types.js" */

/**
 * @param {Offers} offers
 * @param {(draft: Draft) => unknown} open
 */
export function showStart(offers, open) {
  /** @param {string} text */
  const begin = (text) => open(Draft.create(text));
  /** @param {object} wanted */
  const start = (wanted) =>
    ask("workshop/start", { game: null, dice: null, ...wanted }).then(
      ({ text }) => begin(text),
      showTrouble,
    );
  const dice = () => offers.dice.map(({ name, words }) => html("option", { value: name }, words));
  const games = $("games", HTMLSelectElement);
  const describe = () => put("game-about", offers.games[games.selectedIndex].description);

  put("blank-dice", dice());
  games.append(...offers.games.map(({ name, title }) => html("option", { value: name }, title)));
  games.onchange = describe;
  describe();
  $("blank").onclick = () => start({ dice: $("blank-dice", HTMLSelectElement).value });
  $("copy").onclick = () => start({ game: games.value });
  $("upload").onchange = async () => {
    const file = $("upload", HTMLInputElement).files?.[0];
    if (!file) return;
    const uploading = packed(file).then((sent) => ask("workshop/upload", sent));
    await uploading.then(({ text }) => begin(text), showTrouble);
  };
  listWork(offers);
  takePastes(offers, begin);
  $("start").hidden = false;
}

/** @param {Offers} offers */
function listWork(offers) {
  const files = offers.files.map((file) =>
    html("li", {}, html("a", { href: `?${new URLSearchParams({ file })}` }, file)),
  );
  const isApart = (/** @type {Draft} */ { kept, isSaved }) =>
    !kept.file || !(isSaved || offers.files.includes(kept.file));
  const drafts = Draft.all()
    .filter(isApart)
    .map((draft) => {
      const name = draft.kept.name || "A game with no name";
      const forget = () => {
        if (confirm(`Delete “${name}” from this browser?`)) draft.forget();
        listWork(offers);
      };
      return html(
        "li",
        {},
        html("a", { href: draft.href }, name),
        html("button", { onclick: forget, "aria-label": `Delete ${name}` }, "Delete"),
      );
    });
  put("drafts", files, drafts);
  $("carry-on").hidden = !files.length && !drafts.length;
}
