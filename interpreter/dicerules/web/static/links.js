// Sharing a game by a link, which holds all of it in the part after "#".

import { html } from "./dom.js";
import { ask } from "./service.js";

const ABOUT = {
  rules: "Whoever opens this link starts a game by these rules, with dice of their own.",
  game: "Whoever opens this link goes on with a copy of this game, from where it stands now.",
};

/** Even one that has been cut short. @param {string} hash */
export const isLink = (hash) => /^#(rules|game)/.test(hash);

/**
 * Copies the link, and shows it too, since a browser may refuse to copy.
 * @param {"rules" | "game"} kind
 * @param {string} save The text of a saved game.
 */
export async function share(kind, save) {
  const { fragment } = await ask("play/link", { kind, save });
  const link = new URL(`./#${fragment}`, location.href);
  const isLocal = /^(localhost|127\.[\d.]+|\[::1\])$/.test(link.hostname);
  const field = html("input", { readonly: true, value: link.href, "aria-label": "The link" });
  const status = html("p", { role: "status" });
  const copy = async () => {
    field.select();
    try {
      await navigator.clipboard.writeText(link.href);
      status.textContent = "The link is copied. Paste it into a message.";
    } catch {
      status.textContent = "Copy the link from this box, and paste it into a message.";
    }
  };
  const dialog = html(
    "dialog",
    { class: "card sharing", "aria-label": "Share by link" },
    html("h2", {}, "Share by link"),
    html("p", {}, ABOUT[kind], " It holds the whole game, with its teams."),
    isLocal && html("p", {}, html("b", {}, "This address works only on this computer.")),
    field,
    status,
  );
  const close = html("button", { onclick: () => dialog.close() }, "Close");
  dialog.append(html("nav", {}, html("button", { onclick: copy }, "Copy"), close));
  dialog.onclose = () => dialog.remove();
  document.body.append(dialog);
  dialog.showModal();
  await copy();
}
