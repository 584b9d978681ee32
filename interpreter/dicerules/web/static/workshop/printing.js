// Printing the pages on the Print tab, by its button or by the browser's own command.

import { $ } from "../dom.js";

const frame = $("pages", HTMLIFrameElement);

/**
 * A browser prints only what shows in a frame. So while it prints, the frame's pages and their
 * styles stand in for the Workshop's own.
 */
function standIn() {
  const pages = frame.contentDocument;
  if (!pages || frame.hidden || $("book").hidden) return;
  const own = [...document.body.children].filter((part) => part instanceof HTMLElement);
  const ownStyles = [...document.styleSheets];
  const ownTitle = document.title;
  const parts = [...pages.head.querySelectorAll("style"), ...pages.body.childNodes].map((part) =>
    document.importNode(part, true),
  );

  /** @param {boolean} isPrinting */
  const show = (isPrinting) => {
    for (const sheet of ownStyles) sheet.disabled = isPrinting;
    for (const part of own) part.style.display = isPrinting ? "none" : "";
    document.title = isPrinting ? pages.title : ownTitle;
    if (isPrinting) document.body.prepend(...parts);
    else for (const part of parts) part.remove();
  };
  show(true);
  addEventListener("afterprint", () => show(false), { once: true });
}

export function listenForPrinting() {
  $("print").onclick = () => frame.contentWindow?.print();
  addEventListener("beforeprint", standIn);
}
