// Saving, downloading, and following a file that is changed in another program.

import { $ } from "../dom.js";
import { saveAs } from "../files.js";
import { ask } from "../service.js";
import { work } from "./work.js";

/** @import { Draft } from "./drafts.js" */

let saves = 0; // odd while one is under way
/** @type {string | null | undefined} */
let lastSeen;

/** @param {Draft} draft */
export function download({ text, kept }) {
  const stem =
    kept.name
      .toLowerCase()
      .replace(/['’]/g, "")
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("_") ?? "my_game";
  saveAs(kept.file?.split(/[\\/]/).at(-1) ?? `${stem}.yaml`, text);
}

/**
 * @param {Draft} draft
 * @param {string} stamp
 */
export async function save(draft, stamp) {
  if (saves % 2) return;
  const { text, file, base } = draft.kept;
  saves++;
  try {
    draft.savedAs((await work("quick", "save", { text, file, base, stamp })).file, text);
    history.replaceState(null, "", draft.href);
  } finally {
    saves++;
  }
}

/**
 * Takes up the file's text if that loses nothing, and otherwise asks. A text counts once it has
 * been seen twice running, since a file is empty or missing for a moment while an editor saves it.
 * @param {Draft} draft
 * @param {string[]} watch The other files that the text needs.
 * @param {() => unknown} changed
 * @returns {Promise<string>} A stamp of those other files.
 */
export async function lookAtDisk(draft, watch, changed) {
  const before = saves;
  const { text, stamp } = await ask("workshop/watch", { file: draft.kept.file, watch });
  if (before % 2 || before !== saves) return stamp; // what was read may be older than the save
  const isSettled = text === lastSeen;
  lastSeen = text;
  if (!isSettled) return stamp;
  const take = () => {
    draft.retype(text);
    draft.update({ base: text });
    $("clash").hidden = true;
    changed();
  };
  if (text === null && draft.kept.base !== null) {
    draft.update({ base: null });
    changed();
  }
  const differs = text !== null && text !== draft.kept.base;
  $("clash").hidden = !differs;
  $("take-theirs").onclick = take;
  if (differs && (draft.isSaved || text === draft.text)) take();
  return stamp;
}
