// What the service sends. service/workshop/views.py makes each of these.

/**
 * @typedef {{ line: number, start: number, end: number }} Place
 * @typedef {{ title: string, text: string }} Fix
 * @typedef {object} Problem
 * @property {"error" | "warning"} severity
 * @property {string} message
 * @property {string[]} help The mend, and then how to see the problem in play.
 * @property {Place} place
 * @property {Fix[]} fixes
 *
 * @typedef {{ roll: string, chance: string, words: string, tone: string }} Cell
 * @typedef {object} Chart
 * @property {string} name
 * @property {string} title
 * @property {Place | null} place
 * @property {Cell[] | null} cells Null if it can be changed only as text.
 * @property {(string | null)[][] | null} square Rolls, under and beside the faces of two dice.
 *
 * @typedef {{ name: string, label: string, tone: string }} Result
 * @typedef {{ ends: number[], choices: number[][], only_forced: boolean }} Running
 * @typedef {Result & { words: string, place: Place | null, running: Running | null }} Outcome
 *
 * @typedef {object} View
 * @property {string} text
 * @property {Problem[]} problems
 * @property {boolean} loads
 * @property {string | null} name
 * @property {number | null} innings
 * @property {Chart[] | null} charts
 * @property {Outcome[] | null} outcomes
 * @property {string[]} watch The other files that it needs.
 * @property {string} stamp How those stood.
 *
 * @typedef {{ label: string, ours: string, theirs: string, gap: number, verdict: string }} Figure
 *
 * @typedef {object} Offers
 * @property {string[]} files
 * @property {string[]} named
 * @property {string | null} folder
 * @property {{ name: string, title: string, description: string }[]} games
 * @property {{ name: string, words: string }[]} dice
 * @property {Result[]} usual
 * @property {number[]} years
 *
 * @typedef {object} Hands What a panel may do to the game.
 * @property {(change: object) => unknown} change Has the server make a change in the text.
 * @property {(text: string) => unknown} retype
 * @property {(place: Place | null) => unknown} showText
 */

export {};
