// What one call may cost.

import { RuleError } from "./errors.js";
import { Fraction, bigAbs } from "./fraction.js";
import { textLength } from "./strings.js";
import { withCommas } from "./text.js";

export const MOST_DICE = 100_000;
export const MOST_SIDES = 1_000_000_000_000;
export const MOST_PASSES = 1_000_000;
export const MOST_NESTED = 100;
export const MOST_TEXT = 1_000_000;
export const MOST_VALUES = 1_000_000;
export const MOST_DIGITS = 1000;
export const TOO_LARGE = 10n ** BigInt(MOST_DIGITS);

/** @param {number} length */
export function checkLength(length) {
  if (length > MOST_TEXT) throw new RuleError(`a text grew past the limit of ${withCommas(MOST_TEXT)} characters`);
}

/** @param {string} text */
export function sizedText(text) {
  if (text.length > MOST_TEXT) checkLength(textLength(text));
  return text;
}

export function tooLarge() {
  return new RuleError(`a number grew past the limit of ${withCommas(MOST_DIGITS)} digits`);
}

export function tooLargeToHold() {
  const limit = withCommas(Number.MAX_SAFE_INTEGER);
  return new RuleError(`a whole number grew past the limit of ${limit}, the largest that JavaScript holds exactly`);
}

/**
 * Return the whole number, unless it is so large that it may have been rounded. It never returns -0.
 * This is short enough to be inlined everywhere, and leaves numbers past 32 bits to `sizedWide`.
 * @param {number} number
 */
export function sized(number) {
  return (number | 0) === number ? number | 0 : sizedWide(number);
}

/** @param {number} number */
function sizedWide(number) {
  if (Math.abs(number) <= Number.MAX_SAFE_INTEGER) return number;
  throw tooLargeToHold();
}

/**
 * @template {number | Fraction} N
 * @param {N} number
 */
export function sizedFraction(number) {
  if (typeof number === "number") sized(number);
  else if (bigAbs(number.numerator) >= TOO_LARGE || number.denominator >= TOO_LARGE) throw tooLarge();
  return number;
}

export function tooManyDice() {
  return new RuleError(`one call may roll at most ${withCommas(MOST_DICE)} dice`);
}

/**
 * @param {number} count
 * @param {number} sides
 */
export function checkPool(count, sides) {
  if (count < 0) throw new RuleError(`cannot roll ${sized(count)} dice: the fewest is 0`);
  if (count > MOST_DICE) throw tooManyDice();
  if (sides < 1 || sides > MOST_SIDES) {
    throw new RuleError(`cannot roll a die of ${sized(sides)} sides: it takes from 1 to ${withCommas(MOST_SIDES)}`);
  }
  return count;
}

/**
 * Return what is left of the room once the value is in it. Ten characters of text take the room of one value.
 * @param {unknown} value
 * @param {number} room
 */
export function roomAfter(value, room) {
  room -= typeof value === "string" && value.length >= 10 ? 1 + Math.floor(textLength(value) / 10) : 1;
  if (room < 0) {
    const limit = withCommas(MOST_VALUES);
    throw new RuleError(`a list or record grew past the limit of ${limit} values, counting all inside it`);
  }
  if (typeof value === "object" && value !== null && !(value instanceof Fraction)) {
    for (const item of Array.isArray(value) ? value : Object.values(value)) room = roomAfter(item, room);
  }
  return room;
}

/**
 * Return a list or record that holds others, unless it holds too many values in all.
 * @template T
 * @param {T} value
 */
export function contained(value) {
  roomAfter(value, MOST_VALUES);
  return value;
}

/**
 * Make a list item by item, and refuse it as soon as it holds too many values.
 * @template T
 * @param {Iterable<T>} items
 */
export function collected(items) {
  const kept = [];
  let room = MOST_VALUES;
  for (const item of items) {
    room = roomAfter(item, room);
    kept.push(item);
  }
  return kept;
}
