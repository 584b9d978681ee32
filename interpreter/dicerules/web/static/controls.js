// The controls of a game in progress. game.css keeps each one still while the game changes.

/** @import { Die, Fixtures, Hint, Question } from "./replies.js" */

import { once, optionButton } from "./buttons.js";
import { drawCalls } from "./calls.js";
import { isCovered, uncover } from "./cover.js";
import { spoken } from "./dice.js";
import { $, announce, html, put, SIDES } from "./dom.js";
import { answer, followHint, game, travel } from "./game.js";
import { remember, tab } from "./tab.js";

const box = $("faces", HTMLInputElement); // the only record of the faces that are not yet played
const realDice = $("real-dice", HTMLInputElement);
let byPointer = false;

export function drawControls() {
  if (!game) return;
  const { question } = game.scene;
  const hadFocus = $("tray").contains(document.activeElement);
  const typing = tab.habits.real_dice && Boolean(question?.dice);
  const after = tab.host ? "Go back" : "New game";
  put("prompt", question ? prompt(game.fixtures, question) : "That’s the ball game!");
  put("roll", question ? rollLabel(question) : after);
  put("numbers", question?.numbers.join("; "));
  put("slip");
  $("tray").classList.toggle("choosing", Boolean(question?.options));
  $("roll").hidden = typing;
  $("real").hidden = !typing;
  if (!typing) clearFaces();
  $("redo").ariaDisabled = String(!tab.marks.undone.length);
  $("finish").ariaDisabled = String(!question);
  const choices = question?.options?.map((one) => optionButton(one, choose));
  if (question && choices) drawButtons(question.label, choices);
  else drawButtons("", question || tab.host?.report ? [] : [rematchButton()]);
  drawPad();
  drawCalls();
  if (question && isCovered(question)) drawCover(game.fixtures.teams[question.side], question);
  if (hadFocus) focusTurn();
}

/** @type {(team: string, question: Question) => void} */
function drawCover(team, { handover }) {
  put("prompt", handover);
  put("roll", `${team} is ready`);
  put("numbers");
  drawButtons("", []);
  $("tray").classList.remove("choosing");
}

/** What the main button and the space bar do. */
function goOn() {
  const question = game?.scene.question ?? null;
  if (!isCovered(question)) return answer("roll");
  uncover(question);
  drawControls();
  announce($("prompt").textContent ?? "");
  followHint();
}

/** @param {string} option */
const choose = (option) => answer("choose", option);

/** @param {Question} question */
function rollLabel({ options, dice, verb }) {
  if (options) return "Choose for me";
  if (verb === "draw") return "Draw";
  return dice ? "Roll Dice" : "Play on";
}

/** @type {(fixtures: Fixtures, question: Question) => (Node | string)[]} */
function prompt({ teams, charts }, { side, label, verb, needs, table }) {
  const isOneOfMany = charts.length > 1 && charts.some(({ name }) => name === table);
  const chart = isOneOfMany ? ` on “${label}”` : "";
  const team = html("b", { class: SIDES[side] }, teams[side]);
  return [team, needs ? ` to ${verb} ${needs}${chart}` : `: ${label}`];
}

/**
 * Each option's chance goes on its button, and the note under the question.
 * @param {Hint} hint
 */
export function drawHint({ figures, best = [], note }) {
  const stale = tab.hints ? "#prompt .hint, #buttons .hint" : "#tray .hint";
  for (const old of document.querySelectorAll(stale)) old.remove();
  if (!tab.hints || isCovered(game?.scene.question)) return;
  $("prompt").append(html("span", { class: "hint" }, note));
  if (!figures) return;
  const said = game?.scene.question?.options?.map(([name, label], place) => {
    const figure = `${figures[name]}${best.includes(name) ? ", best" : ""}`;
    $("buttons").children[place].append(html("span", { class: "hint" }, figure));
    return `${label}: ${figure}.`;
  });
  announce([note, ...(said ?? [])].join(" "));
}

function rematchButton() {
  const onclick = once("rematch", () => $("game").dispatchEvent(new Event("rematch")));
  return html("button", { onclick }, "Rematch, with new dice");
}

/** @type {(label: string, buttons: HTMLElement[]) => void} */
function drawButtons(label, buttons) {
  $("buttons").ariaLabel = label;
  put("buttons", buttons);
}

/**
 * The faces in the box. As on the server, "36" is two faces if the dice are small.
 * @param {Die[]} dice
 */
function facesInBox(dice) {
  const text = box.value.trim();
  const areSmall = dice.every(({ faces = [] }) => faces.length > 0 && faces.length <= 10);
  const isRun = areSmall && /^\d+$/.test(box.value) && text.length <= dice.length;
  return isRun ? [...text] : text.split(/[\s,]+|(?<=\w)-/).filter(Boolean);
}

/** The faces of the next real die, to tap instead of typing. */
function drawPad() {
  $("undo").ariaDisabled = String(!tab.answers.length && !box.value.trim());
  const dice = game?.scene.question?.dice;
  if (!dice || !tab.habits.real_dice) return;
  const before = facesInBox(dice).slice(0, dice.length - 1);
  const { name, is_card, faces = [] } = dice[before.length];
  const key = (/** @type {string | number} */ face) => {
    const tap = () => {
      box.value = `${[...before, face].join(" ")} `;
      if (before.length === dice.length - 1) playFaces();
      else drawPad();
      ($("buttons").querySelector("button") ?? box).focus({ preventScroll: true });
    };
    return html("button", { onclick: once("face", tap) }, spoken(face));
  };
  const one = is_card ? "Card" : "Face";
  box.placeholder = dice.length > 1 ? `${dice.length} faces` : one;
  const which = `${is_card ? "Card" : "Die"} ${before.length + 1} of ${dice.length}`;
  drawButtons(`${which}, the ${name}`, faces.map(key));
}

