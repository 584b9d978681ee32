// The form that sets a game up. The service says what each game offers, and checks the answers.

/** @import { Form, Listed, Setting } from "./replies.js" */

import { $, html, put, showTrouble } from "./dom.js";
import { ask } from "./service.js";
import { drawSides, freshSide } from "./sides.js";

/** What the service last said of the game, the house rules and the teams. @type {Form | null} */
let offered = null;
let asking = Promise.resolve();
// Whatever has not been changed is left to the rule file.
/** @type {Record<string, string>} */
let settings = {};
let sides = [freshSide(), freshSide()];

/** All that is needed to start the game, once the form has caught up with the last change. */
export async function chosen() {
  for (let waited; waited !== asking; await waited) waited = asking;
  return wanted();
}

/** @param {string} id */
const inputs = (id) => [...$(id).querySelectorAll("input")];

function wanted() {
  const picked = (/** @type {string} */ id) =>
    inputs(id)
      .filter((one) => one.checked)
      .map((one) => one.value);
  return {
    game: picked("games")[0],
    overlays: picked("overlays"),
    seed: $("seed", HTMLInputElement).value,
    settings,
    teams: sides.map((side) => side.team),
    rosters: sides.map((side) => side.roster),
    names: sides.map((side) => side.name),
    pitchers: sides.map((side) => side.pitcher),
    orders: sides.map((side) => side.order?.map((place) => place + 1).join("-") ?? null),
  };
}

/** Names and uploaded rosters may suit any game. */
function startAfresh() {
  settings = {};
  sides = sides.map(({ name, roster }) => ({ ...freshSide(), name, roster }));
  offered = null;
}

/** @param {string | null} linked A game to pick, or a house rule to tick. */
export async function openSetup(linked) {
  const before = wanted();
  /** @type {{ games: Listed[], overlays: Listed[] }} */
  const { games, overlays } = await ask("play/catalogue");
  const { name: first } = games.find(({ name }) => name === (linked ?? before.game)) ?? games[0];
  if (first !== before.game) startAfresh();
  const pickGame = () => {
    startAfresh();
    refresh();
  };
  const ticked = [linked, ...before.overlays];
  put(
    "games",
    games.map((one) => offer(one, "radio", one.name === first, pickGame)),
  );
  put(
    "overlays",
    overlays.map((one) => offer(one, "checkbox", ticked.includes(one.name), refresh)),
  );
  await refresh(true);
}

/** @type {(listed: Listed, type: string, checked: boolean, onchange: () => void) => HTMLElement} */
function offer({ name, title, description }, type, checked, onchange) {
  const input = html("input", {
    type,
    name: type,
    value: name,
    checked,
    onchange: () => onchange(),
  });
  const words = [
    html("b", {}, title),
    " ",
    html("small", {}, description),
    html("small", { class: "misfit" }),
  ];
  return html("label", { class: "offer" }, input, html("span", {}, words));
}

function refresh(keepTrouble = false) {
  const ticket = asking.then(async () => {
    if (ticket !== asking) return;
    const unset = {
      settings: {},
      names: [null, null],
      orders: [null, null],
      pitchers: [null, null],
    };
    try {
      const reply = await ask("play/setup", { ...wanted(), ...unset });
      if (ticket !== asking) return;
      draw(reply);
      if (!keepTrouble) showTrouble(null);
    } catch (error) {
      if (!offered) for (const id of ["sides", "settings"]) put(id);
      showTrouble(error);
    }
  });
  asking = ticket;
  return ticket;
}

/** @param {Form} form */
function draw(form) {
  sides.forEach((side, place) => {
    const { lineup, pitchers } = form.sides[place];
    if (JSON.stringify(lineup) !== JSON.stringify(offered?.sides[place].lineup)) side.order = null;
    if (!pitchers.some(({ id }) => id === side.pitcher)) side.pitcher = null;
  });
  const names = form.settings.map(({ name }) => name);
  settings = Object.fromEntries(Object.entries(settings).filter(([name]) => names.includes(name)));
  offered = form;
  put("settings", form.settings.map(setting));
  drawMisfits(form.misfits);
  drawSides(form, sides, () => refresh());
}

/**
 * A house rule that does not fit is greyed out. The heading names those that are on, so that none
 * is played unseen.
 * @param {Record<string, string>} misfits
 */
function drawMisfits(misfits) {
  for (const input of inputs("overlays")) {
    input.disabled = Object.hasOwn(misfits, input.value);
    input.checked &&= !input.disabled;
    const reason = input.disabled ? misfits[input.value] : "";
    input.parentElement?.querySelector(".misfit")?.replaceChildren(reason);
  }
  const titles = [...$("overlays").querySelectorAll(":checked + span b")];
  put("ticked", titles.map((title) => title.textContent).join(", "));
}

/** @param {Setting} setting */
function setting({ name, label, value, note }) {
  const isSwitch = typeof value === "boolean";
  const text = Object.hasOwn(settings, name) ? settings[name] : String(value ?? "unlimited");
  const input = html(
    "input",
    isSwitch ? { type: "checkbox", checked: text === "true" } : { value: text },
  );
  input.addEventListener("input", () => {
    settings[name] = String(isSwitch ? input.checked : input.value);
  });
  const words = html("span", {}, label, " ", html("small", {}, note));
  return html("label", { class: "setting" }, words, input);
}
