// The first screen: a pasted chart, a blank one, a copy of a game, or work left unfinished.

import { $, html, put, showTrouble } from "../dom.js";
import { packed } from "../files.js";
import { ask } from "../service.js";
import { Draft } from "./drafts.js";
import { latest, work } from "./work.js";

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
  put("paste-dice", dice());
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

/**
 * @param {Offers} offers
 * @param {(text: string) => unknown} begin
 */
function takePastes(offers, begin) {
  const box = $("pasted", HTMLTextAreaElement);
  const diceList = $("paste-dice", HTMLSelectElement);
  /** @type {Map<string, string>} */
  const like = new Map();
  let dice = ""; // until they are picked, the server works them out
  let asked = "";

  /** @param {{ words: string, guess: string | null }} question */
  const question = ({ words, guess }) => {
    if (guess && !like.has(words)) like.set(words, guess);
    const options = offers.usual.map(({ name, label }) =>
      html("option", { value: name, selected: name === like.get(words) }, label),
    );
    const list = html("select", {}, html("option", { value: "" }, "Pick one…"), options);
    list.onchange = () => like.set(words, list.value);
    return html("label", {}, html("span", {}, html("b", {}, words), " plays like"), list);
  };

  async function read() {
    if ($("paste-dice-label").hidden && !$("understood").firstChild)
      put("understood", html("p", {}, "Reading your chart…"));
    const reply = await work("quick", "paste", {
      text: box.value,
      dice,
      like: Object.fromEntries(like),
    });
    const { trouble, notes = [], questions = [] } = reply;
    showTrouble(null);
    put(
      "understood",
      trouble && html("p", { class: "error" }, trouble),
      notes.map((/** @type {string} */ note) => html("p", {}, note)),
    );
    $("paste-dice-label").hidden = !reply.dice && !reply.line;
    diceList.value = reply.dice ?? dice;
    if (asked === JSON.stringify(questions)) return reply;
    asked = JSON.stringify(questions);
    const intro = "What are these like? Check any guesses. You can change how runners move next.";
    put("questions", questions.length > 0 && html("p", {}, intro), questions.map(question));
    return reply;
  }

  const look = latest(async () => {
    if (box.value.trim()) return read();
    put("understood");
  }, showTrouble);

  async function make() {
    const { text, line } = await read();
    if (text) return begin(text);
    if (line) return selectLine(box, line);
    const unanswered = [...$("questions").querySelectorAll("select")].find(({ value }) => !value);
    unanswered?.setAttribute("required", "");
    unanswered?.reportValidity();
  }

  box.value = sessionStorage.getItem("pasted") ?? "";
  box.oninput = () => {
    look();
    sessionStorage.setItem("pasted", box.value);
  };
  diceList.onchange = () => {
    dice = diceList.value;
    look();
  };
  $("make").onclick = () => make().catch(showTrouble);
  look();
}

/**
 * @param {HTMLTextAreaElement} box
 * @param {number} number
 */
function selectLine(box, number) {
  const lines = box.value.split("\n");
  const end = lines.slice(0, number).join("\n").length;
  box.focus();
  box.setSelectionRange(end - (lines[number - 1] ?? "").length, end);
}
