// Going through a list, where no method of an array does the job exactly.

import { equal, roundDown, roundUp } from "./arithmetic.js";
import { RuleError } from "./errors.js";
import { Fraction } from "./fraction.js";
import { MOST_VALUES, roomAfter, sized } from "./limits.js";
import { filled } from "./lists.js";

/**
 * Count a pass for each number of a range that is about to be looped over.
 * @param {{ spend(passes: number): void }} dice
 * @param {number} low
 * @param {number} high
 */
export function countRange(dice, low, high) {
  if (high >= low) dice.spend(high - low + 1);
}

/**
 * Make a list item by item, and refuse it as soon as it holds too many values.
 * @template T, U
 * @param {readonly T[]} items
 * @param {(item: T) => U} make
 * @param {(item: T) => boolean} [isWanted]
 */
export function gathered(items, make, isWanted) {
  const kept = [];
  let room = MOST_VALUES;
  for (const item of items) {
    if (isWanted && !isWanted(item)) continue;
    const made = make(item);
    room = roomAfter(made, room);
    kept.push(made);
  }
  return kept;
}

/**
 * Add up whole numbers, or count the `true`s.
 * @param {readonly (number | boolean)[]} values
 */
export function wholeSum(values) {
  let total = 0;
  for (const value of values) total = sized(total + Number(value));
  return total;
}

/**
 * Add up the faces from one rank to just before another, counted from the lowest. It reorders `faces`.
 * @param {number[]} faces
 * @param {number} start
 * @param {number} end
 */
export function rankedTotal(faces, start, end) {
  if (faces.length > 12) faces.sort((one, other) => one - other);
  // For a handful of dice, an insertion sort is several times quicker than `sort`.
  for (let next = 1; next < faces.length; next++) {
    const face = faces[next];
    let place = next;
    for (; place > 0 && faces[place - 1] > face; place--) faces[place] = faces[place - 1];
    faces[place] = face;
  }
  let total = 0;
  for (let rank = start; rank < end; rank++) total += faces[rank];
  return total;
}

/**
 * List what each face of a die scores. A score too large to hold is NaN, so that only a total with it is refused.
 * @param {number} sides
 * @param {(face: number) => number | boolean} score
 */
export function faceScores(sides, score) {
  return Array.from({ length: sides }, (_, place) => {
    try {
      return Number(score(place + 1));
    } catch (error) {
      if (error instanceof RuleError) return NaN;
      throw error;
    }
  });
}

/**
 * Return the first of the least or the greatest items.
 * @template T
 * @param {readonly T[]} items
 * @param {"min" | "max"} use
 * @param {(one: T, other: T) => number} order
 */
export function extremeOf(items, use, order) {
  const sign = use === "min" ? -1 : 1;
  return filled(items, use).reduce((best, item) => (sign * order(item, best) > 0 ? item : best));
}

/**
 * @param {unknown} value
 * @param {readonly unknown[]} items
 */
export function isAmong(value, items) {
  return items.some((item) => equal(item, value));
}

/** @param {number | Fraction} value */
export function roundToZero(value) {
  return value instanceof Fraction && value.numerator < 0n ? roundUp(value) : roundDown(value);
}
