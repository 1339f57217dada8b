/** Fills the blanks in a formula's words, as in "Rank 5 + Mighty 4". It follows explain/working.py. */

import { isRecord, said } from "./words.js";

/** @import { Argument, Blank, Condition, Flag, Phrase, RuleScript, Script, Source, Working } from "./script.js" */
/** @typedef {{ label: string, value: unknown }} Reading */
/** @typedef {(table: string, name: string) => Record<string, unknown>} RowFinder */

/** The values that one call of a rule has so far, and the words that they go into. */
export class Workings {
  /**
   * @param {Script} script
   * @param {RuleScript} rule
   * @param {RowFinder} rowNamed
   */
  constructor(script, rule, rowNamed) {
    this.script = script;
    this.rule = rule;
    this.rowNamed = rowNamed;
    /** @type {Map<number, unknown>} */
    this.known = new Map();
  }

  /**
   * Say how a value was worked out, or give "" if there is nothing to add.
   * @param {Working} working
   * @param {unknown} value
   */
  ofValue({ copies, isCell, condition, words }, value) {
    const reading = copies === undefined ? null : this.reading(copies);
    if (reading) return isCell ? reading.label : "";
    if (condition) return this.ofCondition(condition, value === true);
    return words ? this.ifShort(this.filled(words)) : "";
  }

  /**
   * Give the sides of a condition that decided it, after "since" if it holds and "needs" if it does not.
   * @param {Condition} condition
   * @param {boolean} holds
   */
  ofCondition(condition, holds) {
    const deciding = this.deciding(condition, holds);
    const text = hasWords(deciding) ? this.ifShort(this.conditionWords(deciding)) : "";
    return text && `${holds ? "since" : "needs"} ${text}`;
  }

  /** @param {string} text */
  ifShort(text) {
    return [...text].length <= this.script.longest ? text : "";
  }

  /**
   * @param {Condition} condition
   * @param {boolean} holds
   * @returns {Condition}
   */
  deciding(condition, holds) {
    if (!("op" in condition)) return condition;
    // When every side of an `or` failed, leave out the sides that a yes-or-no value ruled out.
    const telling = condition.op === "or" && !holds ? [null] : [holds, null];
    const sides = condition.sides
      .filter((side) => telling.includes(this.flag(flagOf(side))))
      .map((side) => this.deciding(side, holds));
    if (sides.length === 0) return condition;
    return sides.length === 1 ? sides[0] : { op: condition.op, sides };
  }

  /**
   * Give a condition's value if known yes-or-no values settle it, and otherwise null.
   * @param {Flag} flag
   * @returns {boolean | null}
   */
  flag({ op, sides, fixed, opposite, source }) {
    if (sides) {
      const settling = op === "or";
      return sides.some((side) => this.flag(side) === settling) ? settling : null;
    }
    if (opposite) {
      const flag = this.flag(opposite);
      return flag === null ? null : !flag;
    }
    const value = source === undefined ? fixed : this.reading(source)?.value;
    return typeof value === "boolean" ? value : null;
  }

  /**
   * @param {Condition} condition
   * @returns {string}
   */
  conditionWords(condition) {
    if (!("op" in condition)) return this.filled(condition.words ?? []);
    const sides = sidesJoinedBy(condition.op, condition);
    const words = sides.map((side, at) => {
      if ("op" in side) return `(${this.conditionWords(side)})`;
      const early = at < sides.length - 1 ? side.early : undefined;
      return this.filled(early ?? side.last ?? side.words ?? []);
    });
    return words.join(` ${condition.op} `);
  }

  /**
   * @param {Phrase} phrase
   * @returns {string}
   */
  filled(phrase) {
    return phrase.map((piece) => this.pieceWords(piece)).join("");
  }

  /** @param {string | number | Blank | Argument} piece */
  pieceWords(piece) {
    if (typeof piece === "string") return piece;
    if (typeof piece === "number") {
      const { label, type } = this.rule.variables[piece];
      return this.blankWords({ source: piece, type, otherwise: [label] });
    }
    if ("source" in piece) return this.blankWords(piece);
    const words = this.filled(piece.words);
    return words === piece.label ? words : `${piece.label}: ${words}`;
  }

  /** @param {Blank} blank */
  blankWords(blank) {
    const reading = this.reading(blank.source);
    if (!reading || isRecord(reading.value)) return this.filled(blank.otherwise);
    const { label, value } = reading;
    const type = this.script.types[blank.type];
    const text = said(value, type);
    if (type.kind === "number") return `${label} ${text}`;
    return typeof value === "boolean" || [...text].length > this.script.longestValue ? label : `${label} [${text}]`;
  }

  /**
   * Give the label and value of a variable, field or named row's cell, or null if the value is unknown.
   * @param {Source} source
   * @returns {Reading | null}
   */
  reading(source) {
    if (typeof source === "number") {
      const { label } = this.rule.variables[source];
      return this.known.has(source) ? { label, value: this.known.get(source) } : null;
    }
    const owner = this.reading(source.owner);
    if (!owner) return null;
    if ("cells" in source) return typeof owner.value === "string" ? this.cell(owner.value, source.cells) : null;
    if (!isRecord(owner.value) || !Object.hasOwn(owner.value, source.field)) return null;
    return { label: source.label ?? owner.label, value: owner.value[source.field] };
  }

  /**
   * @param {string} member
   * @param {{ table: string, column: string, label: string }[]} cells
   * @returns {Reading | null}
   */
  cell(member, cells) {
    for (const { table, column, label } of cells) {
      const { keys, live } = this.script.tables[table];
      const names = this.script.types[keys[0].type];
      const index = names.kind === "choice" ? names.members.indexOf(member) : -1;
      if (index < 0) continue;
      // Such a row's text was rolled when the rule read it, and cannot be read again.
      if (live?.includes(index)) return null;
      return { label: `${said(member, names)}’s ${label}`, value: this.rowNamed(table, member)[column] };
    }
    return null;
  }
}

/**
 * @param {Condition} condition
 * @returns {Flag}
 */
function flagOf(condition) {
  return "op" in condition ? { op: condition.op, sides: condition.sides.map(flagOf) } : (condition.flag ?? {});
}

/**
 * @param {Condition} condition
 * @returns {boolean}
 */
function hasWords(condition) {
  return "op" in condition ? condition.sides.every(hasWords) : condition.words !== undefined;
}

/**
 * List the sides of `(a and b) and c` as three.
 * @param {"and" | "or"} op
 * @param {Condition} condition
 * @returns {Condition[]}
 */
function sidesJoinedBy(op, condition) {
  if (!("op" in condition) || condition.op !== op) return [condition];
  return condition.sides.flatMap((side) => sidesJoinedBy(op, side));
}
