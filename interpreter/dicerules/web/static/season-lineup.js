// A team's lineup for one game. Each change is kept at once, and the dialog shows what came of it.

import { $, html, put, SIDES, showTrouble } from "./dom.js";
import { tableCard } from "./season-tables.js";
import { ask } from "./service.js";

/**
 * @import { Fixture } from "./season.js"
 * @import { SeasonPage } from "./season-box.js"
 * @import { Look, Table } from "./season-tables.js"
 * @typedef {[string, string]} Place A name and a position. The pitcher's place has no name.
 * @typedef {object} Dugout
 * @property {string} about
 * @property {string[]} notes
 * @property {Place[]} order
 * @property {string | null} starter
 * @property {string[]} batters
 * @property {[string, string][]} pitchers Each one's name, and how rested he is.
 * @property {string[]} positions
 * @property {string[]} kept
 * @property {"" | "once" | "onward"} ownOrder
 * @property {boolean} ownStarter
 * @property {Table[]} tables
 * @typedef {(changes: object, focus?: string) => Promise<void>} Change
 */

/** @type {(id: string, label: string, choices: string[][], value: string, pick: (value: string) => unknown) => HTMLElement} */
function chooser(id, label, choices, value, pick) {
  const options = choices.map(([own, text]) => html("option", { value: own }, text ?? own));
  const select = html("select", { id, "aria-label": label }, options);
  select.onchange = () => pick(select.value);
  select.value = value;
  return select;
}

/** @type {(dugout: Dugout, change: Change) => HTMLElement[]} */
function orderOf({ order, batters, positions }, change) {
  /** @type {(places: Place[], focus?: string) => unknown} */
  const write = (places, focus) =>
    change({ order: places.map((one) => one.join(" ").trim()) }, focus);
  /** @type {(from: number, to: number) => Place[]} */
  const swapped = (from, to) =>
    order.map((one, n) => order[n === from ? to : n === to ? from : n] ?? one);
  /** Whoever had the position takes his. @type {(place: number, position: string) => Place[]} */
  const playing = (place, position) =>
    order.map(([name, own], n) => [
      name,
      n === place ? position : own === position ? (order[place]?.[1] ?? "") : own,
    ]);
  /** @type {(place: number, name: string) => Place[]} */
  function batting(place, name) {
    const from = order.findIndex(([own]) => own === name);
    if (from >= 0) return swapped(from, place);
    return order.map(([own, position], n) => [n === place ? name : own, position]);
  }
  /** @type {(place: number, step: number, sign: string, way: string) => HTMLElement} */
  const mover = (place, step, sign, way) =>
    html(
      "button",
      {
        id: `lineup-${way}-${place}`,
        "aria-label": `Move batter ${place + 1} ${way}`,
        disabled: !order[place + step] && "",
        onclick: () => write(swapped(place, place + step), `lineup-${way}-${place + step}`),
      },
      sign,
    );
  return order.map(([name, position], place) =>
    html(
      "li",
      {},
      name
        ? chooser(
            `lineup-name-${place}`,
            `Batter ${place + 1}`,
            batters.map((one) => [one]),
            name,
            (one) => write(batting(place, one)),
          )
        : html("span", {}, "The pitcher"),
      name !== "" &&
        positions.length > 0 &&
        chooser(
          `lineup-post-${place}`,
          `Position of batter ${place + 1}`,
          positions.map((one) => [one]),
          position,
          (one) => write(playing(place, one)),
        ),
      mover(place, -1, "↑", "up"),
      mover(place, 1, "↓", "down"),
    ),
  );
}

/** @type {(dugout: Dugout, change: Change) => void} */
function showControls(dugout, change) {
  const { starter, pitchers, kept, ownOrder, ownStarter } = dugout;
  const staff = pitchers.map(([name, rest]) => [name, `${name} (${rest.toLowerCase()})`]);
  put("lineup-order", orderOf(dugout, change));
  put(
    "lineup-pitcher",
    starter !== null &&
      html(
        "label",
        {},
        "Starter",
        chooser("lineup-starter", "Starter", staff, starter, (one) => change({ starter: one })),
      ),
  );
  put(
    "lineup-kept",
    kept.map((name) =>
      html(
        "div",
        { class: "controls" },
        html("button", { onclick: () => change({ use: name }) }, `Use “${name}”`),
        html(
          "button",
          {
            "aria-label": `Forget “${name}”`,
            onclick: () => confirm(`Forget “${name}”?`) && change({ forget: name }),
          },
          "Forget it",
        ),
      ),
    ),
  );
  $("lineup-onward").hidden = ownOrder === "onward";
  $("lineup-onward").onclick = () => change({ onward: true });
  $("lineup-clear").hidden = !ownOrder && !ownStarter;
  $("lineup-clear").onclick = () => change({ clear: true });
  $("lineup-keep").onsubmit = (event) => {
    event.preventDefault();
    const keep = $("lineup-name", HTMLInputElement).value;
    if (!kept.includes(keep) || confirm(`Replace “${keep}”?`)) change({ keep });
  };
}

/** @type {(page: SeasonPage, game: Fixture, side: number) => Promise<void>} */
export async function showLineup(page, game, side) {
  const dialog = $("lineup", HTMLDialogElement);
  const asked = { book: page.book, number: game.number, team: game.sides[side]?.id };
  /** @type {Look} */
  const look = {
    names: new Map(),
    marks: () => false,
    open(kind, id) {
      dialog.close();
      return page.open(kind, id);
    },
  };

  /** @param {Dugout} dugout */
  function draw(dugout) {
    /** @type {Change} */
    async function change(changes, focus = document.activeElement?.id) {
      let now = dugout;
      dialog.inert = true; // the next change must start from what comes of this one
      try {
        now = await ask("season/lineup", { ...asked, ...changes });
        showTrouble(null, "lineup-trouble");
      } catch (error) {
        showTrouble(error, "lineup-trouble");
      }
      dialog.inert = false;
      draw(now);
      document.getElementById(focus ?? "")?.focus();
    }
    put("lineup-about", [dugout.about, ...dugout.notes].join(" "));
    showControls(dugout, change);
    put(
      "lineup-tables",
      dugout.tables.map((table) => tableCard(table, look)),
    );
  }

  draw(await ask("season/dugout", asked));
  put("lineup-trouble");
  put(
    "lineup-sides",
    game.sides.map(({ name }, other) => {
      const onclick = () =>
        showLineup(page, game, other).catch((error) => showTrouble(error, "lineup-trouble"));
      return html(
        "button",
        { class: SIDES[other], "aria-pressed": `${other === side}`, onclick },
        name,
      );
    }),
    html("button", { onclick: () => dialog.close() }, "Done"),
  );
  dialog.onclose = () => page.show().catch(showTrouble);
  if (!dialog.open) dialog.showModal();
}
