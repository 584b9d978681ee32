// One game at work. Each change of its text is read, then proved, then solved, and the older
// text's work gives way.

import { $, announce, html, put, showTrouble } from "../dom.js";
import { handOver } from "../handover.js";
import { share } from "../links.js";
import { fillFrame } from "../paper.js";
import { isRefusal, pause } from "../service.js";
import { drawAbout, onAbout } from "./about.js";
import { drawBatters } from "./batters.js";
import { drawCharts } from "./chart.js";
import { download, lookAtDisk, save } from "./disk.js";
import { keepingFocus } from "./forms.js";
import { drawOdds, drawTuned, drawTuning, drawTuningProgress } from "./odds.js";
import { listenForPrinting } from "./printing.js";
import { drawRunning } from "./running.js";
import { drawProblems, drawText, onTyping, selectPlace } from "./text.js";
import { latest, work } from "./work.js";

/**
 * @import { Draft } from "./drafts.js"
 * @import { Hands, Offers, Problem, View } from "./types.js"
 */

const PANELS = ["chart", "running", "batters", "text", "book"];
const NOT_KEPT = "This browser will not keep it. Save or download it now.";
const year = $("year", HTMLSelectElement);

/** @type {Draft} */
let draft;
/** @type {Offers} */
let offers;
/** @type {View | null} */
let view = null;
let stamp = ""; // changes with the files that the text extends
let stampOnDisk = "";
let isOffline = false;
/** @type {Promise<unknown>} */
let changing = Promise.resolve();

/** @type {Hands} */
const hands = {
  change(change) {
    changing = changing.then(() => readText(change)).catch(refused);
  },
  retype(text) {
    draft.retype(text);
    changed();
  },
  showText(place) {
    showPanel("text");
    if (place) selectPlace(place);
  },
};

const typed = () => ({ text: draft.text, file: draft.kept.file, stamp });

/**
 * Work on the text as it now stands. The answer is null if the text has changed meanwhile.
 * @param {"quick" | "slow"} lane
 * @param {string} route
 * @param {object} [more]
 */
function onText(lane, route, more = {}) {
  const sent = typed();
  return work(lane, route, { ...sent, ...more }, () => sent.text !== draft.text);
}

/** @param {unknown} error */
function failed(error) {
  const wasOffline = isOffline;
  isOffline = isRefusal(error, "unreachable");
  if (!(wasOffline && isOffline)) showTrouble(error);
}

/**
 * The field that asked for the change goes back to what the game says.
 * @param {unknown} error
 */
function refused(error) {
  if (view) drawPanels(view);
  failed(error);
}

function changed() {
  drawText(draft.text, []);
  $("problems").inert = true; // their places and mends are of the older text
  drawTools();
  put("tuned");
  $("bench").ariaBusy = $("odds").ariaBusy = "true";
  read();
}

/** @param {object | null} change */
async function readText(change) {
  /** @type {View | null} */
  const next = await onText("quick", "read", { change });
  if (!next) return;
  if (change) {
    draft.retype(next.text);
    put("tuned");
  }
  view = next;
  if (view.name) draft.update({ name: view.name });
  showTrouble(null);
  drawView(view);
  solve();
  turnPages();
}

const read = latest(() => readText(null), failed);

const solve = latest(async () => {
  if (!view?.loads) return drawOdds({ rows: [], note: "The odds will be here once it is mended." });
  $("odds").ariaBusy = "true";
  const proof = view.text === draft.text && (await onText("slow", "prove"));
  if (!proof) return;
  drawVerdict(proof.problems, "Ready to play.");
  const odds = await onText("slow", "odds", { year: Number(year.value) });
  if (odds) drawOdds(odds);
}, failed);

const turnPages = latest(async () => {
  if ($("book").hidden || view?.text !== draft.text) return;
  const paper = $("book").querySelector(":checked")?.getAttribute("value") ?? "rulebook";
  const pages = $("pages", HTMLIFrameElement);
  pages.hidden = $("print").hidden = true;
  put("book-note", view.loads ? "One moment…" : "There is nothing to print until it is mended.");
  const made = view.loads && (await onText(paper === "report" ? "slow" : "quick", paper));
  if (!made) return;
  await fillFrame(pages, made);
  pages.hidden = $("print").hidden = false;
  put("book-note");
}, failed);

/** @param {View} view */
function drawView(view) {
  drawPanels(view);
  drawVerdict(view.problems, "Checking…");
  drawTools();
  document.title = `${draft.kept.name} · Workshop`;
  $("bench").ariaBusy = "false";
}

/** @param {View} view */
function drawPanels(view) {
  keepingFocus(() => {
    drawAbout(view);
    drawCharts(view, offers, hands);
    drawRunning(view, hands);
    drawBatters(view, hands);
  });
}

/**
 * @param {Problem[]} problems
 * @param {string} otherwise
 */
