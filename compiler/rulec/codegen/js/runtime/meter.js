// Counting the dice and passes of one call, for rules whose cost is not known in advance.

import { SHARED_DICE } from "./dice.js";
import { RuleError } from "./errors.js";
import { MOST_DICE, MOST_NESTED, MOST_PASSES, MOST_SIDES, checkPool, sized, tooManyDice } from "./limits.js";
import { withCommas } from "./text.js";

/** @import { Dice } from "./dice.js" */

const WALK_CURE = ": see that `next` can always make `while` false, or add a `for` such as `turn in 1..100`";

/** The caller's dice, held to the limits for the length of one call. */
export class Meter {
  /** @param {Dice} source */
  constructor(source) {
    this.source = source;
    this.diceLeft = MOST_DICE;
    this.passesLeft = MOST_PASSES;
    this.nested = 0;
  }

  /**
   * @param {number} count
   * @param {number} sides
   */
  take(count, sides) {
    this.diceLeft -= count;
    if (count < 0 || this.diceLeft < 0 || sides < 1 || sides > MOST_SIDES) {
      checkPool(count, sides);
      throw tooManyDice();
    }
  }

  /** @param {number} sides */
  face(sides) {
    this.take(1, sides);
    return this.source.face(sides);
  }

  fudge() {
    this.take(1, 3);
    return this.source.fudge();
  }

  /**
   * @param {readonly string[]} names
   * @param {readonly number[]} ceilings
   */
  pick(names, ceilings) {
    this.take(1, 1);
    return this.source.pick(names, ceilings);
  }

  /**
   * @param {number} count
   * @param {number} sides
   */
  faces(count, sides) {
    this.take(count, sides);
    return this.source.faces(count, sides);
  }

  /**
   * @param {number} count
   * @param {number} sides
   */
  total(count, sides) {
    this.take(count, sides);
    return this.source.total(count, sides);
  }

  /**
   * Throw dice that have a side for each score, and add up what they score.
   * @param {number} count
   * @param {readonly number[]} scores
   */
  score(count, scores) {
    this.take(count, scores.length);
    let total = 0;
    for (let thrown = 0; thrown < count; thrown++) total = sized(total + scores[this.source.face(scores.length) - 1]);
    return total;
  }

  /** @param {number} passes */
  spend(passes) {
    this.passesLeft -= passes;
    if (this.passesLeft < 0) throw new RuleError(`one call may make at most ${withCommas(MOST_PASSES)} loop passes`);
  }
}

/** @param {Dice | Meter | null} [dice] */
export function metered(dice) {
  if (!(dice instanceof Meter)) return new Meter(dice ?? SHARED_DICE);
  dice.spend(1);
  return dice;
}

/**
 * If the call has run out of dice or passes, add the walk that was under way, and the cure.
 * @param {Meter} dice
 * @param {string} walk
 * @param {unknown} error
 */
export function unended(dice, walk, error) {
  if (!(error instanceof RuleError) || (dice.passesLeft >= 0 && dice.diceLeft >= 0)) return error;
  const cause = error.message.endsWith(WALK_CURE) ? error.message.slice(0, -WALK_CURE.length) : error.message;
  return new RuleError(`${cause}, and the walk \`${walk}\` had not ended${WALK_CURE}`);
}

/**
 * @template T
 * @param {Meter} dice
 * @param {readonly T[]} items
 */
export function counted(dice, items) {
  dice.spend(items.length);
  return items;
}

/**
 * Copying or scanning a list costs one pass for each ten items.
 * @template T
 * @param {Meter} dice
 * @param {readonly T[]} items
 */
export function scanned(dice, items) {
  dice.spend(Math.floor(items.length / 10));
  return items;
}

/**
 * @param {Meter} dice
 * @param {number} low
 * @param {number} high
 */
export function through(dice, low, high) {
  if (high >= low) dice.spend(high - low + 1);
  /** @type {number[]} */
  const numbers = new Array(Math.max(0, high - low + 1));
  for (let place = 0; place < numbers.length; place++) numbers[place] = low + place;
  return numbers;
}

/**
 * Return a row, with any formulas in its text worked out.
 * @template T
 * @param {Meter} dice
 * @param {readonly T[]} rows
 * @param {ReadonlyMap<number, (dice: Meter) => T>} live
 * @param {number} index
 */
export function fetchRow(dice, rows, live, index) {
  const fill = live.get(index);
  if (!fill) return rows[index];
  if (dice.nested >= MOST_NESTED) throw new RuleError(`tables may roll on each other at most ${MOST_NESTED} deep`);
  dice.nested++;
  try {
    return fill(dice);
  } finally {
    dice.nested--;
  }
}
