// What the Play page is sent. service/play/ makes these.

import type { Grid, Problem } from "./dom.js";

export type Face = number | string;
export type Answer = Face[] | string | null;
export type Phrase = [kind: string, text: string];
/** Keep this many of a list that the page has, and add these. */
export type Splice<Item> = { keep: number; add: Item[] };

/** The last of the dice that are read as digits has the number that it `makes` with the others. */
export type Die = {
  name: string;
  sides: number | null;
  face?: Face;
  faces?: Face[];
  makes?: number;
  is_card?: boolean;
};
export type ChartRow = { path: string[]; keys: string[]; text: string };
export type Chart = { name: string; title: string; how: string; rows: ChartRow[] };
export type Paragraph = { heading?: string; batter?: string; phrases?: Phrase[] };
export type Move = { side: number; start: number; end: number; stays: boolean };
export type Person = { role: string; name: string; facts: string };
export type Count = { owner: string; label: string; value: number; note: string };
export type Option = [name: string, label: string, ratings: string];

/** The `way` is the answers that lead to it from where the game stands. */
type Asked = { side: number; numbers: string[]; way: Answer[] };

/** A choice that is not asked. A button with `players` opens a list of them. */
export type Call = Asked & {
  usual: string;
  buttons: [name: string, label: string, players: Option[]][];
};

/** A choice has `options`, and a throw the other four. A pause for calls has neither. */
export type Question = Asked & {
  label: string;
  options?: Option[];
  /** What two people at one screen are told before a secret pick. */
  handover?: string;
  dice?: Die[];
  table?: string;
  verb?: string;
  needs?: string;
  bounds?: Record<string, number>;
};

export type Fixtures = {
  name: string;
  teams: string[];
  short_names: string[];
  outs: number | null;
  has_choices: boolean;
  has_calls: boolean;
  charts: Chart[];
};

export type Scene = {
  finished: boolean;
  inning: string;
  situation: string;
  side: number;
  score: number[];
  line: { innings: Face[][]; totals: Record<string, number[]>; now: number | null };
  outs: number;
  counters: Count[];
  bases: (string | null)[];
  people: Person[];
  dice: Die[];
  lit: [table: string, path: unknown][];
  said: Phrase[];
  moves: Move[];
  question: Question | null;
  calls: Call[];
};

export type Marks = { undone: Answer[]; finished_from: number | null; retaken?: number };
export type Habits = { computer: string[]; managers: string[]; real_dice: boolean };
export type Changes = {
  token: string;
  answers: Splice<Answer>;
  story: Splice<Paragraph>;
  marks: Marks;
  scene: Scene;
  problems?: Problem[];
  reason?: string;
};
export type Opened = Changes &
  Habits & { save: string; match: string; seed: number; fixtures: Fixtures };

export type Share = { share: number; text: string };
export type Chance = { chances?: Share[]; note?: string };
export type Hint = { figures?: Record<string, string>; best?: string[]; note: string };
export type Box = { teams: { batting: Grid; pitching: Grid; remarks: string }[] };

export type Listed = { name: string; title: string; description: string };
export type Card = { id: string; name: string; facts: string };
export type Setting = { name: string; label: string; value: unknown; note: string };
export type Roster = { name: string; text: string };
export type Side = {
  name: string;
  lineup: Card[];
  pitchers: Card[];
  reading: string[];
  problems: Problem[];
};
export type Form = {
  settings: Setting[];
  misfits: Record<string, string>;
  teams: { name: string; title: string }[];
  sides: Side[];
};
