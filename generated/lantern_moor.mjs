/**
 * Lantern Moor.
 *
 * For three hundred years the Lantern has burned on the far side of the moor, and the dead have
 * walked toward it and troubled nobody. Nine nights ago it went out. Now they walk toward the
 * next brightest thing, which is the village of Hearthend. Carry a live ember from the inn's
 * fire along 30 miles of sunken causeway, and light the Lantern before the seventh night is
 * over.
 *
 * An original game that comes with rulec.
 *
 * Made by `rulec build` from the pack lantern-moor. Change the rules and build again; edits
 * here are not kept.
 */

// ---- Dice and checks, the same in every module ----

/** The rules refuse: bad input, a failed requirement, a lookup past the end, or dice that do not fit. */
class RuleError extends Error {
  /** @param {string} message */
  constructor(message) {
    super(message);
    this.name = "RuleError";
  }
}

/** An exact fraction in its lowest terms. Rules give a plain `number` for anything that is whole. */
class Fraction {
  /**
   * @param {number | bigint} numerator
   * @param {number | bigint} [denominator]
   */
  constructor(numerator, denominator = 1n) {
    const top = BigInt(numerator);
    const bottom = BigInt(denominator);
    if (bottom === 0n) throw divisionByZero();
    const common = bottom < 0n ? -commonFactor(top, bottom) : commonFactor(top, bottom);
    /** @readonly */
    this.numerator = top / common;
    /** @readonly */
    this.denominator = bottom / common;
    Object.freeze(this); // Rows and constants share their fractions with every caller.
  }

  /** Return a decimal if that is exact, and otherwise a fraction such as `1/3`. */
  toString() {
    const { numerator, denominator } = this;
    if (denominator === 1n) return String(numerator);
    const places = bitLength(denominator);
    const scale = 10n ** BigInt(places);
    if (scale % denominator) return `${numerator}/${denominator}`;
    const digits = String((bigAbs(numerator) * scale) / denominator).padStart(places + 1, "0");
    const sign = numerator < 0n ? "-" : "";
    return `${sign}${digits.slice(0, -places)}.${digits.slice(-places).replace(/0+$/, "")}`;
  }

  toJSON() {
    return this.denominator === 1n ? Number(this.numerator) : `${this.numerator}/${this.denominator}`;
  }

  /** Return a floating-point number that is close to this one. */
  valueOf() {
    // A floating-point number ends at 1,024 bits, so longer parts are both scaled down first.
    const excess = BigInt(Math.max(0, bitLength(this.numerator) - 1000, bitLength(this.denominator) - 1000));
    return Number(this.numerator >> excess) / Number(this.denominator >> excess);
  }
}

function divisionByZero() {
  return new RuleError("division by zero: nothing can be divided by 0");
}

/** @param {bigint} value */
function bigAbs(value) {
  return value < 0n ? -value : value;
}

/** @param {bigint} value */
function bitLength(value) {
  if (value === 0n) return 0;
  const digits = bigAbs(value).toString(16);
  return 4 * digits.length + 28 - Math.clz32(parseInt(digits[0], 16));
}

/**
 * Return the greatest common divisor, by Euclid's algorithm.
 * @param {bigint} left
 * @param {bigint} right
 */
function commonFactor(left, right) {
  while (right) {
    const rest = left % right;
    left = right;
    right = rest;
  }
  return bigAbs(left);
}

/** @param {number | Fraction} value */
function numeratorOf(value) {
  return typeof value === "number" ? BigInt(value) : value.numerator;
}

/** @param {number | Fraction} value */
function denominatorOf(value) {
  return typeof value === "number" ? 1n : value.denominator;
}

/** Every character that counts as a space, for use between the brackets of a regular expression. */
const SPACES = "\\t-\\r\\x1c-\\x20\\x85\\xa0\\u1680\\u2000-\\u200a\\u2028\\u2029\\u202f\\u205f\\u3000";

const SPACE_RUN = new RegExp(`[${SPACES}]+`);
const ONE_SPACE = new RegExp(`[${SPACES}]`);

/** @param {string} text */
function stripped(text) {
  let start = 0;
  let end = text.length;
  while (start < end && ONE_SPACE.test(text[start])) start++;
  while (start < end && ONE_SPACE.test(text[end - 1])) end--;
  return text.slice(start, end);
}

/** @param {string} text */
function splitWords(text) {
  return text.split(SPACE_RUN).filter(Boolean);
}

/**
 * Count the characters. `length` would count some, such as emoji, twice.
 * @param {string} text
 */
function textLength(text) {
  return text.length - (text.match(/[\ud800-\udbff][\udc00-\udfff]/g)?.length ?? 0);
}

/**
 * @param {string} text
 * @param {number} count
 */
function firstCharacters(text, count) {
  return text.length <= count ? text : [...text.slice(0, 2 * count)].slice(0, count).join("");
}

/**
 * Remove every difference of case, so that `Straße` and `STRASSE` come out alike.
 * @param {string} text
 */
function casefold(text) {
  return text.toLowerCase().replace(/[^ -~]/gu, (letter) => {
    // Unicode leaves the dotless i alone, and folds Cherokee to its capitals.
    if (letter === "ı") return letter;
    const capital = letter.toUpperCase();
    return /\p{Script=Cherokee}/u.test(letter) ? capital : capital.toLowerCase();
  });
}

/** @param {string} text */
function isCapitals(text) {
  return /\p{Uppercase}/u.test(text) && !/[\p{Lowercase}\p{Lt}]/u.test(text);
}

/**
 * Say whether the text is all digits. Raised, lowered and circled ones count.
 * @param {string} text
 */
function isDigits(text) {
  return /^[\p{Nd}²³¹፩-፱᧚⁰⁴-⁹₀-₉①-⑨⑴-⑼⒈-⒐⓪⓵-⓽⓿❶-❾➀-➈➊-➒\u{10a40}-\u{10a43}\u{10e60}-\u{10e68}\u{11052}-\u{1105a}\u{1f100}-\u{1f10a}]+$/u.test(
    text,
  );
}

/**
 * Turn the digits of any script into 0 to 9. Unicode keeps each script's ten together, in order.
 * @param {string} text
 */
