// Articles, plurals, counts and capitals. In each, `own` is the row's own cell, which wins unless it is blank.

import {
  ARTICLES_BY_START,
  DETERMINERS,
  PAIRED_WORDS,
  PLURAL_ENDINGS,
  PLURAL_WORDS,
  SUITED_WORDS,
  UNCOUNTED_WORDS,
} from "./lexicon.js";
import { sizedText } from "./limits.js";
import { aroundNoun, hasAmount, isInitialism, isUnchanging, singularNoun } from "./nouns.js";
import { SPACES, isCapitals, isDigits, stripped, textLength } from "./strings.js";

/** @import { Fraction } from "./fraction.js" */

const OPENING_ARTICLE = new RegExp(`^an?[${SPACES}]+`, "iu");
const OPENING_DETERMINER = new RegExp(`^(?:an?|the|some)[${SPACES}]+`, "iu");

/** @param {string | null} cell */
function ownWord(cell) {
  const word = stripped(cell ?? "");
  return ["-", "–", "—"].includes(word) ? "" : word;
}

/** @param {string} noun */
function countedBy(noun) {
  return PAIRED_WORDS.has(noun.toLowerCase()) ? "pair" : SUITED_WORDS.has(noun.toLowerCase()) ? "suit" : "";
}

/**
 * Choose `a` or `an` by the sound that the name starts with.
 * @param {string} name
 */
function articleFor(name) {
  const unaccented = name.normalize("NFD").replace(/[\u0300-\u036f]/g, "");
  const word = /[+−-]?[0-9][0-9,]*|[\p{L}\p{Nl}\p{No}]+/u.exec(unaccented)?.[0] ?? "?";
  if (isDigits([...word][0])) {
    const digits = word.replaceAll(",", "");
    return digits[0] === "8" || (/^1[18]/.test(digits) && digits.length % 3 === 2) ? "an" : "a";
  }
  const start = word.toLowerCase();
  if (textLength(word) === 1 || isInitialism(word)) return "aefhilmnorsx".includes(start[0]) ? "an" : "a";
  for (let length = 6; length > 1; length--) {
    const article = ARTICLES_BY_START.get(start.slice(0, length));
    if (article) return article;
  }
  return "aeiouæœø".includes(start[0]) && start !== "one" && start !== "ones" ? "an" : "a";
}

/**
 * @param {string} text
 * @param {string | null} [own]
 */
export function withArticle(text, own = null) {
  const name = stripped(text);
  const article = ownWord(own);
  if (!name || ["no", "none"].includes(article.toLowerCase())) return name;
  if (article) return sizedText(article + (/['’]$/.test(article) ? "" : " ") + name);
  const [, noun] = aroundNoun(name);
  const isDetermined = name.includes(" ") && DETERMINERS.has(name.split(" ", 1)[0].toLowerCase());
  if (!noun || isDetermined || hasAmount(name)) return name;
  const unit = countedBy(noun);
  if (unit) return sizedText(`a ${unit} of ${name}`);
  if (UNCOUNTED_WORDS.has(noun.toLowerCase()) || singularNoun(noun)) return name;
  return sizedText(`${articleFor(name)} ${name}`);
}

/**
 * Return the plural of a singular noun. Both are in small letters.
 * @param {string} noun
 */
function pluralNoun(noun) {
  const irregular = PLURAL_WORDS.get(noun);
  if (irregular) return irregular;
  for (const [one, many] of PLURAL_ENDINGS) {
    if (noun.endsWith(one) && !noun.endsWith("human")) return noun.slice(0, -one.length) + many;
  }
  if (noun.endsWith("sis")) return noun.slice(0, -2) + "es";
  if (/(?:.[^aeiou]|qu)y$/u.test(noun)) return noun.slice(0, -1) + "ies";
  return noun + (/(?:s|x|z|ch|sh)$/.test(noun) ? "es" : "s");
}

/**
 * Give a changed word the capitals of the word that it was made from.
 * @param {string} word
 * @param {string} changed
 */
function inCaseOf(word, changed) {
  const [was, now] = [[...word], [...changed]];
  if (isCapitals(word) && was.length > 1) return changed.toUpperCase();
  let same = 0;
  while (same < was.length && was[same].toLowerCase() === now[same]) same++;
  return was.slice(0, same).join("") + now.slice(same).join("");
}

/**
 * @param {string} text
 * @param {string | null} [own]
 */
export function pluralOf(text, own = null) {
  const plural = ownWord(own);
  if (plural) return plural;
  const [before, word, after] = aroundNoun(stripped(text).replace(OPENING_ARTICLE, ""));
  const noun = word.toLowerCase();
  if (!word || isUnchanging(noun) || UNCOUNTED_WORDS.has(noun) || singularNoun(word)) return before + word + after;
  const letters = [...word];
  const isLabel = letters.length === 1 || isInitialism(word) || isDigits(letters[letters.length - 1]);
  return sizedText(before + (isLabel ? `${word}s` : inCaseOf(word, pluralNoun(noun))) + after);
}

/**
 * @param {number | Fraction} count
 * @param {string} text
 * @param {string | null} [own]
 */
export function withCount(count, text, own = null) {
  const isOne = count === 1 || count === -1;
  const plural = ownWord(own);
  if (plural) return sizedText(`${count} ${isOne ? stripped(text) : plural}`);
  let name = stripped(text).replace(OPENING_DETERMINER, "");
  const [before, word, after] = aroundNoun(name);
  const unit = countedBy(word);
  if (hasAmount(name)) {
    name = `× ${name}`;
  } else if (unit) {
    name = `${unit}${isOne ? "" : "s"} of ${name}`;
  } else if (!isOne) {
    name = pluralOf(name);
  } else if (!UNCOUNTED_WORDS.has(word.toLowerCase()) && singularNoun(word)) {
    name = before + inCaseOf(word, singularNoun(word)) + after;
  }
  return sizedText(stripped(`${count} ${name}`));
}

/**
 * Raise the first letter, unless a digit comes before it.
 * @param {string} text
 */
export function withCapital(text) {
  return sizedText(text.replace(/[\p{L}\p{N}]/u, (first) => first.toUpperCase()));
}

/** @param {string} text */
export function inLowerCase(text) {
  return sizedText(text.toLowerCase());
}

/** @param {string} text */
export function inUpperCase(text) {
  return sizedText(text.toUpperCase());
}