/** The box is emptied at once, so that the next throw can be begun while this one is played. */
function playFaces() {
  answer("faces", box.value);
  clearFaces();
  drawPad();
}

export function clearFaces() {
  box.value = "";
}

/** @param {string} text Faces that were not played, and so go back in the box. */
export function refuseFaces(text) {
  box.value = text;
  drawPad();
  box.select();
}

/** Half a throw goes first, a face at a time. */
function undo() {
  const faces = facesInBox(game?.scene.question?.dice ?? []);
  if (!faces.length) return travel("undo");
  box.value = faces
    .slice(0, -1)
    .map((face) => `${face} `)
    .join("");
  put("slip");
  drawPad();
  announce(`The ${spoken(faces[faces.length - 1])} is taken back.`);
}

/** On a touch screen the face pad takes the focus, so that no keyboard slides over the field. */
export function focusTurn() {
  const pad = matchMedia("(pointer: coarse)").matches && $("buttons").querySelector("button");
  const control = $("real").hidden ? $("roll") : pad || box;
  if (control !== document.activeElement) control.focus({ preventScroll: true });
}

/** @param {Fixtures} fixtures */
export function drawSwitches({ teams, has_calls, has_choices }) {
  realDice.checked = tab.habits.real_dice;
  $("game").classList.toggle("with-calls", has_calls);
  put("managers", has_choices && [...teams.map(managerSwitch), hintSwitch()]);
}

function hintSwitch() {
  const input = html("input", { type: "checkbox", checked: tab.hints });
  input.addEventListener("change", () => {
    tab.hints = input.checked;
    remember("hints");
    drawHint({ note: "" });
    followHint();
  });
  return html("label", {}, input, " Hints");
}

/** @type {(team: string, place: number) => HTMLElement} */
function bestSwitch(team, place) {
  const checked = tab.habits.managers[place] === "best";
  const input = html("input", { type: "checkbox", checked, "aria-label": `${team} at its best` });
  input.addEventListener("change", () => {
    tab.habits.managers[place] = input.checked ? "best" : "default";
    remember("habits");
    const question = game?.scene.question;
    if (question?.options && question.side === place && tab.habits.computer.includes(SIDES[place]))
      answer("roll");
    else followHint();
  });
  return html("label", { class: "best" }, input, " at its best");
}

/** @type {(team: string, place: number) => HTMLElement} */
function managerSwitch(team, place) {
  const side = SIDES[place];
  const input = html("input", { type: "checkbox", checked: tab.habits.computer.includes(side) });
  input.addEventListener("change", () => {
    const { computer } = tab.habits;
    tab.habits.computer = SIDES.filter((one) =>
      one === side ? input.checked : computer.includes(one),
    );
    remember("habits");
    const question = game?.scene.question;
    if (question?.handover) drawControls();
    const isAsked = input.checked && question?.options && question.side === place;
    if (game?.scene.calls.length) answer("wait");
    else if (isAsked) answer("roll");
    else followHint();
  });
  const label = html("label", {}, input, ` Computer manages ${team}`);
  return html("span", { class: "manager" }, label, bestSwitch(team, place));
}

const rollKind = () => (game?.scene.question?.dice ? "throw" : "option");
const leave = () => $(tab.host ? "back" : "new-game").click();
$("roll").addEventListener(
  "click",
  once(rollKind, () => (game?.scene.finished ? leave() : goOn())),
);
$("undo").addEventListener("click", once("undo", undo));
$("redo").addEventListener(
  "click",
  once("redo", () => travel("redo")),
);
$("finish").addEventListener(
  "click",
  once("finish", () => answer("finish")),
);
realDice.addEventListener("change", () => {
  tab.habits.real_dice = realDice.checked;
  remember("habits");
  drawControls();
});
box.addEventListener("input", drawPad);
$("real").addEventListener("submit", (event) => {
  event.preventDefault();
  playFaces();
});

// After any control is used with a pointer, the space bar rolls, and does not use it again.
document.addEventListener("pointerdown", () => {
  byPointer = true;
});
for (const type of ["click", "change"]) {
  document.addEventListener(type, (event) => {
    const isControl = event
      .composedPath()
      .some((one) => one instanceof Element && one.matches("button, [type=checkbox]"));
    const isPicking = document.querySelector(":popover-open");
    if (byPointer && isControl && !isPicking && !$("game").hidden) focusTurn();
  });
}

// Space never starts a new game, so that one press too many does not hide the final score.
document.addEventListener("keydown", (event) => {
  byPointer = false;
  const control = event.target instanceof Element && event.target.closest("button, input, a");
  if (event.key !== " " || $("game").hidden || (control && control !== $("roll"))) return;
  event.preventDefault();
  if (!event.repeat && $("real").hidden) goOn();
});
$("roll").addEventListener("keyup", (event) => event.key === " " && event.preventDefault());