function plainDigits(text) {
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
function inQuotes(text) {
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
function wordSet(words) {
  return new Set(splitWords(words));
}

/**
 * Read pairs such as `ox:oxen`.
 * @param {string} pairs
 */
function wordPairs(pairs) {
  return new Map(splitWords(pairs).map((pair) => /** @type {[string, string]} */ (pair.split(":"))));
}

const WORD_GAP = new RegExp(`(?<=[\\p{L}\\p{N}_])[${SPACES}_-]+(?=[\\p{L}\\p{N}_])`, "gu");

/**
 * Members match whatever their case, and whether a space, `-` or `_` parts their words.
 * @param {string} name
 */
function foldName(name) {
  const folded = casefold(stripped(name.normalize("NFC")));
  return folded.replace(WORD_GAP, " ").replaceAll("−", "-");
}

/**
 * Return the names that have every typed word, or unless `exactly` a word that starts with it. The best come first.
 * @param {string} typed
 * @param {Iterable<string>} names
 * @param {boolean} exactly
 */
function namesWith(typed, names, exactly) {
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
function suggestion(typed, names) {
  const distinct = new Set(names);
  const exact = namesWith(typed, distinct, true);
  const offers = (exact.length ? exact : namesWith(typed, distinct, false)).slice(0, 3).map((name) => "`" + name + "`");
  return offers.length ? `; did you mean ${offers.join(" or ")}?` : "";
}

/**
 * @param {number | string} number
 * @param {string} one
 * @param {string} many
 */
function withUnit(number, one, many) {
  return `${number}${/^[+-]*1$/.test(String(number)) ? one : many}`;
}

/**
 * Write a limit with commas between its thousands, whatever the reader's language.
 * @param {number} limit
 */
function withCommas(limit) {
  return String(limit).replace(/\B(?=(\d{3})+$)/g, ",");
}

const MOST_DICE = 100_000;
const MOST_SIDES = 1_000_000_000_000;
const MOST_PASSES = 1_000_000;
const MOST_NESTED = 100;
const MOST_TEXT = 1_000_000;
const MOST_VALUES = 1_000_000;
const MOST_DIGITS = 1000;
const TOO_LARGE = 10n ** BigInt(MOST_DIGITS);

/** @param {number} length */
function checkLength(length) {
  if (length > MOST_TEXT) throw new RuleError(`a text grew past the limit of ${withCommas(MOST_TEXT)} characters`);
}

/** @param {string} text */
function sizedText(text) {
  if (text.length > MOST_TEXT) checkLength(textLength(text));
  return text;
}

function tooLarge() {
  return new RuleError(`a number grew past the limit of ${withCommas(MOST_DIGITS)} digits`);
}

function tooLargeToHold() {
  const limit = withCommas(Number.MAX_SAFE_INTEGER);
  return new RuleError(`a whole number grew past the limit of ${limit}, the largest that JavaScript holds exactly`);
}

/**
 * Return the whole number, unless it is so large that it may have been rounded. It never returns -0.
 * This is short enough to be inlined everywhere, and leaves numbers past 32 bits to `sizedWide`.
 * @param {number} number
 */
function sized(number) {
  return (number | 0) === number ? number | 0 : sizedWide(number);
}

/** @param {number} number */
function sizedWide(number) {
  if (Math.abs(number) <= Number.MAX_SAFE_INTEGER) return number;
  throw tooLargeToHold();
}

/**
 * @template {number | Fraction} N
 * @param {N} number
 */
function sizedFraction(number) {
  if (typeof number === "number") sized(number);
  else if (bigAbs(number.numerator) >= TOO_LARGE || number.denominator >= TOO_LARGE) throw tooLarge();
  return number;
}

function tooManyDice() {
  return new RuleError(`one call may roll at most ${withCommas(MOST_DICE)} dice`);
}

/**
 * @param {number} count
 * @param {number} sides
 */
function checkPool(count, sides) {
  if (count < 0) throw new RuleError(`cannot roll ${sized(count)} dice: the fewest is 0`);
  if (count > MOST_DICE) throw tooManyDice();
  if (sides < 1 || sides > MOST_SIDES) {
    throw new RuleError(`cannot roll a die of ${sized(sides)} sides: it takes from 1 to ${withCommas(MOST_SIDES)}`);
  }
  return count;
}

/**
 * Return what is left of the room once the value is in it. Ten characters of text take the room of one value.
 * @param {unknown} value
 * @param {number} room
 */
function roomAfter(value, room) {
  room -= typeof value === "string" && value.length >= 10 ? 1 + Math.floor(textLength(value) / 10) : 1;
  if (room < 0) {
    const limit = withCommas(MOST_VALUES);
    throw new RuleError(`a list or record grew past the limit of ${limit} values, counting all inside it`);
  }
  if (typeof value === "object" && value !== null && !(value instanceof Fraction)) {
    for (const item of Array.isArray(value) ? value : Object.values(value)) room = roomAfter(item, room);
  }
  return room;
}

/**
 * Return a whole number as a `number`, unless it is too large to be exact.
 * @param {number | bigint} value
 */
function whole(value) {
  if (typeof value === "bigint" && bigAbs(value) >= TOO_LARGE) throw tooLarge();
  return sized(Number(value));
}

/**
 * Return one whole number over another.
 * @param {bigint} top
 * @param {bigint} bottom
 */
function ratio(top, bottom) {
  const value = new Fraction(top, bottom);
  return value.denominator === 1n ? whole(value.numerator) : sizedFraction(value);
}

/**
 * Return the numerator that `value` has over the product of both denominators.
 * @param {number | Fraction} value
 * @param {number | Fraction} other
 */
function crossed(value, other) {
  return numeratorOf(value) * denominatorOf(other);
}

/**
 * Divide, rounding down. A BigInt's own `/` rounds towards zero.
 * @param {bigint} top
 * @param {bigint} bottom
 */
function bigFloor(top, bottom) {
  return top / bottom - (top % bottom && top < 0n !== bottom < 0n ? 1n : 0n);
}

/**
 * @param {number | Fraction} left
 * @param {number | Fraction} right
 */
function add(left, right) {
  if (typeof left === "number" && typeof right === "number") return sized(left + right);
  return ratio(crossed(left, right) + crossed(right, left), denominatorOf(left) * denominatorOf(right));
}

/**
 * @param {number | Fraction} left
 * @param {number | Fraction} right
 */
function sub(left, right) {
  if (typeof left === "number" && typeof right === "number") return sized(left - right);
  return ratio(crossed(left, right) - crossed(right, left), denominatorOf(left) * denominatorOf(right));
}

/**
 * @param {number | Fraction} left
 * @param {number | Fraction} right
 */
function mul(left, right) {
  if (typeof left === "number" && typeof right === "number") return sized(left * right);
  return ratio(numeratorOf(left) * numeratorOf(right), denominatorOf(left) * denominatorOf(right));
}

/**
 * @param {number | Fraction} left
 * @param {number | Fraction} right
 */
function div(left, right) {
  if (typeof left === "number" && typeof right === "number" && left % right === 0) return left / right + 0;
  return ratio(crossed(left, right), crossed(right, left));
}

/**
 * Divide, rounding down.
 * @param {number | Fraction} left
 * @param {number | Fraction} right
 */
function floorDiv(left, right) {
  if (right === 0) throw divisionByZero();
  if (typeof left === "number" && typeof right === "number") return Math.floor(left / right) + 0;
  return whole(bigFloor(crossed(left, right), crossed(right, left)));
}

/** @param {number | Fraction} value */
function neg(value) {
  return typeof value === "number" ? 0 - value : new Fraction(-value.numerator, value.denominator);
}

/**
 * Order two numbers, and return a number below, at or above zero.
 * @param {number | Fraction} left
 * @param {number | Fraction} right
 */
function compare(left, right) {
  if (typeof left === "number" && typeof right === "number") return left - right;
  return Math.sign(Number(crossed(left, right) - crossed(right, left)));
}

/**
 * Say whether two values are the same, looking inside fractions, lists and records.
 * @param {any} left
 * @param {any} right
 * @returns {boolean}
 */
function equal(left, right) {
  if (left === right) return true;
  if (typeof left !== "object" || typeof right !== "object" || left === null || right === null) return false;
  if (Array.isArray(left)) {
    return Array.isArray(right) && left.length === right.length && left.every((item, at) => equal(item, right[at]));
  }
  const keys = Object.keys(left);
  return keys.length === Object.keys(right).length && keys.every((key) => equal(left[key], right[key]));
}

/**
 * @param {number | Fraction} value
 * @param {number | Fraction} low
 * @param {number | Fraction} high
 */
function between(value, low, high) {
  return compare(low, value) <= 0 && compare(value, high) <= 0;
}

/** @param {number | Fraction} value */
function magnitude(value) {
  return compare(value, 0) < 0 ? neg(value) : value;
}

/**
 * Return the first 64 bits after the point of a root of each of the first primes. These are the hash's constants.
 * @param {number} count
 * @param {bigint} degree
 */
function primeRoots(count, degree) {
  /** @type {bigint[]} */
  const primes = [];
  for (let next = 2n; primes.length < count; next++) {
    if (primes.every((prime) => next % prime)) primes.push(next);
  }
  return primes.map((prime) => {
    // Newton's method comes down to the root from above.
    const target = prime << (64n * degree);
    let root = 1n << 68n;
    while (root ** degree > target) root = ((degree - 1n) * root + target / root ** (degree - 1n)) / degree;
    return BigInt.asUintN(64, root);
  });
}

/** @type {{ start?: bigint[], rounds?: bigint[] }} */
const HASH_CONSTANTS = {};

/**
 * Return the hash as one number of 512 bits.
 * @param {Uint8Array} bytes
 */
function sha512(bytes) {
  const state = BigUint64Array.from((HASH_CONSTANTS.start ??= primeRoots(8, 2n)));
  const rounds = (HASH_CONSTANTS.rounds ??= primeRoots(80, 3n));
  const padded = new Uint8Array(Math.ceil((bytes.length + 17) / 128) * 128);
  const view = new DataView(padded.buffer);
  padded.set(bytes);
  padded[bytes.length] = 0x80;
  view.setBigUint64(padded.length - 8, BigInt(bytes.length * 8));

  // What this leaves above the lowest 64 bits is dropped when a sum is stored.
  /** @type {(word: bigint, bits: bigint) => bigint} */
  const turn = (word, bits) => (word >> bits) | (word << (64n - bits));
  const words = new BigUint64Array(80);
  for (let block = 0; block < padded.length; block += 128) {
    for (let at = 0; at < 16; at++) words[at] = view.getBigUint64(block + 8 * at);
    for (let at = 16; at < 80; at++) {
      const [far, near] = [words[at - 15], words[at - 2]];
      const mixed = (turn(far, 1n) ^ turn(far, 8n) ^ (far >> 7n)) + (turn(near, 19n) ^ turn(near, 61n) ^ (near >> 6n));
      words[at] = words[at - 16] + words[at - 7] + mixed;
    }
    const working = state.slice();
    for (let at = 0; at < 80; at++) {
      const [a, b, c, d, e, f, g, h] = working;
      const first = h + (turn(e, 14n) ^ turn(e, 18n) ^ turn(e, 41n)) + ((e & f) ^ (~e & g)) + rounds[at] + words[at];
      const second = (turn(a, 28n) ^ turn(a, 34n) ^ turn(a, 39n)) + ((a & b) ^ (a & c) ^ (b & c));
      working.set([first + second, a, b, c, d + first, e, f, g]);
    }
    working.forEach((word, at) => (state[at] += word));
  }
  return state.reduce((hash, word) => (hash << 64n) | word, 0n);
}

/**
 * Return the seed as words of 32 bits, lowest first. Text stands for the number that its bytes and their hash spell.
 * @param {number | bigint | string} seed
 */
function seedWords(seed) {
  let digits;
  if (typeof seed === "string") {
    const bytes = new TextEncoder().encode(seed);
    const spelled = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
    digits = BigInt("0x" + spelled + sha512(bytes).toString(16).padStart(128, "0")).toString(16);
  } else if (typeof seed === "bigint" || Number.isSafeInteger(seed)) {
    digits = seed.toString(16).replace("-", "");
  } else {
    throw new RuleError(`a seed must be text, a BigInt, or a whole number that is held exactly, not ${String(seed)}`);
  }
  const words = [];
  for (let end = digits.length; end > 0; end -= 8) words.push(parseInt(digits.slice(Math.max(0, end - 8), end), 16));
  return words;
}

class Twister {
  /** @param {number | bigint | string} seed */
  constructor(seed) {
    const key = seedWords(seed);
    const state = new Int32Array(624);
    /** @type {(at: number, factor: number) => number} */
    const spread = (at, factor) => Math.imul(state[at - 1] ^ (state[at - 1] >>> 30), factor);
    state[0] = 19650218;
    for (let at = 1; at < 624; at++) state[at] = spread(at, 1812433253) + at;

    // The key is stirred in, and then the whole state is stirred once more.
    const keyed = Math.max(624, key.length);
    for (let step = 0; step < keyed + 623; step++) {
      const at = 1 + (step % 623);
      const part = step % key.length;
      if (step < keyed) state[at] = (state[at] ^ spread(at, 1664525)) + key[part] + part;
      else state[at] = (state[at] ^ spread(at, 1566083941)) - at;
      if (at === 623) state[0] = state[623];
    }
    state[0] = 0x80000000;
    this.state = state;
    this.batch = new Float64Array(312);
    this.used = 312;
  }

  /** Return a number from 0 up to, but not including, 1. */
  random() {
    if (this.used === 312) this.refill();
    return this.batch[this.used++];
  }

  /** Twist the state, and turn each two of its words into a number of 53 bits. */
  refill() {
    const { state, batch } = this;
    let high = 0;
    for (let at = 0; at < 624; at++) {
      const pair = (state[at] & 0x80000000) | (state[at === 623 ? 0 : at + 1] & 0x7fffffff);
      let word = state[at < 227 ? at + 397 : at - 227] ^ (pair >>> 1) ^ (-(pair & 1) & 0x9908b0df);
      state[at] = word;
      word ^= word >>> 11;
      word ^= (word << 7) & 0x9d2c5680;
      word ^= (word << 15) & 0xefc60000;
      word ^= word >>> 18;
      if (at & 1) batch[at >> 1] = (high * 2 ** 26 + (word >>> 6)) / 2 ** 53;
      else high = word >>> 5;
    }
    this.used = 0;
  }
}

/**
 * Count the numbers of a rising list that are no greater than the value.
 * @param {readonly number[]} rising
 * @param {number} value
 */
function bisectRight(rising, value) {
  let low = 0;
  let high = rising.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (value < rising[middle]) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** Random dice. One seed always gives the same faces; with `log`, `.log` lists those drawn. */
class Dice {
  /**
   * @param {number | bigint | string | null} [seed]
   * @param {{ log?: boolean }} [options]
   */
  constructor(seed = null, { log = false } = {}) {
    /** @type {{ random(): number }} */
    this._chance = seed === null ? Math : new Twister(seed);
    this._logging = log;
    /** @type {(number | string)[]} */
    this.log = [];
  }

  /**
   * Replay faces that were rolled by hand, in order.
   * @param {Iterable<number | string>} faces
   * @returns {Dice}
   */
  static fixed(faces) {
    return new FixedDice(faces);
  }

  /** @param {number} sides */
  face(sides) {
    const face = 1 + Math.floor(this._chance.random() * sides);
    if (this._logging) this.log.push(face);
    return face;
  }

  fudge() {
    const face = Math.floor(this._chance.random() * 3) - 1;
    if (this._logging) this.log.push(face);
    return face;
  }

  /**
   * Return the place of one of the names.
   * @param {readonly string[]} names
   * @param {readonly number[]} ceilings The running total of their weights.
   */
  pick(names, ceilings) {
    const place = bisectRight(ceilings, Math.floor(this._chance.random() * ceilings[ceilings.length - 1]));
    if (this._logging) this.log.push(names[place]);
    return place;
  }

  /**
   * @param {number} count
   * @param {number} sides
   */
  faces(count, sides) {
    /** @type {number[]} */
    const faces = new Array(count);
    for (let place = 0; place < count; place++) faces[place] = this.face(sides);
    return faces;
  }

  /**
   * @param {number} count
   * @param {number} sides
   */
  total(count, sides) {
    if (count < 0 || count > MOST_DICE || sides < 1 || sides > MOST_SIDES) checkPool(count, sides);
    let total = 0;
    for (let thrown = 0; thrown < count; thrown++) total += this.face(sides);
    return sized(total);
  }
}

class FixedDice extends Dice {
  /** @param {Iterable<number | string>} faces */
  constructor(faces) {
    super();
    // Text would be taken a character at a time, so that "12" was a 1 and then a 2.
    if (typeof faces === "string" || typeof faces?.[Symbol.iterator] !== "function") {
      throw new RuleError("fixed dice must be a list of faces, as in `Dice.fixed([3, 4])`");
    }
    this._given = [...faces];
  }

  /** @param {string} die */
  _take(die) {
    if (this.log.length === this._given.length) {
      throw new RuleError(`the dice ran out: ${this._given.length} given, and the rules next roll ${die}`);
    }
    return stripped(String(this._given[this.log.length]));
  }

  /** @param {string} die */
  _misfit(die) {
    return new RuleError(`die ${this.log.length + 1} shows ${this._given[this.log.length]}, which does not fit ${die}`);
  }

  /**
   * @param {string} die
   * @param {number} lowest
   * @param {number} highest
   */
  _numbered(die, lowest, highest) {
    const shown = this._take(die).replaceAll("−", "-");
    if (!/^[-+]?\p{Nd}+(?:_\p{Nd}+)*$/u.test(shown)) throw this._misfit(die);
    const face = shown === "00" && highest === 100 ? 100 : Number(plainDigits(shown).replaceAll("_", "")) + 0;
    if (face < lowest || face > highest) throw this._misfit(die);
    this.log.push(face);
    return face;
  }

  /** @param {number} sides */
  face(sides) {
    return this._numbered(`a d${sides}`, 1, sides);
  }

  fudge() {
    return this._numbered("a dF (-1, 0 or 1)", -1, 1);
  }

  /**
   * @param {readonly string[]} names
   * @param {readonly number[]} ceilings
   */
  pick(names, ceilings) {
    const die = `a die with the faces ${names.slice(0, 12).join(", ")}${names.length > 12 ? ", …" : ""}`;
    const wanted = foldName(this._take(die));
    const place = names.findIndex((name) => foldName(name) === wanted);
    if (place < 0) throw this._misfit(die);
    if (ceilings[place] === (place ? ceilings[place - 1] : 0)) {
      throw this._misfit(`${die}: no ${names[place]} is left to come up`);
    }
    this.log.push(names[place]);
    return place;
  }
}

const SHARED_DICE = new Dice();
const WALK_CURE = ": see that `next` can always make `while` false, or add a `for` such as `turn in 1..100`";

/** The caller's dice, held to the limits for the length of one call. */
class Meter {
  /** @param {Dice} source */
  constructor(source) {
    this.source = source;
    this.diceLeft = MOST_DICE;
    this.passesLeft = MOST_PASSES;
    this.nested = 0;
  }

  /**
   * @param {number} count
   * @param {number} sides
   */
  take(count, sides) {
    this.diceLeft -= count;
    if (count < 0 || this.diceLeft < 0 || sides < 1 || sides > MOST_SIDES) refuseThrow(count, sides);
  }

  /** @param {number} sides */
  face(sides) {
    this.take(1, sides);
    return this.source.face(sides);
  }

  fudge() {
    this.take(1, 3);
    return this.source.fudge();
  }

  /**
   * @param {readonly string[]} names
   * @param {readonly number[]} ceilings
   */
  pick(names, ceilings) {
    this.take(1, 1);
    return this.source.pick(names, ceilings);
  }

  /**
   * @param {number} count
   * @param {number} sides
   */
  faces(count, sides) {
    this.take(count, sides);
    return this.source.faces(count, sides);
  }

  /**
   * @param {number} count
   * @param {number} sides
   */
  total(count, sides) {
    this.take(count, sides);
    return this.source.total(count, sides);
  }

  /**
   * Throw dice that have a side for each score, and add up what they score.
   * @param {number} count
   * @param {readonly number[]} scores
   */
  score(count, scores) {
    this.take(count, scores.length);
    let total = 0;
    for (let thrown = 0; thrown < count; thrown++) total = sized(total + scores[this.source.face(scores.length) - 1]);
    return total;
  }

  /** @param {number} passes */
  spend(passes) {
    this.passesLeft -= passes;
    if (this.passesLeft < 0) refusePass();
  }
}

/**
 * The refusals stand apart so that the meter's methods stay short enough for an engine to inline.
 * @param {number} count
 * @param {number} sides
 */
function refuseThrow(count, sides) {
  checkPool(count, sides);
  throw tooManyDice();
}

function refusePass() {
  throw new RuleError(`one call may make at most ${withCommas(MOST_PASSES)} loop passes`);
}

/** @param {Dice | Meter | null} [dice] */
function metered(dice) {
  if (!(dice instanceof Meter)) return new Meter(dice ?? SHARED_DICE);
  dice.spend(1);
  return dice;
}

/**
 * If the call has run out of dice or passes, add the walk that was under way, and the cure.
 * @param {Meter} dice
 * @param {string} walk
 * @param {unknown} error
 */
function unended(dice, walk, error) {
  if (!(error instanceof RuleError) || (dice.passesLeft >= 0 && dice.diceLeft >= 0)) return error;
  const cause = error.message.endsWith(WALK_CURE) ? error.message.slice(0, -WALK_CURE.length) : error.message;
  return new RuleError(`${cause}, and the walk \`${walk}\` had not ended${WALK_CURE}`);
}

/**
 * @template T
 * @param {Meter} dice
 * @param {readonly T[]} items
 */
function counted(dice, items) {
  dice.spend(items.length);
  return items;
}

/**
 * Return a row, with any formulas in its text worked out.
 * @template T
 * @param {Meter} dice
 * @param {readonly T[]} rows
 * @param {ReadonlyMap<number, (dice: Meter) => T>} live
 * @param {number} index
 */
function fetchRow(dice, rows, live, index) {
  const fill = live.get(index);
  if (!fill) return rows[index];
  if (dice.nested >= MOST_NESTED) throw new RuleError(`tables may roll on each other at most ${MOST_NESTED} deep`);
  dice.nested++;
  try {
    return fill(dice);
  } finally {
    dice.nested--;
  }
}

/**
 * @param {string} table
 * @param {number} count
 * @param {number} left
 */
function checkDeal(table, count, left) {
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
function cardsLeft(table, names, copies, count, without) {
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
function* deal(dice, table, names, copies, count, without) {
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

/**
 * @param {Dice | Meter} dice
 * @param {number | string} die A number of sides, or "F", "66" or "666".
 */
function drawDie(dice, die) {
  if (typeof die === "number") return dice.face(die);
  if (die === "F") return dice.fudge();
  let face = 0;
  for (let digit = 0; digit < die.length; digit++) face = 10 * face + dice.face(6);
  return face;
}

/** @param {number | string} die */
function topFace(die) {
  return die === "F" ? 1 : Number(die);
}

/**
 * Say which of `count` dice stay, counted from the lowest: those from `start` up to, but not including, `stop`.
 * @param {number} count
 * @param {readonly (readonly [string, number])[]} keep
 */
function keptRanks(count, keep) {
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
function rollPool(dice, count, die, keep = [], explode = false, reroll = [], rerollOnce = []) {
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

/** `times` the total of a pool, or just `times` where there is no `die`. */
class DiceTerm {
  /**
   * @param {number} times
   * @param {number} count
   * @param {number | string | null} die
   * @param {string} suffixes What follows the die, such as `kh3!`.
   */
  constructor(times, count, die, suffixes) {
    this.times = times;
    this.count = count;
    this.die = die;
    /** @type {[string, number][]} */
    this.keep = Array.from(suffixes.matchAll(/([kd][hl])(\d*)/g), ([, how, many]) => [how, Number(many || 1)]);
    this.explode = suffixes.includes("!");
    this.reroll = Array.from(suffixes.matchAll(/r(\d+)/g), ([, face]) => Number(face));
    this.rerollOnce = Array.from(suffixes.matchAll(/ro(\d+)/g), ([, face]) => Number(face));
  }
}

/**
 * Return the die that the text after a `d` stands for.
 * @param {string} text
 */
function dieNamed(text) {
  if (text === "66" || text === "666") return text;
  return text === "%" ? 100 : text.toLowerCase() === "f" ? "F" : Number(plainDigits(text).replace(/[()]/g, ""));
}

/** @type {Map<string, readonly DiceTerm[]>} */
const PARSED_DICE = new Map();

/** @param {string} text */
function parseDice(text) {
  let terms = PARSED_DICE.get(text);
  if (!terms) {
    if (PARSED_DICE.size >= 4096) PARSED_DICE.clear();
    PARSED_DICE.set(text, (terms = diceTerms(text)));
  }
  return terms;
}

/** @param {string} text */
function diceTerms(text) {
  const refusal = () =>
    new RuleError(`\`${firstCharacters(text, 60)}\` cannot be read as dice, such as 2d6+1 or d4 × 10`);
  let plain = splitWords(plainDigits(text).toLowerCase())
    .join(" ")
    .replace(/[−–]/g, "-")
    .replace(/[x×]/g, "*")
    .replace(/ ?([-+*]) ?/g, "$1")
    .replace(/(?<=\d),(?=\d{3}(?!\d))/g, "");
  if (!plain || plain.length > 1000) throw refusal();
  let scale = 1;
  const group = /^(?:(\d+)\*)?\((.+?)\)(?:\*(\d+))?$/.exec(plain);
  if (group) [plain, scale] = [group[2], Number(group[1] ?? 1) * Number(group[3] ?? 1)];
  return plain.split(/(?<=.)(?=[-+])/).map((part) => {
    const term = /^([-+]?)(?:(\d+)\*)?(?:(\d*)d(\d+|%|f|\(\d+\))((?:[kd][hl]\d*|!|ro?\d+)*)|(\d+))(?:\*(\d+))?$/.exec(part);
    if (!term) throw refusal();
    const [, sign, before = "1", count, die, suffixes = "", constant = "1", after = "1"] = term;
    const times = scale * Number(sign + before) * Number(constant) * Number(after);
    return new DiceTerm(times, Number(count || 1), die ? dieNamed(die) : null, suffixes);
  });
}

/**
 * @param {Dice | Meter} dice
 * @param {string} text
 */
function rollNotation(dice, text) {
  let total = 0;
  for (const { times, count, die, keep, explode, reroll, rerollOnce } of parseDice(text)) {
    let rolled = die === null ? 1 : 0;
    if (die !== null) for (const face of rollPool(dice, count, die, keep, explode, reroll, rerollOnce)) rolled += face;
    total = sized(total + sized(times * rolled));
  }
  return total;
}

/**
 * Return the member at a position, or at the nearer end if the position is past it.
 * @param {readonly string[]} members
 * @param {number} position
 */
function shifted(members, position) {
  return members[Math.min(Math.max(position, 1), members.length) - 1];
}

/** @param {readonly string[]} members */
function positions(members) {
  return new Map(members.map((member, place) => [member, place + 1]));
}

/**
 * @param {readonly string[]} texts
 * @param {string} separator
 */
function joined(texts, separator) {
  /** @type {(measure: (text: string) => number) => number} */
  const lengthBy = (measure) => texts.reduce((sum, text) => sum + measure(text), measure(separator) * (texts.length - 1));
  if (lengthBy((text) => text.length) > MOST_TEXT) checkLength(lengthBy(textLength));
  return texts.join(separator);
}

/**
 * @param {readonly string[]} texts
 * @param {string} separator
 * @param {string} last
 */
function joinedWithLast(texts, separator, last) {
  if (texts.length < 2) return texts.join("");
  return sizedText(joined(texts.slice(0, -1), separator) + last + texts[texts.length - 1]);
}

const PLURAL_ENDINGS = wordPairs(`
  calf:calves child:children dwarf:dwarves elf:elves foot:feet goose:geese half:halves hoof:hooves knife:knives
  leaf:leaves loaf:loaves louse:lice man:men mouse:mice person:people scarf:scarves sheaf:sheaves staff:staves
  thief:thieves tooth:teeth wharf:wharves wife:wives wolf:wolves
`);

const PLURAL_WORDS = wordPairs(`
  alga:algae alumna:alumnae alumnus:alumni amoeba:amoebae amphora:amphorae antenna:antennae apex:apices
  appendix:appendices automaton:automata axis:axes bacillus:bacilli bacterium:bacteria ballista:ballistae
  cactus:cacti cherub:cherubim codex:codices colossus:colossi cortex:cortices criterion:criteria cyclops:cyclopes
  datum:data denarius:denarii die:dice djinni:djinn efreeti:efreet erinys:erinyes focus:foci fungus:fungi
  ganglion:ganglia genus:genera gladius:gladii helix:helices homunculus:homunculi hypha:hyphae incubus:incubi
  index:indices jinni:jinn lacuna:lacunae larva:larvae life:lives locus:loci magus:magi matrix:matrices
  millennium:millennia nebula:nebulae nova:novae nucleus:nuclei oculus:oculi ovum:ova ox:oxen papyrus:papyri
  pegasus:pegasi penny:pennies phenomenon:phenomena pupa:pupae quantum:quanta radius:radii sarcophagus:sarcophagi
  seraph:seraphim simulacrum:simulacra spectrum:spectra stimulus:stimuli stratum:strata succubus:succubi
  supernova:supernovae tumulus:tumuli vertebra:vertebrae vertex:vertices vortex:vortices archmagus:archmagi
  basis:bases crisis:crises nemesis:nemeses oasis:oases thesis:theses buffalo:buffaloes cargo:cargoes
  desperado:desperadoes dingo:dingoes domino:dominoes echo:echoes embargo:embargoes grotto:grottoes hero:heroes
  antihero:antiheroes superhero:superheroes mango:mangoes mosquito:mosquitoes potato:potatoes tomato:tomatoes
  tornado:tornadoes torpedo:torpedoes veto:vetoes volcano:volcanoes fez:fezzes quiz:quizzes topaz:topazes
  ataman:atamans brahman:brahmans caiman:caimans cayman:caymans doberman:dobermans german:germans hetman:hetmans
  ottoman:ottomans roman:romans norman:normans shaman:shamans talisman:talismans bigfoot:bigfoots blouse:blouses
  mongoose:mongooses sabertooth:sabertooths sabretooth:sabretooths distaff:distaffs flagstaff:flagstaffs
  epoch:epochs eunuch:eunuchs loch:lochs stomach:stomachs mech:mechs tech:techs czech:czechs triptych:triptychs
  monarch:monarchs matriarch:matriarchs patriarch:patriarchs oligarch:oligarchs hierarch:hierarchs exarch:exarchs
  tetrarch:tetrarchs autarch:autarchs battlemech:battlemechs astromech:astromechs abdomen:abdomens omen:omens
  regimen:regimens specimen:specimens stamen:stamens dolmen:dolmens lumen:lumens alias:aliases atlas:atlases
  bias:biases canvas:canvases gas:gases lens:lenses pancreas:pancreases rhinoceros:rhinoceroses thermos:thermoses
  cosmos:cosmoses ouroboros:ouroboroses aegis:aegises chrysalis:chrysalises dais:daises ibis:ibises iris:irises
  mantis:mantises pelvis:pelvises metropolis:metropolises necropolis:necropolises portcullis:portcullises
  trellis:trellises kris:krises emu:emus gnu:gnus guru:gurus menu:menus bayou:bayous tengu:tengus bureau:bureaus
  plateau:plateaus alibi:alibis khaki:khakis kiwi:kiwis kukri:kukris rabbi:rabbis safari:safaris ski:skis taxi:taxis
  yeti:yetis brownie:brownies bookie:bookies cookie:cookies collie:collies coterie:coteries eyrie:eyries
  aerie:aeries faerie:faeries genie:genies kelpie:kelpies magpie:magpies menagerie:menageries movie:movies
  nixie:nixies pixie:pixies prairie:prairies rookie:rookies selkie:selkies sortie:sorties valkyrie:valkyries
  zombie:zombies cache:caches niche:niches avalanche:avalanches moustache:moustaches headache:headaches
  crevasse:crevasses posse:posses bus:buses bonus:bonuses circus:circuses lotus:lotuses octopus:octopuses
  virus:viruses walrus:walruses nexus:nexuses platypus:platypuses hippopotamus:hippopotamuses tax:taxes
  waltz:waltzes haruspex:haruspices accomplice:accomplices chalice:chalices slice:slices malice:malices
  police:police splice:splices
`);

const UNCHANGING_WORDS = wordSet(`
  aurochs barracks beastkin bellows biceps bison carp chassis cod corps cp crossroads dead djinn dragonkin drow
  duergar efreet elfkin elk ep fae fey ft gallows giantkin gp grouse headquarters hp jinn kami kg kin kitsune km lb
  means mecha molasses moose nazgul offspring oni oz pp ronin sahuagin salmon samurai series sidhe sp species squid
  swine trout undead wolfkin xp yokai
`);

const UNCHANGING_ENDINGS = wordSet(`
  born craft deer fish folk forged sheep spawn
`);

const UNCOUNTED_WORDS = wordSet(`
  ammo ammunition armor armour baggage blood bread cash cattle cavalry chainmail chaos clothes clothing darkness
  debris dust electrum equipment firewood flour food furniture gear gold gunpowder incense infantry jewellery
  jewelry livestock loot luggage mail mithral mithril money mud news nobody none nothing platemail platinum rice
  rubble silver somebody someone something vermin water weather wreckage
`);

const PAIRED_WORDS = wordSet(`
  binoculars boots bracers breeches gauntlets gloves goggles greaves handcuffs leggings manacles pants pliers
  sandals scissors shackles shears shoes slippers spectacles tongs trousers
`);

const SUITED_WORDS = wordSet(`
  armor armour chainmail mail platemail
`);

const DETERMINERS = wordSet(`
  a an another any each every her his its my no our several some the their your
`);

const NUMBER_WORDS = wordSet(`
  eight eleven five four nine seven six ten three twelve twenty two
`);

const AFTER_NOUNS = wordSet(`
  against at by called for from in into named near of on that to under upon which who with without
`);

const TRAILING_ADJECTIVES = wordSet(`
  apparent arcane elect errant incarnate martial militant royal templar
`);

const ADJECTIVES = wordSet(`
  ancient angry big black bloody blue bright broken brown cold dark deep dirty dry dusty empty fat fierce filthy
  fine gaunt gray great green grey grim hairy heavy hot huge hungry large lean little lone long massive mighty
  narrow old ornate pale red rotten rusty sharp shiny short silent slimy small strange tall thick thin tiny ugly
  vast weary wet white wide wild yellow young
`);

const INITIALISMS = wordSet(`
  AI APC ATV EMP EVA FAQ HE ICBM ID IED IFV LED LOS SOS SUV UAV UFO
`);

const SHORT_WORDS = wordSet(`
  AX OX UP URN
`);

const ARTICLES_BY_START = wordPairs(`
  eu:a ewe:a once:a oneness:a ouija:a heir:an honest:an honor:an honour:an hour:an houri:a ytt:an ygg:an ubi:a ufo:a
  uka:a uke:a uku:a ulu:a unanim:a uni:a unid:an unidi:a unig:an unil:a unill:an unim:an unin:an unir:an ura:a ure:a
  uri:a uro:a usa:a use:a usi:a usu:a ute:a uti:a uto:a uvu:a
`);

const MOST_WORDS_IN_NAME = 100;
const SINGULAR_WORDS = new Map([...PLURAL_WORDS].reverse().map(([one, many]) => [many, one]));
const ASIDE = new RegExp(`[(\\[:;—]|[${SPACES}][-–][${SPACES}]`);

/**
 * Split a name into what comes before its noun, the noun, and the rest. The noun is empty if there is none.
 * @param {string} name
 * @returns {[string, string, string]}
 */
function aroundNoun(name) {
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
function isInitialism(word) {
  if (!isCapitals(word) || /\P{ASCII}/u.test(word) || SHORT_WORDS.has(word)) return false;
  const blends = "[BCFGKP][LR]|[CGKPRSTWZ]H|[DTW]R|[DST]W|[GK]N|PS|S[CKLMNPQT]|[SPT][CHKPT]R|SPH|SPL|CHR";
  const isSayable = new RegExp(`^(?:[^AEIOU]|${blends})?[AEIOUY]`).test(word);
  return INITIALISMS.has(word) || word.length < (word[0] === "U" ? 4 : 3) || !isSayable;
}

/** @param {string} noun */
function isUnchanging(noun) {
  return UNCHANGING_WORDS.has(noun) || [...UNCHANGING_ENDINGS].some((ending) => noun.endsWith(ending));
}

/**
 * Return the singular of a plural noun, in small letters. Return "" for any other word.
 * @param {string} word
 */
function singularNoun(word) {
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
function hasAmount(name) {
  const [before, noun] = aroundNoun(name);
  const [first = "", second = ""] = splitWords(before.toLowerCase());
  const isNumber = NUMBER_WORDS.has(first) || /^[0-9][0-9,d+]*$/.test(first);
  const isSize = ["ft", "ft.", "foot", "inch", "lb", "lb."].includes(second);
  return isNumber && !isSize && (isUnchanging(noun.toLowerCase()) || singularNoun(noun) !== "");
}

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
function withArticle(text, own = null) {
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
function pluralOf(text, own = null) {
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
function withCount(count, text, own = null) {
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
 * Return the one row that `Goblin` or `bestiary.Goblin` names.
 * @param {string} text
 * @param {string} name
 * @param {ReadonlyMap<string, ReadonlyMap<string, unknown>>} tables Each table's rows by name.
 */
function rowNamed(text, name, tables) {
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
function itemWith(items, amounts, use) {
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

/** @param {unknown} key */
function showKey(key) {
  return key === null ? "None" : key === true ? "True" : key === false ? "False" : String(key);
}

/**
 * @param {string} table
 * @param {string} covered
 * @param {...readonly [string, unknown]} keys
 */
function noRow(table, covered, ...keys) {
  const asked = keys.map(([name, key]) => `${name} ${showKey(key)}`).join(", ");
  const missing = `\`${table}\` has no row for ${asked}`;
  return new RuleError(covered ? `${missing}; its rows cover ${covered}` : missing);
}

/**
 * @param {string} table
 * @param {number} count
 * @param {number} available
 * @param {boolean} different
 */
function checkDraws(table, count, available, different) {
  if (count < 0) throw new RuleError(`cannot roll ${count} times on \`${table}\`: the fewest is 0`);
  if (count > available && (different || !available)) {
    throw new RuleError(`\`${table}\` cannot give ${count} different rows: only ${available} can come up`);
  }
}

/**
 * Yield the indexes of `count` rolled rows. Row `skip`, and repeats if `different`, are rolled again.
 * @param {Meter} dice
 * @param {string} table
 * @param {number} count
 * @param {boolean} different
 * @param {() => number} draw
 * @param {number} available
 * @param {number} skip
 */
function* drawRows(dice, table, count, different, draw, available, skip) {
  checkDraws(table, count, available, different);
  const barred = new Set([skip]);
  dice.spend(count);
  for (let drawn = 0; drawn < count; drawn++) {
    let index = draw();
    while (barred.has(index)) {
      dice.spend(1);
      index = draw();
    }
    if (different) barred.add(index);
    yield index;
  }
}

/**
 * List what a search finds for each whole number from `low` to `high`.
 * @param {number} low
 * @param {number} high
 * @param {(key: number) => number} search
 */
function foundInAdvance(low, high, search) {
  return Int32Array.from({ length: high - low + 1 }, (_, place) => search(low + place));
}

/**
 * Freeze a value and all that it stores, so that no caller can change what the next one gets.
 * @template T
 * @param {T} value
 * @returns {T}
 */
function frozen(value) {
  if (typeof value !== "object" || value === null || Object.isFrozen(value)) return value;
  for (const part of Object.values(value)) frozen(part);
  return Object.freeze(value);
}

/**
 * Write the start of a wrong value for a refusal. It stops early, since the value may be huge or hold itself.
 * @param {unknown} value
 * @param {number} room
 * @returns {string}
 */
function showInput(value, room) {
  if (typeof value === "string") return inQuotes(value);
  if (typeof value !== "object" || value === null || value instanceof Fraction) return showKey(value);
  const isList = Array.isArray(value);
  let shown = "";
  for (const [key, item] of isList ? value.entries() : Object.entries(value)) {
    if (shown.length >= room) break;
    shown += (shown ? ", " : "") + (isList ? "" : inQuotes(String(key)) + ": ");
    shown += showInput(item, room - shown.length - 1);
  }
  return isList ? `[${shown}]` : `{${shown}}`;
}

/**
 * @param {string} name
 * @param {string} wanted
 * @param {unknown} value
 */
function refuseInput(name, wanted, value) {
  if (value === undefined) return new RuleError(`\`${name}\` is missing; it must be ${wanted}`);
  return new RuleError(`\`${name}\` must be ${wanted}, not ${firstCharacters(showInput(value, 120), 60)}`);
}

/**
 * @param {number | Fraction} value
 * @param {string} name
 * @param {number | Fraction | null} low
 * @param {number | Fraction | null} high
 */
function checkBounds(value, name, low, high) {
  if (low !== null && high !== null && !between(value, low, high)) {
    throw refuseInput(name, `from ${low} to ${high}`, value);
  }
  if (low !== null && compare(value, low) < 0) throw refuseInput(name, `at least ${low}`, value);
  if (high !== null && compare(value, high) > 0) throw refuseInput(name, `at most ${high}`, value);
}

/**
 * @param {unknown} value
 * @param {string} name
 * @param {number | null} [low]
 * @param {number | null} [high]
 */
function asWhole(value, name, low = null, high = null) {
  const given = value instanceof Fraction && value.denominator === 1n ? value.numerator : value;
  if (typeof given !== "bigint" && !(typeof given === "number" && Number.isInteger(given))) {
    throw refuseInput(name, "a whole number", value);
  }
  const exact = whole(given);
  checkBounds(exact, name, low, high);
  return exact;
}

/**
 * A fraction is known by its parts, since it may come from another module, which has a `Fraction` of its own.
 * @param {any} value
 * @returns {value is { numerator: bigint, denominator: bigint }}
 */
function isFractionLike(value) {
  return typeof value?.numerator === "bigint" && typeof value.denominator === "bigint";
}

/**
 * @param {unknown} value
 * @param {string} name
 */
function asBool(value, name) {
  if (typeof value !== "boolean") throw refuseInput(name, "yes or no (True or False)", value);
  return value;
}

/**
 * @param {unknown} value
 * @param {string} name
 */
function asText(value, name) {
  if (typeof value !== "string") throw refuseInput(name, "text", value);
  return value;
}

/**
 * @param {unknown} value
 * @param {string} name
 */
function asDice(value, name) {
  try {
    const written = asText(Number.isInteger(value) ? String(value) : value, name);
    parseDice(written);
    return written;
  } catch {
    throw refuseInput(name, "dice, such as 2d6+1", value);
  }
}

/**
 * @param {any} value
 * @param {string} name
 * @param {ReadonlyMap<string, number>} members
 * @returns {string}
 */
function asMember(value, name, members) {
  // A named row stands for its name.
  const given = typeof value === "object" && value !== null && "name" in value ? value.name : value;
  if (members.has(given)) return given;
  const names = [...members.keys()];
  if (typeof given === "string" || Number.isInteger(given)) {
    const wanted = foldName(String(given));
    const member = names.find((each) => foldName(each) === wanted);
    if (member !== undefined) return member;
  }
  const refusal = refuseInput(name, `one of ${names.slice(0, 20).join(", ")}${names.length > 20 ? ", …" : ""}`, value);
  throw new RuleError(refusal.message + (typeof given === "string" ? suggestion(given, names) : ""));
}

/**
 * @param {unknown} value
 * @param {string} name
 * @returns {readonly unknown[]}
 */
function asItems(value, name) {
  if (!Array.isArray(value)) throw refuseInput(name, "a list", value);
  return value;
}

/**
 * Return a record's values by name. The record is an object, or a list of its values in order.
 * @param {unknown} value
 * @param {string} name
 * @param {readonly string[]} names
 * @param {Readonly<Record<string, unknown>>} defaults
 */
function asFields(value, name, names, defaults) {
  const isList = Array.isArray(value);
  if (typeof value !== "object" || value === null || isFractionLike(value) || (isList && value.length > names.length)) {
    throw refuseInput(name, `a record of ${names.join(", ")}`, value);
  }
  // With no prototype, a field may be called `constructor` or `__proto__`.
  /** @type {Record<string, unknown>} */
  const given = Object.assign(Object.create(null), defaults);
  for (const [key, item] of Object.entries(value)) {
    const field = isList ? names[Number(key)] : key;
    if (!names.includes(field)) throw new RuleError(`\`${name}\` has no field \`${key}\`; it has ${names.join(", ")}`);
    if (item !== undefined) given[field] = item;
  }
  for (const field of names) {
    if (!(field in given)) throw new RuleError(`\`${name}\` needs its \`${field}\``);
  }
  return given;
}

const VULGAR = "¼½¾⅐⅑⅒⅓⅔⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞";

const WRITTEN_NUMBER = new RegExp(
  "^(?<sign>[-+−–])? ?(?:(?:(?<mixed>[0-9]+) )?(?<top>[0-9]+) ?[/⁄] ?(?<bottom>[0-9]+)" +
    `|(?<before>[0-9]+)? ?(?<vulgar>[${VULGAR}])` +
    "|(?<decimal>(?:[1-9][0-9]{0,2}(?:,[0-9]{3})+(?![0-9])|[0-9]+)(?:\\.[0-9]+)?|\\.[0-9]+))",
);

const UNIT_END = new RegExp(`(?:,? and |, |[${SPACES}]*)(?=[0-9${VULGAR}]|(?<= )\\.[0-9])|$`, "g");

/** @param {string} text */
function tooLong(text) {
  return text.length > MOST_DIGITS && [...text].filter(isDigits).length > MOST_DIGITS;
}

/**
 * Return the number that the text starts with, and what follows it.
 * @param {string} text
 * @returns {[number | Fraction, string] | null}
 */
function splitNumber(text) {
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
function worth(unit, units) {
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
function readMeasure(text, units) {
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
function asMeasure(value, name, units) {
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
function showMixed(value, units, plus = "") {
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

const MOST_IN_BASKET = 10_000;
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
function splitAmount(text, find) {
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
function asBasket(value, name, members) {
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

/**
 * Return a call's first argument, unless it is not an object of inputs.
 * @param {unknown} inputs
 * @param {string} owner
 */
function inputsOf(inputs, owner) {
  if (typeof inputs === "object" && inputs !== null && !(Symbol.iterator in inputs)) return inputs;
  throw new RuleError(`\`${owner}\` takes its inputs as one object, with a property for each`);
}

/**
 * @param {string} owner
 * @param {string} given
 * @param {readonly string[]} names
 */
function unknownInput(owner, given, names) {
  const known = names.length ? `it has ${names.join(", ")}${suggestion(given, names)}` : "it has none";
  const cure = given === "dice" ? "pass `{ dice }` as the second argument" : known;
  return new RuleError(`\`${owner}\` has no input \`${given}\`; ${cure}`);
}

/**
 * Return the dice in a call's second argument. Dice passed in any other way are refused, lest a seed be ignored.
 * @param {{ dice?: Dice | Meter | null } | null | undefined} options
 */
function diceIn(options) {
  if (options === undefined || options === null) return SHARED_DICE;
  const { dice } = options;
  if (dice instanceof Dice || dice instanceof Meter) return dice;
  const isObject = typeof options === "object" && !(options instanceof Dice);
  const isLeftOut = dice === undefined || dice === null;
  if (isObject && isLeftOut && Object.keys(options).every((key) => key === "dice")) return SHARED_DICE;
  throw new RuleError("the second argument must be like `{ dice: new Dice(7) }`, with this module's own `Dice`");
}

/**
 * If the value is a row that has all of these `columns`, return just the `wanted` cells. Any other is left as it is.
 * @param {unknown} value
 * @param {readonly string[]} columns
 * @param {readonly string[]} wanted
 */
function cellsOfRow(value, columns, wanted) {
  if (typeof value !== "object" || value === null || !columns.every((column) => column in value)) return value;
  if (!Object.keys(value).every((key) => columns.includes(key))) return value;
  return Object.fromEntries(wanted.map((column) => [column, Reflect.get(value, column)]));
}

/**
 * Make a list item by item, and refuse it as soon as it holds too many values.
 * @template T, U
 * @param {readonly T[]} items
 * @param {(item: T) => U} make
 * @param {(item: T) => boolean} [isWanted]
 */
function gathered(items, make, isWanted) {
  const kept = [];
  let room = MOST_VALUES;
  for (const item of items) {
    if (isWanted && !isWanted(item)) continue;
    const made = make(item);
    room = roomAfter(made, room);
    kept.push(made);
  }
  return kept;
}

// ---- Choices and conversions ----

const _CALLINGS = ["Warden", "Peat-cutter", "Poacher", "Sexton"];
const _CALLINGS_POSITIONS = positions(_CALLINGS);
const _SHOP = [
  "Oil Flask", "Poultice", "Salt Pouch", "Rope", "Handbell", "Boar Spear", "Honey Cake",
];
const _SHOP_POSITIONS = positions(_SHOP);
const _OMENS = [
  "The Hare", "The Crow", "The Kettle", "The Sieve", "The Heron", "The Wet Footprint", "The Spark",
  "The Widow", "The Open Hand", "The Snuffer", "The Child", "The Crown",
];
const _OMENS_POSITIONS = positions(_OMENS);
const _DISTANCE_UNITS = new Map([["mile", 1], ["miles", 1]]);
const _EMBERS = ["out", "guttering", "glowing", "blazing"];
const _EMBERS_POSITIONS = positions(_EMBERS);
const _BESTIARY = [
  "Gallows Crow", "Fen Wolf", "Bog Thief", "Elder Eel", "Peat Hag", "Corpse Candle", "Tanned Man",
  "Unshriven Knight", "Church Grim", "Drowned King",
];
const _BESTIARY_POSITIONS = positions(_BESTIARY);
const _1_OVER_10 = new Fraction(1n, 10n);
const _3_OVER_10 = new Fraction(3n, 10n);
const _1_OVER_2 = new Fraction(1n, 2n);
const _HOARDS = ["scraps", "purse", "grave goods", "ransom"];
const _HOARDS_POSITIONS = positions(_HOARDS);
const _ABILITY = ["brawn", "wits", "nerve"];
const _ABILITY_POSITIONS = positions(_ABILITY);
const _MONEY_MIXED = [[100, " gp", " gp"], [10, " sp", " sp"], [1, " cp", " cp"]];
const _MONEY_UNITS = new Map([["cp", 1], ["sp", 10], ["gp", 100]]);
const _FIGHTER_FIELDS = ["hp", "guard", "skill", "damage"];

function _readShopList(value, name) {
  if (!Array.isArray(value)) return asBasket(value, name, _SHOP_POSITIONS);
  for (const item of value) {
    if (!_SHOP_POSITIONS.has(item)) return asBasket(value, name, _SHOP_POSITIONS);
  }
  return value.slice();
}

function _readOmensList(value, name) {
  if (!Array.isArray(value)) return asBasket(value, name, _OMENS_POSITIONS);
  for (const item of value) {
    if (!_OMENS_POSITIONS.has(item)) return asBasket(value, name, _OMENS_POSITIONS);
  }
  return value.slice();
}

function _readCallingsList(value, name) {
  if (!Array.isArray(value)) return asBasket(value, name, _CALLINGS_POSITIONS);
  for (const item of value) {
    if (!_CALLINGS_POSITIONS.has(item)) return asBasket(value, name, _CALLINGS_POSITIONS);
  }
  return value.slice();
}

function _readFighter(value, name) {
  let is_plain = value?.constructor === Object;
  if (is_plain) {
    for (const key in value) is_plain &&= key === "hp" ||
      key === "guard" ||
      key === "skill" ||
      key === "damage";
  }
  if (
    !is_plain ||
    value.hp === undefined ||
    value.guard === undefined ||
    value.skill === undefined ||
    value.damage === undefined
  ) {
    if (typeof value === "string") {
      value = rowNamed(
        value,
        name,
        new Map([["callings", _CALLINGS_BY_NAME], ["bestiary", _BESTIARY_BY_NAME]]),
      );
    }
    value = cellsOfRow(
      value,
      ["name", "brawn", "wits", "nerve", "hp", "guard", "skill", "damage", "knack"],
      ["hp", "guard", "skill", "damage"],
    );
    value = cellsOfRow(
      value,
      ["name", "hp", "guard", "skill", "damage", "hoard", "nature", "art"],
      ["hp", "guard", "skill", "damage"],
    );
    value = asFields(value, name, _FIGHTER_FIELDS, {});
  }
  let { hp, guard, skill, damage } = value;
  if (!Number.isSafeInteger(hp) || Object.is(hp, -0)) hp = asWhole(hp, "hp");
  if (!Number.isSafeInteger(guard) || Object.is(guard, -0)) guard = asWhole(guard, "guard");
  if (!Number.isSafeInteger(skill) || Object.is(skill, -0)) skill = asWhole(skill, "skill");
  damage = asDice(damage, "damage");
  return { hp, guard, skill, damage };
}

// ---- Options ----

/** The way from Hearthend to the Lantern. Shorten it for a gentler game. */
export const CAUSEWAY = 30;

// ---- Tables ----

const _CALLINGS_ROWS = [
  { name: "Warden", brawn: 1, wits: 1, nerve: 1, hp: 10, guard: 9, skill: 2, damage: "d8", knack: "Once a day take a blow that was meant for a friend." },
  { name: "Peat-cutter", brawn: 2, wits: 1, nerve: 0, hp: 18, guard: 8, skill: 1, damage: "d8", knack: "You can tell by the colour what ground will bear you." },
  { name: "Poacher", brawn: 0, wits: 2, nerve: 1, hp: 10, guard: 9, skill: 3, damage: "d6", knack: "No beast ever takes you by surprise." },
  { name: "Sexton", brawn: 1, wits: 0, nerve: 2, hp: 14, guard: 8, skill: 1, damage: "d8", knack: "Each of the dead must answer you one question." },
].map(frozen);
const _CALLINGS_CEILINGS = [1, 2, 3, 4];
const _CALLINGS_BY_NAME = new Map(_CALLINGS_ROWS.map((row) => [row.name, row]));

/**
 * Callings.
 *
 * Everyone sensible has barred the door. Choose a calling, take a name, and tell the table whom
 * you have buried on the moor. You never heal past the HP that you began with. At 0 HP you die,
 * and get up at dusk to walk with the rest.
 *
 * @param inputs.name Calling. A row of Callings, by name.
 */
export function callings(inputs = {}) {
  for (const key in inputsOf(inputs, "callings")) {
    if (key !== "name") throw unknownInput("callings", key, ["name"]);
  }
  let { name } = inputs;
  if (!_CALLINGS_POSITIONS.has(name)) name = asMember(name, "name", _CALLINGS_POSITIONS);

  const index = _CALLINGS_POSITIONS.get(name) - 1;
  return _CALLINGS_ROWS[index];
}

/** Roll on Callings. */
export function roll_callings(inputs = {}, options) {
  for (const key in inputsOf(inputs, "roll_callings")) throw unknownInput("roll_callings", key, []);

  const dice = diceIn(options);
  const index = dice.pick(_CALLINGS, _CALLINGS_CEILINGS);
  return _CALLINGS_ROWS[index];
}

const _OUTCOMES_ROWS = [
  { outcome: "setback", meaning: "You fail, and the moor takes its turn." }, // 6 or less
  { outcome: "cost", meaning: "You do it, but lose 1 HP or something that you carry." }, // 7–9
  { outcome: "success", meaning: "You do it well." }, // 10+
].map(frozen);

/** Return the index of the row. */
function _findOutcomes(roll) {
  return roll < 7 ? 0 : roll < 10 ? 1 : 2;
}

/**
 * How It Goes.
 *
 * @param inputs.roll A whole number.
 */
export function outcomes(inputs = {}) {
  for (const key in inputsOf(inputs, "outcomes")) {
    if (key !== "roll") throw unknownInput("outcomes", key, ["roll"]);
  }
  let { roll } = inputs;
  if (!Number.isSafeInteger(roll) || Object.is(roll, -0)) roll = asWhole(roll, "roll");

  const index = _findOutcomes(roll);
  return _OUTCOMES_ROWS[index];
}

/**
 * Roll 2d6 on How It Goes.
 *
 * @param inputs.modifier A whole number, from -2 to 4.
 */
export function roll_outcomes(inputs = {}, options) {
  for (const key in inputsOf(inputs, "roll_outcomes")) {
    if (key !== "modifier") throw unknownInput("roll_outcomes", key, ["modifier"]);
  }
  const { modifier = 0 } = inputs;
  return _roll_outcomes(modifier, diceIn(options));
}

function _roll_outcomes(modifier, dice) {
  if (!Number.isSafeInteger(modifier) || Object.is(modifier, -0) || modifier < -2 || modifier > 4) {
    modifier = asWhole(modifier, "modifier", -2, 4);
  }
  const roll = dice.total(2, 6) + modifier;
  const index = _findOutcomes(roll);
  return _OUTCOMES_ROWS[index];
}

const _SHOP_ROWS = [
  { name: "Oil Flask", cost: 60, use: "Pour it on at camp to raise the ember one step." },
  { name: "Poultice", cost: 45, use: "Heals d6 HP. Smells like a drain." },
  { name: "Salt Pouch", cost: 30, use: "The dead will not cross a line of it until it rains." },
  { name: "Rope", cost: 25, use: "Fifty feet. Helps anyone who is sinking." },
  { name: "Handbell", cost: 80, use: "Helps the guide in fog." },
  { name: "Boar Spear", cost: 150, use: "Your damage becomes d10." },
  { name: "Honey Cake", cost: 4, use: "Buys a rumour from a traveller or a moment from a beast." },
].map(frozen);
const _SHOP_CEILINGS = [1, 2, 3, 4, 5, 6, 7];
const _SHOP_BY_NAME = new Map(_SHOP_ROWS.map((row) => [row.name, row]));

/**
 * Widow Garrick's Shop.
 *
 * She gives no credit to anyone who is going that way.
 *
 * @param inputs.name Goods. A row of Widow Garrick's Shop, by name.
 */
export function shop(inputs = {}) {
  for (const key in inputsOf(inputs, "shop")) {
    if (key !== "name") throw unknownInput("shop", key, ["name"]);
  }
  let { name } = inputs;
  if (!_SHOP_POSITIONS.has(name)) name = asMember(name, "name", _SHOP_POSITIONS);

  const index = _SHOP_POSITIONS.get(name) - 1;
  return _SHOP_ROWS[index];
}

/** Roll on Widow Garrick's Shop. */
export function roll_shop(inputs = {}, options) {
  for (const key in inputsOf(inputs, "roll_shop")) throw unknownInput("roll_shop", key, []);

  const dice = diceIn(options);
  const index = dice.pick(_SHOP, _SHOP_CEILINGS);
  return _SHOP_ROWS[index];
}

const _NAMES_ROWS = [
  { result: "Alder" }, // 1
  { result: "Bryony" }, // 2
  { result: "Col" }, // 3
  { result: "Dorcas" }, // 4
  { result: "Emmet" }, // 5
  { result: "Fenna" }, // 6
  { result: "Gil" }, // 7
  { result: "Hester" }, // 8
  { result: "Ivo" }, // 9
  { result: "Jennet" }, // 10
  { result: "Kit" }, // 11
  { result: "Lovell" }, // 12
].map(frozen);
const _NAMES_ROLL_EDGES = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13];
const _NAMES_BY_ROLL = [-1, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, -1];
// What the search finds for each roll from 1 to 12.
const _NAMES_ROLL_DIRECT = foundInAdvance(
  1, 12, (key) => _NAMES_BY_ROLL[bisectRight(_NAMES_ROLL_EDGES, key)],
);

/** Return the index of the row. */
function _findNames(roll) {
  const index = roll >= 1 && roll <= 12
    ? _NAMES_ROLL_DIRECT[roll - 1]
    : _NAMES_BY_ROLL[bisectRight(_NAMES_ROLL_EDGES, roll)];
  if (index < 0) throw noRow("names", "1–12", ["roll", roll]);
  return index;
}

/**
 * Names.
 *
 * @param inputs.roll A whole number.
 */
export function names(inputs = {}) {
  for (const key in inputsOf(inputs, "names")) {
    if (key !== "roll") throw unknownInput("names", key, ["roll"]);
  }
  let { roll } = inputs;
  if (!Number.isSafeInteger(roll) || Object.is(roll, -0)) roll = asWhole(roll, "roll");

  const index = _findNames(roll);
  return _NAMES_ROWS[index];
}

/**
 * Roll d12 on Names.
 *
 * @param inputs.modifier A whole number.
 */
export function roll_names(inputs = {}, options) {
  for (const key in inputsOf(inputs, "roll_names")) {
    if (key !== "modifier") throw unknownInput("roll_names", key, ["modifier"]);
  }
  const { modifier = 0 } = inputs;
  return _roll_names(modifier, diceIn(options));
}

function _roll_names(modifier, dice) {
  if (!Number.isSafeInteger(modifier) || Object.is(modifier, -0)) {
    modifier = asWhole(modifier, "modifier");
  }
  const roll = sized(dice.face(12) + modifier);
  const index = _findNames(roll);
  return _NAMES_ROWS[index];
}

const _MANNERS_ROWS = [
  { result: "anxious" }, // 1
  { result: "hoarse" }, // 2
  { result: "honest" }, // 3
  { result: "one-eyed" }, // 4
  { result: "sleepless" }, // 5
  { result: "unhurried" }, // 6
  { result: "giggling" }, // 7
  { result: "overdressed" }, // 8
].map(frozen);
const _MANNERS_ROLL_EDGES = [1, 2, 3, 4, 5, 6, 7, 8, 9];
const _MANNERS_BY_ROLL = [-1, 0, 1, 2, 3, 4, 5, 6, 7, -1];

/** Return the index of the row. */
function _findManners(roll) {
  const index = _MANNERS_BY_ROLL[bisectRight(_MANNERS_ROLL_EDGES, roll)];
  if (index < 0) throw noRow("manners", "1–8", ["roll", roll]);
  return index;
}

/**
 * Manners.
 *
 * @param inputs.roll A whole number.
 */
export function manners(inputs = {}) {
  for (const key in inputsOf(inputs, "manners")) {
    if (key !== "roll") throw unknownInput("manners", key, ["roll"]);
  }
  let { roll } = inputs;
  if (!Number.isSafeInteger(roll) || Object.is(roll, -0)) roll = asWhole(roll, "roll");

  const index = _findManners(roll);
  return _MANNERS_ROWS[index];
}

/**
 * Roll d8 on Manners.
 *
 * @param inputs.modifier A whole number.
 */
export function roll_manners(inputs = {}, options) {
  for (const key in inputsOf(inputs, "roll_manners")) {
    if (key !== "modifier") throw unknownInput("roll_manners", key, ["modifier"]);
  }
  const { modifier = 0 } = inputs;
  return _roll_manners(modifier, diceIn(options));
}

function _roll_manners(modifier, dice) {
  if (!Number.isSafeInteger(modifier) || Object.is(modifier, -0)) {
    modifier = asWhole(modifier, "modifier");
  }
  const roll = sized(dice.face(8) + modifier);
  const index = _findManners(roll);
  return _MANNERS_ROWS[index];
}

const _TRADES_ROWS = [
  { result: "eel-catcher" }, // 1
  { result: "shepherd" }, // 2
  { result: "pedlar" }, // 3
  { result: "pilgrim" }, // 4
  { result: "deserter" }, // 5
  { result: "midwife" }, // 6
  { result: "tax collector" }, // 7
  { result: "grave robber" }, // 8
].map(frozen);
const _TRADES_ROLL_EDGES = [1, 2, 3, 4, 5, 6, 7, 8, 9];
const _TRADES_BY_ROLL = [-1, 0, 1, 2, 3, 4, 5, 6, 7, -1];

/** Return the index of the row. */
function _findTrades(roll) {
  const index = _TRADES_BY_ROLL[bisectRight(_TRADES_ROLL_EDGES, roll)];
  if (index < 0) throw noRow("trades", "1–8", ["roll", roll]);
  return index;
}

/**
 * Trades.
 *
 * @param inputs.roll A whole number.
 */
export function trades(inputs = {}) {
  for (const key in inputsOf(inputs, "trades")) {
    if (key !== "roll") throw unknownInput("trades", key, ["roll"]);
  }
  let { roll } = inputs;
  if (!Number.isSafeInteger(roll) || Object.is(roll, -0)) roll = asWhole(roll, "roll");

  const index = _findTrades(roll);
  return _TRADES_ROWS[index];
}

/**
 * Roll d8 on Trades.
 *
 * @param inputs.modifier A whole number.
 */
export function roll_trades(inputs = {}, options) {
  for (const key in inputsOf(inputs, "roll_trades")) {
    if (key !== "modifier") throw unknownInput("roll_trades", key, ["modifier"]);
  }
  const { modifier = 0 } = inputs;
  return _roll_trades(modifier, diceIn(options));
}

function _roll_trades(modifier, dice) {
  if (!Number.isSafeInteger(modifier) || Object.is(modifier, -0)) {
    modifier = asWhole(modifier, "modifier");
  }
  const roll = sized(dice.face(8) + modifier);
  const index = _findTrades(roll);
  return _TRADES_ROWS[index];
}

const _WANTS_ROWS = [
  { result: "to be walked home before dark" }, // 1
  { result: "a coal from your ember" }, // 2
  { result: "help in finding one particular corpse" }, // 3
  { result: "to sell you a map that is nearly right" }, // 4
  { result: "a letter carried to the Lantern's keeper" }, // 5
  { result: "to be told that they are still alive" }, // 6
].map(frozen);
const _WANTS_ROLL_EDGES = [1, 2, 3, 4, 5, 6, 7];
const _WANTS_BY_ROLL = [-1, 0, 1, 2, 3, 4, 5, -1];

/** Return the index of the row. */
function _findWants(roll) {
  const index = _WANTS_BY_ROLL[bisectRight(_WANTS_ROLL_EDGES, roll)];
  if (index < 0) throw noRow("wants", "1–6", ["roll", roll]);
  return index;
}

/**
 * Wants.
 *
 * @param inputs.roll A whole number.
 */
export function wants(inputs = {}) {
  for (const key in inputsOf(inputs, "wants")) {
    if (key !== "roll") throw unknownInput("wants", key, ["roll"]);
  }
  let { roll } = inputs;
  if (!Number.isSafeInteger(roll) || Object.is(roll, -0)) roll = asWhole(roll, "roll");

  const index = _findWants(roll);
  return _WANTS_ROWS[index];
}

/**
 * Roll d6 on Wants.
 *
 * @param inputs.modifier A whole number.
 */
export function roll_wants(inputs = {}, options) {
  for (const key in inputsOf(inputs, "roll_wants")) {
    if (key !== "modifier") throw unknownInput("roll_wants", key, ["modifier"]);
  }
  const { modifier = 0 } = inputs;
  return _roll_wants(modifier, diceIn(options));
}

function _roll_wants(modifier, dice) {
  if (!Number.isSafeInteger(modifier) || Object.is(modifier, -0)) {
    modifier = asWhole(modifier, "modifier");
  }
  const roll = sized(dice.face(6) + modifier);
  const index = _findWants(roll);
  return _WANTS_ROWS[index];
}

const _POCKETS_ROWS = [
  { result: "a key to a drowned house" }, // 1
  { result: "a tin whistle" }, // 2
  { result: "half a wedding ring" }, // 3
  { result: "a child's boot" }, // 4
  { result: "a jar of leeches" }, // 5
  { result: "a candle that has never been lit" }, // 6
  { result: "a list of names with one crossed out" }, // 7
  { result: "a very good cheese" }, // 8
].map(frozen);
const _POCKETS_ROLL_EDGES = [1, 2, 3, 4, 5, 6, 7, 8, 9];
const _POCKETS_BY_ROLL = [-1, 0, 1, 2, 3, 4, 5, 6, 7, -1];

/** Return the index of the row. */
function _findPockets(roll) {
  const index = _POCKETS_BY_ROLL[bisectRight(_POCKETS_ROLL_EDGES, roll)];
  if (index < 0) throw noRow("pockets", "1–8", ["roll", roll]);
  return index;
}

/**
 * Pockets.
 *
 * @param inputs.roll A whole number.
 */
export function pockets(inputs = {}) {
  for (const key in inputsOf(inputs, "pockets")) {
    if (key !== "roll") throw unknownInput("pockets", key, ["roll"]);
  }
  let { roll } = inputs;
  if (!Number.isSafeInteger(roll) || Object.is(roll, -0)) roll = asWhole(roll, "roll");

  const index = _findPockets(roll);
  return _POCKETS_ROWS[index];
}

/**
 * Roll d8 on Pockets.
 *
 * @param inputs.modifier A whole number.
 */
export function roll_pockets(inputs = {}, options) {
  for (const key in inputsOf(inputs, "roll_pockets")) {
    if (key !== "modifier") throw unknownInput("roll_pockets", key, ["modifier"]);
  }
  const { modifier = 0 } = inputs;
  return _roll_pockets(modifier, diceIn(options));
}

function _roll_pockets(modifier, dice) {
  if (!Number.isSafeInteger(modifier) || Object.is(modifier, -0)) {
    modifier = asWhole(modifier, "modifier");
  }
  const roll = sized(dice.face(8) + modifier);
  const index = _findPockets(roll);
  return _POCKETS_ROWS[index];
}

/** Roll several times on Pockets. */
function _rolls_pockets(inputs, dice) {
  const { _n: count, _different: different = false, _skip: skip = -1 } = inputs;
  let { modifier = 0 } = inputs;
  if (!Number.isSafeInteger(modifier) || Object.is(modifier, -0)) {
    modifier = asWhole(modifier, "modifier");
  }
  function draw() {
    const roll = sized(dice.face(8) + modifier);
    return _findPockets(roll);
  }
  const indexes = drawRows(dice, "pockets", count, different, draw, skip < 0 ? 8 : 7, skip);
  const rows = [];
  for (const index of indexes) {
    rows.push(_POCKETS_ROWS[index]);
  }
  return rows;
}

const _RUMOURS_ROWS = [
  { result: "Maud Tarrow has kept the Lantern for thirty years and never once let it smoke." }, // 1
  { result: "The keeper's boy went through the ice in November." }, // 2
  { result: "The keeper bought no oil last month, but she did buy a child's coat." }, // 3
  { result: "The Drowned King was the only one of the dead who would never walk to the light." }, // 4
  { result: "The dead cannot refuse a thing that is asked of them by name." }, // 5
  { result: "There is always a fire at the Kettle Stones, and nobody knows who feeds it." }, // 6
].map(frozen);
const _RUMOURS_ROLL_EDGES = [1, 2, 3, 4, 5, 6, 7];
const _RUMOURS_BY_ROLL = [-1, 0, 1, 2, 3, 4, 5, -1];

/** Return the index of the row. */
function _findRumours(roll) {
  const index = _RUMOURS_BY_ROLL[bisectRight(_RUMOURS_ROLL_EDGES, roll)];
  if (index < 0) throw noRow("rumours", "1–6", ["roll", roll]);
  return index;
}

/**
 * Rumours.
 *
 * All of them are true, more or less.
 *
 * @param inputs.roll A whole number.
 */
export function rumours(inputs = {}) {
  for (const key in inputsOf(inputs, "rumours")) {
    if (key !== "roll") throw unknownInput("rumours", key, ["roll"]);
  }
  let { roll } = inputs;
  if (!Number.isSafeInteger(roll) || Object.is(roll, -0)) roll = asWhole(roll, "roll");

  const index = _findRumours(roll);
  return _RUMOURS_ROWS[index];
}

/**
 * Roll d6 on Rumours.
 *
 * @param inputs.modifier A whole number.
 */
export function roll_rumours(inputs = {}, options) {
  for (const key in inputsOf(inputs, "roll_rumours")) {
    if (key !== "modifier") throw unknownInput("roll_rumours", key, ["modifier"]);
  }
  let { modifier = 0 } = inputs;
  if (!Number.isSafeInteger(modifier) || Object.is(modifier, -0)) {
    modifier = asWhole(modifier, "modifier");
  }

  const dice = diceIn(options);
  const roll = sized(dice.face(6) + modifier);
  const index = _findRumours(roll);
  return _RUMOURS_ROWS[index];
}

const _OMENS_ROWS = [
  { name: "The Hare", card: "Ace", copies: 2, cast: "fair", meaning: "Run from one fight without a test.", art: "art/omen-hare.svg" },
  { name: "The Crow", card: "Two", copies: 2, cast: "ill", meaning: "Something is following you. Roll a second encounter at dusk.", art: "art/omen-crow.svg" },
  { name: "The Kettle", card: "Three", copies: 2, cast: "fair", meaning: "A dry place to sleep. Everyone heals 3 more HP at camp.", art: "art/omen-kettle.svg" },
  { name: "The Sieve", card: "Four", copies: 2, cast: "ill", meaning: "Each hero finds that one thing is missing from their pack.", art: "art/omen-sieve.svg" },
  { name: "The Heron", card: "Five", copies: 2, cast: "fair", meaning: "Follow it. The guide counts as helped.", art: "art/omen-heron.svg" },
  { name: "The Wet Footprint", card: "Six", copies: 2, cast: "ill", meaning: "You wake to one more set of tracks than there are of you. Nobody heals at camp.", art: "art/omen-wet-footprint.svg" },
  { name: "The Spark", card: "Seven", copies: 1, cast: "fair", meaning: "The ember rises one step.", art: "art/omen-spark.svg" },
  { name: "The Widow", card: "Eight", copies: 1, cast: "ill", meaning: "Someone you buried calls your name. Test Nerve or follow.", art: "art/omen-widow.svg" },
  { name: "The Open Hand", card: "Nine", copies: 1, cast: "fair", meaning: "The next creature that you meet would sooner talk.", art: "art/omen-open-hand.svg" },
  { name: "The Snuffer", card: "Ten", copies: 1, cast: "ill", meaning: "The ember sinks one step.", art: "art/omen-snuffer.svg" },
  { name: "The Child", card: "Jack", copies: 1, cast: "fair", meaning: "Ask the GM one question about the keeper. The answer is true.", art: "art/omen-child.svg" },
  { name: "The Crown", card: "Queen", copies: 1, cast: "ill", meaning: "The Drowned King knows your names. Your foes strike first.", art: "art/omen-crown.svg" },
].map(frozen);
const _OMENS_CEILINGS = [2, 4, 6, 8, 10, 12, 13, 14, 15, 16, 17, 18];
const _OMENS_COPIES = [2, 2, 2, 2, 2, 2, 1, 1, 1, 1, 1, 1];

/**
 * The Omens.
 *
 * An omen holds until the next dawn. If you have not printed the deck, shuffle together the ace
 * to queen of hearts and the ace to six of diamonds.
 *
 * @param inputs.name Omen. A row of The Omens, by name.
 */
export function omens(inputs = {}) {
  for (const key in inputsOf(inputs, "omens")) {
    if (key !== "name") throw unknownInput("omens", key, ["name"]);
  }
  let { name } = inputs;
  if (!_OMENS_POSITIONS.has(name)) name = asMember(name, "name", _OMENS_POSITIONS);

  const index = _OMENS_POSITIONS.get(name) - 1;
  return _OMENS_ROWS[index];
}

/** Roll on The Omens. */
export function roll_omens(inputs = {}, options) {
  for (const key in inputsOf(inputs, "roll_omens")) throw unknownInput("roll_omens", key, []);

  const dice = diceIn(options);
  const index = dice.pick(_OMENS, _OMENS_CEILINGS);
  return _OMENS_ROWS[index];
}

/** Draw from The Omens, without putting cards back. */
function _draw_omens({ _n: count = 1, _without: without = [] }, dice) {
  const indexes = deal(dice, "omens", _OMENS, _OMENS_COPIES, count, without);
  const rows = [];
  for (const index of indexes) {
    rows.push(_OMENS_ROWS[index]);
  }
  return rows;
}

const _WEATHER_ROWS = [
  { sky: "Sleet that comes in sideways", pace: 4, danger: 1, wet: true }, // 2–3
  { sky: "Thin rain and curlews", pace: 6, danger: 0, wet: true }, // 4–5
  { sky: "Low cloud the colour of a knife", pace: 6, danger: 1, wet: false }, // 6–8
  { sky: "Hard bright frost", pace: 8, danger: 0, wet: false }, // 9–10
  { sky: "Fog with voices in it", pace: 4, danger: 3, wet: false }, // 11–12
].map(frozen);

/** Return the index of the row. */
function _findWeather(roll) {
  const index = roll < 2
    ? -1
    : roll < 4
    ? 0
    : roll < 6
    ? 1
    : roll < 9
    ? 2
    : roll < 11
    ? 3
    : roll < 13
    ? 4
    : -1;
  if (index < 0) throw noRow("weather", "2–12", ["roll", roll]);
  return index;
}

/**
 * Weather.
 *
 * @param inputs.roll A whole number.
 */
export function weather(inputs = {}) {
  for (const key in inputsOf(inputs, "weather")) {
    if (key !== "roll") throw unknownInput("weather", key, ["roll"]);
  }
  let { roll } = inputs;
  if (!Number.isSafeInteger(roll) || Object.is(roll, -0)) roll = asWhole(roll, "roll");

  const index = _findWeather(roll);
  return _WEATHER_ROWS[index];
}

/**
 * Roll 2d6 on Weather.
 *
 * @param inputs.modifier A whole number.
 */
export function roll_weather(inputs = {}, options) {
  for (const key in inputsOf(inputs, "roll_weather")) {
    if (key !== "modifier") throw unknownInput("roll_weather", key, ["modifier"]);
  }
  const { modifier = 0 } = inputs;
  return _roll_weather(modifier, diceIn(options));
}

function _roll_weather(modifier, dice) {
  if (!Number.isSafeInteger(modifier) || Object.is(modifier, -0)) {
    modifier = asWhole(modifier, "modifier");
  }
  const roll = sized(dice.total(2, 6) + modifier);
  const index = _findWeather(roll);
  return _WEATHER_ROWS[index];
}

const _LANDMARKS_ROWS = [
  { place: "The Last Fields", scene: "Every scarecrow has been turned to face the village." }, // up to 5 miles
  { place: "Gallows Ford", scene: "The bridge is down. Test Brawn to wade it with the ember held high." }, // up to 11 miles
  { place: "The Kettle Stones", scene: "A fire burns in the ring. A light from it costs one happy memory." }, // up to 17 miles
  { place: "Sunken Amblesea", scene: "The road runs over the rooftops. Test Nerve when the church bell rings below." }, // up to 23 miles
  { place: "The Queue", scene: "The dead stand along the road in hundreds. They ask politely which way to go." }, // over 23 miles
].map(frozen);

/**
 * Along the Causeway.
 *
 * Play each place as the heroes come to it.
 *
 * @param inputs.gone Miles gone. A whole number, in miles, at least 0.
 */
export function landmarks(inputs = {}) {
  for (const key in inputsOf(inputs, "landmarks")) {
    if (key !== "gone") throw unknownInput("landmarks", key, ["gone"]);
  }
  let { gone } = inputs;
  if (!Number.isSafeInteger(gone) || Object.is(gone, -0) || gone < 0) {
    gone = asWhole(asMeasure(gone, "gone", _DISTANCE_UNITS), "gone", 0);
  }

  const index = gone < 6 ? 0 : gone < 12 ? 1 : gone < 18 ? 2 : gone < 24 ? 3 : 4;
  return _LANDMARKS_ROWS[index];
}

const _SIGHTS_ROWS = [
  { result: "a row of $(2d4) boots, all pointing home" }, // 1
  { result: "a table laid for supper in a foot of water" }, // 2
  { result: "a milestone that gives the distance to your own grave" }, // 3
  { result: "a drowned pony, its saddlebag holding $(roll(pockets))" }, // 4
  { result: "your own camp of last night, still smoking" }, // 5
  { result: "a dead woman who thinks that you are her children, and late" }, // 6
].map(frozen);
const _SIGHTS_LIVE = new Map([
  [0, (dice) => ({ result: `a row of ${dice.total(2, 4)} boots, all pointing home` })],
  [3, (dice) => ({ result: sizedText(`a drowned pony, its saddlebag holding ${_roll_pockets(0, dice).result}`) })],
]);
const _SIGHTS_ROLL_EDGES = [1, 2, 3, 4, 5, 6, 7];
const _SIGHTS_BY_ROLL = [-1, 0, 1, 2, 3, 4, 5, -1];

/** Return the index of the row. */
function _findSights(roll) {
  const index = _SIGHTS_BY_ROLL[bisectRight(_SIGHTS_ROLL_EDGES, roll)];
  if (index < 0) throw noRow("sights", "1–6", ["roll", roll]);
  return index;
}

/**
 * Sights.
 *
 * @param inputs.roll A whole number.
 */
export function sights(inputs = {}, options) {
  for (const key in inputsOf(inputs, "sights")) {
    if (key !== "roll") throw unknownInput("sights", key, ["roll"]);
  }
  let { roll } = inputs;
  if (!Number.isSafeInteger(roll) || Object.is(roll, -0)) roll = asWhole(roll, "roll");

  const dice = metered(diceIn(options));
  const index = _findSights(roll);
  return fetchRow(dice, _SIGHTS_ROWS, _SIGHTS_LIVE, index);
}

/**
 * Roll d6 on Sights.
 *
 * @param inputs.modifier A whole number.
 */
export function roll_sights(inputs = {}, options) {
  for (const key in inputsOf(inputs, "roll_sights")) {
    if (key !== "modifier") throw unknownInput("roll_sights", key, ["modifier"]);
  }
  const { modifier = 0 } = inputs;
  return _roll_sights(modifier, diceIn(options));
}

function _roll_sights(modifier, dice) {
  if (!Number.isSafeInteger(modifier) || Object.is(modifier, -0)) {
    modifier = asWhole(modifier, "modifier");
  }
  dice = metered(dice);
  const roll = sized(dice.face(6) + modifier);
  dice.spend(1);
  const index = _findSights(roll);
  return fetchRow(dice, _SIGHTS_ROWS, _SIGHTS_LIVE, index);
}

const _BEASTS_ROWS = [
  { result: "$(counted(d6, bestiary.gallows_crow))" }, // 1–2
  { result: "$(counted(d4, bestiary.fen_wolf))" }, // 3–4
  { result: "$(counted(d3, bestiary.bog_thief))" }, // 5–6
  { result: "$(a(bestiary.elder_eel))" }, // 7
  { result: "$(a(bestiary.peat_hag))" }, // 8
].map(frozen);
const _BEASTS_LIVE = new Map([
  [0, (dice) => ({ result: sizedText(`${withCount(dice.face(6), "Gallows Crow")}`) })],
  [1, (dice) => ({ result: sizedText(`${withCount(dice.face(4), "Fen Wolf")}`) })],
  [2, (dice) => ({ result: sizedText(`${withCount(dice.face(3), "Bog Thief")}`) })],
  [3, () => ({ result: sizedText(`${withArticle("Elder Eel")}`) })],
  [4, () => ({ result: sizedText(`${withArticle("Peat Hag")}`) })],
]);

/** Return the index of the row. */
function _findBeasts(roll) {
  const index = roll < 1
    ? -1
    : roll < 3
    ? 0
    : roll < 5
    ? 1
    : roll < 7
    ? 2
    : roll < 8
    ? 3
    : roll < 9
    ? 4
    : -1;
  if (index < 0) throw noRow("beasts", "1–8", ["roll", roll]);
  return index;
}

/**
 * Beasts.
 *
 * @param inputs.roll A whole number.
 */
export function beasts(inputs = {}, options) {
  for (const key in inputsOf(inputs, "beasts")) {
    if (key !== "roll") throw unknownInput("beasts", key, ["roll"]);
  }
  let { roll } = inputs;
  if (!Number.isSafeInteger(roll) || Object.is(roll, -0)) roll = asWhole(roll, "roll");

  const dice = metered(diceIn(options));
  const index = _findBeasts(roll);
  return fetchRow(dice, _BEASTS_ROWS, _BEASTS_LIVE, index);
}

/**
 * Roll d8 on Beasts.
 *
 * @param inputs.modifier A whole number.
 */
export function roll_beasts(inputs = {}, options) {
  for (const key in inputsOf(inputs, "roll_beasts")) {
    if (key !== "modifier") throw unknownInput("roll_beasts", key, ["modifier"]);
  }
  const { modifier = 0 } = inputs;
  return _roll_beasts(modifier, diceIn(options));
}

function _roll_beasts(modifier, dice) {
  if (!Number.isSafeInteger(modifier) || Object.is(modifier, -0)) {
    modifier = asWhole(modifier, "modifier");
  }
  dice = metered(dice);
  const roll = sized(dice.face(8) + modifier);
  dice.spend(1);
  const index = _findBeasts(roll);
  return fetchRow(dice, _BEASTS_ROWS, _BEASTS_LIVE, index);
}

const _RESTLESS_ROWS = [
  { result: "$(counted(d4, bestiary.corpse_candle))" }, // 1–3
  { result: "$(counted(d3, bestiary.tanned_man))" }, // 4–6
  { result: "$(a(bestiary.unshriven_knight))" }, // 7
  { result: "$(a(bestiary.church_grim))" }, // 8
].map(frozen);
const _RESTLESS_LIVE = new Map([
  [0, (dice) => ({ result: sizedText(`${withCount(dice.face(4), "Corpse Candle")}`) })],
  [1, (dice) => ({ result: sizedText(`${withCount(dice.face(3), "Tanned Man")}`) })],
  [2, () => ({ result: sizedText(`${withArticle("Unshriven Knight")}`) })],
  [3, () => ({ result: sizedText(`${withArticle("Church Grim")}`) })],
]);

/** Return the index of the row. */
function _findRestless(roll) {
  const index = roll < 1 ? -1 : roll < 4 ? 0 : roll < 7 ? 1 : roll < 8 ? 2 : roll < 9 ? 3 : -1;
  if (index < 0) throw noRow("restless", "1–8", ["roll", roll]);
  return index;
}

/**
 * The Restless Dead.
 *
 * @param inputs.roll A whole number.
 */
export function restless(inputs = {}, options) {
  for (const key in inputsOf(inputs, "restless")) {
    if (key !== "roll") throw unknownInput("restless", key, ["roll"]);
  }
  let { roll } = inputs;
  if (!Number.isSafeInteger(roll) || Object.is(roll, -0)) roll = asWhole(roll, "roll");

  const dice = metered(diceIn(options));
  const index = _findRestless(roll);
  return fetchRow(dice, _RESTLESS_ROWS, _RESTLESS_LIVE, index);
}

/**
 * Roll d8 on The Restless Dead.
 *
 * @param inputs.modifier A whole number.
 */
export function roll_restless(inputs = {}, options) {
  for (const key in inputsOf(inputs, "roll_restless")) {
    if (key !== "modifier") throw unknownInput("roll_restless", key, ["modifier"]);
  }
  const { modifier = 0 } = inputs;
  return _roll_restless(modifier, diceIn(options));
}

function _roll_restless(modifier, dice) {
  if (!Number.isSafeInteger(modifier) || Object.is(modifier, -0)) {
    modifier = asWhole(modifier, "modifier");
  }
  dice = metered(dice);
  const roll = sized(dice.face(8) + modifier);
  dice.spend(1);
  const index = _findRestless(roll);
  return fetchRow(dice, _RESTLESS_ROWS, _RESTLESS_LIVE, index);
}

const _ENCOUNTERS_ROWS = [
  { result: "$(roll(sights))" }, // 1–2
  { result: "$(traveller())" }, // 3–4
  { result: "$(roll(beasts))" }, // 5–6
  { result: "$(roll(restless))" }, // 7–9
  { result: "$(roll(restless)), closing in on $(traveller())" }, // 10+
].map(frozen);
const _ENCOUNTERS_LIVE = new Map([
  [0, (dice) => ({ result: sizedText(`${_roll_sights(0, dice).result}`) })],
  [1, (dice) => ({ result: sizedText(`${_traveller(dice)}`) })],
  [2, (dice) => ({ result: sizedText(`${_roll_beasts(0, dice).result}`) })],
  [3, (dice) => ({ result: sizedText(`${_roll_restless(0, dice).result}`) })],
  [4, (dice) => ({ result: sizedText(`${_roll_restless(0, dice).result}, closing in on ${_traveller(dice)}`) })],
]);

/** Return the index of the row. */
function _findEncounters(roll) {
  const index = roll < 1 ? -1 : roll < 3 ? 0 : roll < 5 ? 1 : roll < 7 ? 2 : roll < 10 ? 3 : 4;
  if (index < 0) throw noRow("encounters", "1 or more", ["roll", roll]);
  return index;
}

/**
 * Encounters.
 *
 * Roll once a day, adding the weather's danger. Most things on the moor want something more
 * than a fight.
 *
 * @param inputs.roll A whole number.
 */
export function encounters(inputs = {}, options) {
  for (const key in inputsOf(inputs, "encounters")) {
    if (key !== "roll") throw unknownInput("encounters", key, ["roll"]);
  }
  let { roll } = inputs;
  if (!Number.isSafeInteger(roll) || Object.is(roll, -0)) roll = asWhole(roll, "roll");

  const dice = metered(diceIn(options));
  const index = _findEncounters(roll);
  return fetchRow(dice, _ENCOUNTERS_ROWS, _ENCOUNTERS_LIVE, index);
}

/**
 * Roll d8 on Encounters.
 *
 * @param inputs.modifier A whole number, from 0 to 3.
 */
export function roll_encounters(inputs = {}, options) {
  for (const key in inputsOf(inputs, "roll_encounters")) {
    if (key !== "modifier") throw unknownInput("roll_encounters", key, ["modifier"]);
  }
  let { modifier = 0 } = inputs;
  if (!Number.isSafeInteger(modifier) || Object.is(modifier, -0) || modifier < 0 || modifier > 3) {
    modifier = asWhole(modifier, "modifier", 0, 3);
  }

  const dice = metered(diceIn(options));
  const roll = dice.face(8) + modifier;
  dice.spend(1);
  const index = _findEncounters(roll);
  return fetchRow(dice, _ENCOUNTERS_ROWS, _ENCOUNTERS_LIVE, index);
}

const _EMBERS_ROWS = [
  { name: "out", die: "0" },
  { name: "guttering", die: "d4" },
  { name: "glowing", die: "d6" },
  { name: "blazing", die: "d8" },
].map(frozen);
const _EMBERS_CEILINGS = [1, 2, 3, 4];
const _EMBERS_BY_NAME = new Map(_EMBERS_ROWS.map((row) => [row.name, row]));

/**
 * The Ember.
 *
 * It travels in a clay pot, and leaves Hearthend blazing. If it goes out, you must beg, buy or
 * steal new fire.
 *
 * @param inputs.name State. A row of The Ember, by name.
 */
export function embers(inputs = {}) {
  for (const key in inputsOf(inputs, "embers")) {
    if (key !== "name") throw unknownInput("embers", key, ["name"]);
  }
  let { name } = inputs;
  if (!_EMBERS_POSITIONS.has(name)) name = asMember(name, "name", _EMBERS_POSITIONS);

  const index = _EMBERS_POSITIONS.get(name) - 1;
  return _EMBERS_ROWS[index];
}

/** Roll on The Ember. */
export function roll_embers(inputs = {}, options) {
  for (const key in inputsOf(inputs, "roll_embers")) throw unknownInput("roll_embers", key, []);

  const dice = diceIn(options);
  const index = dice.pick(_EMBERS, _EMBERS_CEILINGS);
  return _EMBERS_ROWS[index];
}

const _BESTIARY_ROWS = [
  { name: "Gallows Crow", hp: 2, guard: 8, skill: 0, damage: "d4", hoard: "scraps", nature: "Speaks only the last words of people it has eaten.", art: "art/gallows-crow.svg" },
  { name: "Fen Wolf", hp: 6, guard: 8, skill: 1, damage: "d6", hoard: "scraps", nature: "Has been living on the dead and would like something warm.", art: "art/fen-wolf.svg" },
  { name: "Bog Thief", hp: 7, guard: 8, skill: 1, damage: "d6", hoard: "purse", nature: "Walks on stilts and apologises throughout.", art: "art/bog-thief.svg" },
  { name: "Elder Eel", hp: 12, guard: 7, skill: 1, damage: "d8", hoard: "purse", nature: "Lies across the road and is often taken for a part of it.", art: "art/elder-eel.svg" },
  { name: "Peat Hag", hp: 14, guard: 8, skill: 2, damage: "d6", hoard: "grave goods", nature: "Will trade fire for a tooth and knows what to do with teeth.", art: "art/peat-hag.svg" },
  { name: "Corpse Candle", hp: 3, guard: 10, skill: 0, damage: "d4", hoard: "scraps", nature: "Does a fair likeness of the Lantern over the deepest water.", art: "art/corpse-candle.svg" },
  { name: "Tanned Man", hp: 9, guard: 7, skill: 0, damage: "d6", hoard: "purse", nature: "Still wears the noose and wants only to hold your ember.", art: "art/tanned-man.svg" },
  { name: "Unshriven Knight", hp: 14, guard: 9, skill: 2, damage: "d8", hoard: "grave goods", nature: "Bars the way until somebody hears his whole confession.", art: "art/unshriven-knight.svg" },
  { name: "Church Grim", hp: 12, guard: 9, skill: 2, damage: "d6", hoard: "scraps", nature: "Guards a sunken churchyard and has never been told he is a good dog.", art: "art/church-grim.svg" },
  { name: "Drowned King", hp: 26, guard: 9, skill: 2, damage: "d10", hoard: "ransom", nature: "Wears a crown of live eels and has never had so many subjects.", art: "art/drowned-king.svg" },
].map(frozen);
const _BESTIARY_CEILINGS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];
const _BESTIARY_BY_NAME = new Map(_BESTIARY_ROWS.map((row) => [row.name, row]));

/**
 * Bestiary.
 *
 * * On the die's highest face, you are also dragged off the causeway. Test Brawn to climb back.
 *
 * @param inputs.name Creature. A row of Bestiary, by name.
 */
export function bestiary(inputs = {}) {
  for (const key in inputsOf(inputs, "bestiary")) {
    if (key !== "name") throw unknownInput("bestiary", key, ["name"]);
  }
  let { name } = inputs;
  if (!_BESTIARY_POSITIONS.has(name)) name = asMember(name, "name", _BESTIARY_POSITIONS);

  const index = _BESTIARY_POSITIONS.get(name) - 1;
  return _BESTIARY_ROWS[index];
}

/** Roll on Bestiary. */
export function roll_bestiary(inputs = {}, options) {
  for (const key in inputsOf(inputs, "roll_bestiary")) throw unknownInput("roll_bestiary", key, []);

  const dice = diceIn(options);
  const index = dice.pick(_BESTIARY, _BESTIARY_CEILINGS);
  return _BESTIARY_ROWS[index];
}

const _HOARDS_ROWS = [
  { name: "scraps", copper: "2d6", silver: "0", gold: "0", keepsake: _1_OVER_10 },
  { name: "purse", copper: "3d6", silver: "2d6", gold: "0", keepsake: _3_OVER_10 },
  { name: "grave goods", copper: "0", silver: "3d6", gold: "d4", keepsake: _1_OVER_2 },
  { name: "ransom", copper: "0", silver: "2d6 × 10", gold: "4d6", keepsake: 1 },
].map(frozen);
const _HOARDS_CEILINGS = [1, 2, 3, 4];
const _HOARDS_BY_NAME = new Map(_HOARDS_ROWS.map((row) => [row.name, row]));

/**
 * Loot.
 *
 * Roll once for a whole group. It is on them, near them or in them.
 *
 * @param inputs.name Hoard. A row of Loot, by name.
 */
export function hoards(inputs = {}) {
  for (const key in inputsOf(inputs, "hoards")) {
    if (key !== "name") throw unknownInput("hoards", key, ["name"]);
  }
  let { name } = inputs;
  if (!_HOARDS_POSITIONS.has(name)) name = asMember(name, "name", _HOARDS_POSITIONS);

  const index = _HOARDS_POSITIONS.get(name) - 1;
  return _HOARDS_ROWS[index];
}

/** Roll on Loot. */
export function roll_hoards(inputs = {}, options) {
  for (const key in inputsOf(inputs, "roll_hoards")) throw unknownInput("roll_hoards", key, []);

  const dice = diceIn(options);
  const index = dice.pick(_HOARDS, _HOARDS_CEILINGS);
  return _HOARDS_ROWS[index];
}

const _TRUTHS_ROWS = [
  { result: "Wick wants to go, and has not dared to tell her. He would tell a stranger." }, // 1
  { result: "She believes that he blames her for the ice. He only went out on it to fetch her hat." }, // 2
  { result: "She will light it herself, if one of the heroes stays on as keeper so that she can go with him." }, // 3
  { result: "The King promised to make Wick warm again. Make him admit in her hearing that he cannot." }, // 4
].map(frozen);

/** Return the index of the row. */
function _findTruths(roll) {
  const index = roll < 1 ? -1 : roll < 2 ? 0 : roll < 3 ? 1 : roll < 4 ? 2 : roll < 5 ? 3 : -1;
  if (index < 0) throw noRow("truths", "1–4", ["roll", roll]);
  return index;
}

/**
 * What Really Happened.
 *
 * Maud Tarrow put the Lantern out herself. Her son Wick drowned in November, and she could not
 * bear to watch him walk into the light and be gone. He sits with her in the lamp room,
 * dripping, in a new coat. She will not stand aside for threats. Roll before play for what
 * would move her.
 *
 * @param inputs.roll A whole number.
 */
export function truths(inputs = {}) {
  for (const key in inputsOf(inputs, "truths")) {
    if (key !== "roll") throw unknownInput("truths", key, ["roll"]);
  }
  let { roll } = inputs;
  if (!Number.isSafeInteger(roll) || Object.is(roll, -0)) roll = asWhole(roll, "roll");

  const index = _findTruths(roll);
  return _TRUTHS_ROWS[index];
}

/**
 * Roll d4 on What Really Happened.
 *
 * @param inputs.modifier A whole number.
 */
export function roll_truths(inputs = {}, options) {
  for (const key in inputsOf(inputs, "roll_truths")) {
    if (key !== "modifier") throw unknownInput("roll_truths", key, ["modifier"]);
  }
  let { modifier = 0 } = inputs;
  if (!Number.isSafeInteger(modifier) || Object.is(modifier, -0)) {
    modifier = asWhole(modifier, "modifier");
  }

  const dice = diceIn(options);
  const roll = sized(dice.face(4) + modifier);
  const index = _findTruths(roll);
  return _TRUTHS_ROWS[index];
}

const _WEAKNESSES_ROWS = [
  { result: "His name was Osric the Unready Swimmer. It is cut over the church door at Amblesea." }, // 1
  { result: "He must bow to any bell, and cannot guard himself while he does." }, // 2
  { result: "The eels of his crown would leave him for a honey cake." }, // 3
  { result: "He died owing the ferryman, and shrinks from anyone who offers to pay his fare." }, // 4
].map(frozen);

/** Return the index of the row. */
function _findWeaknesses(roll) {
  const index = roll < 1 ? -1 : roll < 2 ? 0 : roll < 3 ? 1 : roll < 4 ? 2 : roll < 5 ? 3 : -1;
  if (index < 0) throw noRow("weaknesses", "1–4", ["roll", roll]);
  return index;
}

/**
 * The King's Weakness.
 *
 * The dark has given the Drowned King a kingdom, and he means to keep it. Roll before play, and
 * let the first creature that the heroes spare give it away. Using it halves his HP.
 *
 * @param inputs.roll A whole number.
 */
export function weaknesses(inputs = {}) {
  for (const key in inputsOf(inputs, "weaknesses")) {
    if (key !== "roll") throw unknownInput("weaknesses", key, ["roll"]);
  }
  let { roll } = inputs;
  if (!Number.isSafeInteger(roll) || Object.is(roll, -0)) roll = asWhole(roll, "roll");

  const index = _findWeaknesses(roll);
  return _WEAKNESSES_ROWS[index];
}

/**
 * Roll d4 on The King's Weakness.
 *
 * @param inputs.modifier A whole number.
 */
export function roll_weaknesses(inputs = {}, options) {
  for (const key in inputsOf(inputs, "roll_weaknesses")) {
    if (key !== "modifier") throw unknownInput("roll_weaknesses", key, ["modifier"]);
  }
  let { modifier = 0 } = inputs;
  if (!Number.isSafeInteger(modifier) || Object.is(modifier, -0)) {
    modifier = asWhole(modifier, "modifier");
  }

  const dice = diceIn(options);
  const roll = sized(dice.face(4) + modifier);
  const index = _findWeaknesses(roll);
  return _WEAKNESSES_ROWS[index];
}

const _ENDINGS_ROWS = [
  { ending: "The dead turn like barley in the wind. Hearthend never quite believes that it was in danger." }, // 1–5
  { ending: "They turn back at the last fields. Nothing will grow there again, but you will never pay for a drink." }, // 6
  { ending: "They turn back from the very doors. Each hero names a neighbour who had already opened one." }, // 7
  { ending: "The light shows a long line coming over the moor from Hearthend. You know every face." }, // 8+
].map(frozen);

/**
 * The Lighting.
 *
 * At the causeway's end are ninety steps and a cold lamp, and on the lowest step sits the
 * Drowned King. Get past him, climb, and set the ember to the lamp. The ending depends on which
 * night it is.
 *
 * @param inputs.night A whole number, at least 1.
 */
export function endings(inputs = {}) {
  for (const key in inputsOf(inputs, "endings")) {
    if (key !== "night") throw unknownInput("endings", key, ["night"]);
  }
  let { night } = inputs;
  if (!Number.isSafeInteger(night) || night < 1) night = asWhole(night, "night", 1);

  const index = night < 1 ? -1 : night < 6 ? 0 : night < 7 ? 1 : night < 8 ? 2 : 3;
  return _ENDINGS_ROWS[index];
}

// ---- Rules ----

/**
 * Taking a Risk.
 *
 * When failing would hurt, roll 2d6, add Brawn, Wits or Nerve, and see How It Goes. Add 1 more
 * if a friend or the right tool helps.
 *
 * @param inputs.hero A row of Callings, by name.
 * @param inputs.using Brawn hauls, wades and endures. Wits finds the way and spots the lie.
 *   Nerve looks the dead in the face. "brawn", "wits" or "nerve".
 * @param inputs.helped `true` or `false`.
 */
export function test(inputs = {}, options) {
  for (const key in inputsOf(inputs, "test")) {
    if (key !== "hero" && key !== "using" && key !== "helped") {
      throw unknownInput("test", key, ["hero", "using", "helped"]);
    }
  }
  let { hero, using, helped = false } = inputs;
  if (!_CALLINGS_POSITIONS.has(hero)) hero = asMember(hero, "hero", _CALLINGS_POSITIONS);
  if (!_ABILITY_POSITIONS.has(using)) using = asMember(using, "using", _ABILITY_POSITIONS);
  if (typeof helped !== "boolean") helped = asBool(helped, "helped");
  return _test(hero, using, helped, diceIn(options));
}

function _test(hero, using, helped, dice) {
  // result = roll(outcomes, modifier = hero[using] + (if helped then 1 else 0)).outcome
  return _roll_outcomes(
    (
      using === "brawn"
        ? _CALLINGS_BY_NAME.get(hero).brawn
        : using === "wits"
        ? _CALLINGS_BY_NAME.get(hero).wits
        : _CALLINGS_BY_NAME.get(hero).nerve
    ) + (helped ? 1 : 0),
    dice,
  ).outcome;
}

/**
 * Starting Out.
 *
 * Begin with a weapon, a week's bread and 3d6 sp. Roll on Names, and twice on Pockets, ignoring
 * repeats.
 *
 * @param inputs.calling A row of Callings, by name.
 */
export function new_hero(inputs = {}, options) {
  for (const key in inputsOf(inputs, "new_hero")) {
    if (key !== "calling") throw unknownInput("new_hero", key, ["calling"]);
  }
  let { calling } = inputs;
  if (!_CALLINGS_POSITIONS.has(calling)) {
    calling = asMember(calling, "calling", _CALLINGS_POSITIONS);
  }
  const dice = metered(diceIn(options));

  // name = roll(names).result
  const name = _roll_names(0, dice).result;
  // keepsakes = join(rolls(pockets, 2, different = yes), ", ", last = " and ")
  const keepsakes = joinedWithLast(
    gathered(
      counted(dice, _rolls_pockets({ _n: 2, _different: true }, dice)),
      (item) => `${item.result}`,
    ),
    ", ",
    " and ",
  );
  // purse = 3d6 * 1 sp
  const purse = dice.total(3, 6) * 10;
  // story = $(name) the $(calling) sets out with $(keepsakes), and $(purse) to spend.
  return sizedText(
    `${name} the ${calling} sets out with ${keepsakes}, and ${showMixed(purse, _MONEY_MIXED)} to spend.`
  );
}

/**
 * Buying.
 *
 * Pool your coins, add up the basket and take your change.
 *
 * @param inputs.basket An array, each item a row of Widow Garrick's Shop, by name.
 * @param inputs.purse Ten coppers make a silver piece, and ten silver a gold. A whole number,
 *   in cp.
 */
export function buy(inputs = {}, options) {
  for (const key in inputsOf(inputs, "buy")) {
    if (key !== "basket" && key !== "purse") throw unknownInput("buy", key, ["basket", "purse"]);
  }
  let { basket, purse } = inputs;
  basket = _readShopList(basket, "basket");
  if (!Number.isSafeInteger(purse) || Object.is(purse, -0)) {
    purse = asWhole(asMeasure(purse, "purse", _MONEY_UNITS), "purse");
  }
  const dice = metered(diceIn(options));

  // bill = sum(item.cost for item in basket)
  let bill = 0;
  for (const item of counted(dice, basket)) {
    bill = sized(bill + _SHOP_BY_NAME.get(item).cost);
  }
  // require bill <= purse
  if (bill > purse) throw new RuleError("Widow Garrick gives no credit.");
  // result = change: purse - bill
  return { bill, change: sized(purse - bill) };
}

/**
 * A Traveller.
 *
 * Roll once each on Names, Manners, Trades and Wants. Anyone who is treated kindly shares a
 * rumour, and a fire.
 */
export function traveller(inputs = {}, options) {
  for (const key in inputsOf(inputs, "traveller")) throw unknownInput("traveller", key, []);
  return _traveller(diceIn(options));
}

function _traveller(dice) {
  // name = roll(names).result
  const name = _roll_names(0, dice).result;
  // sort = $(roll(manners)) $(roll(trades))
  const sort = sizedText(`${_roll_manners(0, dice).result} ${_roll_trades(0, dice).result}`);
  // want = roll(wants).result
  const want = _roll_wants(0, dice).result;
  // line = $(name), $(a(sort)) who wants $(want)
  return sizedText(`${name}, ${withArticle(sort)} who wants ${want}`);
}

/**
 * A Reading at the Inn.
 *
 * On the last night, the landlord's mother turns up three cards. For each ill omen among them,
 * the village quietly adds 5 sp to your purse. Shuffle them back afterwards.
 */
export function reading(inputs = {}, options) {
  for (const key in inputsOf(inputs, "reading")) throw unknownInput("reading", key, []);
  const dice = metered(diceIn(options));

  // cards = draw(omens, 3)
  const cards = _draw_omens({ _n: 3 }, dice);
  // gift = count(card.cast == ill for card in cards) * 5 sp
  const gift = counted(dice, cards).reduce((sum, card) => sum + (card.cast === "ill"), 0) * 50;
  return { cards: counted(dice, cards).map((row) => row.name), gift };
}

/**
 * Each Dawn.
 *
 * Turn up one omen and read it aloud. Leave it face up, out of the deck.
 *
 * @param inputs.seen The cards that are already face up. An array, each item a row of The
 *   Omens, by name.
 */
export function dawn(inputs = {}, options) {
  for (const key in inputsOf(inputs, "dawn")) {
    if (key !== "seen") throw unknownInput("dawn", key, ["seen"]);
  }
  let { seen = [] } = inputs;
  seen = _readOmensList(seen, "seen");
  const dice = metered(diceIn(options));

  // omen = draw(omens, without = seen)
  const omen = _draw_omens({ _without: seen }, dice)[0];
  // result = meaning: omen.meaning
  return { omen: omen.name, meaning: omen.meaning };
}

/**
 * The Day's March.
 *
 * Roll the weather, then have the guide test Wits. You cover the weather's pace, or half of it
 * on a setback. At a cost, it is the guide who pays.
 *
 * @param inputs.guide A row of Callings, by name.
 * @param inputs.helped `true` or `false`.
 */
export function march(inputs = {}, options) {
  for (const key in inputsOf(inputs, "march")) {
    if (key !== "guide" && key !== "helped") throw unknownInput("march", key, ["guide", "helped"]);
  }
  let { guide, helped = false } = inputs;
  if (!_CALLINGS_POSITIONS.has(guide)) guide = asMember(guide, "guide", _CALLINGS_POSITIONS);
  if (typeof helped !== "boolean") helped = asBool(helped, "helped");
  return _march(guide, helped, diceIn(options));
}

function _march(guide, helped, dice) {
  // today = roll(weather)
  const today = _roll_weather(0, dice);
  // outcome = test(guide, wits, helped)
  const outcome = _test(guide, "wits", helped, dice);
  // covered = if outcome == setback then floor(today.pace / 2) else today.pace
  const covered = outcome === "setback" ? Math.floor(today.pace / 2) : today.pace;
  // result =
  //   sky: today.sky
  //   danger: today.danger
  //   wet: today.wet
  return { sky: today.sky, danger: today.danger, wet: today.wet, outcome, covered };
}

/**
 * Making Camp.
 *
 * Everyone heals 2 HP. Then roll the ember's die. On a 1 it sinks one step, and after a wet day
 * it sinks on a 1, 2 or 3.
 *
 * @param inputs.ember A row of The Ember, by name.
 * @param inputs.wet `true` or `false`.
 */
export function camp(inputs = {}, options) {
  for (const key in inputsOf(inputs, "camp")) {
    if (key !== "ember" && key !== "wet") throw unknownInput("camp", key, ["ember", "wet"]);
  }
  let { ember, wet = false } = inputs;
  if (!_EMBERS_POSITIONS.has(ember)) ember = asMember(ember, "ember", _EMBERS_POSITIONS);
  if (typeof wet !== "boolean") wet = asBool(wet, "wet");
  const dice = metered(diceIn(options));

  // require ember != embers.out
  if (ember === "out") throw new RuleError("The ember is out. Find new fire.");
  // sinks = roll(ember.die) <= (if wet then 3 else 1)
  const sinks = rollNotation(dice, _EMBERS_BY_NAME.get(ember).die) <= (wet ? 3 : 1);
  // result = ember: if sinks then shift(ember, -1) else ember
  return { ember: sinks ? shifted(_EMBERS, _EMBERS_POSITIONS.get(ember) + -1) : ember };
}

/**
 * The Whole Crossing.
 *
 * March day after day until 30 miles lie behind you, and count the days. A good guide takes
 * about six.
 *
 * @param inputs.guide A row of Callings, by name.
 */
export function crossing(inputs = {}, options) {
  for (const key in inputsOf(inputs, "crossing")) {
    if (key !== "guide") throw unknownInput("crossing", key, ["guide"]);
  }
  let { guide } = inputs;
  if (!_CALLINGS_POSITIONS.has(guide)) guide = asMember(guide, "guide", _CALLINGS_POSITIONS);
  const dice = metered(diceIn(options));

  // gone = 0 miles
  let gone = 0;
  // days = 0
  let days = 0;
  // trek: while gone < causeway
  try {
    while (gone < CAUSEWAY) {
      // next gone = gone + march(guide).covered
      gone = sized(gone + _march(guide, false, dice).covered);
      // next days = days + 1
      days = sized(days + 1);
      dice.spend(1);
    }
  } catch (error) {
    throw unended(dice, "trek", error);
  }
  // days = trek.days
  return days;
}

/**
 * Who Is Attacked?
 *
 * The moor goes for whoever has the fewest HP, and on a tie for whoever walks in front.
 *
 * @param inputs.party In marching order and unhurt. An array, each item a row of Callings, by
 *   name.
 */
export function prey(inputs = {}, options) {
  for (const key in inputsOf(inputs, "prey")) {
    if (key !== "party") throw unknownInput("prey", key, ["party"]);
  }
  let { party } = inputs;
  party = _readCallingsList(party, "party");
  const dice = metered(diceIn(options));

  // require length(party) > 0
  if (party.length <= 0) throw new RuleError("Somebody has to be there.");
  // result = least(hero.hp for hero in party)
  return itemWith(
    party,
    counted(dice, party).map((hero) => _CALLINGS_BY_NAME.get(hero).hp),
    "least",
  );
}

/**
 * Striking.
 *
 * Roll 2d6 and add your Skill. If that reaches the target's Guard, roll your damage and take it
 * from their HP.
 *
 * @param inputs.attacker Anyone with HP to lose, a Guard to beat, a Skill to add and damage to
 *   deal. A record of hp, guard, skill and damage.
 * @param inputs.target Anyone with HP to lose, a Guard to beat, a Skill to add and damage to
 *   deal. A record of hp, guard, skill and damage.
 */
export function strike(inputs = {}, options) {
  for (const key in inputsOf(inputs, "strike")) {
    if (key !== "attacker" && key !== "target") {
      throw unknownInput("strike", key, ["attacker", "target"]);
    }
  }
  let { attacker, target } = inputs;
  attacker = _readFighter(attacker, "attacker");
  target = _readFighter(target, "target");
  return _strike(attacker, target, metered(diceIn(options)));
}

function _strike(attacker, target, dice) {
  // result = if 2d6 + attacker.skill >= target.guard then roll(attacker.damage) else 0
  if (sized(dice.total(2, 6) + attacker.skill) >= target.guard) {
    return rollNotation(dice, attacker.damage);
  }
  return 0;
}

/**
 * A Fight to the Death.
 *
 * The causeway is one person wide, so fights are one against one. Each round the hero strikes,
 * and then the foe, if it still stands. Between rounds, you may test Brawn to change places
 * with a friend, or Wits to run.
 *
 * @param inputs.hero Anyone with HP to lose, a Guard to beat, a Skill to add and damage to
 *   deal. A record of hp, guard, skill and damage.
 * @param inputs.foe Anyone with HP to lose, a Guard to beat, a Skill to add and damage to deal.
 *   A record of hp, guard, skill and damage.
 * @param inputs.wounds The HP that the hero has already lost. A whole number, at least 0.
 */
export function fight(inputs = {}, options) {
  for (const key in inputsOf(inputs, "fight")) {
    if (key !== "hero" && key !== "foe" && key !== "wounds") {
      throw unknownInput("fight", key, ["hero", "foe", "wounds"]);
    }
  }
  let { hero, foe, wounds = 0 } = inputs;
  hero = _readFighter(hero, "hero");
  foe = _readFighter(foe, "foe");
  if (!Number.isSafeInteger(wounds) || Object.is(wounds, -0) || wounds < 0) {
    wounds = asWhole(wounds, "wounds", 0);
  }
  return _fight(hero, foe, wounds, metered(diceIn(options)));
}

function _fight(hero, foe, wounds, dice) {
  // require wounds < hero.hp
  if (wounds >= hero.hp) throw new RuleError("The dead do not fight on your side.");
  // mine = hero.hp - wounds
  let mine = sized(hero.hp - wounds);
  // theirs = foe.hp
  let theirs = foe.hp;
  // rounds = 0
  let rounds = 0;
  // duel: while mine > 0 and theirs > 0
  try {
    while (mine > 0 && theirs > 0) {
      // dealt = strike(hero, foe)
      const dealt = _strike(hero, foe, dice);
      // taken = if dealt < theirs then strike(foe, hero) else 0
      const taken = dealt < theirs ? _strike(foe, hero, dice) : 0;
      // next mine = max(mine - taken, 0)
      mine = Math.max(sized(mine - taken), 0);
      // next theirs = max(theirs - dealt, 0)
      theirs = Math.max(sized(theirs - dealt), 0);
      // next rounds = rounds + 1
      rounds = sized(rounds + 1);
      dice.spend(1);
    }
  } catch (error) {
    throw unended(dice, "duel", error);
  }
  // result =
  //   won: duel.mine > 0
  //   hp: duel.mine
  //   rounds: duel.rounds
  return { won: mine > 0, hp: mine, rounds };
}

/**
 * Searching the Fallen.
 *
 * Roll the copper, silver and gold of the creature's hoard. Share it evenly, and leave what is
 * over for the dead. Then roll a d10 for the keepsake, counting each pip as 10%. If you are
 * within its chance, roll on Pockets.
 *
 * @param inputs.creature A row of Bestiary, by name.
 * @param inputs.heroes A whole number, from 1 to 6.
 */
export function loot(inputs = {}, options) {
  for (const key in inputsOf(inputs, "loot")) {
    if (key !== "creature" && key !== "heroes") {
      throw unknownInput("loot", key, ["creature", "heroes"]);
    }
  }
  let { creature, heroes = 1 } = inputs;
  if (!_BESTIARY_POSITIONS.has(creature)) {
    creature = asMember(creature, "creature", _BESTIARY_POSITIONS);
  }
  if (!Number.isSafeInteger(heroes) || heroes < 1 || heroes > 6) {
    heroes = asWhole(heroes, "heroes", 1, 6);
  }
  const dice = metered(diceIn(options));

  // hoard = creature.hoard
  const hoard = _BESTIARY_BY_NAME.get(creature).hoard;
  // total = roll(hoard.copper) * 1 cp + roll(hoard.silver) * 1 sp + roll(hoard.gold) * 1 gp
  const total = sized(
    sized(
      rollNotation(dice, _HOARDS_BY_NAME.get(hoard).copper) * 1 + sized(
        rollNotation(dice, _HOARDS_BY_NAME.get(hoard).silver) * 10
      )
    ) + sized(rollNotation(dice, _HOARDS_BY_NAME.get(hoard).gold) * 100)
  );
  // keepsake = if d10 * 10% <= hoard.keepsake then roll(pockets).result else "nothing"
  let keepsake;
  if (compare(mul(dice.face(10), _1_OVER_10), _HOARDS_BY_NAME.get(hoard).keepsake) <= 0) {
    keepsake = _roll_pockets(0, dice).result;
  } else {
    keepsake = "nothing";
  }
  // result = share: floor(total / heroes)
  return { total, share: Math.floor(total / heroes), keepsake };
}

/**
 * Facing the King.
 *
 * Fight him as you would anything else, at half his HP if the heroes have used his weakness.
 * Alone and without it, a hero will almost surely die.
 *
 * @param inputs.hero A row of Callings, by name.
 * @param inputs.weakened `true` or `false`.
 */
export function last_stand(inputs = {}, options) {
  for (const key in inputsOf(inputs, "last_stand")) {
    if (key !== "hero" && key !== "weakened") {
      throw unknownInput("last_stand", key, ["hero", "weakened"]);
    }
  }
  let { hero, weakened = false } = inputs;
  if (!_CALLINGS_POSITIONS.has(hero)) hero = asMember(hero, "hero", _CALLINGS_POSITIONS);
  if (typeof weakened !== "boolean") weakened = asBool(weakened, "weakened");
  const dice = metered(diceIn(options));

  // king = bestiary.drowned_king
  const king = "Drowned King";
  // foe = with(king, hp = if weakened then floor(king.hp / 2) else king.hp)
  const foe = {
    name: king,
    hp: weakened ? Math.floor(_BESTIARY_BY_NAME.get(king).hp / 2) : _BESTIARY_BY_NAME.get(king).hp,
    guard: _BESTIARY_BY_NAME.get(king).guard,
    skill: _BESTIARY_BY_NAME.get(king).skill,
    damage: _BESTIARY_BY_NAME.get(king).damage,
    hoard: _BESTIARY_BY_NAME.get(king).hoard,
    nature: _BESTIARY_BY_NAME.get(king).nature,
    art: _BESTIARY_BY_NAME.get(king).art,
  };
  // won = fight(hero, foe).won
  return _fight(
    {
      hp: _CALLINGS_BY_NAME.get(hero).hp,
      guard: _CALLINGS_BY_NAME.get(hero).guard,
      skill: _CALLINGS_BY_NAME.get(hero).skill,
      damage: _CALLINGS_BY_NAME.get(hero).damage,
    },
    { hp: foe.hp, guard: foe.guard, skill: foe.skill, damage: foe.damage },
    0,
    dice,
  ).won;
}

export { Dice, Fraction, RuleError };
