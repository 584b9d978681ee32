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
 * @typedef {{ roll: string, chance: string, words: string, tone: string, leads_to: string | null }} Cell
 * @typedef {object} Chart
 * @property {string} name
 * @property {string} title
 * @property {Place | null} place
 * @property {boolean} by_defense
 * @property {boolean} is_spare Whether it can be removed.
 * @property {Cell[] | null} cells Null if it can be changed only as text.
 * @property {(string | null)[][] | null} square Rolls, under and beside the faces of two dice.
 *
 * @typedef {{ name: string, label: string, tone: string }} Result
 * @typedef {{ ends: number[], choices: number[][], only_forced: boolean, lead_outs: number }} Running
 * @typedef {Result & { words: string, place: Place | null, running: Running | null }} Outcome
 *
 * @typedef {{ name: string, label: string, is_own: boolean }} Destination Where a roll may lead.
 * @typedef {{ key: string, name: string, chart: string }} Kind
 *
 * @typedef {object} View
 * @property {string} text
 * @property {Problem[]} problems
 * @property {boolean} loads
 * @property {string | null} name
 * @property {number | null} innings
 * @property {number | null} outs
 * @property {boolean | null} walk_off
 * @property {string | null} start The destination on which each turn starts, if it is that simple.
 * @property {Destination[] | null} destinations
 * @property {Record<string, number>} counts How many balls make a walk, and strikes a strikeout.
 * @property {{ kinds: Kind[], lineup: string[] } | null} batters Null if only the text can change them.
 * @property {Chart[] | null} charts
 * @property {Outcome[] | null} outcomes
 * @property {string[]} watch The other files that it needs.
 * @property {string} stamp How those stood.
 *
 * @typedef {{ label: string, ours: string, theirs: string, gap: number, verdict: string }} Figure
 *
 * @typedef {object} Understood What was read in a paste.
 * @property {string[]} notes
 * @property {{ key: string, title: string, dice: string }[]} charts
 * @property {string} first The key of the chart on which each turn starts.
 * @property {string} own_chart The key that stands for the batter's own chart.
 * @property {{ words: string, guess: string | null }[]} questions
 * @property {{ result: string, ways: [string, string][], said: string[] }[]} running
 * @property {{ innings: number, outs: number, walk_off: boolean, said: string[] } | null} length Null if there is nothing to confirm.
 * @property {string | null} text The game, once all is answered and confirmed.
 *
 * @typedef {object} Trouble Why a paste cannot be read.
 * @property {string} trouble
 * @property {number | null} line
 * @property {[string, string] | null} dice A chart and its dice, if other dice might read it.
 *
 * @typedef {object} Offers
 * @property {string[]} files
 * @property {string[]} named
 * @property {string | null} folder
 * @property {{ name: string, title: string, description: string }[]} games
 * @property {{ name: string, words: string }[]} dice
 * @property {(Result & { counts: boolean })[]} usual
 * @property {number[]} years
 *
 * @typedef {object} Hands What a panel may do to the game.
 * @property {(change: object) => unknown} change Has the server make a change in the text.
 * @property {(text: string) => unknown} retype
 * @property {(place: Place | null) => unknown} showText
 */

export {};
