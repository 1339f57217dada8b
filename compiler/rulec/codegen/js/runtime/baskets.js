// Lists of members in which an item may have an amount: `3 Ale`, `Ale x3`.

import { RuleError } from "./errors.js";
import { asItems, asMember } from "./inputs.js";
import { splitWords } from "./strings.js";
import { foldName, withCommas } from "./text.js";

export const MOST_IN_BASKET = 10_000;
const AMOUNT = "(?<count>[0-9]{1,3}(?:,[0-9]{3}){1,5}|[0-9]{1,18})";
const AMOUNT_FORMS = [
  new RegExp(`^${AMOUNT} (?<name>.+)$`),
  new RegExp(`^${AMOUNT} ?(?:[xX] |× ?)(?<name>.+)$`),
  new RegExp(`^(?<name>.+)(?: [xX]|×) ?${AMOUNT}$`),
];
// Each pair is how a plural may end, and how its singular then does. A guess counts only if it is a member.
const AMOUNT_ENDINGS = [
  "s: es: ies:y ves:f ves:fe men:man staves:staff mice:mouse lice:louse dice:die teeth:tooth feet:foot geese:goose",
  "children:child oxen:ox people:person ae:a i:us a:um a:on ices:ex ices:ix ses:sis zes: bim:b phim:ph",
  "axes:axis opes:ops yes:ys jinn:jinni efreet:efreeti genera:genus",
].flatMap((line) => line.split(" ").map((pair) => pair.split(":")));

/**
 * Return the amount and the member. `find` gives the member of a name, and a whole name always wins.
 * @param {string} text
 * @param {(name: string) => string | null} find
 * @returns {[number, string] | null}
 */
export function splitAmount(text, find) {
  const named = find(text);
  if (named !== null) return [1, named];
  for (const form of AMOUNT_FORMS) {
    const found = form.exec(splitWords(text).join(" "))?.groups;
    if (!found) continue;
    const name = foldName(found.name);
    const endings = AMOUNT_ENDINGS.filter(([many]) => name.includes(many));
    const singulars = ["$", "(?![\\p{L}\\p{N}_])"].flatMap((end) =>
      endings.map(([many, one]) => name.replace(new RegExp(many + end, "u"), one)),
    );
    for (const singular of [name, ...singulars, name.replace(/^(?:pair|suit)s? of /, "")]) {
      const member = find(singular);
      if (member !== null) return [Number(found.count.replaceAll(",", "")), member];
    }
  }
  return null;
}

/**
 * @param {unknown} value
 * @param {string} name
 * @param {ReadonlyMap<string, number>} members
 */
export function asBasket(value, name, members) {
  const byName = new Map(Array.from(members.keys(), (member) => [foldName(member), member]));
  const items = [];
  for (const item of asItems(value, name)) {
    const found = typeof item === "string" ? splitAmount(item, (text) => byName.get(foldName(text)) ?? null) : null;
    const [count, member] = found ?? [1, asMember(item, name, members)];
    if (count > 1 && items.length + count > MOST_IN_BASKET) {
      const limit = withCommas(MOST_IN_BASKET);
      throw new RuleError(`the amounts in \`${name}\` come to more than the limit of ${limit} items`);
    }
    for (let added = 0; added < count; added++) items.push(member);
  }
  return items;
}
