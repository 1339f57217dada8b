// Rows that stand for records, and the item with the most or least of something.

import { compare } from "./arithmetic.js";
import { RuleError } from "./errors.js";
import { firstCharacters, inQuotes } from "./strings.js";
import { foldName, suggestion } from "./text.js";

/** @import { Fraction } from "./fraction.js" */

/**
 * Return the one row that `Goblin` or `bestiary.Goblin` names.
 * @param {string} text
 * @param {string} name
 * @param {ReadonlyMap<string, ReadonlyMap<string, unknown>>} tables Each table's rows by name.
 */
export function rowNamed(text, name, tables) {
  /** @type {(titles: string[], wanted: string) => unknown} */
  const search = (titles, wanted) => {
    const folded = foldName(wanted);
    const found = new Map();
    for (const [title, rows] of tables) {
      if (!titles.includes(title)) continue;
      const key = rows.has(wanted) ? wanted : [...rows.keys()].find((each) => foldName(each) === folded);
      if (key !== undefined) found.set(`\`${title}.${key}\``, rows.get(key));
    }
    if (found.size > 1) throw new RuleError(`\`${name}\` could be ${[...found.keys()].join(" or ")}; say which`);
    return [...found.values()][0];
  };
  const titles = [...tables.keys()];
  const table = titles.find((title) => text.startsWith(`${title}.`));
  const rest = table ? text.slice(table.length + 1) : text;
  const row = (table && search([table], rest)) ?? search(titles, text);
  if (row !== undefined) return row;
  const rowNames = [...tables.values()].flatMap((rows) => [...rows.keys()]);
  const shown = inQuotes(firstCharacters(text, 60)) + suggestion(rest, rowNames);
  throw new RuleError(`\`${name}\` must be a record, or name a row of ${titles.join(" or ")}, not ${shown}`);
}

/**
 * Return the first item with the `most` or `least` amount. An item whose amount is null takes no part.
 * @template T
 * @param {readonly T[]} items
 * @param {readonly (number | Fraction | null)[]} amounts
 * @param {string} use
 */
export function itemWith(items, amounts, use) {
  const sign = use === "most" ? -1 : 1;
  let best = null;
  let found = 0;
  for (let place = 0; place < amounts.length; place++) {
    const amount = amounts[place];
    if (amount !== null && (best === null || sign * compare(amount, best) < 0)) {
      best = amount;
      found = place;
    }
  }
  if (best === null) throw new RuleError(`there is no \`${use}\` of an empty list`);
  return items[found];
}
