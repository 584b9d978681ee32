// Trades, releases and days off: the form that makes one, and the list that undoes them.

import { $, html, put, showTrouble } from "./dom.js";
import { ask } from "./service.js";

/** @import { SeasonPage } from "./season-box.js" */

/** @type {(page: SeasonPage, teams: [string, string][], followed: string) => Promise<void>} */
export async function showMoves({ book, show }, teams, followed) {
  /** @type {{ deals: [number, string][], players: [string, string[]][], example: string }} */
  const { deals, players, example } = await ask("season/deals", { book });
  const form = $("deal", HTMLFormElement);
  const typed = () =>
    Object.fromEntries([...new FormData(form)].map(([key, value]) => [key, `${value}`]));
  /** @type {(call: string, request: object) => Promise<unknown>} */
  async function change(call, request) {
    form.inert = $("deals").inert = true;
    try {
      await ask(call, { book, ...request });
      if (call === "season/deal") form.reset();
      showTrouble(null, "deal-trouble");
    } catch (error) {
      showTrouble(error, "deal-trouble");
    }
    form.inert = $("deals").inert = false;
    return show().catch(showTrouble);
  }
  function showFields() {
    for (const field of form.querySelectorAll("[data-for]")) {
      field.toggleAttribute("hidden", field.getAttribute("data-for") !== typed().kind);
    }
  }

  const theirsFirst = players.toSorted(
    ([, a], [, b]) => +b.includes(followed) - +a.includes(followed),
  );
  put(
    "deal-players",
    theirsFirst.map(([value, own]) => html("option", { value }, own.join("/"))),
  );
  const { to } = typed();
  put(
    "deal-to",
    html("option", { value: "" }, "Choose a team"),
    teams.map(([value, name]) => html("option", { value }, name)),
  );
  $("deal-to", HTMLSelectElement).value = to ?? "";
  $("deal-day", HTMLInputElement).placeholder = `Next game, or such as ${example}`;
  showFields();
  form.onchange = showFields;
  form.onsubmit = (event) => {
    event.preventDefault();
    const { days, ...rest } = typed();
    return change("season/deal", { ...rest, days: Number(days) || null });
  };
  const items = deals.map(([number, sentence]) =>
    html(
      "li",
      {},
      html("span", {}, sentence),
      html(
        "button",
        {
          "aria-label": `Undo: ${sentence}`,
          onclick: () => change("season/undo-deal", { number }),
        },
        "Undo",
      ),
    ),
  );
  put("deals", items.length ? items.reverse() : html("li", {}, "You have made none."));
}
