// A document to read or print, such as a rulebook. It shows in a frame, where it can run no script.

import { html } from "./dom.js";

/**
 * @param {HTMLIFrameElement} frame
 * @param {{ html: string }} paper
 * @returns {Promise<string>} Its address, once it is on show.
 */
export function fillFrame(frame, paper) {
  const href = URL.createObjectURL(new Blob([paper.html], { type: "text/html;charset=utf-8" }));
  URL.revokeObjectURL(frame.dataset.href ?? "");
  frame.dataset.href = href;
  return new Promise((done) => {
    frame.onload = () => frame.contentWindow?.location.href === href && done(href);
    frame.contentWindow?.location.replace(href);
  });
}

/**
 * Shows it over the page. If it cannot be made, the promise fails as the call did.
 * @param {string} title
 * @param {Promise<{ html: string }>} coming
 */
export async function showPaper(title, coming) {
  const frame = html("iframe", { title, sandbox: "allow-same-origin allow-modals" });
  const tools = html("span", {}, html("progress", { "aria-label": "One moment" }));
  const close = html("button", { onclick: () => dialog.close() }, "Close");
  /** @type {HTMLDialogElement} */
  const dialog = html(
    "dialog",
    { class: "card paper", "aria-label": title, onclose: () => dialog.remove() },
    html("nav", {}, html("h2", {}, title), html("span", {}, tools, close)),
    frame,
  );
  document.body.append(dialog);
  dialog.showModal();
  try {
    const href = await fillFrame(frame, await coming);
    tools.replaceChildren(
      html("button", { onclick: () => frame.contentWindow?.print() }, "Print"),
      html("a", { href, target: "_blank" }, "New tab"),
      html("a", { href, download: `${title}.html` }, "Download"),
    );
  } catch (error) {
    dialog.close();
    throw error;
  }
}
