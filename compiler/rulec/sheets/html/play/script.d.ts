/** The words of a pack's explanations, as explain/script.py prepares them. False or empty parts are left out. */

import type { Type } from "./types.js";

export interface Script {
  rules: Record<string, RuleScript>;
  tables: Record<string, TableScript>;
  /** Everywhere else, a type is its place in this list. */
  types: Type[];
  /** The most characters of a formula's words, and of one value within them, that are worth showing. */
  longest: number;
  longestValue: number;
  /** The last line of a story that was too long to keep. */
  leftOut: string;
}

export interface Labelled {
  name: string;
  label: string;
  type: number;
}

export interface TableScript {
  title: string;
  keys: Labelled[];
  /** The type of a row. */
  row: number;
  /** Each row's name or keys, in words. */
  labels: string[];
  named?: boolean;
  /** The places of the rows whose text holds formulas. */
  live?: number[];
}

export interface RuleScript {
  title: string;
  inputs: Input[];
  /** A variable's place here is its slot. The inputs come first. */
  variables: { label: string; type: number }[];
  /** An event names a statement by its place here. A `require` has no events, and is null. */
  statements: (Step | Walk | null)[];
  result: number;
  /** The slot of each part of the result, if every part is a variable. */
  returns?: number[];
}

export interface Input extends Labelled {
  /** The default in words, or null if it is none. An input that has its default is not told. */
  usual?: string | null;
  /** The tables whose rows go by their names alone when they are given here. */
  briefRows?: string[];
}

export interface Statement {
  /** The variable that a step sets, or the item of a walk. */
  slot: number;
  /** How many walks it is inside. */
  depth?: number;
  /** Whether it gives a walk's tally its next value. */
  isUpdate?: boolean;
}

export interface Step extends Statement, Way {
  rolls?: boolean;
  isSilent?: boolean;
  /** A step with conditions has a way for each, and last the way otherwise. */
  branches?: Way[];
}

/** One way in which a step gets its value. */
export interface Way {
  since?: Condition;
  working?: Working;
  isCall?: boolean;
  /** The rule that is called. */
  target?: string;
}

export interface Walk extends Statement {
  label: string;
  /** Whether it has no `for`, so that its passes are counted. */
  isOpen?: boolean;
  needs?: Condition;
}

export interface Working {
  /** A formula that only reads a value needs no words, unless it `isCell`, which gives its label. */
  copies?: Source;
  isCell?: boolean;
  condition?: Condition;
  words?: Phrase;
}

export type Condition = { op: "and" | "or"; sides: Condition[] } | Side;

export interface Side {
  flag?: Flag;
  /** Its words when it stands alone. A side whose dice or calls have their own lines has none. */
  words?: Phrase;
  /** Its words after other sides, and before another, where those differ. */
  last?: Phrase;
  early?: Phrase;
}

/** The yes-or-no values that can settle a side without any arithmetic. */
export interface Flag {
  op?: "and" | "or";
  sides?: Flag[];
  fixed?: boolean;
  opposite?: Flag;
  source?: Source;
}

/** Words and blanks. A number is the slot of a variable. */
export type Phrase = (string | number | Blank | Argument)[];

/** `otherwise` stands in where the value cannot be read, or is a whole record. */
export interface Blank {
  source: Source;
  type: number;
  otherwise: Phrase;
}

/** A field of a record that is written out. */
export interface Argument {
  label: string;
  words: Phrase;
}

/** A variable's slot, a field of a record, or a cell of the row that `owner` names in one of some tables. */
export type Source =
  | number
  | { owner: Source; field: string; label?: string }
  | { owner: Source; cells: { table: string; column: string; label: string }[] };
