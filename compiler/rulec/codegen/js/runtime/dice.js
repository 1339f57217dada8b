// Where faces come from: chance, or dice already on the table.

import { RuleError } from "./errors.js";
import { MOST_DICE, MOST_SIDES, checkPool, sized } from "./limits.js";
import { plainDigits, stripped } from "./strings.js";
import { foldName } from "./text.js";
import { Twister } from "./twister.js";

/**
 * Count the numbers of a rising list that are no greater than the value.
 * @param {readonly number[]} rising
 * @param {number} value
 */
export function bisectRight(rising, value) {
  let low = 0;
  let high = rising.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (value < rising[middle]) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** Random dice. One seed always gives the same faces; with `log`, `.log` lists those drawn. */
export class Dice {
  /**
   * @param {number | bigint | string | null} [seed]
   * @param {{ log?: boolean }} [options]
   */
  constructor(seed = null, { log = false } = {}) {
    /** @type {{ random(): number }} */
    this._chance = seed === null ? Math : new Twister(seed);
    this._logging = log;
    /** @type {(number | string)[]} */
    this.log = [];
  }

  /**
   * Replay faces that were rolled by hand, in order.
   * @param {Iterable<number | string>} faces
   * @returns {Dice}
   */
  static fixed(faces) {
    return new FixedDice(faces);
  }

  /** @param {number} sides */
  face(sides) {
    const face = 1 + Math.floor(this._chance.random() * sides);
    if (this._logging) this.log.push(face);
    return face;
  }

  fudge() {
    const face = Math.floor(this._chance.random() * 3) - 1;
    if (this._logging) this.log.push(face);
    return face;
  }

  /**
   * Return the place of one of the names.
   * @param {readonly string[]} names
   * @param {readonly number[]} ceilings The running total of their weights.
   */
  pick(names, ceilings) {
    const place = bisectRight(ceilings, Math.floor(this._chance.random() * ceilings[ceilings.length - 1]));
    if (this._logging) this.log.push(names[place]);
    return place;
  }

  /**
   * @param {number} count
   * @param {number} sides
   */
  faces(count, sides) {
    /** @type {number[]} */
    const faces = new Array(count);
    for (let place = 0; place < count; place++) faces[place] = this.face(sides);
    return faces;
  }

  /**
   * @param {number} count
   * @param {number} sides
   */
  total(count, sides) {
    if (count < 0 || count > MOST_DICE || sides < 1 || sides > MOST_SIDES) checkPool(count, sides);
    let total = 0;
    for (let thrown = 0; thrown < count; thrown++) total += this.face(sides);
    return sized(total);
  }
}

export class FixedDice extends Dice {
  /** @param {Iterable<number | string>} faces */
  constructor(faces) {
    super();
    // Text would be taken a character at a time, so that "12" was a 1 and then a 2.
    if (typeof faces === "string" || typeof faces?.[Symbol.iterator] !== "function") {
      throw new RuleError("fixed dice must be a list of faces, as in `Dice.fixed([3, 4])`");
    }
    this._given = [...faces];
  }

  /** @param {string} die */
  _take(die) {
    if (this.log.length === this._given.length) {
      throw new RuleError(`the dice ran out: ${this._given.length} given, and the rules next roll ${die}`);
    }
    return stripped(String(this._given[this.log.length]));
  }

  /** @param {string} die */
  _misfit(die) {
    return new RuleError(`die ${this.log.length + 1} shows ${this._given[this.log.length]}, which does not fit ${die}`);
  }

  /**
   * @param {string} die
   * @param {number} lowest
   * @param {number} highest
   */
  _numbered(die, lowest, highest) {
    const shown = this._take(die).replaceAll("−", "-");
    if (!/^[-+]?\p{Nd}+(?:_\p{Nd}+)*$/u.test(shown)) throw this._misfit(die);
    const face = shown === "00" && highest === 100 ? 100 : Number(plainDigits(shown).replaceAll("_", "")) + 0;
    if (face < lowest || face > highest) throw this._misfit(die);
    this.log.push(face);
    return face;
  }

  /** @param {number} sides */
  face(sides) {
    return this._numbered(`a d${sides}`, 1, sides);
  }

  fudge() {
    return this._numbered("a dF (-1, 0 or 1)", -1, 1);
  }

  /**
   * @param {readonly string[]} names
   * @param {readonly number[]} ceilings
   */
  pick(names, ceilings) {
    const die = `a die with the faces ${names.slice(0, 12).join(", ")}${names.length > 12 ? ", …" : ""}`;
    const wanted = foldName(this._take(die));
    const place = names.findIndex((name) => foldName(name) === wanted);
    if (place < 0) throw this._misfit(die);
    if (ceilings[place] === (place ? ceilings[place - 1] : 0)) {
      throw this._misfit(`${die}: no ${names[place]} is left to come up`);
    }
    this.log.push(names[place]);
    return place;
  }
}

export const SHARED_DICE = new Dice();
