// Finding and drawing rows. A set of rows is a BigInt with a bit for each, since a `number` shifts only 32 bits.

import { bisectRight } from "./dice.js";
import { RuleError } from "./errors.js";
import { bitLength } from "./fraction.js";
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
 * For each band of a key, return the rows that cover it as bits, with the first row highest.
 * @param {number} bands
 * @param {readonly (readonly number[])[]} rows Each row lists the bands at which it starts and stops.
 */
export function rowsByBand(bands, rows) {
  /** @type {bigint[]} */
  const masks = new Array(bands + 1).fill(0n);
  rows.forEach((edges, index) => {
    for (const edge of edges) masks[edge] ^= 1n << BigInt(rows.length - 1 - index);
  });
  for (let band = 1; band < bands; band++) masks[band] ^= masks[band - 1];
  return masks;
}

/** `rowsByBand` for a very large table: it keeps a few of the bands, and works the others out from those. */
export class SparseBands {
  /**
   * @param {readonly (readonly number[])[]} rows
   * @param {number} [step]
   */
  constructor(rows, step = 64) {
    const changes = rows.flatMap((edges, index) => edges.map((edge) => [edge, rows.length - 1 - index]));
    changes.sort((left, right) => left[0] - right[0]);
    this.edges = changes.map(([edge]) => edge);
    this.bits = changes.map(([, bit]) => BigInt(bit));
    this.step = step;
    this.kept = [0n];
    for (let done = step; done <= changes.length; done += step) this.kept.push(this.after(this.kept.length - 1, done));
  }

  /**
   * @param {number} start
   * @param {number} done
   */
  after(start, done) {
    let mask = this.kept[start];
    for (let change = start * this.step; change < done; change++) mask ^= 1n << this.bits[change];
    return mask;
  }

  /** @param {number} band */
  at(band) {
    const done = bisectRight(this.edges, band);
    return this.after(Math.floor(done / this.step), done);
  }
}

/**
 * Return the bands of a key that is not a number: null, then `undefined` for anything unlisted, then each label.
 * @template T
 * @param {readonly unknown[]} labels
 * @param {{ at(band: number): T }} bands
 */
export function byLabel(labels, bands) {
  return new Map([null, undefined, ...labels].map((label, band) => [label, bands.at(band)]));
}

/**
 * Yield the index of each row in `found`. For each of `fallbacks`, that many last rows count only if no other does.
 * @param {bigint} found
 * @param {number} rows
 * @param {...number} fallbacks
 */
export function* everyRow(found, rows, ...fallbacks) {
  const cut = fallbacks.map(BigInt).find((count) => found >> count) ?? 0n;
  const bits = (found >> cut).toString(2);
  const first = rows - bitLength(found);
  for (let place = bits.indexOf("1"); place >= 0; place = bits.indexOf("1", place + 1)) yield first + place;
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
