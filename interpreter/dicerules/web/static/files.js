// Files that a person gives to the page, and takes from it.

import { html } from "./dom.js";

/** @typedef {{ name: string, data: string }} Packed A file in a call. Its bytes are in base 64. */

/**
 * The bytes go as they are, since the service decodes them, however they were saved.
 * @param {File} file
 * @returns {Promise<Packed>}
 */
export function packed(file) {
  return new Promise((done, failed) => {
    const reader = new FileReader();
    reader.onload = () => done({ name: file.name, data: `${reader.result}`.split(",")[1] ?? "" });
    reader.onerror = () => failed(new Error(`“${file.name}” cannot be read. Choose it again.`));
    reader.readAsDataURL(file.slice());
  });
}

/**
 * @param {string} name
 * @param {BlobPart} content
 */
export function saveAs(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  html("a", { href, download: name }).click();
}

/** @param {Packed} file */
export const saveFile = ({ name, data }) =>
  saveAs(
    name,
    Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0)),
  );
