// Numbers and measures as a book prints them: `1½`, `1,000`, `1 gp 5 sp`.

import { add, compare, div, equal, floorDiv, magnitude, mul, neg, ratio, sub } from "./arithmetic.js";
import { Fraction, denominatorOf, numeratorOf } from "./fraction.js";
import { refuseInput } from "./inputs.js";
import { MOST_DIGITS } from "./limits.js";
import { SPACES, casefold, firstCharacters, isDigits, stripped } from "./strings.js";
import { withUnit } from "./text.js";

export const VULGAR = "¼½¾⅐⅑⅒⅓⅔⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞";
const WRITTEN_NUMBER = new RegExp(
  "^(?<sign>[-+−–])? ?(?:(?:(?<mixed>[0-9]+) )?(?<top>[0-9]+) ?[/⁄] ?(?<bottom>[0-9]+)" +
    `|(?<before>[0-9]+)? ?(?<vulgar>[${VULGAR}])` +
    "|(?<decimal>(?:[1-9][0-9]{0,2}(?:,[0-9]{3})+(?![0-9])|[0-9]+)(?:\\.[0-9]+)?|\\.[0-9]+))",
);
const UNIT_END = new RegExp(`(?:,? and |, |[${SPACES}]*)(?=[0-9${VULGAR}]|(?<= )\\.[0-9])|$`, "g");

/** @param {string} text */
export function tooLong(text) {
  return text.length > MOST_DIGITS && [...text].filter(isDigits).length > MOST_DIGITS;
}

/**
 * Return the number that the text starts with, and what follows it.
 * @param {string} text
 * @returns {[number | Fraction, string] | null}
 */
export function splitNumber(text) {
  const found = WRITTEN_NUMBER.exec(text);
  if (!found?.groups || tooLong(found[0])) return null;
  const { sign = "+", mixed, top, bottom, before, vulgar, decimal } = found.groups;
  let value;
  if (decimal) {
    const [ones, decimals = ""] = decimal.replaceAll(",", "").split(".");
    value = ratio(BigInt(ones + decimals), 10n ** BigInt(decimals.length));
  } else {
    // Unicode spells each vulgar fraction out as two numbers with a fraction slash between them.
    const [over, under] = (vulgar ? vulgar.normalize("NFKD").split("⁄") : [top, bottom]).map(BigInt);
    if (!under) return null;
    value = ratio(BigInt(mixed ?? before ?? 0) * under + over, under);
  }
  return [sign === "+" ? value : neg(value), stripped(text.slice(found[0].length))];
}

/**
 * Capitals matter only where they tell two units apart.
 * @param {string} unit
 * @param {ReadonlyMap<string, number | Fraction>} units
 */
export function worth(unit, units) {
  const exact = units.get(unit);
  if (exact !== undefined) return exact;
  const folded = casefold(unit);
  const alike = [...units].filter(([name]) => casefold(name) === folded).map(([, size]) => size);
  return alike.length && alike.every((size) => equal(size, alike[0])) ? alike[0] : null;
}

/**
 * Read `6`, `2 leagues` or `1 gp 5 sp` in the unit worth 1. A sign holds for the whole, and no unit comes twice.
 * @param {string} text
 * @param {ReadonlyMap<string, number | Fraction>} units
 */
export function readMeasure(text, units) {
  /** @type {(number | Fraction)[]} */
  const used = [];
  /** @type {number | Fraction} */
  let total = 0;
  for (let rest = text; rest; ) {
    const number = splitNumber(rest);
    if (!number) return null;
    const [count, after] = number;
    if (!after) return used.length ? null : count;
    const gaps = [...firstCharacters(after, 400).matchAll(UNIT_END)];
    const end = gaps.reverse().find((gap) => worth(after.slice(0, gap.index), units));
    const size = end && worth(after.slice(0, end.index), units);
    if (!end || !size || used.some((each) => equal(each, size))) return null;
    used.push(size);
    total = add(total, mul(size, magnitude(count)));
    rest = after.slice(end.index + end[0].length);
  }
  return !used.length ? null : /^[-−–]/.test(text) ? neg(total) : total;
}

/**
 * Turn a measure that is given as text into its number, and pass anything else on.
 * @param {unknown} value
 * @param {string} name
 * @param {ReadonlyMap<string, number | Fraction>} units
 */
export function asMeasure(value, name, units) {
  if (typeof value !== "string") return value;
  const amount = readMeasure(stripped(value), units);
  if (amount === null) throw refuseInput(name, `a number, or an amount in ${[...units.keys()].join(", ")}`, value);
  return amount;
}

/**
 * @param {number | Fraction} value
 * @param {readonly (readonly [number | Fraction, string, string])[]} units Each unit's worth, singular and plural,
 *   largest first. The smallest takes any fraction.
 * @param {string} [plus]
 */
export function showMixed(value, units, plus = "") {
  const smallest = units[units.length - 1];
  const parts = [];
  let left = magnitude(value);
  for (const [size, one, many] of units) {
    const count = equal(size, smallest[0]) ? div(left, size) : floorDiv(left, size);
    left = sub(left, mul(count, size));
    if (count) parts.push(withUnit(String(count), one, many));
  }
  if (!parts.length) return "0" + (units.find(([size]) => size === 1) ?? smallest)[2];
  return (compare(value, 0) < 0 ? "-" : plus) + parts.join(" ");
}

/**
 * @param {number | Fraction} value
 * @param {string} [plus]
 */
export function showPercent(value, plus = "") {
  const hundredths = new Fraction(100n * numeratorOf(value), denominatorOf(value));
  return `${hundredths.numerator > 0n ? plus : ""}${hundredths}%`;
}
