// Finds the noun in a name such as `Potion of Healing (greater)`, and says whether it is one or many.

import {
  ADJECTIVES,
  AFTER_NOUNS,
  INITIALISMS,
  NUMBER_WORDS,
  PLURAL_ENDINGS,
  PLURAL_WORDS,
  SHORT_WORDS,
  TRAILING_ADJECTIVES,
  UNCHANGING_ENDINGS,
  UNCHANGING_WORDS,
} from "./lexicon.js";
import { SPACES, isCapitals, isDigits, splitWords, textLength } from "./strings.js";

const MOST_WORDS_IN_NAME = 100;
const SINGULAR_WORDS = new Map([...PLURAL_WORDS].reverse().map(([one, many]) => [many, one]));
const ASIDE = new RegExp(`[(\\[:;—]|[${SPACES}][-–][${SPACES}]`);

/**
 * Split a name into what comes before its noun, the noun, and the rest. The noun is empty if there is none.
 * @param {string} name
 * @returns {[string, string, string]}
 */
export function aroundNoun(name) {
  const words = [];
  for (const found of name.matchAll(/[\p{L}\p{N}](?:[\p{L}\p{N}]+|[\u0300-\u036f]|['’](?=[\p{L}\p{N}_])|,(?=\d{3}))*/gu)) {
    words.push({ text: found[0], start: found.index, end: found.index + found[0].length });
    if (words.length === MOST_WORDS_IN_NAME) break;
  }
  if (!words.length) return [name, "", ""];
  let noun = words[0];
  for (let place = 1; place < words.length; place++) {
    const word = words[place];
    const gap = name.slice(words[place - 1].end, word.start);
    const following = words[place + 1]?.text ?? "";
    if (endsNoun(noun.text.toLowerCase(), gap, word.text.toLowerCase(), following.toLowerCase())) break;
    // A number that stands by itself, as in `Sword +1`, is not the noun.
    if (gap === "-" || !/^x?[0-9,]+$/.test(word.text)) noun = word;
  }
  return [name.slice(0, noun.start), noun.text, name.slice(noun.end)];
}

/**
 * Say whether `word`, and all after it, only describes the noun that has been found so far.
 * @param {string} noun
 * @param {string} gap
 * @param {string} word
 * @param {string} following
 */
function endsNoun(noun, gap, word, following) {
  if (isDigits(noun)) return false;
  if (ASIDE.test(gap)) return true;
  const isAdjective = ADJECTIVES.has(noun) || /(?:ous|less)$/.test(noun) || isParticiple(noun);
  if (gap.includes(",")) return !isAdjective;
  if (!following) {
    return /^(?:passers? by|hangers? on)$/.test(`${noun} ${word}`) || (TRAILING_ADJECTIVES.has(word) && !isAdjective);
  }
  if (gap === "-") {
    return (["at", "in", "of"].includes(word) && following !== "the") || (word === "o" && following === "war");
  }
  const isClause = word.endsWith("ing") && ["a", "an", "the"].includes(following);
  return AFTER_NOUNS.has(word) || isClause || (isParticiple(word) && AFTER_NOUNS.has(following) && !isAdjective);
}

/** @param {string} word */
function isParticiple(word) {
  return word.endsWith("ed") && textLength(word) > 4 && !/(?:eed|sled|bed|dred)$/.test(word);
}

/**
 * Say whether the word is read letter by letter, as `NPC` is and `ORC` is not.
 * @param {string} word
 */
export function isInitialism(word) {
  if (!isCapitals(word) || /\P{ASCII}/u.test(word) || SHORT_WORDS.has(word)) return false;
  const blends = "[BCFGKP][LR]|[CGKPRSTWZ]H|[DTW]R|[DST]W|[GK]N|PS|S[CKLMNPQT]|[SPT][CHKPT]R|SPH|SPL|CHR";
  const isSayable = new RegExp(`^(?:[^AEIOU]|${blends})?[AEIOUY]`).test(word);
  return INITIALISMS.has(word) || word.length < (word[0] === "U" ? 4 : 3) || !isSayable;
}

/** @param {string} noun */
export function isUnchanging(noun) {
  return UNCHANGING_WORDS.has(noun) || [...UNCHANGING_ENDINGS].some((ending) => noun.endsWith(ending));
}

/**
 * Return the singular of a plural noun, in small letters. Return "" for any other word.
 * @param {string} word
 */
export function singularNoun(word) {
  const noun = word.toLowerCase();
  if (word.endsWith("s") && isCapitals(word.slice(0, -1)) && textLength(word) > 2) return noun.slice(0, -1);
  if (isUnchanging(noun) || PLURAL_WORDS.has(noun) || isInitialism(word) || /['’]s$/.test(noun)) return "";
  const irregular = SINGULAR_WORDS.get(noun);
  if (irregular) return noun === "axes" ? "axe" : noun === "bases" ? "base" : irregular;
  for (const [one, many] of PLURAL_ENDINGS) {
    if (noun.endsWith(many)) return noun.slice(0, -many.length) + one;
  }
  if (textLength(noun) < 3 || !/[^sui]s$/.test(noun)) return "";
  if (/(?:yses|theses|gnoses|phoses)$/.test(noun)) return noun.slice(0, -2) + "is";
  if (noun.endsWith("ies") && textLength(noun) > 4) return noun.slice(0, -3) + "y";
  return noun.slice(0, /(?:ss|sh|ch|zz|x)es$/.test(noun) && !noun.endsWith("axes") ? -2 : -1);
}

/**
 * Say whether the name counts itself, as `3 sheep` and `50 ft of rope` do and `10 ft pole` does not.
 * @param {string} name
 */
export function hasAmount(name) {
  const [before, noun] = aroundNoun(name);
  const [first = "", second = ""] = splitWords(before.toLowerCase());
  const isNumber = NUMBER_WORDS.has(first) || /^[0-9][0-9,d+]*$/.test(first);
  const isSize = ["ft", "ft.", "foot", "inch", "lb", "lb."].includes(second);
  return isNumber && !isSize && (isUnchanging(noun.toLowerCase()) || singularNoun(noun) !== "");
}
