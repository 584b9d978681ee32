// The two teams on the set-up form: which team or roster file, its name, pitcher and batting order.

/** @import { Card, Form, Roster } from "./replies.js" */

import { $, announce, html, problemList, put, SIDES, showTrouble } from "./dom.js";
import { packed } from "./files.js";
import { ask } from "./service.js";

/**
 * What a person has changed of one side.
 * @typedef {object} Picks
 * @property {string | null} team
 * @property {Roster | null} roster An upload, which comes before `team`.
 * @property {string | null} name
 * @property {string | null} pitcher
 * @property {number[] | null} order
 */

/** @returns {Picks} */
export const freshSide = () => ({
  team: null,
  roster: null,
  name: null,
  pitcher: null,
  order: null,
});

/**
 * @param {Form} form
 * @param {Picks[]} sides Changed in place.
 * @param {() => void} refresh Asks the server for the form again.
 */
export function drawSides(form, sides, refresh) {
  const focused = $("sides").contains(document.activeElement) && document.activeElement?.id;
  const redraw = () => drawSides(form, sides, refresh);
  put(
    "sides",
    sides.map((picks, place) => {
      const { name, lineup, pitchers, reading, problems } = form.sides[place];
      const side = SIDES[place];
      const loads = !problems.some(({ severity }) => severity === "error");
      return html(
        "fieldset",
        { class: `card side ${side}` },
        html("legend", {}, html("h2", {}, place ? "Home team" : "Away team")),
        !picks.roster && form.teams.length > 0 && teamMenu(side, form.teams, name, picks, refresh),
        rosterFile(side, picks, refresh),
        problemList(problems),
        reading.length > 0 && howRead(reading),
        nameBox(side, name, picks),
        loads && pitchers.length > 1 && pitcherMenu(side, pitchers, picks),
        loads && lineup.length > 0 && battingOrder(side, lineup, picks, redraw),
      );
    }),
  );
  if (focused) document.getElementById(focused)?.focus();
}

/** @type {(side: string, teams: Form["teams"], usual: string, picks: Picks, refresh: () => void) => Node} */
function teamMenu(side, teams, usual, picks, refresh) {
  const alike = teams.filter(({ title }) => usual.startsWith(title));
  const picked = picks.team ?? (alike.find(({ title }) => title === usual) ?? alike[0])?.name;
  const options = teams.map(({ name, title }) =>
    html("option", { value: name, selected: name === picked }, title),
  );
  const unlisted = !picked && html("option", { selected: true, disabled: true }, usual);
  const menu = html("select", { id: `${side}-team` }, unlisted, options);
  menu.addEventListener("change", () => {
    picks.team = menu.value;
    refresh();
  });
  return html("label", {}, "Team", menu);
}

/** @type {(side: string, picks: Picks, refresh: () => void) => Node} */
function rosterFile(side, picks, refresh) {
  const take = (/** @type {Roster | null} */ roster) => {
    picks.roster = roster;
    refresh();
  };
  const input = html("input", { type: "file", id: `${side}-file`, hidden: true });
  input.addEventListener("change", () => {
    const file = input.files?.[0];
    input.value = "";
    if (file)
      packed(file)
        .then((sent) => ask("play/roster", sent))
        .then(take, showTrouble);
  });
  const onclick = () => (picks.roster ? take(null) : input.click());
  const words = picks.roster ? "Remove" : "Use a roster file…";
  const button = html("button", { type: "button", id: `${side}-roster`, onclick }, words);
  return html(
    "p",
    { class: "roster" },
    picks.roster && html("b", {}, picks.roster.name),
    button,
    input,
  );
}

/** @param {string[]} sentences */
function howRead(sentences) {
  const heading = html("summary", {}, "How the sheet was read");
  const lines = sentences.map((text) => html("p", {}, text));
  return html("details", { class: "reading", open: true }, heading, lines);
}

/** @type {(side: string, usual: string, picks: Picks) => Node} */
function nameBox(side, usual, picks) {
  const input = html("input", {
    id: `${side}-name`,
    placeholder: usual,
    value: picks.name,
    autocomplete: "off",
  });
  input.addEventListener("input", () => {
    picks.name = input.value.trim() || null;
  });
  return html("label", {}, "Name", input);
}

/** @type {(side: string, pitchers: Card[], picks: Picks) => Node} */
function pitcherMenu(side, pitchers, picks) {
  const options = pitchers.map(({ id, name, facts }) =>
    html("option", { value: id, selected: id === picks.pitcher }, name, facts && ` (${facts})`),
  );
  const menu = html("select", { id: `${side}-pitcher` }, options);
  menu.addEventListener("change", () => {
    picks.pitcher = menu.selectedIndex ? menu.value : null;
  });
  return html("label", {}, "Pitcher", menu);
}

/** @type {(side: string, lineup: Card[], picks: Picks, redraw: () => void) => Node} */
function battingOrder(side, lineup, picks, redraw) {
  const order = picks.order ?? lineup.map((_, place) => place);
  const batters = order.map((place, slot) => {
    const { name, facts } = lineup[place];
    /** @type {(to: number, word: string, arrow: string) => Node} */
    const shift = (to, word, arrow) => {
      const onclick = () => {
        if (!(to in order)) return;
        picks.order = order.with(slot, order[to]).with(to, place);
        redraw();
        announce(`${name} bats number ${to + 1}.`);
      };
      const aria = {
        "aria-label": `Move ${name} ${word}`,
        "aria-disabled": String(!(to in order)),
      };
      return html(
        "button",
        { type: "button", id: `${side}-${place}-${word}`, onclick, ...aria },
        arrow,
      );
    };
    const who = html("span", {}, name, " ", html("small", {}, facts));
    return html("li", {}, who, shift(slot - 1, "up", "↑"), shift(slot + 1, "down", "↓"));
  });
  return html("ol", { "aria-label": "Batting order" }, batters);
}
