// Values as they read in a sentence.

import { Fraction } from "./fraction.js";
import { SPACES, casefold, firstCharacters, stripped, textLength } from "./strings.js";

const WORD_GAP = new RegExp(`(?<=[\\p{L}\\p{N}_])[${SPACES}_-]+(?=[\\p{L}\\p{N}_])`, "gu");

/**
 * Members match whatever their case, and whether a space, `-` or `_` parts their words.
 * @param {string} name
 */
export function foldName(name) {
  const folded = casefold(stripped(name.normalize("NFC")));
  return folded.replace(WORD_GAP, " ").replaceAll("−", "-");
}

/**
 * Return the names that have every typed word, or unless `exactly` a word that starts with it. The best come first.
 * @param {string} typed
 * @param {Iterable<string>} names
 * @param {boolean} exactly
 */
export function namesWith(typed, names, exactly) {
  /** @type {(text: string) => string[]} */
  const wordsOf = (text) => foldName(text).match(/[\p{L}\p{N}]+/gu) ?? [];
  const wanted = wordsOf(firstCharacters(typed, 200));
  if (textLength(wanted.join("")) < (exactly ? 2 : 3)) return [];
  const found = [];
  for (const name of names) {
    const words = wordsOf(name);
    if (wanted.every((each) => words.some((word) => (exactly ? word === each : word.startsWith(each))))) {
      found.push({ name, late: words[0].startsWith(wanted[0]) ? 0 : 1, size: words.length });
    }
  }
  return found.sort((left, right) => left.late - right.late || left.size - right.size).map((each) => each.name);
}

/**
 * Return the end of a refusal, which offers `Rope (25ft)` for `Rope`.
 * @param {string} typed
 * @param {Iterable<string>} names
 */
export function suggestion(typed, names) {
  const distinct = new Set(names);
  const exact = namesWith(typed, distinct, true);
  const offers = (exact.length ? exact : namesWith(typed, distinct, false)).slice(0, 3).map((name) => "`" + name + "`");
  return offers.length ? `; did you mean ${offers.join(" or ")}?` : "";
}

/**
 * Write the number as a decimal if that is exact, and otherwise as a fraction.
 * @param {number | Fraction} value
 */
export function showNumber(value) {
  return String(value);
}

/** @param {number | Fraction} value */
export function showSigned(value) {
  return (value instanceof Fraction ? value.numerator : value) > 0 ? `+${value}` : String(value);
}

/**
 * @param {number | string} number
 * @param {string} one
 * @param {string} many
 */
export function withUnit(number, one, many) {
  return `${number}${/^[+-]*1$/.test(String(number)) ? one : many}`;
}

/**
 * Write a limit with commas between its thousands, whatever the reader's language.
 * @param {number} limit
 */
export function withCommas(limit) {
  return String(limit).replace(/\B(?=(\d{3})+$)/g, ",");
}
