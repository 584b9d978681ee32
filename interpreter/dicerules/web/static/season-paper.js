// Games that were played on paper: the form for one, and the sheet for many.

import { $, html, problemList, put, SIDES, showTrouble } from "./dom.js";
import { packed, saveFile } from "./files.js";
import { ask } from "./service.js";

/**
 * @import { Problem } from "./dom.js"
 * @import { SeasonPage } from "./season-box.js"
 * @typedef {Record<string, string>} Texts A row as it is typed, by the keys of its columns.
 * @typedef {{ key: string, heading: string, meaning: string }} Column
 * @typedef {{ id: string, name: string, players: string[], rows: Texts[] }} Side
 * @typedef {object} Form
 * @property {string} title
 * @property {Side[]} sides
 * @property {string} scoreKey
 * @property {Record<"batting" | "pitching", Column[]>} columns
 * @property {boolean} isCorrection
 * @property {import("./files.js").Packed} sheet
 * @typedef {object} Outcome
 * @property {number | null} entered How many games, or null if they were refused.
 * @property {number} unchanged
 * @property {(Problem & { cell?: [number, string] })[]} problems
 * @property {boolean} mayReplace
 * @property {boolean} mayKeep
 * @typedef {{ replace: boolean, anyway: boolean }} Leave
 */

/** What was typed in a form that was closed, by its game. @type {Map<number, Element[]>} */
const drafts = new Map();

/** @type {(name: string, label: string, value?: string, more?: object) => HTMLInputElement} */
const input = (name, label, value, more) =>
  html("input", { name, "aria-label": label, value, autocomplete: "off", ...more });

/** @type {(side: Side, place: number, role: "batting" | "pitching", form: Form) => HTMLElement} */
function linesOf(side, place, role, { columns }) {
  const man = role === "batting" ? "batter" : "pitcher";
  /** @param {Texts} texts */
  function line(texts) {
    const figures = columns[role].map(({ key, meaning }) =>
      html("td", {}, input(key, meaning, texts[key], { inputmode: "decimal" })),
    );
    const name = input("player", `The ${man}`, texts.player, { list: `paper-players-${place}` });
    const position = input("position", "Position", texts.position);
    return html(
      "tr",
      { "data-team": side.id },
      html("th", { scope: "row" }, name),
      role === "batting" && html("td", {}, position),
      figures,
      html("td", {}, html("button", { type: "button", title: `Add a ${man} below`, onclick }, "+")),
    );
  }
  /** @param {{ target: HTMLElement }} event */
  function onclick({ target }) {
    const added = line({});
    target.closest("tr")?.after(added);
    added.querySelector("input")?.focus();
  }
  const own = side.rows.filter((row) => row.role === role);
  const titles = [
    html("th", { scope: "col" }, role === "batting" ? "Batters" : "Pitchers"),
    role === "batting" && html("th", { scope: "col" }, "Pos"),
    columns[role].map(({ heading, meaning }) =>
      html("th", { scope: "col", title: meaning }, heading),
    ),
  ];
  const head = html("thead", {}, html("tr", {}, titles));
  const body = html("tbody", {}, (own.length ? own : [{}]).map(line));
  return html("div", { class: "scrolls" }, html("table", { class: "figures" }, head, body));
}

/** @param {Form} form */
function fields(form) {
  const scores = form.sides.map(({ id, name, rows }, place) => {
    const total = rows.find((row) => row.role === "total") ?? {};
    const score = input(form.scoreKey, `${name}: score`, total[form.scoreKey], {
      inputmode: "numeric",
    });
    const hint = { placeholder: "By inning, if you like: 0 1 0 0 2" };
    const innings = input("innings", `${name}: runs by inning`, total.innings, hint);
    const label = html("b", {}, place ? `at ${name}` : name);
    return html("div", { class: `score ${SIDES[place]}`, "data-team": id }, label, score, innings);
  });
  const sides = form.sides.map((side, place) =>
    html(
      "section",
      { class: SIDES[place], "aria-label": side.name },
      html("h3", {}, side.name),
      html(
        "datalist",
        { id: `paper-players-${place}` },
        side.players.map((value) => html("option", { value })),
      ),
      linesOf(side, place, "batting", form),
      linesOf(side, place, "pitching", form),
    ),
  );
  const open = form.sides.some(({ rows }) => rows.some((row) => row.at_bats || row.outs));
  const advice = "Leave out what you did not keep. Write PH or PR for a pinch hitter or runner.";
  const summary = html("summary", {}, "The players’ lines");
  return [...scores, html("details", { open: open && "" }, summary, html("p", {}, advice), sides)];
}

