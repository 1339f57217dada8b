// Text by code point, with Python's ideas of a space, a letter and a digit, so that both targets read text alike.

/** Every character that counts as a space, for use between the brackets of a regular expression. */
export const SPACES = "\\t-\\r\\x1c-\\x20\\x85\\xa0\\u1680\\u2000-\\u200a\\u2028\\u2029\\u202f\\u205f\\u3000";
const SPACE_RUN = new RegExp(`[${SPACES}]+`);
const ONE_SPACE = new RegExp(`[${SPACES}]`);

/** @param {string} text */
export function stripped(text) {
  let start = 0;
  let end = text.length;
  while (start < end && ONE_SPACE.test(text[start])) start++;
  while (start < end && ONE_SPACE.test(text[end - 1])) end--;
  return text.slice(start, end);
}

/** @param {string} text */
export function splitWords(text) {
  return text.split(SPACE_RUN).filter(Boolean);
}

/**
 * Count the characters. `length` would count some, such as emoji, twice.
 * @param {string} text
 */
export function textLength(text) {
  return text.length - (text.match(/[\ud800-\udbff][\udc00-\udfff]/g)?.length ?? 0);
}

/**
 * @param {string} text
 * @param {number} count
 */
export function firstCharacters(text, count) {
  return text.length <= count ? text : [...text.slice(0, 2 * count)].slice(0, count).join("");
}

/**
 * Remove every difference of case, so that `Straße` and `STRASSE` come out alike.
 * @param {string} text
 */
export function casefold(text) {
  return text.toLowerCase().replace(/[^ -~]/gu, (letter) => {
    // Unicode leaves the dotless i alone, and folds Cherokee to its capitals.
    if (letter === "ı") return letter;
    const capital = letter.toUpperCase();
    return /\p{Script=Cherokee}/u.test(letter) ? capital : capital.toLowerCase();
  });
}

/**
 * Order two texts by code point, and return a number below, at or above zero.
 * @param {string} left
 * @param {string} right
 */
export function compareText(left, right) {
  let place = 0;
  while (place < left.length && left[place] === right[place]) place++;
  return (left.codePointAt(place) ?? -1) - (right.codePointAt(place) ?? -1);
}

/** @param {string} text */
export function isCapitals(text) {
  return /\p{Uppercase}/u.test(text) && !/[\p{Lowercase}\p{Lt}]/u.test(text);
}

/**
 * Say whether the text is all digits. Raised, lowered and circled ones count.
 * @param {string} text
 */
export function isDigits(text) {
  return /^[\p{Nd}²³¹፩-፱᧚⁰⁴-⁹₀-₉①-⑨⑴-⑼⒈-⒐⓪⓵-⓽⓿❶-❾➀-➈➊-➒\u{10a40}-\u{10a43}\u{10e60}-\u{10e68}\u{11052}-\u{1105a}\u{1f100}-\u{1f10a}]+$/u.test(
    text,
  );
}

/**
 * Turn the digits of any script into 0 to 9. Unicode keeps each script's ten together, in order.
 * @param {string} text
 */
export function plainDigits(text) {
  return text.replace(/(?![0-9])\p{Nd}/gu, (digit) => {
    const code = Number(digit.codePointAt(0));
    let zero = code;
    while (/\p{Nd}/u.test(String.fromCodePoint(zero - 1))) zero--;
    return String((code - zero) % 10);
  });
}

/**
 * Put text in quotation marks for a refusal, with anything invisible spelled out.
 * @param {string} text
 */
export function inQuotes(text) {
  const mark = text.includes("'") && !text.includes('"') ? '"' : "'";
  const escaped = text.replace(/(?! )[\\'\p{C}\p{Z}]/gu, (character) => {
    if (character === "'") return mark === "'" ? "\\'" : "'";
    const usual = "\\\t\n\r".indexOf(character);
    if (usual >= 0) return "\\" + "\\tnr"[usual];
    const code = Number(character.codePointAt(0)).toString(16);
    if (code.length <= 2) return "\\x" + code.padStart(2, "0");
    return code.length <= 4 ? "\\u" + code.padStart(4, "0") : "\\U" + code.padStart(8, "0");
  });
  return mark + escaped + mark;
}

/** @param {string} words */
export function wordSet(words) {
  return new Set(splitWords(words));
}

/**
 * Read pairs such as `ox:oxen`.
 * @param {string} pairs
 */
export function wordPairs(pairs) {
  return new Map(splitWords(pairs).map((pair) => /** @type {[string, string]} */ (pair.split(":"))));
}