function drawVerdict(problems, otherwise) {
  const errors = problems.filter(({ severity }) => severity === "error").length;
  const toMend = `${errors} ${errors > 1 ? "things" : "thing"} to mend.`;
  drawText(draft.text, problems);
  drawProblems(problems, hands);
  $("problems").inert = false;
  put("status", errors ? html("a", { href: "#problems", class: "error" }, toMend) : otherwise);
}

function drawTools() {
  const { file, past, future } = draft.kept;
  const onDisk = draft.isSaved ? `Saved as ${file}.` : `Not yet saved to ${file}.`;
  const kept = file ? onDisk : "Kept in this browser. Save it to have a file.";
  put("kept", draft.isKept ? kept : html("b", { role: "alert" }, NOT_KEPT));
  $("undo").ariaDisabled = String(!past.length);
  $("redo").ariaDisabled = String(!future.length);
  $("play").ariaDisabled = String(!view?.loads);
  $("download").hidden = !canWrite();
}

const canWrite = () => Boolean(draft.kept.file ?? offers.folder);

/** @param {string} name */
function showPanel(name) {
  for (const panel of PANELS) {
    $(panel).hidden = panel !== name;
    $(`${panel}-tab`).ariaSelected = String(panel === name);
  }
  sessionStorage.setItem("panel", name);
  turnPages();
}

/** @param {"undo" | "redo"} way */
async function step(way) {
  await changing;
  draft.step(way);
  changed();
}

async function saveOrDownload() {
  await changing;
  if (!canWrite()) return download(draft);
  await save(draft, stamp);
  showTrouble(null);
  drawTools();
  announce($("kept").textContent);
}

async function copyLink() {
  await changing;
  const game = await onText("quick", "play", { seed: 0 });
  if (game) await share("rules", game.save);
}

async function play() {
  await changing;
  const game = await onText("quick", "play", { seed: Math.floor(Math.random() * 1e6) });
  if (game) handOver(game.save, { href: draft.href, label: "Back to the Workshop" });
}

/** @param {boolean} finely Whether some rolls may be given a second roll. */
async function tune(finely) {
  const button = $("tune");
  if (button.ariaDisabled === "true") return;
  button.ariaDisabled = "true";
  await changing;
  const sent = { ...typed(), year: Number(year.value), finely };
  let isStopped = false;
  drawTuning(() => {
    isStopped = true;
  });
  const isStale = () => isStopped || sent.text !== draft.text;
  const tuned = await work("slow", "tune", sent, isStale, drawTuningProgress).finally(() => {
    button.ariaDisabled = "false";
    put("tuned");
  });
  if (!tuned) return;
  hands.retype(tuned.text);
  drawTuned(tuned, tuned.coarse && !finely ? () => tune(true).catch(failed) : null);
}

/** @param {KeyboardEvent} event */
function shortcut(event) {
  const key = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
  const inField = event.target instanceof HTMLInputElement;
  if (key === "s") saveOrDownload().catch(failed);
  else if (inField || (key !== "z" && key !== "y")) return;
  else step(key === "y" || event.shiftKey ? "redo" : "undo");
  event.preventDefault();
}

function listen() {
  for (const panel of PANELS) $(`${panel}-tab`).onclick = () => showPanel(panel);
  onAbout(hands);
  year.onchange = () => {
    localStorage.setItem("year", year.value);
    solve();
  };
  $("undo").onclick = () => step("undo");
  $("redo").onclick = () => step("redo");
  $("save").onclick = () => saveOrDownload().catch(failed);
  $("download").onclick = () => download(draft);
  $("share").onclick = () => copyLink().catch(failed);
  $("play").onclick = () => play().catch(failed);
  $("tune").onclick = () => tune(false).catch(failed);
  $("book").onchange = turnPages;
  listenForPrinting();
  addEventListener("keydown", shortcut);
  addEventListener("beforeunload", (event) => {
    if (!draft.isKept && !draft.isSaved) event.preventDefault();
  });
  onTyping((text) => {
    draft.retype(text, true);
    changed();
  });
  draft.follow(changed);
}

/** This also notices when a server that had stopped is back. */
async function watch() {
  const now = await lookAtDisk(draft, view?.watch ?? [], changed);
  const moved = view && now !== view.stamp && now !== stampOnDisk;
  stampOnDisk = now;
  if (!moved && !isOffline) return;
  [stamp, isOffline] = [String(Date.now()), false];
  read();
}

/**
 * @param {Draft} opened
 * @param {Offers} offered
 */
export async function openBench(opened, offered) {
  [draft, offers] = [opened, offered];
  const wanted = localStorage.getItem("year");
  year.append(...offers.years.map((one) => html("option", { selected: `${one}` === wanted }, one)));
  $("start").hidden = $("leave").hidden = true;
  $("bench").hidden = $("tools").hidden = false;
  scrollTo(0, 0);
  listen();
  showPanel(sessionStorage.getItem("panel") ?? "chart");
  changed();
  for (;;) {
    await watch().catch(failed);
    await pause(400);
  }
}
