// The fields that several of the Workshop's panels use.

import { html } from "../dom.js";

/** @import { Attributes } from "../dom.js" */

/**
 * @param {[string, string][]} options Each is a value and its words.
 * @param {string | null | undefined} now
 * @param {(value: string) => unknown} picked
 * @param {Attributes} [attributes]
 */
export function list(options, now, picked, attributes = {}) {
  const select = html(
    "select",
    attributes,
    options.map(([value, words]) => html("option", { value, selected: value === now }, words)),
  );
  select.onchange = () => picked(select.value);
  return select;
}

/** @type {(named: { name: string, label: string }[]) => [string, string][]} */
export const optionsOf = (named) => named.map(({ name, label }) => [name, label]);

/** @type {(offers: import("./types.js").Offers) => [string, string][]} */
export const diceOptions = ({ dice }) => dice.map(({ name, words }) => [name, words]);

/**
 * A name that is changed where it stands. Emptied, it goes back to what it was.
 * @param {string} value
 * @param {(value: string) => unknown} renamed
 * @param {Attributes} attributes
 */
export function nameField(value, renamed, attributes) {
  const input = html("input", { value, maxlength: 60, autocomplete: "off", ...attributes });
  input.onchange = () => {
    if (input.value.trim()) renamed(input.value);
    else input.value = value;
  };
  return input;
}

/**
 * A name, a list and a button, which add one more of something.
 * @param {{ id: string, called: string, example: string, listed: string, action: string }} words
 * @param {[string, string][]} options
 * @param {string | undefined} likeliest
 * @param {(name: string, picked: string) => unknown} add
 */
export function adder({ id, called, example, listed, action }, options, likeliest, add) {
  const name = html("input", { id, maxlength: 60, required: true, placeholder: example });
  const picked = list(options, likeliest, () => {}, { id: `${id} list` });
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    add(name.value, picked.value);
    name.value = "";
  };
  return html(
    "form",
    { class: "adder", autocomplete: "off", onsubmit },
    html("label", {}, `${called} `, name),
    html("label", {}, `${listed} `, picked),
    html("button", { id: `${id} add` }, action),
  );
}

/**
 * Draws fields anew. The one in use keeps the focus, and whatever was being typed in it.
 * @param {() => unknown} draw
 */
export function keepingFocus(draw) {
  const old = document.activeElement;
  draw();
  const now = document.getElementById(old?.id ?? "");
  now?.focus({ preventScroll: true });
  if (old === now || !(old instanceof HTMLInputElement && now instanceof HTMLInputElement)) return;
  if (old.value !== old.defaultValue) now.value = old.value;
  if (old.type === "text") now.setSelectionRange(old.selectionStart, old.selectionEnd);
}
