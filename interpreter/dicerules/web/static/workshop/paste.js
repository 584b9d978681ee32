// A pasted chart or rulebook: what was read in it, and the questions and guesses to confirm.

import { $, html, put, showTrouble } from "../dom.js";
import { diceOptions, keepingFocus, list, optionsOf } from "./forms.js";
import { latest, work } from "./work.js";

/** @import { Offers, Trouble, Understood } from "./types.js" */

const box = $("pasted", HTMLTextAreaElement);

// What the person has picked. Until then, the server's guess is shown.
const picks = noPicks();
/** @type {Understood | null} */
let shown = null;
/** @type {Offers} */
let offers;

function noPicks() {
  return {
    /** @type {Record<string, string>} */
    dice: {},
    first: "",
    /** @type {Set<string>} */
    unused: new Set(),
    /** @type {Map<string, string>} */
    like: new Map(),
    /** @type {Map<string, string>} */
    running: new Map(),
    /** @type {{ innings?: number, outs?: number, walk_off?: boolean }} */
    length: {},
  };
}

/** @param {Understood["questions"][0]} question */
const answerTo = ({ words, guess }) => picks.like.get(words) ?? guess ?? "";

/** @param {Understood["running"][0]} guess */
const wayOf = ({ result, ways }) =>
  (ways.find(([effect]) => effect === picks.running.get(result)) ?? ways[0])[0];

/** Only what is on the screen can be confirmed. */
function confirmation() {
  if (!shown?.length) return null;
  const { said: _, ...length } = shown.length;
  const running = Object.fromEntries(shown.running.map((one) => [one.result, wayOf(one)]));
  return { running, ...length, ...picks.length };
}

/**
 * @param {object | null} confirmed
 * @returns {Promise<Understood | Trouble>}
 */
function ask(confirmed) {
  const like = Object.fromEntries(shown?.questions.map((one) => [one.words, answerTo(one)]) ?? []);
  const answers = { dice: picks.dice, first: picks.first, unused: [...picks.unused], like };
  return work("quick", "paste", { text: box.value, ...answers, confirmed });
}

/** @param {Awaited<ReturnType<typeof ask>> | null} reply */
function draw(reply) {
  const trouble = reply && "trouble" in reply ? reply : null;
  const found = reply && "notes" in reply ? reply : null;
  const line = trouble?.line;
  showTrouble(null);
  put(
    "understood",
    trouble &&
      html(
        "p",
        { class: "error" },
        `${trouble.trouble} `,
        line ? html("button", { onclick: () => selectLine(line) }, `Show line ${line}`) : null,
      ),
    trouble?.dice && html("label", {}, "The dice ", diceList(...trouble.dice)),
    found?.notes.map((note) => html("p", {}, note)),
  );
  if (trouble && !line && shown) return; // an answer may be to blame, so the answers stay in reach

  const gist = (/** @type {Understood | null} */ one) => JSON.stringify({ ...one, text: null });
  if (gist(found) === gist(shown)) return;
  const hasNewQuestions = JSON.stringify(found?.questions) !== JSON.stringify(shown?.questions);
  shown = found;
  keepingFocus(() => {
    put("found-charts", found && charts(found));
    put("questions", found && found.questions.length > 0 && questions(found));
    put("guesses", found?.length && [running(found), gameLength(found.length)]);
  });
  put("make", found?.length ? "These are right. Make my game" : "Make my game");
  if (hasNewQuestions && found?.questions.length) look(); // their guesses bring base running
}

const look = latest(async () => {
  if (!box.value.trim()) return draw(null);
  if (!shown && !$("understood").firstChild) put("understood", html("p", {}, "Reading it…"));
  draw(await ask(null));
}, showTrouble);

/** @type {(found: Understood) => [string, string][]} */
function destinations({ charts, own_chart }) {
  const used = charts.filter(({ key }) => !picks.unused.has(key));
  /** @type {[string, string][]} */
  const named = used.map(({ key, title }) => [key, title]);
  return used.length > 1 ? [...named, [own_chart, "The batter’s own chart"]] : [];
}

/**
 * @param {string} chart
 * @param {string} now
 */
function diceList(chart, now) {
  /** @param {string} dice */
  const picked = (dice) => {
    picks.dice[chart] = dice;
    look();
  };
  const attributes = { id: `dice ${chart}`, "aria-label": "The dice" };
  return list(diceOptions(offers), now, picked, attributes);
}

