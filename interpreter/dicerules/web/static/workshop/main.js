// The Workshop page: which game it opens, or else the screen that starts one.

import { $, showTrouble } from "../dom.js";
import { ask } from "../service.js";
import { openBench } from "./bench.js";
import { Draft } from "./drafts.js";
import { showStart } from "./start.js";

/** @import { Offers } from "./types.js" */

/**
 * The one that the address names, or else the one that this tab or the server began with.
 * @param {Offers} offers
 */
async function wantedDraft({ named, files }) {
  const asked = new URLSearchParams(location.search || (sessionStorage.getItem("bench") ?? ""));
  if (asked.has("start")) return null;
  if (asked.has("draft")) return Draft.recall(asked.get("draft") ?? "");
  const file = asked.get("file") ?? named[0];
  if (!file) return null;
  const kept = Draft.recall(`file ${file}`);
  if (kept && !files.includes(file)) {
    kept.forget(); // the file is no longer served, but the typing is still the author's
    return Draft.create(kept.text);
  }
  return kept ?? Draft.create((await ask("workshop/open", { file })).text, file);
}

async function main() {
  /** @type {Offers} */
  const offers = await ask("workshop/offers");
  /** @param {Draft} draft */
  const open = (draft) => {
    history.replaceState(null, "", draft.href);
    openBench(draft, offers);
  };
  const draft = await wantedDraft(offers).catch(showTrouble);
  if (draft) return open(draft);
  sessionStorage.removeItem("panel");
  showStart(offers, open);
}

addEventListener("pagehide", () => sessionStorage.setItem("bench", location.search));
main()
  .catch(showTrouble)
  .finally(() => $("waiting").remove());
