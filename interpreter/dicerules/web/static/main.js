// The Play page: which screen shows, and starting, saving and loading a game.

/** @import { Host } from "./handover.js" */
/** @import { Opened } from "./replies.js" */

import { focusTurn } from "./controls.js";
import { $, announce, put, showTrouble } from "./dom.js";
import { packed, saveAs } from "./files.js";
import { game, openGame } from "./game.js";
import { takeHandover } from "./handover.js";
import { showPaper } from "./paper.js";
import { ask } from "./service.js";
import { chosen, openSetup } from "./setup.js";
import { adopt, askOfGame, inTurn, report, resume, tab, withHabits } from "./tab.js";

const upload = $("upload", HTMLInputElement);
/** The answers as they stood when the game was last saved or loaded. @type {unknown} */
let savedAt = null;

/** @param {typeof game} shown The game, or null for the set-up form. */
function show(shown) {
  $("setup").hidden = Boolean(shown);
  for (const id of ["game", "new-game", "save"]) $(id).hidden = !shown;
  $("resume").hidden = Boolean(shown) || !game;
  $("back").hidden = !shown || !tab.host;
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
function replaceGame(opened, host = null, isFresh = false) {
  const isSafe = savedAt === tab.answers || (tab.host?.underWay && !tab.owesReport);
  const atStake = tab.answers.length && (!game?.scene.finished || tab.owesReport) && !isSafe;
  if (atStake && !confirm("The game in this tab is not finished or saved. Give it up?")) return;
  adopt(isFresh ? withHabits(opened) : opened, host);
  savedAt = tab.answers;
  play(opened);
}

/** @param {string | null} name */
function setUp(name) {
  show(null);
  return openSetup(name);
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
  await report().catch((error) => {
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
on("rulebook", "click", () => showPaper("Rulebook", rulebook()));
on("back", "click", goBack);
$("dismiss").addEventListener("click", () => showTrouble(null));
$("load").addEventListener("click", () => upload.click());
upload.addEventListener("change", () => {
  const file = upload.files?.[0];
  upload.value = "";
  if (file) inTurn(async () => replaceGame(await load(file)));
});

const linked = new URLSearchParams(location.search).get("game");
const handed = takeHandover();
history.replaceState(null, "", location.pathname);
inTurn(async () => {
  try {
    if (tab.save) play(await resume());
  } finally {
    if (handed) {
      const opened = await ask("play/resume", { save: handed.save, answers: [] });
      replaceGame(opened, handed.host, !handed.host.report && !opened.answers.add.length);
    }
  }
});
inTurn(async () => {
  if (linked || !game) await setUp(linked);
});
