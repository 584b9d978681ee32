// The host that `dicerules serve` is. The static site has a script of its own in this one's place.

import "./storage.js";

/** @import { Send } from "./service.js" */

export const isSite = false;

// The link that `serve` prints for other computers holds the token that lets them write.
const address = new URL(location.href);
const token = address.searchParams.get("token");
if (token) {
  localStorage.setItem("token", token);
  address.searchParams.delete("token");
  history.replaceState(null, "", address);
}

const newId = () => Math.random().toString(36).slice(2);
// A process is slow to start, so a tab keeps its lanes from page to page.
const tab = sessionStorage.getItem("tab") ?? newId();
sessionStorage.setItem("tab", tab);

/** @type {Send} */
export async function send(name, request, { lane, shared, signal, onProgress } = {}) {
  if (!lane) return (await post(name, request)).reply;
  const query = new URLSearchParams({ lane: `${lane} ${shared ?? tab}`, job: newId() });
  while (!signal?.aborted) {
    const { reply, isWorking } = await post(`${name}?${query}`, request);
    if (!isWorking) return reply;
    if (reply.progress) onProgress?.(reply.progress[0], reply.progress[1]);
    await new Promise((done) => setTimeout(done, 20));
  }
  if (!shared) await post(`stop?${query}`, "{}");
  return null;
}

/**
 * @param {string} path
 * @param {string} body
 */
async function post(path, body) {
  const headers = {
    "Content-Type": "application/json",
    "X-Write-Token": localStorage.getItem("token") ?? "",
  };
  const response = await fetch(`api/${path}`, { method: "POST", headers, body }).catch(() => null);
  if (!response) {
    const reason = "The server is not answering. Start “dicerules serve” again: nothing is lost.";
    return { reply: { refusal: { kind: "unreachable", reason } }, isWorking: false };
  }
  const failure = { kind: "failed", reason: "The server failed. Its terminal says why." };
  const reply = await response.json().catch(() => ({ refusal: failure }));
  return { reply, isWorking: response.status === 202 };
}
