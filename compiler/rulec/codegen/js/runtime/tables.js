// Refusing a lookup, and drawing several rows.

import { RuleError } from "./errors.js";
import { suggestion } from "./text.js";

/** @import { Meter } from "./meter.js" */

/** @param {unknown} key */
export function showKey(key) {
  return key === null ? "None" : key === true ? "True" : key === false ? "False" : String(key);
}

/**
 * @param {string} table
 * @param {string} covered
 * @param {...readonly [string, unknown]} keys
 */
export function noRow(table, covered, ...keys) {
  const asked = keys.map(([name, key]) => `${name} ${showKey(key)}`).join(", ");
  const missing = `\`${table}\` has no row for ${asked}`;
  return new RuleError(covered ? `${missing}; its rows cover ${covered}` : missing);
}

/**
 * Add to a lookup's refusal the written keys that are like a text that found no row.
 * @param {RuleError} refusal
 * @param {readonly string[]} texts
 * @param {...(string | null)} keys
 */
export function suggesting(refusal, texts, ...keys) {
  const hints = keys.map((key) => (key === null || texts.includes(key) ? "" : suggestion(key, texts)));
  return new RuleError(refusal.message + (hints.find(Boolean) ?? ""));
}

/**
 * @param {string} table
 * @param {number} count
 * @param {number} available
 * @param {boolean} different
 */
export function checkDraws(table, count, available, different) {
  if (count < 0) throw new RuleError(`cannot roll ${count} times on \`${table}\`: the fewest is 0`);
  if (count > available && (different || !available)) {
    throw new RuleError(`\`${table}\` cannot give ${count} different rows: only ${available} can come up`);
  }
}

/**
 * Yield the indexes of `count` rolled rows. Row `skip`, and repeats if `different`, are rolled again.
 * @param {Meter} dice
 * @param {string} table
 * @param {number} count
 * @param {boolean} different
 * @param {() => number} draw
 * @param {number} available
 * @param {number} skip
 */
export function* drawRows(dice, table, count, different, draw, available, skip) {
  checkDraws(table, count, available, different);
  const barred = new Set([skip]);
  dice.spend(count);
  for (let drawn = 0; drawn < count; drawn++) {
    let index = draw();
    while (barred.has(index)) {
      dice.spend(1);
      index = draw();
    }
    if (different) barred.add(index);
    yield index;
  }
}
