// Two people at one screen: a secret choice is covered until its side says that it has the screen.

/** @import { Question } from "./replies.js" */

import { tab } from "./tab.js";

/** @type {Question | null} */
let uncovered = null;

/** @param {Question | null | undefined} question */
export const isCovered = (question) =>
  Boolean(question?.handover) && question !== uncovered && !tab.habits.computer.length;

/** @param {Question | null} question */
export function uncover(question) {
  uncovered = question;
}
