/** What the page, its worker and the compiler say to each other. Requests and answers are plain JSON. */

// The description, which the compiler writes into the page.

export interface Description {
  /** Names this pack and sheet, for keeping things in the browser's storage. */
  id: string;
  title: string;
  /** The tables and rules that the sheet prints, in its order. */
  entries: Entry[];
}

export interface Entry {
  kind: "table" | "rule";
  name: string;
  title: string;
  /** The `id` of each article that should have its controls. Tables that print as one share an article. */
  anchors: string[];
  /** What can be asked of it, with the most usual first. */
  actions: Action[];
  /** On a players' page, this says to ask the GM, and there are no actions. */
  withheld?: string;
  /** A deck's cards, by the names that `Request.without` and `Result.card` use. */
  cards?: { name: string; label: string; copies: number }[];
}

export interface Action {
  kind: "rule" | "roll" | "lookup" | "draw";
  /** The words for its button: "Roll", "Work out", "Look up" or "Draw". */
  label: string;
  /** A table's roll, such as "2d6", if it has one. */
  dice?: string;
  /** Whether it may throw dice, so that real dice, rolling again and estimates make sense. */
  random: boolean;
  /** For a roll, these are the table's other keys and then `modifier`. */
  inputs: Field[];
  result: Type;
  /** The name that the module exports for it. */
  function: string;
}

export interface Field {
  name: string;
  label: string;
  about?: string;
  type: Type;
  /** The default, as it would be typed. A field without one must be filled in, unless its type is optional. */
  initial?: Typed;
  /** Whether it is a row's formula column. */
  worked?: boolean;
  /** Whether its value names a picture's file. */
  picture?: boolean;
}

/** `optional` is `or none`. */
export type Type = (NumberType | PlainType | ChoiceType | RecordType | ListType) & { optional?: boolean };

export interface NumberType {
  kind: "number";
  whole: boolean;
  /** The bounds, for a stepper. They are in the unit worth 1, and as near as a `number` can be. */
  low?: number;
  high?: number;
  /** The same bounds exactly, such as "1/3". */
  bounds?: [string | null, string | null];
  /** The bounds in words, such as "1 to 6" or "at least 0 ft". */
  range?: string;
  signed?: boolean;
  /** A value prints as a percentage, and may be typed as one. A bare 0.5 is 50%. */
  percent?: boolean;
  measure?: Measure;
}

export interface Measure {
  name: string;
  /** The unit that a bare number is in. */
  unit: string;
  /** Each unit's name and worth, such as `["yd", "3"]`. */
  units: [string, string][];
  /** What follows the number 1, and any other number. */
  suffixes: [string, string];
  /** The worth and the two suffixes of each unit that an amount is printed in, if there are several. */
  mixed?: [string, string, string][];
}

export interface PlainType {
  kind: "bool" | "text" | "dice";
}

export interface ChoiceType {
  kind: "choice";
  /** `members` are what to send, and `labels` what to show. */
  members: string[];
  labels: string[];
  /** Whether the members are the rows of a table, so that a list counts them: "3 × Ale". */
  counted?: boolean;
}

/** A record, or a row of a table. */
export interface RecordType {
  kind: "record";
  fields: Field[];
  /** Rows that may be sent, as the text `value`, in place of the fields. */
  rows?: { value: string; label: string }[];
  /** The table, if this is one of its rows. */
  table?: string;
  /** Whether its first field names it, as in "Goblin (HP 7)". */
  named?: boolean;
}

export interface ListType {
  kind: "list";
  item: Type;
}

// Requests.

/**
 * An input as the form holds it: text for a number, dice, text or member; a boolean for a switch; an array for a list;
 * an object, or a row's `value`, for a record; and null for none. One that is left out, or blank, takes its default.
 */
export type Typed = string | boolean | null | Typed[] | { [field: string]: Typed };

export type Face = number | string;

export interface Request {
  action: Action["kind"];
  name: string;
  inputs?: { [input: string]: Typed };
  /** How many results, or how many cards, from 1 to 100. */
  times?: number;
  /** For a draw, the name of each card that is out of the deck, once for each copy. */
  without?: string[];
  /** Real dice: the faces thrown so far. If they are too few, the answer says which die is wanted next. */
  faces?: Face[];
  /** Rolls as `rulec run --seed` does. */
  seed?: number;
  /** Keeps the `dice` of an earlier answer to this request, but for those of one part. See `rerolling` in engine.js. */
  reroll?: { dice: Die[]; from: number; to: number };
}

// Answers.

export type Answer = Answered | Refused | Invalid | Wanting | Stopped;

