// Drawing cards from a deck, without putting them back.

import { RuleError } from "./errors.js";

/** @import { Meter } from "./meter.js" */

/**
 * @param {string} table
 * @param {number} count
 * @param {number} left
 */
export function checkDeal(table, count, left) {
  if (count < 0) throw new RuleError(`cannot draw ${count} cards from \`${table}\`: the fewest is 0`);
  if (count > left) {
    throw new RuleError(
      `cannot draw ${count} from \`${table}\`, which has ${left} left; ` +
        "draw fewer cards, or put some back by leaving them out of `without`",
    );
  }
}

/**
 * Count the copies of each card that are not in `without`. It refuses unless `count` more cards can be drawn.
 * @param {string} table
 * @param {readonly string[]} names
 * @param {readonly number[]} copies
 * @param {number} count
 * @param {Iterable<string>} without
 */
export function cardsLeft(table, names, copies, count, without) {
  /** @type {Map<string, number>} */
  const gone = new Map();
  for (const name of without) gone.set(name, (gone.get(name) ?? 0) + 1);
  let total = 0;
  const left = names.map((name, place) => {
    const taken = gone.get(name) ?? 0;
    if (taken > copies[place]) {
      throw new RuleError(
        `\`without\` has ${taken} of ${name}, but \`${table}\` holds ${copies[place]}; ` +
          "draw each hand without the ones before it, and list each card once",
      );
    }
    total += copies[place] - taken;
    return copies[place] - taken;
  });
  checkDeal(table, count, total);
  return left;
}

/**
 * Yield the indexes of `count` cards. Each is picked from those that are left, as if by a die with a face for each.
 * @param {Meter} dice
 * @param {string} table
 * @param {readonly string[]} names
 * @param {readonly number[]} copies
 * @param {number} count
 * @param {readonly string[]} without
 */
export function* deal(dice, table, names, copies, count, without) {
  const left = cardsLeft(table, names, copies, count, without);
  dice.spend(count + Math.floor((without.length + names.length) / 10) + Math.floor((count * names.length) / 100));
  for (let dealt = 0; dealt < count; dealt++) {
    let total = 0;
    const ceilings = left.map((held) => (total += held));
    const index = dice.pick(names, ceilings);
    left[index]--;
    yield index;
  }
}
