// What the site has to say of itself, at the top of each page.

import { $, html } from "./dom.js";
import { saveAs } from "./files.js";
import { isRefused } from "./kept.js";

/** @import { Children } from "./dom.js" */

/**
 * Shows a notice in the place of its earlier self. With nothing to say, it takes that away.
 * @param {string} id
 * @param {"status" | "alert"} role
 * @param {Children | false} children
 */
export function notice(id, role, children) {
  document.getElementById(id)?.remove();
  if (children)
    $("site-notices").append(
      html("div", { id, role, class: role === "alert" ? "card warning" : "card" }, children),
    );
}

const bar = html("progress", { max: 1, "aria-label": "Loading" });
const stage = html("span");

/** @param {number | null} share Of what has to be fetched. Null once Python is running. */
export function showLoading(share) {
  if (!share) notice("loading", "status", share !== null && [stage, bar]);
  if (share === null) return;
  const words = share < 1 ? "Loading dicerules…" : "Starting dicerules…";
  if (stage.textContent !== words) stage.textContent = words;
  if (share < 1) bar.value = share;
  else bar.removeAttribute("value");
}

let slow = 0;

/** It says nothing of a part that the browser has at hand. @param {boolean} isFetching */
export function showFetching(isFetching) {
  const said = ["Fetching another part of dicerules…", html("progress", { "aria-hidden": "true" })];
  clearTimeout(slow);
  if (isFetching) slow = setTimeout(notice, 2000, "fetching", "status", said);
  else notice("fetching", "status", false);
}

/** @param {{ id: string, content: Blob }[]} files */
export function showUnkept(files) {
  const buttons = files.map(({ id, content }) =>
    html("button", { onclick: () => saveAs(id, content) }, `Download ${id}`),
  );
  const words =
    "This browser will not keep your latest work: it is full, or set to keep nothing. " +
    "Download it before you leave this page.";
  notice("unkept", "alert", files.length > 0 && [html("b", {}, words), buttons]);
}

isRefused().then((refused) => {
  const words =
    "This browser is set to keep nothing for this site. " +
    "Download whatever you make here before you leave the page.";
  notice("refused", "alert", refused && [html("b", {}, words)]);
});
