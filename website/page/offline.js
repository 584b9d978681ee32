// The page's side of working offline, and of taking up a new version of the site.

import { html } from "./dom.js";
import { notice } from "./notices.js";

const PATIENCE = 5000; // milliseconds

/** @type {Promise<unknown> | undefined} */
let registering;

/** Called once the runtime is here, so that the service worker's copies cost no second download. */
export function workOffline() {
  registering ??= register().catch(() => {}); // a plain http address can have no service worker
}

async function register() {
  const workers = navigator.serviceWorker;
  const isReturning = Boolean(workers.controller);
  const registration = await workers.register("sw.js");
  let hasAgreed = false;
  const update = () => {
    hasAgreed = true;
    if (!registration.waiting) return location.reload();
    registration.waiting.postMessage("take over");
    setTimeout(startAfresh, PATIENCE);
  };
  // A browser may put the change off for minutes, if the old service worker is busy just then.
  const startAfresh = async () => {
    if (!navigator.onLine) return;
    await registration.unregister();
    location.reload();
  };
  const offer = () =>
    notice("update", "status", [
      "A new version of dicerules is ready. All your work stays as it is.",
      html("button", { onclick: update }, "Use it"),
    ]);
  const look = () => registration.waiting && isReturning && offer();
  const follow = () => registration.installing?.addEventListener("statechange", look);
  registration.addEventListener("updatefound", follow);
  workers.addEventListener("controllerchange", () => {
    if (hasAgreed) location.reload();
    else if (isReturning) offer();
  });
  follow();
  look();
}

/** Once a person is using the site, the parts that he has not needed yet are kept for him too. */
export function keepTheRest() {
  registering?.then(async () => {
    (await navigator.serviceWorker?.ready)?.active?.postMessage("keep the rest");
  });
}
