// Picking from a list, shuffling it, and tidying it for a sentence.

import { RuleError } from "./errors.js";
import { Fraction } from "./fraction.js";
import { checkPool, sizedText } from "./limits.js";
import { joined } from "./lists.js";

/** @import { Dice } from "./dice.js" */
/** @import { Meter } from "./meter.js" */

/** @param {readonly unknown[]} items */
export function checkPick(items) {
  if (!items.length) throw new RuleError("there is no `pick` of an empty list");
  return items.length;
}

/**
 * @template T
 * @param {Dice | Meter} dice
 * @param {readonly T[]} items
 */
export function pickedItem(dice, items) {
  return items[dice.face(checkPick(items)) - 1];
}

/**
 * Each die picks the next item from those that are left. The last item needs no die.
 * @template T
 * @param {Dice | Meter} dice
 * @param {readonly T[]} items
 */
export function shuffledItems(dice, items) {
  const left = [...items];
  const taken = [];
  checkPool(Math.max(0, left.length - 1), 1);
  while (left.length > 1) taken.push(left.splice(dice.face(left.length) - 1, 1)[0]);
  return [...taken, ...left];
}

/**
 * Return text that two values share only if they are the same.
 * @param {unknown} value
 * @returns {string}
 */
function fingerprint(value) {
  if (value instanceof Fraction) return value.toString();
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  return `[${Object.values(value).map(fingerprint).join()}]`;
}

/**
 * @template T
 * @param {readonly T[]} items
 * @param {(item: T) => unknown} keyOf
 */
function firstOfEach(items, keyOf) {
  const seen = new Set();
  return items.filter((item) => {
    const key = fingerprint(keyOf(item));
    return !seen.has(key) && seen.add(key);
  });
}

/**
 * @template T
 * @param {readonly T[]} items
 */
export function uniqueItems(items) {
  return firstOfEach(items, (item) => item);
}

/**
 * @template T
 * @param {readonly T[]} rows
 * @param {keyof T} field
 */
export function uniqueRows(rows, field) {
  return firstOfEach(rows, (row) => row[field]);
}

/**
 * @param {readonly string[]} texts
 * @param {string} separator
 * @param {string} last
 */
export function joinedWithLast(texts, separator, last) {
  if (texts.length < 2) return texts.join("");
  return sizedText(joined(texts.slice(0, -1), separator) + last + texts[texts.length - 1]);
}
