// Dice that reroll, explode, or are kept and dropped.

import { RuleError } from "./errors.js";
import { checkPool } from "./limits.js";

/** @import { Dice } from "./dice.js" */
/** @import { Meter } from "./meter.js" */

/**
 * @param {Dice | Meter} dice
 * @param {number | string} die A number of sides, or "F", "66" or "666".
 */
export function drawDie(dice, die) {
  if (typeof die === "number") return dice.face(die);
  if (die === "F") return dice.fudge();
  let face = 0;
  for (let digit = 0; digit < die.length; digit++) face = 10 * face + dice.face(6);
  return face;
}

/** @param {number | string} die */
export function topFace(die) {
  return die === "F" ? 1 : Number(die);
}

/**
 * Say which of `count` dice stay, counted from the lowest: those from `start` up to, but not including, `stop`.
 * @param {number} count
 * @param {readonly (readonly [string, number])[]} keep
 */
export function keptRanks(count, keep) {
  let start = 0;
  let stop = count;
  for (const [how, many] of keep) {
    if (many < 0) throw new RuleError(`cannot keep or drop ${many} dice: the fewest is 0`);
    const some = Math.min(many, stop - start);
    if (how === "kh") start = stop - some;
    else if (how === "kl") stop = start + some;
    else if (how === "dh") stop -= some;
    else start += some;
  }
  return { start, stop };
}

/**
 * Return the faces kept, in the order drawn. A die and its explosions are kept or dropped together.
 * @param {Dice | Meter} dice
 * @param {number} count
 * @param {number | string} die
 * @param {readonly (readonly [string, number])[]} [keep]
 * @param {boolean} [explode]
 * @param {readonly number[]} [reroll]
 * @param {readonly number[]} [rerollOnce]
 */
export function rollPool(dice, count, die, keep = [], explode = false, reroll = [], rerollOnce = []) {
  const { start, stop } = keptRanks(checkPool(count, typeof die === "number" ? die : 6), keep);
  const top = topFace(die);
  /** @type {number[]} */
  const faces = [];
  /** @type {number[]} */
  const totals = [];
  for (let thrown = 0; thrown < count; thrown++) {
    let face;
    let total = 0;
    do {
      face = drawDie(dice, die);
      if (rerollOnce.length && rerollOnce.includes(face)) face = drawDie(dice, die);
      while (reroll.length && reroll.includes(face)) face = drawDie(dice, die);
      faces.push(face);
      total += face;
    } while (explode && face === top);
    totals.push(total);
  }
  if (stop - start === count) return faces;
  const ranks = ranksOf(totals);
  const kept = [];
  let owner = 0;
  for (const face of faces) {
    if (ranks[owner] >= start && ranks[owner] < stop) kept.push(face);
    if (!explode || face !== top) owner++;
  }
  return kept;
}

/**
 * Give each number its place in rising order. Of two that are alike, the earlier comes first.
 * @param {readonly number[]} numbers
 */
function ranksOf(numbers) {
  const ranks = numbers.map(() => 0);
  if (numbers.length > 24) {
    const rising = [...numbers.keys()].sort((left, right) => numbers[left] - numbers[right]);
    rising.forEach((place, rank) => (ranks[place] = rank));
    return ranks;
  }
  // For a handful of dice, comparing every pair is several times quicker than sorting.
  for (let later = 1; later < numbers.length; later++) {
    for (let earlier = 0; earlier < later; earlier++) ranks[numbers[earlier] > numbers[later] ? earlier : later]++;
  }
  return ranks;
}
