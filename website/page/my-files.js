// The page that lists the shelf. It needs no Python, so files can be rescued whatever else fails.

import { $, html, put, showTrouble } from "./dom.js";
import { saveAs } from "./files.js";
import { isBook, shelf } from "./shelf.js";

/** @import { KeptFile } from "./shelf.js" */

const LARGEST = 500_000_000;
const upload = $("upload", HTMLInputElement);

/** @param {string} name */
function pageFor(name) {
  if (isBook(name)) return `season.html?${new URLSearchParams({ book: name })}`;
  return /\.ya?ml$/i.test(name) && `workshop.html?${new URLSearchParams({ file: name })}`;
}

/** @param {KeptFile} file */
function row({ id, stamp, content, when }) {
  const remove = async () => {
    if (!confirm(`Delete “${id}” from this browser, for good?`)) return;
    const wasDone = await shelf.take([{ name: id, content: null }], new Map([[id, stamp]]));
    showTrouble(
      !wasDone && new Error(`“${id}” has just been changed in another tab, so it stays.`),
    );
    await show();
    upload.focus();
  };
  const size = `${Math.ceil(content.size / 1000).toLocaleString()} kB`;
  return html(
    "li",
    {},
    html(
      "span",
      {},
      html("a", { href: pageFor(id) }, id),
      html("small", {}, `${new Date(when).toLocaleString()}, ${size}`),
    ),
    html(
      "button",
      { onclick: () => saveAs(id, content), "aria-label": `Download ${id}` },
      "Download",
    ),
    html("button", { onclick: remove, "aria-label": `Delete ${id}` }, "Delete"),
  );
}

async function show() {
  const files = [...(await shelf.files()).values()].sort((a, b) => b.when - a.when);
  put("files", files.length ? files.map(row) : html("li", {}, "There is nothing here yet."));
}

/** A file that is already here is never replaced. @param {File} file */
async function add(file) {
  if (file.size > LARGEST) throw new Error(`“${file.name}” is larger than the limit of 500 MB.`);
  const plain = file.name.replace(/[\p{C}/\\]|[^\P{Z} ]/gu, " ").replace(/^[. ]+/, "");
  const [, stem, ending] = plain.match(/^(.*?)((?:\.game)?\.\w{1,9})?$/) ?? [];
  const content = new Blob([await file.arrayBuffer()]);
  for (let copy = 1; ; copy++) {
    const name = `${[...stem].slice(0, 60).join("") || "file"}${copy > 1 ? `_${copy}` : ""}${ending ?? ""}`;
    if (await shelf.take([{ name, content }], new Map())) return name;
  }
}

upload.onchange = async () => {
  const names = [];
  showTrouble(null);
  for (const file of [...(upload.files ?? [])]) names.push(await add(file).catch(showTrouble));
  upload.value = "";
  put(
    "added",
    names.map((name) => (name ? `Kept as ${name}. ` : "")),
  );
  await show();
};
shelf.otherTabs.addEventListener("message", show);
show();