export interface Answered {
  kind: "answered";
  /** The entry's title, and the inputs that were given in words, such as "Height 50 ft, Modifier +2". */
  title: string;
  given: string;
  /** One for each of `times`, or for each card. */
  results: Result[];
  dice: Die[];
  /** The rows that were found, nested rolls included, in order. */
  hits: Hit[];
  /** All of it as plain text, for a chat. */
  text: string;
}

export interface Result {
  /** Each line is one of `rulec run`: "label: text", or just the text where the label is empty. */
  lines: { label: string; text: string }[];
  /** The total that was rolled on a table, with its modifier. */
  total?: string;
  /** The name of the card that was drawn. */
  card?: string;
  /** Its dice are those of the answer from `from` up to `to`. A result is therefore a part that can be rerolled too. */
  from: number;
  to: number;
  /** The rolls within it that can be made again alone. */
  parts: Part[];
  told: Told;
  /** Set where one of several results was refused. Its one line says why. */
  refused?: boolean;
}

export interface Part {
  /** A table's title, or dice such as "2d6". */
  label: string;
  text: string;
  /** How many other parts it is inside. */
  depth: number;
  from: number;
  to: number;
}

/** `die` is "d6", "dF", or "" for a named row. */
export interface Die {
  die: string;
  face: Face;
}

export interface Hit {
  table: string;
  /** The row's place in the table as the pack has it. */
  index: number;
  /** Where the sheet prints it, if anywhere. */
  spots: Spot[];
}

/** An article's `id`, a row of its `tbody`, and in a grid that row's cell. A row's own card has only the `id`. */
export interface Spot {
  anchor: string;
  row?: number;
  column?: number;
}

/** The lines of `rulec run --explain`, each with its indentation as a depth. */
export type Told = { depth: number; text: string }[];

/** The rules refuse, in their own words. */
export interface Refused {
  kind: "refused";
  title: string;
  given: string;
  message: string;
  dice: Die[];
  told: Told;
  text: string;
}

/** Something was typed wrongly. */
export interface Invalid {
  kind: "invalid";
  /** `path` leads to the field, as in `["path", 0, "at"]`. It may also be `["#faces"]` or `["#times"]`. */
  faults: { path: (string | number)[]; message: string }[];
}

/** The real dice so far fit, and another is needed. */
export interface Wanting {
  kind: "wanting";
  /** "d6", "dF", or "" for a named row without a printed number. A named row is one of `names`. */
  die: string;
  names?: string[];
  /** How many such dice are thrown together, counting from this one. */
  count: number;
  /** Such as "Roll 2d6 for Weather". */
  message: string;
  dice: Die[];
}

/** The work was cancelled, gave way to a newer request, or could not be done in this browser. */
export interface Stopped {
  kind: "stopped";
  /** This is empty if there is nothing to tell the reader. */
  message: string;
}

/** The chances of a request's outcomes, found by trying it many times. */
export interface Estimate {
  kind: "estimate";
  trials: number;
  /** Such as "Estimated from 10,000 rolls". It must be shown with the figures. */
  label: string;
  /** One for a plain result, or one for each field of a record that varies. */
  figures: Figure[];
}

export interface Figure {
  label: string;
  /** `share` runs from 0 to 1, and `chance` is that in words, such as "42%". */
  outcomes: { text: string; share: number; chance: string }[];
  /** The average of a number, in words. */
  mean?: string;
}

// Inside the worker.

/** The description as the page stores it, with the parts that only the worker reads. */
export interface Stored extends Description {
  types: Type[];
  /** Every table in the module, whether or not the sheet prints it. */
  tables: StoredTable[];
  story: import("./script.js").Script;
}

/** The die that the sheet prints beside named rows, and the highest face that gives each row. */
export interface Numbering {
  sides: number;
  rows: [string, number][];
}

export interface StoredTable {
  name: string;
  title: string;
  /** The type of one row. */
  result: Type;
  /** The name that the module exports for its lookup. */
  function: string;
  matchesAll?: boolean;
  numbering?: Numbering;
  /** Each is a row's place in the table, and then the parts of a `Spot`. */
  spots: [number, string, number?, number?][];
}

/** A pack's traced module. Its other exports are its rules and tables. */
export interface Game {
  _setTrace(hook: ((kind: string, name: string, ...values: unknown[]) => void) | null): void;
  [name: string]: any;
}

/** One report of the traced module, or a thrown die (kind `die`), as `Event` in execute/trace.py. */
export interface TraceEvent {
  kind: string;
  name: string;
  values: unknown[];
}

/** One call, for the story to tell. `given` holds the inputs that were given, as the module takes them. */
export interface Trace {
  action: Action["kind"];
  name: string;
  given: { [input: string]: unknown };
  events: TraceEvent[];
  /** This is false if there were too many events to keep. */
  whole: boolean;
  value: unknown;
  refusal: string | null;
}
