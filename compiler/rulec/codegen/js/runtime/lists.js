// Lists, and the members of a choice.

import { RuleError } from "./errors.js";
import { MOST_TEXT, checkLength } from "./limits.js";
import { textLength } from "./strings.js";

/**
 * @template T
 * @param {readonly T[]} items
 * @param {number} place
 */
export function itemAt(items, place) {
  if (place > 0 && place <= items.length) return items[place - 1];
  throw new RuleError(`a list of ${items.length} has no item ${place}; its items count from 1`);
}

/**
 * @template T
 * @param {Iterable<T>} items
 * @param {string} use
 * @returns {readonly T[]}
 */
export function filled(items, use) {
  const found = Array.isArray(items) ? items : [...items];
  if (found.length) return found;
  throw new RuleError(`there is no \`${use}\` of an empty list`);
}

/**
 * @template T
 * @param {readonly T[]} items
 * @param {number} count
 */
export function leading(items, count) {
  if (count < 0) throw new RuleError(`cannot take ${count} items of a list: the fewest is 0`);
  return items.slice(0, count);
}

/**
 * Unlike `??`, this has its fallback worked out whether or not it is needed.
 * @template T, F
 * @param {T | null} value
 * @param {F} fallback
 */
export function orElse(value, fallback) {
  return value ?? fallback;
}

/**
 * Return the member at a position, or at the nearer end if the position is past it.
 * @param {readonly string[]} members
 * @param {number} position
 */
export function shifted(members, position) {
  return members[Math.min(Math.max(position, 1), members.length) - 1];
}

/** @param {readonly string[]} members */
export function positions(members) {
  return new Map(members.map((member, place) => [member, place + 1]));
}

/**
 * @param {readonly string[]} texts
 * @param {string} separator
 */
export function joined(texts, separator) {
  /** @type {(measure: (text: string) => number) => number} */
  const lengthBy = (measure) => texts.reduce((sum, text) => sum + measure(text), measure(separator) * (texts.length - 1));
  if (lengthBy((text) => text.length) > MOST_TEXT) checkLength(lengthBy(textLength));
  return texts.join(separator);
}

/** @param {Iterable<string>} texts */
export function listed(texts) {
  const kept = [];
  let length = -2;
  for (const text of texts) {
    checkLength((length += textLength(text) + 2));
    kept.push(text);
  }
  return kept.join(", ");
}