/**
 * Says what is wrong, and offers to go on where that is allowed.
 * @type {(id: string, outcome: Outcome, leave: Leave, again: (leave: Leave) => unknown) => void}
 */
function showOutcome(id, { problems, mayReplace, mayKeep }, leave, again) {
  const allowed = { replace: leave.replace || mayReplace, anyway: leave.anyway || mayKeep };
  const words = [mayReplace && "Replace what is in the book", mayKeep && "Keep it anyway"];
  const label = words.filter(Boolean).join(". ");
  const goOn = label && html("button", { type: "button", onclick: () => again(allowed) }, label);
  put(id, problemList(problems), goOn && html("div", { class: "controls" }, goOn));
  $(id).scrollIntoView({ block: "nearest" });
}

/** @type {(page: SeasonPage, number: number) => Promise<void>} */
export async function showPaperForm(page, number) {
  const { book } = page;
  /** @type {Form} */
  const form = await ask("season/form", { book, number });
  const dialog = $("paper", HTMLDialogElement);
  drafts.set(number, drafts.get(number) ?? fields(form));
  put("paper-title", form.title);
  put("paper-fields", drafts.get(number));
  put("paper-trouble");

  /** @param {Leave} leave */
  async function enter(leave) {
    const lines = [...$("paper-fields").querySelectorAll("[data-team]")];
    const inputs = lines.map((line) => [...line.querySelectorAll("input")]);
    const rows = lines.map((line, place) => ({
      game: `${number}`,
      team: line.getAttribute("data-team"),
      ...Object.fromEntries(inputs[place]?.map(({ name, value }) => [name, value]) ?? []),
    }));
    try {
      /** @type {Outcome} */
      const outcome = await ask("season/enter", { book, rows, ...leave });
      if (outcome.entered !== null) {
        drafts.delete(number);
        dialog.close();
        return await page.show();
      }
      const wrong = outcome.problems.map(({ cell }) => `${cell}`);
      inputs.forEach((own, row) => {
        for (const one of own) one.ariaInvalid = `${wrong.includes(`${row},${one.name}`)}`;
      });
      showOutcome("paper-trouble", outcome, leave, enter);
    } catch (error) {
      showTrouble(error, "paper-trouble");
    }
  }
  $("paper-form").onsubmit = (event) => {
    event.preventDefault();
    return enter({ replace: form.isCorrection, anyway: false });
  };
  $("paper-sheet").onclick = () => saveFile(form.sheet);
  $("paper-close").onclick = () => dialog.close();
  dialog.showModal();
}

/** @type {(page: SeasonPage, file: File) => Promise<void>} */
export async function enterSheet(page, file) {
  const sheet = await packed(file);
  /** @param {Leave} leave */
  async function enter(leave) {
    /** @type {Outcome} */
    const outcome = await ask("season/enter", { book: page.book, sheet, ...leave });
    showOutcome("sheet-trouble", outcome, leave, (more) => enter(more).catch(showTrouble));
    const { entered, unchanged } = outcome;
    const had = unchanged ? ` Already in the book: ${unchanged}.` : "";
    put(
      "sheet-status",
      entered === null ? "No game was entered." : `Games entered: ${entered}.${had}`,
    );
    await page.show();
  }
  await enter({ replace: false, anyway: false });
}
