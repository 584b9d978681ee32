// The Play page: which screen shows, and starting, saving and loading a game.

/** @import { Host } from "./handover.js" */
/** @import { KeptGame } from "./kept-games.js" */
/** @import { Opened } from "./replies.js" */

import { focusTurn } from "./controls.js";
import { $, announce, html, put, showTrouble } from "./dom.js";
import { packed, saveAs } from "./files.js";
import { game, handIn, openGame } from "./game.js";
import { takeHandover } from "./handover.js";
import { allKept, listGames, showKept } from "./kept-games.js";
import { isLink, share } from "./links.js";
import { showPaper } from "./paper.js";
import { ask } from "./service.js";
import { chosen, openSetup } from "./setup.js";
import { adopt, askOfGame, inTurn, remember, resume, tab, withHabits } from "./tab.js";
import { Draft } from "./workshop/drafts.js";

const upload = $("upload", HTMLInputElement);
/** The answers as they stood when the game was last saved or loaded. @type {unknown} */
let savedAt = null;

/** @param {typeof game} shown The game, or null for the set-up form. */
function show(shown) {
  $("setup").hidden = Boolean(shown);
  for (const id of ["game", "new-game", "save"]) $(id).hidden = !shown;
  $("resume").hidden = Boolean(shown) || !game;
  $("back").hidden = !shown || !tab.host;
  $("kept-games").hidden = true;
  put("linked");
  put("back", tab.host?.label);
  const { name = "Dice baseball", teams } = shown?.fixtures ?? {};
  put("title", name);
  document.title = teams ? `${teams.join(" at ")} · ${name}` : name;
  scrollTo(0, 0);
  if (!shown) return $("title").focus();
  $("park").scrollIntoView({ block: "nearest" });
  focusTurn();
}

/** @param {Opened} opened */
function play(opened) {
  openGame(opened);
  show(game);
  announce(`${opened.scene.situation} ${$("prompt").textContent}`);
}

/**
 * @param {Opened} opened
 * @param {Host | null} host
 * @param {boolean} isFresh Whether nobody has yet said how this game is to be played.
 */
async function replaceGame(opened, host = null, isFresh = false) {
  await allKept();
  if (isAtStake() && !confirm("The game in this tab is not kept or saved. Give it up?"))
    return false;
  adopt(isFresh ? withHabits(opened) : opened, host);
  showKept(true);
  play(opened);
  return true;
}

const isAtStake = () => !tab.isKept && savedAt !== tab.answers;

/** @param {string | null} name */
function setUp(name) {
  show(null);
  listGames({
    goOn: (kept) => inTurn(() => goOn(kept)),
    download: (kept) => inTurn(() => download(kept)),
  });
  return openSetup(name);
}

/** @type {(kept: KeptGame) => Promise<Opened>} */
const replay = ({ save, answers, marks }) => ask("play/resume", { save, answers, ...marks });

/** @param {KeptGame} kept */
async function goOn(kept) {
  const { id, stamp, habits, host, owesReport } = kept;
  if (!(await replaceGame({ ...(await replay(kept)), ...habits }, host))) return;
  Object.assign(tab, { place: { id, stamp }, owesReport });
  remember("place", "owesReport");
}

/** @param {KeptGame} kept */
async function download(kept) {
  const { token, fixtures } = await replay(kept);
  const { text, suffix } = await ask("play/save", { token, ...kept.habits });
  saveAs(`${fixtures.teams.join(" at ")}${suffix}`, text);
}

/** A game that has not begun is shared as its rules, unless a seed was chosen for it. */
async function copyLink() {
  if (!$("setup").hidden) {
    const setup = await chosen();
    return share(setup.seed.trim() ? "game" : "rules", (await ask("play/start", setup)).save);
  }
  return share(tab.answers.length ? "game" : "rules", (await askOfGame("save", tab.habits)).text);
}

/** The link stays in the address until it has been read, so that a reload can try it again. */
async function openLink() {
  const opened = await ask("play/open-link", { fragment: location.hash.slice(1) });
  history.replaceState(null, "", location.pathname);
  if (!(await replaceGame(opened)) || !opened.rule_file) return;
  const onclick = () => {
    const draft = Draft.create(opened.rule_file);
    if (draft.isKept) location.assign(draft.href);
    else saveAs("game.yaml", opened.rule_file);
  };
  put("linked", html("button", { onclick }, "Change a copy of these rules"));
}

async function save() {
  const { text, suffix } = await askOfGame("save", tab.habits);
  saveAs(`${game?.fixtures.teams.join(" at ")}${suffix}`, text);
  savedAt = tab.answers;
}

/** Of the game that is being played, or of the one that the form describes. */
async function rulebook() {
  if ($("setup").hidden) return askOfGame("rulebook");
  const { token } = await ask("play/start", await chosen());
  return ask("play/rulebook", { token });
}

/** @param {File} file @returns {Promise<Opened>} */
const load = async (file) => ask("play/load", await packed(file));

async function goBack() {
  await handIn().catch((error) => {
    if (!confirm(`This game has not been kept. ${error.message}\n\nLeave all the same?`))
      throw error;
  });
  if (tab.host) location.assign(tab.host.href);
}

/** @type {(id: string, type: string, action: () => Promise<unknown>) => void} */
const on = (id, type, action) => $(id).addEventListener(type, () => inTurn(action));

$("setup").addEventListener("submit", (event) => event.preventDefault());
on("setup", "submit", async () => replaceGame(await ask("play/start", await chosen()), null, true));
on("game", "rematch", async () => replaceGame(await askOfGame("rematch", tab.habits), tab.host));
on("new-game", "click", () => setUp(null));
on("resume", "click", async () => play(await resume()));
on("save", "click", save);
on("save-now", "click", save);
on("share", "click", copyLink);
on("rulebook", "click", () => showPaper("Rulebook", rulebook()));
on("back", "click", goBack);
$("dismiss").addEventListener("click", () => showTrouble(null));
$("load").addEventListener("click", () => upload.click());
upload.addEventListener("change", () => {
  const file = upload.files?.[0];
  upload.value = "";
  if (file) inTurn(async () => replaceGame(await load(file)));
});

addEventListener("hashchange", () => isLink(location.hash) && inTurn(openLink));
addEventListener("beforeunload", (event) => isAtStake() && event.preventDefault());

const named = new URLSearchParams(location.search).get("game");
const handed = takeHandover();
history.replaceState(null, "", location.pathname + location.hash);
inTurn(async () => {
  if (isLink(location.hash)) return openLink();
  if (!handed) return;
  const opened = await ask("play/resume", { save: handed.save, answers: [] });
  await replaceGame(opened, handed.host, !handed.host.report && !opened.answers.add.length);
});
inTurn(async () => {
  if (game || !tab.save) return;
  const trouble = [...$("trouble").childNodes]; // with a link that could not be opened
  play(await resume());
  showKept(tab.isKept);
  put("trouble", trouble);
});
inTurn(async () => {
  if (named || !game) await setUp(named);
});
