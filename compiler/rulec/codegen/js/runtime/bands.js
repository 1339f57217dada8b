// Finding a table's row. Each key's values are cut into bands, wherever a row starts or stops.
// With several keys, a band holds the rows that cover it as bits, with the first row highest.

import { compare } from "./arithmetic.js";
import { bisectRight } from "./dice.js";

/** @import { Fraction } from "./fraction.js" */

/**
 * Count the cuts that a fraction has passed. A cut lies just before its value, or with a 1 just after it.
 * @param {readonly [value: number | Fraction, after: 0 | 1][]} cuts
 * @param {Fraction} key
 */
export function bandOfFraction(cuts, key) {
  let low = 0;
  let high = cuts.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    const [value, after] = cuts[middle];
    const order = compare(key, value);
    if (order < 0 || (order === 0 && after)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/**
 * List what a search finds for each whole number from `low` to `high`.
 * @param {number} low
 * @param {number} high
 * @param {(key: number) => number} search
 */
export function foundInAdvance(low, high, search) {
  return Int32Array.from({ length: high - low + 1 }, (_, place) => search(low + place));
}

/**
 * For each band of a key, the rows that cover it, 32 to a word.
 * @param {number} bands
 * @param {readonly (readonly number[])[]} rows For each row, the bands at which it starts and stops.
 */
export function rowSets(bands, rows) {
  const sets = Array.from({ length: bands + 1 }, () => new Int32Array(Math.ceil(rows.length / 32)));
  rows.forEach((edges, row) => edges.forEach((edge) => flipRow(sets[edge], row)));
  for (let band = 1; band < bands; band++) {
    const [before, set] = [sets[band - 1], sets[band]];
    for (let word = 0; word < set.length; word++) set[word] ^= before[word];
  }
  return sets;
}

/**
 * @param {Int32Array} set
 * @param {number} row
 */
export function flipRow(set, row) {
  set[row >> 5] ^= 1 << (31 - (row & 31));
}

/** `rowSets` for a very large table: it keeps a few of the bands, and works the others out from those. */
export class SparseRowSets {
  /**
   * @param {readonly (readonly number[])[]} rows For each row, the bands at which it starts and stops.
   * @param {number} step How many starts and stops lie between two bands that are kept.
   */
  constructor(rows, step = 256) {
    const changes = rows.flatMap((edges, row) => edges.map((edge) => [edge, row]));
    changes.sort(([one], [other]) => one - other);
    this.edges = changes.map(([edge]) => edge);
    this.rows = changes.map(([, row]) => row);
    this.step = step;
    this.kept = [new Int32Array(Math.ceil(rows.length / 32))];
    for (let done = step; done <= changes.length; done += step) {
      this.kept.push(this.after(this.kept.length - 1, done));
    }
  }

  /**
   * @param {number} start
   * @param {number} done
   */
  after(start, done) {
    const set = this.kept[start].slice();
    for (let change = start * this.step; change < done; change++) flipRow(set, this.rows[change]);
    return set;
  }

  /** @param {number} band */
  at(band) {
    const done = bisectRight(this.edges, band);
    return this.after(Math.floor(done / this.step), done);
  }
}

/**
 * Return the first row that is in every set, or -1.
 * @param {readonly Int32Array[]} sets
 */
export function firstShared(sets) {
  for (let word = 0; word < sets[0].length; word++) {
    let shared = sets[0][word];
    for (let place = 1; shared && place < sets.length; place++) shared &= sets[place][word];
    if (shared) return word * 32 + Math.clz32(shared);
  }
  return -1;
}

/**
 * Return the first row, or -1, for every way to take a band of each key. The last key's band varies fastest.
 * @param {readonly (readonly Int32Array[])[]} keys The `rowSets` of each key.
 */
export function rowGrid(keys) {
  const sizes = keys.map((sets) => sets.length - 1);
  const grid = new Int32Array(sizes.reduce((cells, size) => cells * size));
  const chosen = keys.map((sets) => sets[0]);
  for (let cell = 0; cell < grid.length; cell++) {
    for (let key = keys.length - 1, rest = cell; key >= 0; rest = Math.floor(rest / sizes[key--])) {
      chosen[key] = keys[key][rest % sizes[key]];
    }
    grid[cell] = firstShared(chosen);
  }
  return grid;
}

/**
 * List the rows in a word of bits.
 * @param {number} bits
 * @param {number} highest The row that the highest of the 32 bits stands for.
 * @param {number[]} rows The list to add them to.
 */
export function rowsOfBits(bits, highest, rows = []) {
  while (bits) {
    const place = Math.clz32(bits);
    rows.push(highest + place);
    bits ^= 1 << (31 - place);
  }
  return rows;
}

/**
 * List the rows that are in every set.
 * @param {readonly Int32Array[]} sets
 */
export function allShared(sets) {
  /** @type {number[]} */
  const rows = [];
  for (let word = 0; word < sets[0].length; word++) {
    let shared = -1;
    for (const set of sets) shared &= set[word];
    rowsOfBits(shared, word * 32, rows);
  }
  return rows;
}

/**
 * Keep the rows of the best tier that has any.
 * @param {readonly number[]} rows
 * @param {readonly number[]} tiers The first row of each tier of fallbacks.
 */
export function bestTier(rows, tiers) {
  const end = tiers.find((first) => first > rows[0]);
  return end === undefined ? rows : rows.filter((row) => row < end);
}