/** @param {Understood} found */
function charts(found) {
  const [only, second] = found.charts;
  if (!second) return html("label", {}, html("b", {}, "The dice"), diceList(only.key, only.dice));
  /** @param {Understood["charts"][0]} chart */
  const tick = ({ key, title, dice }) => {
    const checked = !picks.unused.has(key);
    const onchange = () => {
      if (!picks.unused.delete(key)) picks.unused.add(key);
      picks.first = "";
      shown &&= { ...shown, first: "" }; // so that it is drawn again
      look();
    };
    const disabled = checked && picks.unused.size + 1 === found.charts.length;
    const use = html("input", { id: `use ${key}`, type: "checkbox", checked, disabled, onchange });
    return html(
      "div",
      { class: "pair" },
      html("label", { class: "tick" }, use, html("b", {}, title)),
      diceList(key, dice),
    );
  };
  /** @param {string} first */
  const startOn = (first) => {
    picks.first = first;
    look();
  };
  const starts = destinations(found);
  return [
    html("h3", {}, "Which charts are in your game?"),
    found.charts.map(tick),
    starts.length > 0 &&
      html("label", {}, "Each turn starts on", list(starts, found.first, startOn, { id: "first" })),
  ];
}

/** @param {Understood} found */
function questions(found) {
  /** @type {[string, string][]} */
  const leads = destinations(found).map(([key, title]) => [key, `Roll on: ${title}`]);
  /** @param {Understood["questions"][0]} question */
  const draw = (question) => {
    /** @param {string} answer */
    const answered = (answer) => {
      picks.like.set(question.words, answer);
      look();
    };
    const answers = list(
      [["", "Pick one…"], ...leads, ...optionsOf(offers.usual)],
      answerTo(question),
      answered,
      { id: `like ${question.words}`, required: true },
    );
    const words = html("span", {}, html("b", {}, question.words), " plays like");
    return html("label", {}, words, answers);
  };
  return [html("h3", {}, "What are these like? Check any guesses."), found.questions.map(draw)];
}

/** @param {string[]} said */
const quoted = (said) => html("small", {}, said.map((line) => `“${line}”`).join(" "));

/** @param {Understood} found */
function running(found) {
  /** @param {Understood["running"][0]} guess */
  const draw = (guess) => {
    const { result, ways, said } = guess;
    const picked = (/** @type {string} */ way) => picks.running.set(result, way);
    return [
      html(
        "label",
        {},
        html("b", {}, result),
        list(ways, wayOf(guess), picked, { id: `way ${result}` }),
      ),
      said.length ? quoted(said) : html("small", {}, "Nothing found on this. It is the usual way."),
    ];
  };
  return [
    html("h3", {}, "Is this how the runners move?"),
    html("p", {}, "These are guesses from your text. You can set any other way afterwards."),
    found.running.map(draw),
  ];
}

/** @param {NonNullable<Understood["length"]>} guess */
function gameLength(guess) {
  const now = { ...guess, ...picks.length };
  /** @type {(key: "innings" | "outs", words: string) => HTMLElement} */
  const number = (key, words) => {
    const limits = { type: "number", min: 1, max: 200, required: true };
    const input = html("input", { id: `guessed ${key}`, value: now[key], ...limits });
    input.oninput = () => Object.assign(picks.length, { [key]: Number(input.value) });
    return html("label", {}, html("b", {}, words), input);
  };
  const walkOff = html("input", { id: "guessed end", type: "checkbox", checked: now.walk_off });
  walkOff.onchange = () => Object.assign(picks.length, { walk_off: walkOff.checked });
  return [
    html("h3", {}, "Is this how the game ends?"),
    number("innings", "Innings"),
    number("outs", "Outs per side"),
    html("label", { class: "tick" }, walkOff, "Walk-offs: play stops once the home side has won"),
    guess.said.length > 0 && quoted(guess.said),
  ];
}

/** @param {number} number */
function selectLine(number) {
  const lines = box.value.split("\n");
  const end = lines.slice(0, number).join("\n").length;
  box.focus();
  box.setSelectionRange(end - (lines[number - 1] ?? "").length, end);
  box.scrollTop = (box.scrollHeight * (number - 0.5)) / lines.length - box.clientHeight / 2;
  box.scrollLeft = 0;
  box.scrollIntoView({ block: "nearest" });
}

/** @param {(text: string) => unknown} begin */
async function make(begin) {
  const reply = await ask(confirmation());
  if ($("start").hidden) return; // it was clicked twice
  if ("text" in reply && reply.text) return begin(reply.text);
  draw(reply);
  if ("line" in reply && reply.line) return selectLine(reply.line);
  $("answers", HTMLFormElement).reportValidity();
}

/**
 * @param {Offers} offered
 * @param {(text: string) => unknown} begin
 */
export function takePastes(offered, begin) {
  offers = offered;
  box.value = sessionStorage.getItem("pasted") ?? "";
  // Answers about one text are no answers about the next.
  const forgetIfReplaced = () => {
    if (box.selectionEnd - box.selectionStart < box.value.length) return;
    Object.assign(picks, noPicks());
    draw(null);
  };
  box.addEventListener("beforeinput", forgetIfReplaced);
  // After a long last line, the box would be scrolled so far across as to look empty.
  box.onpaste = () => setTimeout(() => box.scrollTo({ left: 0 }));
  box.oninput = () => {
    look();
    sessionStorage.setItem("pasted", box.value);
  };
  $("answers").onsubmit = (event) => {
    event.preventDefault();
    make(begin).catch(showTrouble);
  };
  look();
}
