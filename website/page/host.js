// The host that the static site is. It takes the place of the script that asks a server.

import "./storage.js";
import { ready_made } from "./built.js";
import { Lane } from "./lane.js";
import { shelf } from "./shelf.js";

/** @import { Send } from "./service.js" */

export const isSite = true;

const main = new Lane(true);
/** A tab has its main worker to itself, so quick work needs no other. */
const lanes = new Map([
  ["", main],
  ["quick", main],
]);
const readyMade = new Map(
  ready_made.map(([name, request, reply]) => [name + JSON.stringify(request), reply]),
);

/** @type {Send} */
export async function send(name, request, how = {}) {
  const made = readyMade.get(name + request); // by the build, from a shelf with nothing on it
  if (made && !(await shelf.filesFor(name)).size) return structuredClone(made);
  const lane = lanes.get(how.lane ?? "") ?? new Lane(false);
  lanes.set(how.lane ?? "", lane);
  return lane.send(name, request, how);
}
