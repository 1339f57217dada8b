/**
 * Gritty Heroes.
 *
 * Unofficial support for Prowlers & Paragons Ultimate Edition; its names are the publisher's
 * trademarks. Rules follow the game's chapter on the environment. Tables come from one public
 * fan transcription, not checked against print.
 *
 * The pack holds the game's figures in wording of its own, and grants no rights in the game.
 * You need the book.
 *
 * Made by `rulec build` from the pack gritty-heroes. Change the rules and build again; edits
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
 * Write a limit with commas between its thousands, whatever the reader's language.
 * @param {number} limit
 */
function withCommas(limit) {
  return String(limit).replace(/\B(?=(\d{3})+$)/g, ",");
}

const MOST_DICE = 100_000;
const MOST_SIDES = 1_000_000_000_000;
const MOST_PASSES = 1_000_000;
const MOST_DIGITS = 1000;
const TOO_LARGE = 10n ** BigInt(MOST_DIGITS);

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
function mul(left, right) {
  if (typeof left === "number" && typeof right === "number") return sized(left * right);
  return ratio(numeratorOf(left) * numeratorOf(right), denominatorOf(left) * denominatorOf(right));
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

/** @param {number | Fraction} value */
function roundUp(value) {
  return typeof value === "number" ? value : whole(-bigFloor(-value.numerator, value.denominator));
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
 * @template T
 * @param {Meter} dice
 * @param {readonly T[]} items
 */
function counted(dice, items) {
  dice.spend(items.length);
  return items;
}

/**
 * Copying or scanning a list costs one pass for each ten items.
 * @template T
 * @param {Meter} dice
 * @param {readonly T[]} items
 */
function scanned(dice, items) {
  dice.spend(Math.floor(items.length / 10));
  return items;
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

/**
 * Unlike `??`, this has its fallback worked out whether or not it is needed.
 * @template T, F
 * @param {T | null} value
 * @param {F} fallback
 */
function orElse(value, fallback) {
  return value ?? fallback;
}

/** @param {readonly string[]} members */
function positions(members) {
  return new Map(members.map((member, place) => [member, place + 1]));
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
 * Count the cuts that a fraction has passed. A cut lies just before its value, or with a 1 just after it.
 * @param {readonly [value: number | Fraction, after: 0 | 1][]} cuts
 * @param {Fraction} key
 */
function bandOfFraction(cuts, key) {
  let low = 0;
  let high = cuts.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    const [value, after] = cuts[middle];
    const order = compare(key, value);
    if (order < 0 || (order === 0 && after)) high = middle;
    else low = middle + 1;
  }
  return low;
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
 * List the rows in a word of bits.
 * @param {number} bits
 * @param {number} highest The row that the highest of the 32 bits stands for.
 * @param {number[]} rows The list to add them to.
 */
function rowsOfBits(bits, highest, rows = []) {
  while (bits) {
    const place = Math.clz32(bits);
    rows.push(highest + place);
    bits ^= 1 << (31 - place);
  }
  return rows;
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
 * Read `7/2`, `3.5` or `35e-1` exactly. Return null for any other text.
 * @param {string} text
 */
function spelledNumber(text) {
  const found = text.length <= 2 * MOST_DIGITS + 2 && /^([-+]?\d+)(?:\/(\d+)|(?:\.(\d+))?(?:e([-+]?\d{1,3}))?)$/.exec(text);
  if (!found) return null;
  const [, top, bottom, decimals = "", exponent = "0"] = found;
  if (bottom) return BigInt(bottom) ? ratio(BigInt(top), BigInt(bottom)) : null;
  const [digits, shift] = [BigInt(top + decimals), BigInt(Number(exponent) - decimals.length)];
  return shift < 0n ? ratio(digits, 10n ** -shift) : whole(digits * 10n ** shift);
}

/**
 * A `number` stands for its decimal spelling, so that 0.1 is exactly a tenth.
 * @param {unknown} value
 * @param {string} name
 * @param {number | Fraction | null} [low]
 * @param {number | Fraction | null} [high]
 */
function asNumber(value, name, low = null, high = null) {
  let exact = null;
  if (typeof value === "bigint" || (typeof value === "number" && Number.isInteger(value))) exact = whole(value);
  else if (typeof value === "number" || typeof value === "string") exact = spelledNumber(String(value));
  else if (isFractionLike(value)) exact = ratio(value.numerator, value.denominator);
  if (exact === null) throw refuseInput(name, "a number", value);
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
 * Count a pass for each number of a range that is about to be looped over.
 * @param {{ spend(passes: number): void }} dice
 * @param {number} low
 * @param {number} high
 */
function countRange(dice, low, high) {
  if (high >= low) dice.spend(high - low + 1);
}

/**
 * List what each face of a die scores. A score too large to hold is NaN, so that only a total with it is refused.
 * @param {number} sides
 * @param {(face: number) => number | boolean} score
 */
function faceScores(sides, score) {
  return Array.from({ length: sides }, (_, place) => {
    try {
      return Number(score(place + 1));
    } catch (error) {
      if (error instanceof RuleError) return NaN;
      throw error;
    }
  });
}

// ---- Choices and conversions ----

const _DISASTERS = ["minor", "major"];
const _DISASTERS_POSITIONS = positions(_DISASTERS);
const _DISTANCE_UNITS = new Map([["ft", 1], ["mile", 5280], ["miles", 5280]]);
const _SURFACES = ["soft", "normal", "sharp"];
const _SURFACES_POSITIONS = positions(_SURFACES);
const _SCORCHERS = [
  "Campfire", "Wall socket", "Building fire", "Car battery", "Chemical fire", "Power line",
  "Incinerator", "Power main", "Lava", "Generator", "Blast furnace", "Lightning",
];
const _SCORCHERS_POSITIONS = positions(_SCORCHERS);
const _RANK_UNITS = new Map([["d", 1]]);
const _WEIGHT_UNITS = new Map([
  ["lb", 1],
  ["ton", 2000],
  ["tons", 2000],
  ["kiloton", 2000000],
  ["kilotons", 2000000],
  ["megaton", 2000000000],
  ["megatons", 2000000000],
]);
const _MATERIALS = [
  "Cloth", "Drywall", "Glass", "Ice", "Rope", "Plastic", "Rubber", "Wood", "Brick",
  "Bulletproof glass", "Hardwood", "Asphalt", "Concrete", "Machinery", "Iron", "Stone", "Steel",
  "Diamond", "Titanium", "Advanced alloy", "Magical metal", "Ozymandium alloy", "Pure Ozymandium",
];
const _MATERIALS_POSITIONS = positions(_MATERIALS);
const _SCENERY = [
  "Mailbox", "Heavy door", "Motorcycle", "Brick wall", "Telephone pole", "Dumpster", "Sedan",
  "Statue", "Big statue", "Fighter jet", "Humvee", "Airliner", "Bus", "Huge tree", "Yacht",
  "18-wheeler", "Giant statue", "Ferris wheel", "Tank", "Vault door",
];
const _SCENERY_POSITIONS = positions(_SCENERY);
const _MASSIVE_OBJECTS = [
  "Statue of Liberty", "Freight train", "Destroyer", "Eiffel Tower", "Freighter", "London Eye",
  "Aircraft carrier", "Ocean liner", "Skyscraper", "Empire State Building", "Burj Khalifa",
  "Golden Gate Bridge", "Great Pyramid", "Mount Everest", "Moon", "Earth",
];
const _MASSIVE_OBJECTS_POSITIONS = positions(_MASSIVE_OBJECTS);
const _1_OVER_2 = new Fraction(1n, 2n);
const _POWERS = ["stun", "slay", "drain"];
const _POWERS_POSITIONS = positions(_POWERS);
const _VARIANTS = ["caustic", "non_lethal_disease", "lethal_disease"];
const _VARIANTS_POSITIONS = positions(_VARIANTS);
const _DISEASES = [
  "Anthrax", "Bubonic plague", "Ebola", "Severe malaria", "Smallpox", "Staph infection",
  "Common cold", "Influenza", "Malaria",
];
const _DISEASES_POSITIONS = positions(_DISEASES);
const _POISONS = [
  "Ancient poison", "Strychnine", "Blowfish toxin", "Cyanide", "Nerve gas", "Mustard gas",
  "Lethal venom", "Alcohol overdose", "Knockout drops", "Tranquilizer", "Knockout gas",
  "Anesthesia", "Paralytic venom", "Alcohol", "Pepper spray", "Tear gas", "Laughing gas",
  "Truth serum",
];
const _POISONS_POSITIONS = positions(_POISONS);
const _ENERGY_TYPE = [
  "Acid", "Arcane", "Cold", "Electricity", "Energy", "Fire", "Force", "Radiation", "Sound",
];
const _ENERGY_TYPE_POSITIONS = positions(_ENERGY_TYPE);
const _MEDIUM = ["air", "water", "vacuum"];
const _MEDIUM_POSITIONS = positions(_MEDIUM);

function _readHazardGradesList(value, name) {
  if (!Array.isArray(value)) return asBasket(value, name, _DISASTERS_POSITIONS);
  for (const item of value) {
    if (!_DISASTERS_POSITIONS.has(item)) return asBasket(value, name, _DISASTERS_POSITIONS);
  }
  return value.slice();
}

// ---- Options ----

/** Whether enough damage kills. */
export const HEROES_CAN_DIE = true;
/** How many times their Health it takes to kill a character. */
export const DEATH_FACTOR = 2;
/** The damage an attack deals for each net success. */
export const DAMAGE_PER_SUCCESS = 1;
/** Whether water strengthens Sound and a vacuum stops it. */
export const SOUND_NEEDS_MEDIUM = true;
/** What Sound gains in water. */
export const SOUND_IN_WATER = 3;
/** How many pages make a minute. */
export const PAGES_PER_MINUTE = 10;
/** The damage a hazard deals each minute or page. */
export const HAZARD_DAMAGE = 1;
/** The damage for each page without air. */
export const SUFFOCATION_DAMAGE = 1;
/** The share of Speed, Agility and Edge left in water. */
export const SWIMMING_PACE = _1_OVER_2;
/** The change to Perception under water. */
export const UNDERWATER_SENSES = -3;
/** The change to visual Perception with a diving mask. */
export const MASKED_SIGHT = -1;
/** The change to attacks and active defenses under water. */
export const UNDERWATER_COMBAT = -3;
/** The share of Might that serves as a leaping rank. */
export const LEAP_SHARE = _1_OVER_2;
/** The net successes that a rushed lift needs. */
export const NET_TO_LIFT = 1;
/** Whether Structure is rolled, or halved to give a threshold. */
export const STRUCTURE_ROLLED = true;
/** What a piece of scenery adds to an attack. */
export const SCENERY_BONUS = 1;
/** How far an attack can exceed the object's own rank. */
export const SCENERY_CAP = 6;
/** The least Might that wears scenery out. */
export const SUPER_STRENGTH = 7;
/** The Structure lost each page in super-strong hands. */
export const WEAR_PER_PAGE = 2;
/** The fewest Hero Points that a toxin can cost. */
export const LEAST_POWER_COST = 1;

// ---- Tables ----

const _SCORING_ROWS = [
  { successes: 0, long_shot: 0 }, // 1, 3, 5
  { successes: 1, long_shot: 0 }, // 2, 4
  { successes: 2, long_shot: 1 }, // 6
].map(frozen);
const _SCORING_FACE_EDGES = [1, 2, 3, 4, 5, 6, 7];
const _SCORING_BY_FACE = [-1, 0, 1, 0, 1, 0, 2, -1];

/**
 * Reading the Dice.
 *
 * Source: Fan transcription, confirmed by a second; not checked against print
 *
 * @param inputs.face Die. A whole number, from 1 to 6.
 */
export function scoring(inputs = {}) {
  for (const key in inputsOf(inputs, "scoring")) {
    if (key !== "face") throw unknownInput("scoring", key, ["face"]);
  }
  const { face } = inputs;
  return _lookup_scoring(face);
}

function _lookup_scoring(face) {
  if (!Number.isSafeInteger(face) || face < 1 || face > 6) face = asWhole(face, "face", 1, 6);
  const index = _SCORING_BY_FACE[bisectRight(_SCORING_FACE_EDGES, face)];
  return _SCORING_ROWS[index];
}

const _THRESHOLDS_ROWS = [
  { difficulty: "Easy" }, // 0
  { difficulty: "Average" }, // 1
  { difficulty: "Hard" }, // 2
  { difficulty: "Daunting" }, // 3
  { difficulty: "Brutal" }, // 4
  { difficulty: "Inhuman" }, // 5
  { difficulty: "Superhuman" }, // 6–8
  { difficulty: "Legendary" }, // 9–11
  { difficulty: "Godlike" }, // 12+
].map(frozen);
const _THRESHOLDS_THRESHOLD_EDGES = [0, 1, 2, 3, 4, 5, 6, 9, 12];

/**
 * Thresholds.
 *
 * Source: Fan transcription, confirmed by a second; not checked against print
 *
 * @param inputs.threshold A whole number, at least 0.
 */
export function thresholds(inputs = {}) {
  for (const key in inputsOf(inputs, "thresholds")) {
    if (key !== "threshold") throw unknownInput("thresholds", key, ["threshold"]);
  }
  let { threshold } = inputs;
  if (!Number.isSafeInteger(threshold) || Object.is(threshold, -0) || threshold < 0) {
    threshold = asWhole(threshold, "threshold", 0);
  }

  const index = bisectRight(_THRESHOLDS_THRESHOLD_EDGES, threshold) - 1;
  return _THRESHOLDS_ROWS[index];
}

const _NARRATION_ROWS = [
  { narrator: "opponent", embellish: false }, // −2 or less
  { narrator: "opponent", embellish: true }, // −1 to 0
  { narrator: "actor", embellish: true }, // 1 to 2
  { narrator: "actor", embellish: false }, // 3 or more
].map(frozen);

/**
 * Who Narrates.
 *
 * If embellished, the other side adds a detail.
 *
 * Source: Fan transcription, not checked against print
 *
 * @param inputs.net Net successes. A whole number.
 */
export function narration(inputs = {}) {
  for (const key in inputsOf(inputs, "narration")) {
    if (key !== "net") throw unknownInput("narration", key, ["net"]);
  }
  const { net } = inputs;
  return _lookup_narration(net);
}

function _lookup_narration(net) {
  if (!Number.isSafeInteger(net) || Object.is(net, -0)) net = asWhole(net, "net");
  const index = net < -1 ? 0 : net < 1 ? 1 : net < 3 ? 2 : 3;
  return _NARRATION_ROWS[index];
}

const _DISASTERS_ROWS = [
  { name: "minor", goals: 3, gm_goals: 2 },
  { name: "major", goals: 9, gm_goals: 6 },
].map(frozen);
const _DISASTERS_CEILINGS = [1, 2];
const _DISASTERS_BY_NAME = new Map(_DISASTERS_ROWS.map((row) => [row.name, row]));

/**
 * Scale of a Disaster.
 *
 * Source: Fan transcription, not checked against print
 *
 * @param inputs.name Scale. A row of Scale of a Disaster, by name.
 */
export function disasters(inputs = {}) {
  for (const key in inputsOf(inputs, "disasters")) {
    if (key !== "name") throw unknownInput("disasters", key, ["name"]);
  }
  let { name } = inputs;
  if (!_DISASTERS_POSITIONS.has(name)) name = asMember(name, "name", _DISASTERS_POSITIONS);

  const index = _DISASTERS_POSITIONS.get(name) - 1;
  return _DISASTERS_ROWS[index];
}

/** Roll on Scale of a Disaster. */
export function roll_disasters(inputs = {}, options) {
  for (
    const key in inputsOf(inputs, "roll_disasters")
  ) throw unknownInput("roll_disasters", key, []);

  const dice = diceIn(options);
  const index = dice.pick(_DISASTERS, _DISASTERS_CEILINGS);
  return _DISASTERS_ROWS[index];
}

const _AFTERMATH_ROWS = [
  { narrator: "gm", embellish: false }, // minor / 0
  { narrator: "gm", embellish: true }, // minor / 1
  { narrator: "players", embellish: true }, // minor / 2
  { narrator: "players", embellish: false }, // minor / 3+
  { narrator: "gm", embellish: false }, // major / 0–1
  { narrator: "gm", embellish: true }, // major / 2–4
  { narrator: "players", embellish: true }, // major / 5–7
  { narrator: "players", embellish: false }, // major / 8+
].map(frozen);
const _AFTERMATH_BY_SCALE = new Map([["minor", 0b11110000], ["major", 0b00001111]]);

/**
 * The Aftermath.
 *
 * Source: Fan transcription, not checked against print
 *
 * @param inputs.scale Disaster. A row of Scale of a Disaster, by name.
 * @param inputs.met Goals. A whole number, at least 0.
 */
export function aftermath(inputs = {}) {
  for (const key in inputsOf(inputs, "aftermath")) {
    if (key !== "scale" && key !== "met") throw unknownInput("aftermath", key, ["scale", "met"]);
  }
  const { scale, met } = inputs;
  return _lookup_aftermath(scale, met);
}

function _lookup_aftermath(scale, met) {
  if (!_DISASTERS_POSITIONS.has(scale)) scale = asMember(scale, "scale", _DISASTERS_POSITIONS);
  if (!Number.isSafeInteger(met) || Object.is(met, -0) || met < 0) met = asWhole(met, "met", 0);
  const scaleRows = _AFTERMATH_BY_SCALE.get(scale);
  const metRows = met < 0
    ? 0b00000000
    : met < 1
    ? 0b10001000
    : met < 2
    ? 0b01001000
    : met < 3
    ? 0b00100100
    : met < 5
    ? 0b00010100
    : met < 8
    ? 0b00010010
    : 0b00010001;
  const matching = scaleRows & metRows;
  if (!matching) throw noRow("aftermath", "", ["scale", scale], ["met", met]);
  const index = Math.clz32(matching) - 24;
  return _AFTERMATH_ROWS[index];
}

const _FALLING_ROWS = [
  { attack: 4 }, // up to 10 ft
  { attack: 6 }, // up to 25 ft
  { attack: 8 }, // up to 50 ft
  { attack: 12 }, // up to 100 ft
  { attack: 15 }, // up to 250 ft
  { attack: 18 }, // over 250 ft
].map(frozen);
const _FALLING_DISTANCE_CUTS = [[10, 1], [25, 1], [50, 1], [100, 1], [250, 1]];

/**
 * Falling Distance.
 *
 * Source: Fan transcription, not checked against print
 *
 * @param inputs.distance A number, in ft, at least 0.
 */
export function falling(inputs = {}) {
  for (const key in inputsOf(inputs, "falling")) {
    if (key !== "distance") throw unknownInput("falling", key, ["distance"]);
  }
  const { distance } = inputs;
  return _lookup_falling(distance);
}

function _lookup_falling(distance) {
  if (!Number.isSafeInteger(distance) || Object.is(distance, -0) || distance < 0) {
    distance = asNumber(asMeasure(distance, "distance", _DISTANCE_UNITS), "distance", 0);
  }
  const index = typeof distance === "number"
    ? (
      distance < 11
        ? 0
        : distance < 26
        ? 1
        : distance < 51
        ? 2
        : distance < 101
        ? 3
        : distance < 251
        ? 4
        : 5
    )
    : bandOfFraction(_FALLING_DISTANCE_CUTS, distance);
  return _FALLING_ROWS[index];
}

const _SURFACES_ROWS = [
  { name: "soft", example: "water, garbage, cushions", modifier: -3, agility_helps: true },
  { name: "normal", example: "the ground", modifier: 0, agility_helps: false },
  { name: "sharp", example: "spikes, rocks", modifier: 3, agility_helps: false },
].map(frozen);
const _SURFACES_CEILINGS = [1, 2, 3];
const _SURFACES_BY_NAME = new Map(_SURFACES_ROWS.map((row) => [row.name, row]));

/**
 * Landings.
 *
 * Source: Rules text
 *
 * @param inputs.name Surface. A row of Landings, by name.
 */
export function surfaces(inputs = {}) {
  for (const key in inputsOf(inputs, "surfaces")) {
    if (key !== "name") throw unknownInput("surfaces", key, ["name"]);
  }
  let { name } = inputs;
  if (!_SURFACES_POSITIONS.has(name)) name = asMember(name, "name", _SURFACES_POSITIONS);

  const index = _SURFACES_POSITIONS.get(name) - 1;
  return _SURFACES_ROWS[index];
}

/** Roll on Landings. */
export function roll_surfaces(inputs = {}, options) {
  for (const key in inputsOf(inputs, "roll_surfaces")) throw unknownInput("roll_surfaces", key, []);

  const dice = diceIn(options);
  const index = dice.pick(_SURFACES, _SURFACES_CEILINGS);
  return _SURFACES_ROWS[index];
}

const _SCORCHERS_ROWS = [
  { name: "Campfire", attack: 4 },
  { name: "Wall socket", attack: 4 },
  { name: "Building fire", attack: 6 },
  { name: "Car battery", attack: 6 },
  { name: "Chemical fire", attack: 8 },
  { name: "Power line", attack: 8 },
  { name: "Incinerator", attack: 10 },
  { name: "Power main", attack: 10 },
  { name: "Lava", attack: 11 },
  { name: "Generator", attack: 11 },
  { name: "Blast furnace", attack: 12 },
  { name: "Lightning", attack: 12 },
].map(frozen);
const _SCORCHERS_CEILINGS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12];
const _SCORCHERS_BY_NAME = new Map(_SCORCHERS_ROWS.map((row) => [row.name, row]));

/**
 * Heat & Electricity.
 *
 * Source: Fan transcription, not checked against print
 *
 * @param inputs.name Source. A row of Heat & Electricity, by name.
 */
export function scorchers(inputs = {}) {
  for (const key in inputsOf(inputs, "scorchers")) {
    if (key !== "name") throw unknownInput("scorchers", key, ["name"]);
  }
  let { name } = inputs;
  if (!_SCORCHERS_POSITIONS.has(name)) name = asMember(name, "name", _SCORCHERS_POSITIONS);

  const index = _SCORCHERS_POSITIONS.get(name) - 1;
  return _SCORCHERS_ROWS[index];
}

/** Roll on Heat & Electricity. */
export function roll_scorchers(inputs = {}, options) {
  for (
    const key in inputsOf(inputs, "roll_scorchers")
  ) throw unknownInput("roll_scorchers", key, []);

  const dice = diceIn(options);
  const index = dice.pick(_SCORCHERS, _SCORCHERS_CEILINGS);
  return _SCORCHERS_ROWS[index];
}

const _HAZARD_GRADES_ROWS = [
  { name: "minor", example: "smoke, bad air, weak radiation, heat, cold", clock: "minute" },
  { name: "major", example: "deep-sea pressure, strong radiation, vacuum", clock: "page" },
].map(frozen);
const _HAZARD_GRADES_CEILINGS = [1, 2];
const _HAZARD_GRADES_BY_NAME = new Map(_HAZARD_GRADES_ROWS.map((row) => [row.name, row]));

/**
 * Hazards.
 *
 * Source: Rules text
 *
 * @param inputs.name Hazard. A row of Hazards, by name.
 */
export function hazard_grades(inputs = {}) {
  for (const key in inputsOf(inputs, "hazard_grades")) {
    if (key !== "name") throw unknownInput("hazard_grades", key, ["name"]);
  }
  let { name } = inputs;
  if (!_DISASTERS_POSITIONS.has(name)) name = asMember(name, "name", _DISASTERS_POSITIONS);

  const index = _DISASTERS_POSITIONS.get(name) - 1;
  return _HAZARD_GRADES_ROWS[index];
}

/** Roll on Hazards. */
export function roll_hazard_grades(inputs = {}, options) {
  for (
    const key in inputsOf(inputs, "roll_hazard_grades")
  ) throw unknownInput("roll_hazard_grades", key, []);

  const dice = diceIn(options);
  const index = dice.pick(_DISASTERS, _HAZARD_GRADES_CEILINGS);
  return _HAZARD_GRADES_ROWS[index];
}

const _FEATS_ROWS = [
  { lift: 50, leap: 5, reach: null }, // 1d
  { lift: 100, leap: 10, reach: null }, // 2d
  { lift: 250, leap: 25, reach: null }, // 3d
  { lift: 500, leap: 50, reach: null }, // 4d
  { lift: 1000, leap: 100, reach: null }, // 5d
  { lift: 2000, leap: 250, reach: null }, // 6d
  { lift: 4000, leap: 500, reach: null }, // 7d
  { lift: 10000, leap: 1000, reach: null }, // 8d
  { lift: 20000, leap: 2500, reach: null }, // 9d
  { lift: 50000, leap: 5280, reach: null }, // 10d
  { lift: 100000, leap: 10560, reach: null }, // 11d
  { lift: 200000, leap: 26400, reach: null }, // 12d
  { lift: 500000, leap: 52800, reach: null }, // 13d
  { lift: 1000000, leap: 132000, reach: null }, // 14d
  { lift: 2000000, leap: 264000, reach: null }, // 15d
  { lift: 4000000, leap: 528000, reach: null }, // 16d
  { lift: 10000000, leap: 1320000, reach: null }, // 17d
  { lift: 20000000, leap: 2640000, reach: null }, // 18d
  { lift: 50000000, leap: 5280000, reach: null }, // 19d
  { lift: 100000000, leap: 13200000, reach: null }, // 20d
  { lift: 200000000, leap: 26400000, reach: null }, // 21d
  { lift: 500000000, leap: null, reach: "planetary" }, // 22d
  { lift: 1000000000, leap: null, reach: "orbital" }, // 23d
  { lift: 2000000000, leap: null, reach: "lunar" }, // 24d
].map(frozen);
const _FEATS_RANK_EDGES = [
  1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25,
];
const _FEATS_BY_RANK = [
  -1, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, -1,
];
// What the search finds for each rank from 1 to 24.
const _FEATS_RANK_DIRECT = foundInAdvance(
  1, 24, (key) => _FEATS_BY_RANK[bisectRight(_FEATS_RANK_EDGES, key)],
);

/**
 * Lifts & Leaps.
 *
 * Source: Fan transcription, not checked against print
 *
 * @param inputs.rank A number of dice, written 4d. Halves round up. A whole number, in d, from
 *   1 to 24.
 */
export function feats(inputs = {}) {
  for (const key in inputsOf(inputs, "feats")) {
    if (key !== "rank") throw unknownInput("feats", key, ["rank"]);
  }
  const { rank } = inputs;
  return _lookup_feats(rank);
}

function _lookup_feats(rank) {
  if (!Number.isSafeInteger(rank) || rank < 1 || rank > 24) {
    rank = asWhole(asMeasure(rank, "rank", _RANK_UNITS), "rank", 1, 24);
  }
  const index = rank >= 1 && rank <= 24
    ? _FEATS_RANK_DIRECT[rank - 1]
    : _FEATS_BY_RANK[bisectRight(_FEATS_RANK_EDGES, rank)];
  return _FEATS_ROWS[index];
}

const _LIFTING_ROWS = [
  { threshold: 1 }, // under 100 lb
  { threshold: 2 }, // up to 500 lb
  { threshold: 3 }, // up to 1 ton
  { threshold: 4 }, // up to 5 tons
  { threshold: 5 }, // up to 25 tons
  { threshold: 6 }, // up to 100 tons
  { threshold: 7 }, // up to 500 tons
  { threshold: 8 }, // up to 2 kilotons
  { threshold: 9 }, // up to 10 kilotons
  { threshold: 10 }, // up to 50 kilotons
  { threshold: 11 }, // up to 250 kilotons
  { threshold: 12 }, // up to 1 megaton
  { threshold: null }, // over 1 megaton
].map(frozen);
const _LIFTING_WEIGHT_EDGES = [
  100, 501, 2001, 10001, 50001, 200001, 1000001, 4000001, 20000001, 100000001, 500000001,
  2000000001,
];
const _LIFTING_WEIGHT_CUTS = [
  [100, 0], [500, 1], [2000, 1], [10000, 1], [50000, 1], [200000, 1], [1000000, 1], [4000000, 1],
  [20000000, 1], [100000000, 1], [500000000, 1], [2000000000, 1],
];

/**
 * Lifting Thresholds.
 *
 * Ruling: “up to” includes the weight named.
 *
 * Source: Fan transcription, not checked against print
 *
 * @param inputs.weight A number, in lb, at least 0.
 */
export function lifting(inputs = {}) {
  for (const key in inputsOf(inputs, "lifting")) {
    if (key !== "weight") throw unknownInput("lifting", key, ["weight"]);
  }
  const { weight } = inputs;
  return _lookup_lifting(weight);
}

function _lookup_lifting(weight) {
  if (!Number.isSafeInteger(weight) || Object.is(weight, -0) || weight < 0) {
    weight = asNumber(asMeasure(weight, "weight", _WEIGHT_UNITS), "weight", 0);
  }
  const index = typeof weight === "number"
    ? bisectRight(_LIFTING_WEIGHT_EDGES, weight)
    : bandOfFraction(_LIFTING_WEIGHT_CUTS, weight);
  return _LIFTING_ROWS[index];
}

const _MATERIALS_ROWS = [
  { name: "Cloth", structure: 2 },
  { name: "Drywall", structure: 2 },
  { name: "Glass", structure: 2 },
  { name: "Ice", structure: 2 },
  { name: "Rope", structure: 2 },
  { name: "Plastic", structure: 4 },
  { name: "Rubber", structure: 4 },
  { name: "Wood", structure: 4 },
  { name: "Brick", structure: 6 },
  { name: "Bulletproof glass", structure: 6 },
  { name: "Hardwood", structure: 6 },
  { name: "Asphalt", structure: 8 },
  { name: "Concrete", structure: 8 },
  { name: "Machinery", structure: 8 },
  { name: "Iron", structure: 10 },
  { name: "Stone", structure: 10 },
  { name: "Steel", structure: 12 },
  { name: "Diamond", structure: 14 },
  { name: "Titanium", structure: 14 },
  { name: "Advanced alloy", structure: 18 },
  { name: "Magical metal", structure: 18 },
  { name: "Ozymandium alloy", structure: 24 },
  { name: "Pure Ozymandium", structure: null },
].map(frozen);
const _MATERIALS_CEILINGS = [
  1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23,
];
const _MATERIALS_BY_NAME = new Map(_MATERIALS_ROWS.map((row) => [row.name, row]));

/**
 * Materials.
 *
 * Nothing harms pure Ozymandium.
 *
 * Source: Fan transcription, not checked against print
 *
 * @param inputs.name Material. A row of Materials, by name.
 */
export function materials(inputs = {}) {
  for (const key in inputsOf(inputs, "materials")) {
    if (key !== "name") throw unknownInput("materials", key, ["name"]);
  }
  let { name } = inputs;
  if (!_MATERIALS_POSITIONS.has(name)) name = asMember(name, "name", _MATERIALS_POSITIONS);

  const index = _MATERIALS_POSITIONS.get(name) - 1;
  return _MATERIALS_ROWS[index];
}

/** Roll on Materials. */
export function roll_materials(inputs = {}, options) {
  for (
    const key in inputsOf(inputs, "roll_materials")
  ) throw unknownInput("roll_materials", key, []);

  const dice = diceIn(options);
  const index = dice.pick(_MATERIALS, _MATERIALS_CEILINGS);
  return _MATERIALS_ROWS[index];
}

const _HOLES_ROWS = [
  { result: "unharmed" }, // 0 or less
  { result: "small_hole" }, // 1–2
  { result: "big_hole" }, // 3 or more
].map(frozen);

/**
 * Making Holes.
 *
 * A small hole may be a bend instead.
 *
 * Source: Rules text
 *
 * @param inputs.net Net successes. A whole number.
 */
export function holes(inputs = {}) {
  for (const key in inputsOf(inputs, "holes")) {
    if (key !== "net") throw unknownInput("holes", key, ["net"]);
  }
  const { net } = inputs;
  return _lookup_holes(net);
}

function _lookup_holes(net) {
  if (!Number.isSafeInteger(net) || Object.is(net, -0)) net = asWhole(net, "net");
  const index = net < 1 ? 0 : net < 3 ? 1 : 2;
  return _HOLES_ROWS[index];
}

const _SCENERY_ROWS = [
  { name: "Mailbox", structure: 4 },
  { name: "Heavy door", structure: 5 },
  { name: "Motorcycle", structure: 5 },
  { name: "Brick wall", structure: 6 },
  { name: "Telephone pole", structure: 6 },
  { name: "Dumpster", structure: 7 },
  { name: "Sedan", structure: 7 },
  { name: "Statue", structure: 7 },
  { name: "Big statue", structure: 8 },
  { name: "Fighter jet", structure: 8 },
  { name: "Humvee", structure: 8 },
  { name: "Airliner", structure: 9 },
  { name: "Bus", structure: 9 },
  { name: "Huge tree", structure: 9 },
  { name: "Yacht", structure: 9 },
  { name: "18-wheeler", structure: 10 },
  { name: "Giant statue", structure: 10 },
  { name: "Ferris wheel", structure: 11 },
  { name: "Tank", structure: 11 },
  { name: "Vault door", structure: 12 },
].map(frozen);
const _SCENERY_CEILINGS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20];
const _SCENERY_BY_NAME = new Map(_SCENERY_ROWS.map((row) => [row.name, row]));

/**
 * Scenery.
 *
 * Source: Fan transcription, not checked against print
 *
 * @param inputs.name Object. A row of Scenery, by name.
 */
export function scenery(inputs = {}) {
  for (const key in inputsOf(inputs, "scenery")) {
    if (key !== "name") throw unknownInput("scenery", key, ["name"]);
  }
  let { name } = inputs;
  if (!_SCENERY_POSITIONS.has(name)) name = asMember(name, "name", _SCENERY_POSITIONS);

  const index = _SCENERY_POSITIONS.get(name) - 1;
  return _SCENERY_ROWS[index];
}

/** Roll on Scenery. */
export function roll_scenery(inputs = {}, options) {
  for (const key in inputsOf(inputs, "roll_scenery")) throw unknownInput("roll_scenery", key, []);

  const dice = diceIn(options);
  const index = dice.pick(_SCENERY, _SCENERY_CEILINGS);
  return _SCENERY_ROWS[index];
}

const _MASSIVE_OBJECTS_ROWS = [
  { name: "Statue of Liberty", weight: 14 },
  { name: "Freight train", weight: 16 },
  { name: "Destroyer", weight: 18 },
  { name: "Eiffel Tower", weight: 18 },
  { name: "Freighter", weight: 18 },
  { name: "London Eye", weight: 19 },
  { name: "Aircraft carrier", weight: 21 },
  { name: "Ocean liner", weight: 21 },
  { name: "Skyscraper", weight: 22 },
  { name: "Empire State Building", weight: 23 },
  { name: "Burj Khalifa", weight: 24 },
  { name: "Golden Gate Bridge", weight: 24 },
  { name: "Great Pyramid", weight: 26 },
  { name: "Mount Everest", weight: 40 },
  { name: "Moon", weight: 63 },
  { name: "Earth", weight: 69 },
].map(frozen);
const _MASSIVE_OBJECTS_CEILINGS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16];
const _MASSIVE_OBJECTS_BY_NAME = new Map(_MASSIVE_OBJECTS_ROWS.map((row) => [row.name, row]));

/**
 * Massive Objects.
 *
 * Source: Fan transcription, not checked against print
 *
 * @param inputs.name Object. A row of Massive Objects, by name.
 */
export function massive_objects(inputs = {}) {
  for (const key in inputsOf(inputs, "massive_objects")) {
    if (key !== "name") throw unknownInput("massive_objects", key, ["name"]);
  }
  let { name } = inputs;
  if (!_MASSIVE_OBJECTS_POSITIONS.has(name)) {
    name = asMember(name, "name", _MASSIVE_OBJECTS_POSITIONS);
  }

  const index = _MASSIVE_OBJECTS_POSITIONS.get(name) - 1;
  return _MASSIVE_OBJECTS_ROWS[index];
}

/** Roll on Massive Objects. */
export function roll_massive_objects(inputs = {}, options) {
  for (
    const key in inputsOf(inputs, "roll_massive_objects")
  ) throw unknownInput("roll_massive_objects", key, []);

  const dice = diceIn(options);
  const index = dice.pick(_MASSIVE_OBJECTS, _MASSIVE_OBJECTS_CEILINGS);
  return _MASSIVE_OBJECTS_ROWS[index];
}

const _POWERS_ROWS = [
  { name: "stun", damage: 0, pages: _1_OVER_2, incapacitates: true, cost: 1 },
  { name: "slay", damage: 2, pages: 0, incapacitates: false, cost: 2 },
  { name: "drain", damage: 0, pages: _1_OVER_2, incapacitates: false, cost: _1_OVER_2 },
].map(frozen);
const _POWERS_CEILINGS = [1, 2, 3];
const _POWERS_BY_NAME = new Map(_POWERS_ROWS.map((row) => [row.name, row]));

/**
 * Toxic Powers.
 *
 * Damage and pages are for each net success.
 *
 * Source: Fan transcription, not checked against print
 *
 * @param inputs.name Power. A row of Toxic Powers, by name.
 */
export function powers(inputs = {}) {
  for (const key in inputsOf(inputs, "powers")) {
    if (key !== "name") throw unknownInput("powers", key, ["name"]);
  }
  let { name } = inputs;
  if (!_POWERS_POSITIONS.has(name)) name = asMember(name, "name", _POWERS_POSITIONS);

  const index = _POWERS_POSITIONS.get(name) - 1;
  return _POWERS_ROWS[index];
}

/** Roll on Toxic Powers. */
export function roll_powers(inputs = {}, options) {
  for (const key in inputsOf(inputs, "roll_powers")) throw unknownInput("roll_powers", key, []);

  const dice = diceIn(options);
  const index = dice.pick(_POWERS, _POWERS_CEILINGS);
  return _POWERS_ROWS[index];
}

const _VARIANTS_ROWS = [
  { name: "caustic", power: "stun", incapacitates: false, penalty: -2, whole_issue: false, delayed: false, cost: -2 },
  { name: "non_lethal_disease", power: "stun", incapacitates: false, penalty: -2, whole_issue: true, delayed: false, cost: 2 },
  { name: "lethal_disease", power: "slay", incapacitates: true, penalty: 0, whole_issue: true, delayed: true, cost: 6 },
].map(frozen);
const _VARIANTS_CEILINGS = [1, 2, 3];
const _VARIANTS_BY_NAME = new Map(_VARIANTS_ROWS.map((row) => [row.name, row]));

/**
 * Toxin Variants.
 *
 * A variant changes one power. A penalty applies to every challenge, and an issue is one game
 * night.
 *
 * Variants are for mundane toxins, unless the GM allows more.
 *
 * Source: Rules text
 *
 * @param inputs.name Variant. A row of Toxin Variants, by name.
 */
export function variants(inputs = {}) {
  for (const key in inputsOf(inputs, "variants")) {
    if (key !== "name") throw unknownInput("variants", key, ["name"]);
  }
  let { name } = inputs;
  if (!_VARIANTS_POSITIONS.has(name)) name = asMember(name, "name", _VARIANTS_POSITIONS);

  const index = _VARIANTS_POSITIONS.get(name) - 1;
  return _VARIANTS_ROWS[index];
}

/** Roll on Toxin Variants. */
export function roll_variants(inputs = {}, options) {
  for (const key in inputsOf(inputs, "roll_variants")) throw unknownInput("roll_variants", key, []);

  const dice = diceIn(options);
  const index = dice.pick(_VARIANTS, _VARIANTS_CEILINGS);
  return _VARIANTS_ROWS[index];
}

const _DISEASES_ROWS = [
  { name: "Anthrax", variant: "lethal_disease", rank: 5 },
  { name: "Bubonic plague", variant: "lethal_disease", rank: 6 },
  { name: "Ebola", variant: "lethal_disease", rank: 7 },
  { name: "Severe malaria", variant: "lethal_disease", rank: 2 },
  { name: "Smallpox", variant: "lethal_disease", rank: 3 },
  { name: "Staph infection", variant: "lethal_disease", rank: 4 },
  { name: "Common cold", variant: "non_lethal_disease", rank: 3 },
  { name: "Influenza", variant: "non_lethal_disease", rank: 5 },
  { name: "Malaria", variant: "non_lethal_disease", rank: 6 },
].map(frozen);
const _DISEASES_CEILINGS = [1, 2, 3, 4, 5, 6, 7, 8, 9];
const _DISEASES_BY_NAME = new Map(_DISEASES_ROWS.map((row) => [row.name, row]));

/**
 * Diseases.
 *
 * Staph infection also stands for other infected wounds.
 *
 * Source: Fan transcription, not checked against print
 *
 * @param inputs.name Disease. A row of Diseases, by name.
 */
export function diseases(inputs = {}) {
  for (const key in inputsOf(inputs, "diseases")) {
    if (key !== "name") throw unknownInput("diseases", key, ["name"]);
  }
  let { name } = inputs;
  if (!_DISEASES_POSITIONS.has(name)) name = asMember(name, "name", _DISEASES_POSITIONS);

  const index = _DISEASES_POSITIONS.get(name) - 1;
  return _DISEASES_ROWS[index];
}

/** Roll on Diseases. */
export function roll_diseases(inputs = {}, options) {
  for (const key in inputsOf(inputs, "roll_diseases")) throw unknownInput("roll_diseases", key, []);

  const dice = diceIn(options);
  const index = dice.pick(_DISEASES, _DISEASES_CEILINGS);
  return _DISEASES_ROWS[index];
}

const _POISONS_ROWS = [
  { name: "Ancient poison", power: "slay", variant: null, rank: 5, strongest: null },
  { name: "Strychnine", power: "slay", variant: null, rank: 5, strongest: null },
  { name: "Blowfish toxin", power: "slay", variant: null, rank: 7, strongest: null },
  { name: "Cyanide", power: "slay", variant: null, rank: 9, strongest: null },
  { name: "Nerve gas", power: "slay", variant: null, rank: 11, strongest: null },
  { name: "Mustard gas", power: "slay", variant: null, rank: 4, strongest: null },
  { name: "Lethal venom", power: "slay", variant: null, rank: 3, strongest: 7 },
  { name: "Alcohol overdose", power: "stun", variant: null, rank: 6, strongest: null },
  { name: "Knockout drops", power: "stun", variant: null, rank: 6, strongest: null },
  { name: "Tranquilizer", power: "stun", variant: null, rank: 6, strongest: null },
  { name: "Knockout gas", power: "stun", variant: null, rank: 8, strongest: null },
  { name: "Anesthesia", power: "stun", variant: null, rank: 10, strongest: null },
  { name: "Paralytic venom", power: "stun", variant: null, rank: 4, strongest: 8 },
  { name: "Alcohol", power: "stun", variant: "caustic", rank: 6, strongest: null },
  { name: "Pepper spray", power: "stun", variant: "caustic", rank: 6, strongest: null },
  { name: "Tear gas", power: "stun", variant: "caustic", rank: 6, strongest: null },
  { name: "Laughing gas", power: "drain", variant: null, rank: 6, strongest: null },
  { name: "Truth serum", power: "drain", variant: null, rank: 8, strongest: null },
].map(frozen);
const _POISONS_CEILINGS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18];
const _POISONS_BY_NAME = new Map(_POISONS_ROWS.map((row) => [row.name, row]));

/**
 * Drugs & Poisons.
 *
 * Ancient poisons include arsenic, belladonna, curare and hemlock. Laughing gas and truth serum
 * drain Intellect and Willpower.
 *
 * Source: Fan transcription, not checked against print
 *
 * @param inputs.name Poison. A row of Drugs & Poisons, by name.
 */
export function poisons(inputs = {}) {
  for (const key in inputsOf(inputs, "poisons")) {
    if (key !== "name") throw unknownInput("poisons", key, ["name"]);
  }
  let { name } = inputs;
  if (!_POISONS_POSITIONS.has(name)) name = asMember(name, "name", _POISONS_POSITIONS);

  const index = _POISONS_POSITIONS.get(name) - 1;
  return _POISONS_ROWS[index];
}

/** Roll on Drugs & Poisons. */
export function roll_poisons(inputs = {}, options) {
  for (const key in inputsOf(inputs, "roll_poisons")) throw unknownInput("roll_poisons", key, []);

  const dice = diceIn(options);
  const index = dice.pick(_POISONS, _POISONS_CEILINGS);
  return _POISONS_ROWS[index];
}

const _FURTHER_EFFECTS_ROWS = [
  { power: "stun", variant: "caustic", rank: 8 }, // Mustard gas
].map(frozen);
const _FURTHER_EFFECTS_BY_SUBSTANCE = new Map([
  ["Ancient poison", 0b0], ["Strychnine", 0b0], ["Blowfish toxin", 0b0], ["Cyanide", 0b0],
  ["Nerve gas", 0b0], ["Mustard gas", 0b1], ["Lethal venom", 0b0], ["Alcohol overdose", 0b0],
  ["Knockout drops", 0b0], ["Tranquilizer", 0b0], ["Knockout gas", 0b0], ["Anesthesia", 0b0],
  ["Paralytic venom", 0b0], ["Alcohol", 0b0], ["Pepper spray", 0b0], ["Tear gas", 0b0],
  ["Laughing gas", 0b0], ["Truth serum", 0b0],
]);

/**
 * Further Effects.
 *
 * Roll these after the poison's first effect.
 *
 * Ruling: the stun of mustard gas is caustic.
 *
 * Source: Fan transcription, not checked against print
 *
 * @param inputs.substance Poison. A row of Drugs & Poisons, by name.
 */
export function further_effects(inputs = {}) {
  for (const key in inputsOf(inputs, "further_effects")) {
    if (key !== "substance") throw unknownInput("further_effects", key, ["substance"]);
  }
  const { substance } = inputs;
  return _lookup_further_effects(substance);
}

function _lookup_further_effects(substance) {
  if (!_POISONS_POSITIONS.has(substance)) {
    substance = asMember(substance, "substance", _POISONS_POSITIONS);
  }
  const substanceRows = _FURTHER_EFFECTS_BY_SUBSTANCE.get(substance);
  const indexes = rowsOfBits(substanceRows, -31);
  return indexes.map((index) => _FURTHER_EFFECTS_ROWS[index]);
}

// ---- Rules ----

// What each face of a d6 scores.
const _D6_SCORES = faceScores(6, (face) => _lookup_scoring(face).successes);

/**
 * Rolling a Rank.
 *
 * Roll a d6 for each rank and add up the successes. When dice explode, each 6 adds another die.
 * At 0d or less, roll a single die that never explodes.
 *
 * Source: Fan transcription, confirmed by a second; not checked against print
 *
 * @param inputs.rank A number of dice, written 4d. Halves round up. A whole number, in d.
 * @param inputs.explode Sixes explode. `true` or `false`.
 */
export function successes(inputs = {}, options) {
  for (const key in inputsOf(inputs, "successes")) {
    if (key !== "rank" && key !== "explode") {
      throw unknownInput("successes", key, ["rank", "explode"]);
    }
  }
  let { rank, explode = false } = inputs;
  if (!Number.isSafeInteger(rank) || Object.is(rank, -0)) {
    rank = asWhole(asMeasure(rank, "rank", _RANK_UNITS), "rank");
  }
  if (typeof explode !== "boolean") explode = asBool(explode, "explode");
  return _successes(rank, explode, metered(diceIn(options)));
}

function _successes(rank, explode, dice) {
  // scored =
  //   rank <= 0d: scoring(d6).long_shot
  //   explode: sum(scoring(face).successes for face in faces((rank)d6!))
  //   otherwise: sum(scoring(face).successes for face in faces((rank)d6))
  let scored;
  if (rank <= 0) {
    scored = _lookup_scoring(dice.face(6)).long_shot;
  } else if (explode) {
    scored = counted(dice, rollPool(dice, rank, 6, [], true)).reduce(
      (sum, face) => sized(sum + _lookup_scoring(face).successes),
      0,
    );
  } else {
    scored = dice.score(rank, _D6_SCORES);
  }
  return scored;
}

/**
 * Challenge Rolls.
 *
 * Roll your rank and take the threshold off your successes. What is left decides who narrates.
 *
 * Source: Fan transcription, not checked against print
 *
 * @param inputs.rank A number of dice, written 4d. Halves round up. A whole number, in d.
 * @param inputs.threshold A whole number.
 * @param inputs.explode Sixes explode. `true` or `false`.
 */
export function challenge(inputs = {}, options) {
  for (const key in inputsOf(inputs, "challenge")) {
    if (key !== "rank" && key !== "threshold" && key !== "explode") {
      throw unknownInput("challenge", key, ["rank", "threshold", "explode"]);
    }
  }
  let { rank, threshold, explode = false } = inputs;
  if (!Number.isSafeInteger(rank) || Object.is(rank, -0)) {
    rank = asWhole(asMeasure(rank, "rank", _RANK_UNITS), "rank");
  }
  if (!Number.isSafeInteger(threshold) || Object.is(threshold, -0)) {
    threshold = asWhole(threshold, "threshold");
  }
  if (typeof explode !== "boolean") explode = asBool(explode, "explode");
  return _challenge(rank, threshold, explode, metered(diceIn(options)));
}

function _challenge(rank, threshold, explode, dice) {
  // successes = successes(rank, explode)
  const successes = _successes(rank, explode, dice);
  // net = successes - threshold
  const net = sized(successes - threshold);
  // narrator = narration(net).narrator
  const narrator = _lookup_narration(net).narrator;
  // embellish = narration(net).embellish
  const embellish = _lookup_narration(net).embellish;
  return { successes, net, narrator, embellish };
}

/**
 * Opposed Rolls.
 *
 * The actor rolls first. The opponent's successes are the threshold.
 *
 * Source: Fan transcription, not checked against print
 *
 * @param inputs.rank Actor's rank. A number of dice, written 4d. Halves round up. A whole
 *   number, in d.
 * @param inputs.against Opponent's rank. A number of dice, written 4d. Halves round up. A whole
 *   number, in d.
 */
export function opposed(inputs = {}, options) {
  for (const key in inputsOf(inputs, "opposed")) {
    if (
      key !== "rank" && key !== "against"
    ) throw unknownInput("opposed", key, ["rank", "against"]);
  }
  let { rank, against } = inputs;
  if (!Number.isSafeInteger(rank) || Object.is(rank, -0)) {
    rank = asWhole(asMeasure(rank, "rank", _RANK_UNITS), "rank");
  }
  if (!Number.isSafeInteger(against) || Object.is(against, -0)) {
    against = asWhole(asMeasure(against, "against", _RANK_UNITS), "against");
  }
  return _opposed(rank, against, metered(diceIn(options)));
}

function _opposed(rank, against, dice) {
  // net = successes(rank) - successes(against)
  const net = sized(_successes(rank, false, dice) - _successes(against, false, dice));
  // narrator = narration(net).narrator
  const narrator = _lookup_narration(net).narrator;
  // embellish = narration(net).embellish
  const embellish = _lookup_narration(net).embellish;
  return { net, narrator, embellish };
}

/**
 * Attacks.
 *
 * An attack is opposed by one defense, the best allowed. Each net success deals 1 damage.
 *
 * Source: Fan transcription, confirmed by a second; not checked against print
 *
 * @param inputs.attack A number of dice, written 4d. Halves round up. A whole number, in d.
 * @param inputs.defense A number of dice, written 4d. Halves round up. A whole number, in d.
 */
export function attack_damage(inputs = {}, options) {
  for (const key in inputsOf(inputs, "attack_damage")) {
    if (key !== "attack" && key !== "defense") {
      throw unknownInput("attack_damage", key, ["attack", "defense"]);
    }
  }
  let { attack, defense } = inputs;
  if (!Number.isSafeInteger(attack) || Object.is(attack, -0)) {
    attack = asWhole(asMeasure(attack, "attack", _RANK_UNITS), "attack");
  }
  if (!Number.isSafeInteger(defense) || Object.is(defense, -0)) {
    defense = asWhole(asMeasure(defense, "defense", _RANK_UNITS), "defense");
  }
  return _attack_damage(attack, defense, metered(diceIn(options)));
}

function _attack_damage(attack, defense, dice) {
  // result = max(opposed(attack, defense).net, 0) * damage_per_success
  return sized(Math.max(_opposed(attack, defense, dice).net, 0) * DAMAGE_PER_SUCCESS);
}

/**
 * Defending Against Lethal Harm.
 *
 * Use the best of a third of Toughness, any other passive defense, and an active defense that
 * the GM allows.
 *
 * Ruling: falls and scorching are lethal.
 *
 * Source: Fan transcription, not checked against print
 *
 * @param inputs.toughness A number of dice, written 4d. Halves round up. A whole number, in d,
 *   at least 0.
 * @param inputs.passive Other passive defense. A number of dice, written 4d. Halves round up. A
 *   whole number, in d, at least 0.
 * @param inputs.creative Creative defense. A number of dice, written 4d. Halves round up. A
 *   whole number, in d, at least 0.
 */
export function lethal_defense(inputs = {}) {
  for (const key in inputsOf(inputs, "lethal_defense")) {
    if (key !== "toughness" && key !== "passive" && key !== "creative") {
      throw unknownInput("lethal_defense", key, ["toughness", "passive", "creative"]);
    }
  }
  let { toughness, passive = 0, creative = 0 } = inputs;
  if (!Number.isSafeInteger(toughness) || Object.is(toughness, -0) || toughness < 0) {
    toughness = asWhole(asMeasure(toughness, "toughness", _RANK_UNITS), "toughness", 0);
  }
  if (!Number.isSafeInteger(passive) || Object.is(passive, -0) || passive < 0) {
    passive = asWhole(asMeasure(passive, "passive", _RANK_UNITS), "passive", 0);
  }
  if (!Number.isSafeInteger(creative) || Object.is(creative, -0) || creative < 0) {
    creative = asWhole(asMeasure(creative, "creative", _RANK_UNITS), "creative", 0);
  }
  return _lethal_defense(toughness, passive, creative);
}

function _lethal_defense(toughness, passive, creative) {
  // result = max(ceil(toughness / 3), passive, creative)
  return Math.max(Math.ceil(toughness / 3), passive, creative);
}

/**
 * Defeat.
 *
 * A character is defeated once their damage reaches their Health. They die at twice their
 * Health.
 *
 * Source: Fan transcription, not checked against print
 *
 * @param inputs.health A whole number, at least 0.
 * @param inputs.damage A whole number, at least 0.
 */
export function condition(inputs = {}) {
  for (const key in inputsOf(inputs, "condition")) {
    if (key !== "health" && key !== "damage") {
      throw unknownInput("condition", key, ["health", "damage"]);
    }
  }
  let { health, damage } = inputs;
  if (!Number.isSafeInteger(health) || Object.is(health, -0) || health < 0) {
    health = asWhole(health, "health", 0);
  }
  if (!Number.isSafeInteger(damage) || Object.is(damage, -0) || damage < 0) {
    damage = asWhole(damage, "damage", 0);
  }

  // state =
  //   heroes_can_die and damage >= death_factor * health: dead
  //   damage >= health: defeated
  //   otherwise: standing
  if (HEROES_CAN_DIE && damage >= sized(DEATH_FACTOR * health)) return "dead";
  if (damage >= health) return "defeated";
  return "standing";
}

/**
 * Disasters.
 *
 * Break a disaster into goals. The GM usually sets most, and the players think up the rest.
 * Once every goal is won or lost, the number met decides who narrates the aftermath.
 *
 * A goal takes a plan and a won roll, or a scene of its own.
 *
 * Source: Rules text
 *
 * @param inputs.scale A row of Scale of a Disaster, by name.
 * @param inputs.met Goals met. A whole number, at least 0.
 */
export function disaster(inputs = {}) {
  for (const key in inputsOf(inputs, "disaster")) {
    if (key !== "scale" && key !== "met") throw unknownInput("disaster", key, ["scale", "met"]);
  }
  let { scale, met } = inputs;
  if (!_DISASTERS_POSITIONS.has(scale)) scale = asMember(scale, "scale", _DISASTERS_POSITIONS);
  if (!Number.isSafeInteger(met) || Object.is(met, -0) || met < 0) met = asWhole(met, "met", 0);

  // require met <= scale.goals
  if (met > _DISASTERS_BY_NAME.get(scale).goals) {
    throw new RuleError(
      `A ${scale} disaster has only ${_DISASTERS_BY_NAME.get(scale).goals} goals to meet.`
    );
  }
  // ending = aftermath(scale, met)
  const ending = _lookup_aftermath(scale, met);
  // result =
  //   goals: scale.goals
  //   gm_goals: scale.gm_goals
  //   narrator: ending.narrator
  //   embellish: ending.embellish
  return {
    goals: _DISASTERS_BY_NAME.get(scale).goals,
    gm_goals: _DISASTERS_BY_NAME.get(scale).gm_goals,
    narrator: ending.narrator,
    embellish: ending.embellish,
  };
}

/**
 * Energy.
 *
 * Energy attacks are Acid, Arcane, Cold, Electricity, Fire, Force, Radiation, Sound, or plain
 * Energy for light and anything else. Sound gains 3d in water and does nothing in a vacuum.
 *
 * Gravity and magnetism work best as powers that move things. Otherwise, count them as Force.
 *
 * Source: Rules text
 *
 * @param inputs.energy "Acid", "Arcane", "Cold", "Electricity", "Energy", "Fire", "Force",
 *   "Radiation" or "Sound".
 * @param inputs.rank A number of dice, written 4d. Halves round up. A whole number, in d.
 * @param inputs.medium "air", "water" or "vacuum".
 */
export function energy_rank(inputs = {}) {
  for (const key in inputsOf(inputs, "energy_rank")) {
    if (key !== "energy" && key !== "rank" && key !== "medium") {
      throw unknownInput("energy_rank", key, ["energy", "rank", "medium"]);
    }
  }
  let { energy, rank, medium = "air" } = inputs;
  if (!_ENERGY_TYPE_POSITIONS.has(energy)) {
    energy = asMember(energy, "energy", _ENERGY_TYPE_POSITIONS);
  }
  if (!Number.isSafeInteger(rank) || Object.is(rank, -0)) {
    rank = asWhole(asMeasure(rank, "rank", _RANK_UNITS), "rank");
  }
  if (!_MEDIUM_POSITIONS.has(medium)) medium = asMember(medium, "medium", _MEDIUM_POSITIONS);

  // effective =
  //   energy != Sound or not sound_needs_medium: rank
  //   medium == water: rank + sound_in_water
  //   medium == vacuum: none
  //   otherwise: rank
  if (energy !== "Sound" || !SOUND_NEEDS_MEDIUM) return rank;
  if (medium === "water") return sized(rank + SOUND_IN_WATER);
  if (medium === "vacuum") return null;
  return rank;
}

/**
 * Falling.
 *
 * A fall is a lethal attack, ranked by the distance and the landing. On a soft one, Agility may
 * defend.
 *
 * Source: Rules text
 *
 * @param inputs.distance A number, in ft, at least 0.
 * @param inputs.toughness A number of dice, written 4d. Halves round up. A whole number, in d,
 *   at least 0.
 * @param inputs.surface A row of Landings, by name.
 * @param inputs.passive Other passive defense. A number of dice, written 4d. Halves round up. A
 *   whole number, in d, at least 0.
 * @param inputs.agility A number of dice, written 4d. Halves round up. A whole number, in d, at
 *   least 0.
 * @param inputs.creative Creative defense. A number of dice, written 4d. Halves round up. A
 *   whole number, in d, at least 0.
 */
export function fall(inputs = {}, options) {
  for (const key in inputsOf(inputs, "fall")) {
    if (
      key !== "distance" &&
      key !== "toughness" &&
      key !== "surface" &&
      key !== "passive" &&
      key !== "agility" &&
      key !== "creative"
    ) {
      throw unknownInput(
        "fall",
        key,
        ["distance", "toughness", "surface", "passive", "agility", "creative"],
      );
    }
  }
  let { distance, toughness, surface = "normal", passive = 0, agility = 0, creative = 0 } = inputs;
  if (!Number.isSafeInteger(distance) || Object.is(distance, -0) || distance < 0) {
    distance = asNumber(asMeasure(distance, "distance", _DISTANCE_UNITS), "distance", 0);
  }
  if (!Number.isSafeInteger(toughness) || Object.is(toughness, -0) || toughness < 0) {
    toughness = asWhole(asMeasure(toughness, "toughness", _RANK_UNITS), "toughness", 0);
  }
  if (!_SURFACES_POSITIONS.has(surface)) {
    surface = asMember(surface, "surface", _SURFACES_POSITIONS);
  }
  if (!Number.isSafeInteger(passive) || Object.is(passive, -0) || passive < 0) {
    passive = asWhole(asMeasure(passive, "passive", _RANK_UNITS), "passive", 0);
  }
  if (!Number.isSafeInteger(agility) || Object.is(agility, -0) || agility < 0) {
    agility = asWhole(asMeasure(agility, "agility", _RANK_UNITS), "agility", 0);
  }
  if (!Number.isSafeInteger(creative) || Object.is(creative, -0) || creative < 0) {
    creative = asWhole(asMeasure(creative, "creative", _RANK_UNITS), "creative", 0);
  }
  const dice = metered(diceIn(options));

  // attack = falling(distance).attack + surface.modifier
  const attack = sized(_lookup_falling(distance).attack + _SURFACES_BY_NAME.get(surface).modifier);
  // tumble = if surface.agility_helps then agility else 0d
  const tumble = _SURFACES_BY_NAME.get(surface).agility_helps ? agility : 0;
  // defense = max(lethal_defense(toughness, passive, creative), tumble)
  const defense = Math.max(_lethal_defense(toughness, passive, creative), tumble);
  // damage = attack_damage(attack, defense)
  const damage = _attack_damage(attack, defense, dice);
  return { attack, defense, damage };
}

/**
 * Scorching.
 *
 * Heat or a live current makes a lethal attack, ranked by its source.
 *
 * Source: Rules text
 *
 * @param inputs.source A row of Heat & Electricity, by name.
 * @param inputs.toughness A number of dice, written 4d. Halves round up. A whole number, in d,
 *   at least 0.
 * @param inputs.passive Other passive defense. A number of dice, written 4d. Halves round up. A
 *   whole number, in d, at least 0.
 * @param inputs.creative Creative defense. A number of dice, written 4d. Halves round up. A
 *   whole number, in d, at least 0.
 */
export function scorch(inputs = {}, options) {
  for (const key in inputsOf(inputs, "scorch")) {
    if (key !== "source" && key !== "toughness" && key !== "passive" && key !== "creative") {
      throw unknownInput("scorch", key, ["source", "toughness", "passive", "creative"]);
    }
  }
  let { source, toughness, passive = 0, creative = 0 } = inputs;
  if (!_SCORCHERS_POSITIONS.has(source)) source = asMember(source, "source", _SCORCHERS_POSITIONS);
  if (!Number.isSafeInteger(toughness) || Object.is(toughness, -0) || toughness < 0) {
    toughness = asWhole(asMeasure(toughness, "toughness", _RANK_UNITS), "toughness", 0);
  }
  if (!Number.isSafeInteger(passive) || Object.is(passive, -0) || passive < 0) {
    passive = asWhole(asMeasure(passive, "passive", _RANK_UNITS), "passive", 0);
  }
  if (!Number.isSafeInteger(creative) || Object.is(creative, -0) || creative < 0) {
    creative = asWhole(asMeasure(creative, "creative", _RANK_UNITS), "creative", 0);
  }
  const dice = metered(diceIn(options));

  // attack = source.attack
  const attack = _SCORCHERS_BY_NAME.get(source).attack;
  // defense = lethal_defense(toughness, passive, creative)
  const defense = _lethal_defense(toughness, passive, creative);
  // damage = attack_damage(attack, defense)
  const damage = _attack_damage(attack, defense, dice);
  return { attack, defense, damage };
}

/**
 * Exposure.
 *
 * A character shrugs off a minor hazard for as many minutes as their Toughness, then takes 1
 * damage each full minute. A major hazard works the same way in pages. Adaptation or Immunity
 * gives full protection.
 *
 * Hazards together deal no more than 1 damage a page.
 *
 * Ruling: hazards start together, so only the worst one counts.
 *
 * Ruling: a minute is 10 pages. The game gives no figure.
 *
 * Source: Rules text
 *
 * @param inputs.toughness A number of dice, written 4d. Halves round up. A whole number, in d,
 *   at least 0.
 * @param inputs.hazards An array, each item a row of Hazards, by name.
 * @param inputs.minutes A page is one round of combat. A whole number, at least 0.
 * @param inputs.pages A page is one round of combat. A whole number, at least 0.
 * @param inputs.protected `true` or `false`.
 */
export function exposure(inputs = {}, options) {
  for (const key in inputsOf(inputs, "exposure")) {
    if (
      key !== "toughness" &&
      key !== "hazards" &&
      key !== "minutes" &&
      key !== "pages" &&
      key !== "protected"
    ) {
      throw unknownInput(
        "exposure",
        key,
        ["toughness", "hazards", "minutes", "pages", "protected"],
      );
    }
  }
  let { toughness, hazards, minutes = 0, pages = 0, protected: protected_ = false } = inputs;
  if (!Number.isSafeInteger(toughness) || Object.is(toughness, -0) || toughness < 0) {
    toughness = asWhole(asMeasure(toughness, "toughness", _RANK_UNITS), "toughness", 0);
  }
  hazards = _readHazardGradesList(hazards, "hazards");
  if (!Number.isSafeInteger(minutes) || Object.is(minutes, -0) || minutes < 0) {
    minutes = asWhole(minutes, "minutes", 0);
  }
  if (!Number.isSafeInteger(pages) || Object.is(pages, -0) || pages < 0) {
    pages = asWhole(pages, "pages", 0);
  }
  if (typeof protected_ !== "boolean") protected_ = asBool(protected_, "protected");
  const dice = metered(diceIn(options));

  // time = minutes * pages_per_minute + pages
  const time = sized(minutes * PAGES_PER_MINUTE + pages);
  // endured =
  //   protected or length(hazards) == 0: 0
  //   any(hazard.clock == page for hazard in hazards): time
  //   otherwise: floor(time / pages_per_minute)
  let endured;
  if (protected_ || hazards.length === 0) {
    endured = 0;
  } else if (
    counted(dice, hazards).some((hazard) => _HAZARD_GRADES_BY_NAME.get(hazard).clock === "page")
  ) {
    endured = time;
  } else {
    endured = Math.floor(time / PAGES_PER_MINUTE);
  }
  // damage = max(endured - toughness, 0) * hazard_damage
  return sized(Math.max(endured - toughness, 0) * HAZARD_DAMAGE);
}

/**
 * Suffocation.
 *
 * A character can hold their breath for as many minutes as their Toughness, then takes 1 damage
 * a page. All of it goes as soon as they breathe again.
 *
 * A hero defeated this way survives. Agree how.
 *
 * Source: Rules text
 *
 * @param inputs.toughness A number of dice, written 4d. Halves round up. A whole number, in d,
 *   at least 0.
 * @param inputs.minutes A page is one round of combat. A whole number, at least 0.
 * @param inputs.pages A page is one round of combat. A whole number, at least 0.
 * @param inputs.breathing Breathing again. `true` or `false`.
 */
export function suffocation(inputs = {}) {
  for (const key in inputsOf(inputs, "suffocation")) {
    if (key !== "toughness" && key !== "minutes" && key !== "pages" && key !== "breathing") {
      throw unknownInput("suffocation", key, ["toughness", "minutes", "pages", "breathing"]);
    }
  }
  let { toughness, minutes = 0, pages = 0, breathing = false } = inputs;
  if (!Number.isSafeInteger(toughness) || Object.is(toughness, -0) || toughness < 0) {
    toughness = asWhole(asMeasure(toughness, "toughness", _RANK_UNITS), "toughness", 0);
  }
  if (!Number.isSafeInteger(minutes) || Object.is(minutes, -0) || minutes < 0) {
    minutes = asWhole(minutes, "minutes", 0);
  }
  if (!Number.isSafeInteger(pages) || Object.is(pages, -0) || pages < 0) {
    pages = asWhole(pages, "pages", 0);
  }
  if (typeof breathing !== "boolean") breathing = asBool(breathing, "breathing");

  // gasping = max((minutes - toughness) * pages_per_minute + pages, 0)
  const gasping = Math.max(sized(sized((minutes - toughness) * PAGES_PER_MINUTE) + pages), 0);
  // damage = if breathing then 0 else gasping * suffocation_damage
  return breathing ? 0 : sized(gasping * SUFFOCATION_DAMAGE);
}

/**
 * Swimming.
 *
 * In water, Speed is multiplied by 1/2, and so is Agility for movement rolls. Under water, so
 * is Edge; Perception is at −3d (−1d to see with a mask), and physical attacks and active
 * defenses are at −3d. The Swimming power avoids all of this.
 *
 * Darkness, cold and pressure are up to the GM.
 *
 * Source: Rules text
 *
 * @param inputs.speed A whole number, at least 0.
 * @param inputs.edge A whole number, at least 0.
 * @param inputs.agility A number of dice, written 4d. Halves round up. A whole number, in d, at
 *   least 0.
 * @param inputs.underwater Under water. `true` or `false`.
 * @param inputs.mask Wearing a mask. `true` or `false`.
 * @param inputs.swimmer Has the Swimming power. `true` or `false`.
 */
export function swimming(inputs = {}) {
  for (const key in inputsOf(inputs, "swimming")) {
    if (
      key !== "speed" &&
      key !== "edge" &&
      key !== "agility" &&
      key !== "underwater" &&
      key !== "mask" &&
      key !== "swimmer"
    ) {
      throw unknownInput(
        "swimming",
        key,
        ["speed", "edge", "agility", "underwater", "mask", "swimmer"],
      );
    }
  }
  let { speed, edge, agility = 0, underwater = true, mask = false, swimmer = false } = inputs;
  if (!Number.isSafeInteger(speed) || Object.is(speed, -0) || speed < 0) {
    speed = asWhole(speed, "speed", 0);
  }
  if (!Number.isSafeInteger(edge) || Object.is(edge, -0) || edge < 0) {
    edge = asWhole(edge, "edge", 0);
  }
  if (!Number.isSafeInteger(agility) || Object.is(agility, -0) || agility < 0) {
    agility = asWhole(asMeasure(agility, "agility", _RANK_UNITS), "agility", 0);
  }
  if (typeof underwater !== "boolean") underwater = asBool(underwater, "underwater");
  if (typeof mask !== "boolean") mask = asBool(mask, "mask");
  if (typeof swimmer !== "boolean") swimmer = asBool(swimmer, "swimmer");

  // pace = if swimmer then 1 else swimming_pace
  const pace = swimmer ? 1 : SWIMMING_PACE;
  // hampered = underwater and not swimmer
  const hampered = underwater && !swimmer;
  // sight =
  //   not hampered: 0d
  //   mask: masked_sight
  //   otherwise: underwater_senses
  let sight;
  if (!hampered) {
    sight = 0;
  } else if (mask) {
    sight = MASKED_SIGHT;
  } else {
    sight = UNDERWATER_SENSES;
  }
  // senses = if hampered then underwater_senses else 0d
  const senses = hampered ? UNDERWATER_SENSES : 0;
  // combat = if hampered then underwater_combat else 0d
  const combat = hampered ? UNDERWATER_COMBAT : 0;
  // result =
  //   speed: ceil(speed * pace)
  //   agility: ceil(agility * pace)
  //   edge: if hampered then ceil(edge * pace) else edge
  //   attack: combat
  //   defense: combat
  return {
    speed: roundUp(mul(speed, pace)),
    agility: roundUp(mul(agility, pace)),
    edge: hampered ? roundUp(mul(edge, pace)) : edge,
    sight,
    senses,
    attack: combat,
    defense: combat,
  };
}

/**
 * Leaping.
 *
 * Anyone can leap at half their Might, or at their Leaping rank if that is better. Only the
 * Leaping power, at any rank, serves for long-distance travel.
 *
 * Source: Rules text
 *
 * @param inputs.might A number of dice, written 4d. Halves round up. A whole number, in d, at
 *   least 0.
 * @param inputs.leaping Leaping power. A number of dice, written 4d. Halves round up. A whole
 *   number, in d, at least 0.
 */
export function leap(inputs = {}) {
  for (const key in inputsOf(inputs, "leap")) {
    if (key !== "might" && key !== "leaping") throw unknownInput("leap", key, ["might", "leaping"]);
  }
  let { might, leaping = 0 } = inputs;
  if (!Number.isSafeInteger(might) || Object.is(might, -0) || might < 0) {
    might = asWhole(asMeasure(might, "might", _RANK_UNITS), "might", 0);
  }
  if (!Number.isSafeInteger(leaping) || Object.is(leaping, -0) || leaping < 0) {
    leaping = asWhole(asMeasure(leaping, "leaping", _RANK_UNITS), "leaping", 0);
  }

  // rank = max(ceil(might * leap_share), leaping)
  const rank = Math.max(roundUp(mul(might, LEAP_SHARE)), leaping);
  // require rank >= 1d and rank <= 24d
  if (!(rank >= 1 && rank <= 24)) {
    throw new RuleError(`The table of leaps runs from 1d to 24d, and this one is ${rank}d.`);
  }
  // distance = feats(rank).leap
  const distance = _lookup_feats(rank).leap;
  // travel = leaping > 0d
  const travel = leaping > 0;
  return { rank, distance, travel };
}

/**
 * Greatest Lift.
 *
 * A character's Might sets the most that they can lift.
 *
 * Source: Rules text
 *
 * @param inputs.might A number of dice, written 4d. Halves round up. A whole number, in d, from
 *   1 to 24.
 */
export function max_lift(inputs = {}) {
  for (const key in inputsOf(inputs, "max_lift")) {
    if (key !== "might") throw unknownInput("max_lift", key, ["might"]);
  }
  let { might } = inputs;
  if (!Number.isSafeInteger(might) || might < 1 || might > 24) {
    might = asWhole(asMeasure(might, "might", _RANK_UNITS), "might", 1, 24);
  }
  return _max_lift(might);
}

function _max_lift(might) {
  // result = feats(might).lift
  return _lookup_feats(might).lift;
}

/**
 * Lifting.
 *
 * Might sets the most a character can lift. Only a rushed lift is rolled: Might against the
 * weight's threshold.
 *
 * Ruling: a rushed lift needs a net of 1 or more.
 *
 * Source: Rules text
 *
 * @param inputs.might A number of dice, written 4d. Halves round up. A whole number, in d, from
 *   1 to 24.
 * @param inputs.weight A number, in lb, at least 0.
 * @param inputs.rushed `true` or `false`.
 */
export function lift(inputs = {}, options) {
  for (const key in inputsOf(inputs, "lift")) {
    if (key !== "might" && key !== "weight" && key !== "rushed") {
      throw unknownInput("lift", key, ["might", "weight", "rushed"]);
    }
  }
  let { might, weight, rushed = false } = inputs;
  if (!Number.isSafeInteger(might) || might < 1 || might > 24) {
    might = asWhole(asMeasure(might, "might", _RANK_UNITS), "might", 1, 24);
  }
  if (!Number.isSafeInteger(weight) || Object.is(weight, -0) || weight < 0) {
    weight = asNumber(asMeasure(weight, "weight", _WEIGHT_UNITS), "weight", 0);
  }
  if (typeof rushed !== "boolean") rushed = asBool(rushed, "rushed");
  const dice = metered(diceIn(options));

  // threshold = lifting(weight).threshold
  const threshold = _lookup_lifting(weight).threshold;
  // lifted =
  //   weight > max_lift(might): no
  //   rushed and threshold != none: challenge(might, threshold).net >= net_to_lift
  //   otherwise: yes
  let lifted;
  if (compare(weight, _max_lift(might)) > 0) {
    lifted = false;
  } else if (rushed && threshold !== null) {
    lifted = _challenge(might, threshold, false, dice).net >= NET_TO_LIFT;
  } else {
    lifted = true;
  }
  return { threshold, lifted };
}

/**
 * Smashing.
 *
 * Roll Might or a power against the material's Structure, which the GM may adjust for condition
 * and thickness.
 *
 * Use a machine's Body as its Structure.
 *
 * Ruling: the Structure is rolled, as an opponent's rank would be.
 *
 * Source: Rules text
 *
 * @param inputs.rank A number of dice, written 4d. Halves round up. A whole number, in d.
 * @param inputs.material A row of Materials, by name.
 * @param inputs.adjust Condition and thickness. A number of dice, written 4d. Halves round up.
 *   A whole number, in d, from -4 to 4.
 */
export function smash(inputs = {}, options) {
  for (const key in inputsOf(inputs, "smash")) {
    if (key !== "rank" && key !== "material" && key !== "adjust") {
      throw unknownInput("smash", key, ["rank", "material", "adjust"]);
    }
  }
  let { rank, material, adjust = 0 } = inputs;
  if (!Number.isSafeInteger(rank) || Object.is(rank, -0)) {
    rank = asWhole(asMeasure(rank, "rank", _RANK_UNITS), "rank");
  }
  if (!_MATERIALS_POSITIONS.has(material)) {
    material = asMember(material, "material", _MATERIALS_POSITIONS);
  }
  if (!Number.isSafeInteger(adjust) || Object.is(adjust, -0) || adjust < -4 || adjust > 4) {
    adjust = asWhole(asMeasure(adjust, "adjust", _RANK_UNITS), "adjust", -4, 4);
  }
  return _smash(rank, material, adjust, metered(diceIn(options)));
}

function _smash(rank, material, adjust, dice) {
  // structure = if material.structure == none then none else material.structure + adjust
  let structure;
  if (_MATERIALS_BY_NAME.get(material).structure === null) {
    structure = null;
  } else {
    structure = sized(_MATERIALS_BY_NAME.get(material).structure + adjust);
  }
  // net =
  //   structure == none: none
  //   structure_rolled: opposed(rank, structure).net
  //   otherwise: challenge(rank, max(floor(structure / 2d), 0)).net
  let net;
  if (structure === null) {
    net = null;
  } else if (STRUCTURE_ROLLED) {
    net = _opposed(rank, structure, dice).net;
  } else {
    net = _challenge(rank, Math.max(Math.floor(structure / 2), 0), false, dice).net;
  }
  // result = if net == none then unharmed else holes(net).result
  const result = net === null ? "unharmed" : _lookup_holes(net).result;
  return { structure, net, result };
}

/**
 * Breaking Through.
 *
 * A very thick object has layers, and each takes a big hole. Successes never carry over to the
 * next attempt.
 *
 * Source: Rules text
 *
 * @param inputs.rank A number of dice, written 4d. Halves round up. A whole number, in d.
 * @param inputs.material A row of Materials, by name.
 * @param inputs.layers A whole number, at least 1.
 * @param inputs.attempts A whole number, at least 0.
 * @param inputs.adjust Condition and thickness. A number of dice, written 4d. Halves round up.
 *   A whole number, in d, from -4 to 4.
 */
export function breach(inputs = {}, options) {
  for (const key in inputsOf(inputs, "breach")) {
    if (
      key !== "rank" &&
      key !== "material" &&
      key !== "layers" &&
      key !== "attempts" &&
      key !== "adjust"
    ) {
      throw unknownInput("breach", key, ["rank", "material", "layers", "attempts", "adjust"]);
    }
  }
  let { rank, material, layers, attempts, adjust = 0 } = inputs;
  if (!Number.isSafeInteger(rank) || Object.is(rank, -0)) {
    rank = asWhole(asMeasure(rank, "rank", _RANK_UNITS), "rank");
  }
  if (!_MATERIALS_POSITIONS.has(material)) {
    material = asMember(material, "material", _MATERIALS_POSITIONS);
  }
  if (!Number.isSafeInteger(layers) || layers < 1) layers = asWhole(layers, "layers", 1);
  if (!Number.isSafeInteger(attempts) || Object.is(attempts, -0) || attempts < 0) {
    attempts = asWhole(attempts, "attempts", 0);
  }
  if (!Number.isSafeInteger(adjust) || Object.is(adjust, -0) || adjust < -4 || adjust > 4) {
    adjust = asWhole(asMeasure(adjust, "adjust", _RANK_UNITS), "adjust", -4, 4);
  }
  const dice = metered(diceIn(options));

  // broken = 0
  let broken = 0;
  // used = 0
  let used = 0;
  // work: for attempt in 1..attempts
  for (let attempt = 1; attempt <= attempts; attempt++) {
    // while broken < layers
    if (broken >= layers) break;
    // next broken = if smash(rank, material, adjust).result == big_hole then broken + 1 else broken
    broken = _smash(rank, material, adjust, dice).result === "big_hole"
      ? sized(broken + 1)
      : broken;
    // next used = attempt
    used = attempt;
    dice.spend(1);
  }
  // result =
  //   through: work.broken == layers
  //   used: work.used
  return { through: broken === layers, used };
}

/**
 * Attacking Through Cover.
 *
 * An attack passes through cover only if its rank is higher than the Structure. The target then
 * defends with the better of that Structure and their own defense. An attacker who cannot get
 * through may smash the cover instead.
 *
 * Source: Rules text
 *
 * @param inputs.attack A number of dice, written 4d. Halves round up. A whole number, in d.
 * @param inputs.structure A number of dice, written 4d. Halves round up. A whole number, in d.
 * @param inputs.defense Target's own defense. A number of dice, written 4d. Halves round up. A
 *   whole number, in d.
 */
export function cover(inputs = {}) {
  for (const key in inputsOf(inputs, "cover")) {
    if (key !== "attack" && key !== "structure" && key !== "defense") {
      throw unknownInput("cover", key, ["attack", "structure", "defense"]);
    }
  }
  let { attack, structure, defense = 0 } = inputs;
  if (!Number.isSafeInteger(attack) || Object.is(attack, -0)) {
    attack = asWhole(asMeasure(attack, "attack", _RANK_UNITS), "attack");
  }
  if (!Number.isSafeInteger(structure) || Object.is(structure, -0)) {
    structure = asWhole(asMeasure(structure, "structure", _RANK_UNITS), "structure");
  }
  if (!Number.isSafeInteger(defense) || Object.is(defense, -0)) {
    defense = asWhole(asMeasure(defense, "defense", _RANK_UNITS), "defense");
  }

  // penetrates = attack > structure
  const penetrates = attack > structure;
  // best = if penetrates then max(structure, defense) else none
  const best = penetrates ? Math.max(structure, defense) : null;
  // result = defense: best
  return { penetrates, defense: best };
}

/**
 * Scenery as a Weapon.
 *
 * Add 1d to Might to throw a thing, or to your close-combat rank to swing it. The attack is
 * capped at the thing's Structure plus 6d. In super-strong hands it loses 2d of Structure for
 * each page of use.
 *
 * Use a machine's Body as its Structure.
 *
 * Ruling: super-strong means Might 7d or more.
 *
 * Ruling: at Structure 0d or less the thing is wrecked, and no longer a weapon.
 *
 * Source: Rules text
 *
 * @param inputs.might A number of dice, written 4d. Halves round up. A whole number, in d, at
 *   least 0.
 * @param inputs.object A row of Scenery, by name.
 * @param inputs.adjust Condition and thickness. A number of dice, written 4d. Halves round up.
 *   A whole number, in d, from -4 to 4.
 * @param inputs.pages_used Pages already used. A page is one round of combat. A whole number,
 *   at least 0.
 * @param inputs.thrown `true` or `false`.
 * @param inputs.close Close-combat rank, if not Might. A number of dice, written 4d. Halves
 *   round up. A whole number, in d; or null.
 */
export function scenery_attack(inputs = {}) {
  for (const key in inputsOf(inputs, "scenery_attack")) {
    if (
      key !== "might" &&
      key !== "object" &&
      key !== "adjust" &&
      key !== "pages_used" &&
      key !== "thrown" &&
      key !== "close"
    ) {
      throw unknownInput(
        "scenery_attack",
        key,
        ["might", "object", "adjust", "pages_used", "thrown", "close"],
      );
    }
  }
  let { might, object, adjust = 0, pages_used = 0, thrown = false, close = null } = inputs;
  if (!Number.isSafeInteger(might) || Object.is(might, -0) || might < 0) {
    might = asWhole(asMeasure(might, "might", _RANK_UNITS), "might", 0);
  }
  if (!_SCENERY_POSITIONS.has(object)) object = asMember(object, "object", _SCENERY_POSITIONS);
  if (!Number.isSafeInteger(adjust) || Object.is(adjust, -0) || adjust < -4 || adjust > 4) {
    adjust = asWhole(asMeasure(adjust, "adjust", _RANK_UNITS), "adjust", -4, 4);
  }
  if (!Number.isSafeInteger(pages_used) || Object.is(pages_used, -0) || pages_used < 0) {
    pages_used = asWhole(pages_used, "pages_used", 0);
  }
  if (typeof thrown !== "boolean") thrown = asBool(thrown, "thrown");
  if (close !== null && (!Number.isSafeInteger(close) || Object.is(close, -0))) {
    close = asWhole(asMeasure(close, "close", _RANK_UNITS), "close");
  }

  // wear = if might >= super_strength then wear_per_page * pages_used else 0d
  const wear = might >= SUPER_STRENGTH ? sized(WEAR_PER_PAGE * pages_used) : 0;
  // structure = object.structure + adjust - wear
  const structure = sized(sized(_SCENERY_BY_NAME.get(object).structure + adjust) - wear);
  // cap = if structure > 0d then structure + scenery_cap else none
  const cap = structure > 0 ? sized(structure + SCENERY_CAP) : null;
  // wielded = if thrown then might else default(close, might)
  const wielded = thrown ? might : close ?? might;
  // rank = if cap == none then none else min(wielded + scenery_bonus, cap)
  const rank = cap === null ? null : Math.min(sized(wielded + SCENERY_BONUS), cap);
  return { structure, cap, rank };
}

/**
 * Massive Objects as Weapons.
 *
 * Treat a massive object as scenery, with its weight rank for Structure. The first blow
 * destroys it, if the GM lets it hold together at all.
 *
 * Ruling: wielding one takes Might at least equal to its weight rank.
 *
 * Source: Rules text
 *
 * @param inputs.might A number of dice, written 4d. Halves round up. A whole number, in d, at
 *   least 0.
 * @param inputs.object A row of Massive Objects, by name.
 */
export function massive_attack(inputs = {}) {
  for (const key in inputsOf(inputs, "massive_attack")) {
    if (key !== "might" && key !== "object") {
      throw unknownInput("massive_attack", key, ["might", "object"]);
    }
  }
  let { might, object } = inputs;
  if (!Number.isSafeInteger(might) || Object.is(might, -0) || might < 0) {
    might = asWhole(asMeasure(might, "might", _RANK_UNITS), "might", 0);
  }
  if (!_MASSIVE_OBJECTS_POSITIONS.has(object)) {
    object = asMember(object, "object", _MASSIVE_OBJECTS_POSITIONS);
  }

  // require might >= object.weight
  if (might < _MASSIVE_OBJECTS_BY_NAME.get(object).weight) {
    throw new RuleError(
      `It takes Might ${_MASSIVE_OBJECTS_BY_NAME.get(object).weight}d to wield this.`
    );
  }
  // cap = object.weight + scenery_cap
  const cap = sized(_MASSIVE_OBJECTS_BY_NAME.get(object).weight + SCENERY_CAP);
  // rank = min(might + scenery_bonus, cap)
  const rank = Math.min(sized(might + SCENERY_BONUS), cap);
  // destroyed = yes
  const destroyed = true;
  return { cap, rank, destroyed };
}

/**
 * Toxins.
 *
 * A toxin is an innate power, opposed by the better of Toughness and Resistance. It takes hold
 * on 1 net success or more. Round pages up.
 *
 * Onset can be slow, and any cure is the GM's call.
 *
 * Ruling: Toughness counts in full against toxins.
 *
 * Source: Rules text; the powers' effects are from a fan transcription, not checked against
 * print
 *
 * @param inputs.power A row of Toxic Powers, by name.
 * @param inputs.rank A number of dice, written 4d. Halves round up. A whole number, in d.
 * @param inputs.toughness A number of dice, written 4d. Halves round up. A whole number, in d,
 *   at least 0.
 * @param inputs.resistance The Resistance power, or any other passive defense that applies. A
 *   whole number, in d, at least 0.
 * @param inputs.variant A row of Toxin Variants, by name; or null.
 */
export function toxin(inputs = {}, options) {
  for (const key in inputsOf(inputs, "toxin")) {
    if (
      key !== "power" &&
      key !== "rank" &&
      key !== "toughness" &&
      key !== "resistance" &&
      key !== "variant"
    ) {
      throw unknownInput("toxin", key, ["power", "rank", "toughness", "resistance", "variant"]);
    }
  }
  let { power, rank, toughness, resistance = 0, variant = null } = inputs;
  if (!_POWERS_POSITIONS.has(power)) power = asMember(power, "power", _POWERS_POSITIONS);
  if (!Number.isSafeInteger(rank) || Object.is(rank, -0)) {
    rank = asWhole(asMeasure(rank, "rank", _RANK_UNITS), "rank");
  }
  if (!Number.isSafeInteger(toughness) || Object.is(toughness, -0) || toughness < 0) {
    toughness = asWhole(asMeasure(toughness, "toughness", _RANK_UNITS), "toughness", 0);
  }
  if (!Number.isSafeInteger(resistance) || Object.is(resistance, -0) || resistance < 0) {
    resistance = asWhole(asMeasure(resistance, "resistance", _RANK_UNITS), "resistance", 0);
  }
  if (variant !== null && !_VARIANTS_POSITIONS.has(variant)) {
    variant = asMember(variant, "variant", _VARIANTS_POSITIONS);
  }
  return _toxin(power, rank, toughness, resistance, variant, metered(diceIn(options)));
}

function _toxin(power, rank, toughness, resistance, variant, dice) {
  // require variant == none or variant.power == power
  if (!(variant === null || _VARIANTS_BY_NAME.get(variant).power === power)) {
    throw new RuleError(`${variant} is not a variant of ${power}.`);
  }
  // net = opposed(rank, max(toughness, resistance)).net
  const net = _opposed(rank, Math.max(toughness, resistance), dice).net;
  // takes_hold = net > 0
  const takes_hold = net > 0;
  // damage = if takes_hold then net * power.damage else 0
  const damage = takes_hold ? sized(net * _POWERS_BY_NAME.get(power).damage) : 0;
  // delayed = takes_hold and variant != none and variant.delayed
  const delayed = takes_hold && variant !== null && _VARIANTS_BY_NAME.get(variant).delayed;
  // incapacitated =
  //   not takes_hold: no
  //   variant == none: power.incapacitates
  //   otherwise: variant.incapacitates
  let incapacitated;
  if (!takes_hold) {
    incapacitated = false;
  } else if (variant === null) {
    incapacitated = _POWERS_BY_NAME.get(power).incapacitates;
  } else {
    incapacitated = _VARIANTS_BY_NAME.get(variant).incapacitates;
  }
  // penalty = if takes_hold and variant != none then variant.penalty else 0d
  const penalty = takes_hold && variant !== null ? _VARIANTS_BY_NAME.get(variant).penalty : 0;
  // whole_issue = takes_hold and variant != none and variant.whole_issue
  const whole_issue = takes_hold && variant !== null && _VARIANTS_BY_NAME.get(variant).whole_issue;
  // pages = if takes_hold and not whole_issue then ceil(net * power.pages) else 0
  let pages;
  if (takes_hold && !whole_issue) {
    pages = roundUp(mul(net, _POWERS_BY_NAME.get(power).pages));
  } else {
    pages = 0;
  }
  return { net, damage, delayed, incapacitated, penalty, pages, whole_issue };
}

/**
 * Buying a Toxin.
 *
 * Pay for each rank, round up, and add the variant's cost. A toxin costs at least 1, before any
 * other Pro or Con.
 *
 * Source: Rules text; the powers' costs are from a fan transcription, not checked against print
 *
 * @param inputs.power A row of Toxic Powers, by name.
 * @param inputs.rank A number of dice, written 4d. Halves round up. A whole number, in d, at
 *   least 0.
 * @param inputs.variant A row of Toxin Variants, by name; or null.
 */
export function power_cost(inputs = {}) {
  for (const key in inputsOf(inputs, "power_cost")) {
    if (key !== "power" && key !== "rank" && key !== "variant") {
      throw unknownInput("power_cost", key, ["power", "rank", "variant"]);
    }
  }
  let { power, rank, variant = null } = inputs;
  if (!_POWERS_POSITIONS.has(power)) power = asMember(power, "power", _POWERS_POSITIONS);
  if (!Number.isSafeInteger(rank) || Object.is(rank, -0) || rank < 0) {
    rank = asWhole(asMeasure(rank, "rank", _RANK_UNITS), "rank", 0);
  }
  if (variant !== null && !_VARIANTS_POSITIONS.has(variant)) {
    variant = asMember(variant, "variant", _VARIANTS_POSITIONS);
  }

  // require variant == none or variant.power == power
  if (!(variant === null || _VARIANTS_BY_NAME.get(variant).power === power)) {
    throw new RuleError(`${variant} is not a variant of ${power}.`);
  }
  // for_ranks = ceil(rank * power.cost)
  const for_ranks = roundUp(mul(rank, _POWERS_BY_NAME.get(power).cost));
  // for_variant = if variant == none then 0 else variant.cost
  const for_variant = variant === null ? 0 : _VARIANTS_BY_NAME.get(variant).cost;
  // cost = max(for_ranks + for_variant, least_power_cost)
  const cost = Math.max(sized(for_ranks + for_variant), LEAST_POWER_COST);
  return cost;
}

/**
 * Caustic Gas.
 *
 * Anyone inside the cloud rolls against it afresh each page, never at the gas's own penalty. It
 * affects them on each page that it wins.
 *
 * Source: Rules text
 *
 * @param inputs.rank A number of dice, written 4d. Halves round up. A whole number, in d.
 * @param inputs.toughness A number of dice, written 4d. Halves round up. A whole number, in d,
 *   at least 0.
 * @param inputs.pages A page is one round of combat. A whole number, at least 0.
 * @param inputs.resistance The Resistance power, or any other passive defense that applies. A
 *   whole number, in d, at least 0.
 */
export function caustic_gas(inputs = {}, options) {
  for (const key in inputsOf(inputs, "caustic_gas")) {
    if (key !== "rank" && key !== "toughness" && key !== "pages" && key !== "resistance") {
      throw unknownInput("caustic_gas", key, ["rank", "toughness", "pages", "resistance"]);
    }
  }
  let { rank, toughness, pages = 0, resistance = 0 } = inputs;
  if (!Number.isSafeInteger(rank) || Object.is(rank, -0)) {
    rank = asWhole(asMeasure(rank, "rank", _RANK_UNITS), "rank");
  }
  if (!Number.isSafeInteger(toughness) || Object.is(toughness, -0) || toughness < 0) {
    toughness = asWhole(asMeasure(toughness, "toughness", _RANK_UNITS), "toughness", 0);
  }
  if (!Number.isSafeInteger(pages) || Object.is(pages, -0) || pages < 0) {
    pages = asWhole(pages, "pages", 0);
  }
  if (!Number.isSafeInteger(resistance) || Object.is(resistance, -0) || resistance < 0) {
    resistance = asWhole(asMeasure(resistance, "resistance", _RANK_UNITS), "resistance", 0);
  }
  const dice = metered(diceIn(options));

  // result = count(toxin(stun, rank, toughness, resistance, caustic).net > 0 for page in 1..pages)
  let result = 0;
  countRange(dice, 1, pages);
  for (let page = 1; page <= pages; page++) {
    result += _toxin("stun", rank, toughness, resistance, "caustic", dice).net > 0;
  }
  return result;
}

/**
 * Catching a Disease.
 *
 * A disease is a toxin. A lethal one works as Slay, and any other as Stun.
 *
 * Source: Rules text
 *
 * @param inputs.illness A row of Diseases, by name.
 * @param inputs.toughness A number of dice, written 4d. Halves round up. A whole number, in d,
 *   at least 0.
 * @param inputs.resistance The Resistance power, or any other passive defense that applies. A
 *   whole number, in d, at least 0.
 */
export function disease(inputs = {}, options) {
  for (const key in inputsOf(inputs, "disease")) {
    if (key !== "illness" && key !== "toughness" && key !== "resistance") {
      throw unknownInput("disease", key, ["illness", "toughness", "resistance"]);
    }
  }
  let { illness, toughness, resistance = 0 } = inputs;
  if (!_DISEASES_POSITIONS.has(illness)) {
    illness = asMember(illness, "illness", _DISEASES_POSITIONS);
  }
  if (!Number.isSafeInteger(toughness) || Object.is(toughness, -0) || toughness < 0) {
    toughness = asWhole(asMeasure(toughness, "toughness", _RANK_UNITS), "toughness", 0);
  }
  if (!Number.isSafeInteger(resistance) || Object.is(resistance, -0) || resistance < 0) {
    resistance = asWhole(asMeasure(resistance, "resistance", _RANK_UNITS), "resistance", 0);
  }
  const dice = metered(diceIn(options));

  // result = toxin(illness.variant.power, illness.rank, toughness, resistance, illness.variant)
  return _toxin(
    _VARIANTS_BY_NAME.get(_DISEASES_BY_NAME.get(illness).variant).power,
    _DISEASES_BY_NAME.get(illness).rank,
    toughness,
    resistance,
    _DISEASES_BY_NAME.get(illness).variant,
    dice,
  );
}

/**
 * Being Poisoned.
 *
 * Roll each of a poison's effects as a toxin. For a venom, the GM picks a potency within its
 * range.
 *
 * Source: Rules text
 *
 * @param inputs.substance A row of Drugs & Poisons, by name.
 * @param inputs.toughness A number of dice, written 4d. Halves round up. A whole number, in d,
 *   at least 0.
 * @param inputs.resistance The Resistance power, or any other passive defense that applies. A
 *   whole number, in d, at least 0.
 * @param inputs.potency A number of dice, written 4d. Halves round up. A whole number, in d; or
 *   null.
 */
export function poison(inputs = {}, options) {
  for (const key in inputsOf(inputs, "poison")) {
    if (key !== "substance" && key !== "toughness" && key !== "resistance" && key !== "potency") {
      throw unknownInput("poison", key, ["substance", "toughness", "resistance", "potency"]);
    }
  }
  let { substance, toughness, resistance = 0, potency = null } = inputs;
  if (!_POISONS_POSITIONS.has(substance)) {
    substance = asMember(substance, "substance", _POISONS_POSITIONS);
  }
  if (!Number.isSafeInteger(toughness) || Object.is(toughness, -0) || toughness < 0) {
    toughness = asWhole(asMeasure(toughness, "toughness", _RANK_UNITS), "toughness", 0);
  }
  if (!Number.isSafeInteger(resistance) || Object.is(resistance, -0) || resistance < 0) {
    resistance = asWhole(asMeasure(resistance, "resistance", _RANK_UNITS), "resistance", 0);
  }
  if (potency !== null && (!Number.isSafeInteger(potency) || Object.is(potency, -0))) {
    potency = asWhole(asMeasure(potency, "potency", _RANK_UNITS), "potency");
  }
  const dice = metered(diceIn(options));

  // require substance.strongest != none or potency == none
  if (!(_POISONS_BY_NAME.get(substance).strongest !== null || potency === null)) {
    throw new RuleError(`Only a venom takes a potency, and ${substance} is not one.`);
  }
  // require substance.strongest == none or (potency != none and potency in substance.rank..substance.strongest)
  if (
    !(
      _POISONS_BY_NAME.get(substance).strongest === null ||
      (
        potency !== null &&
        between(
          potency,
          _POISONS_BY_NAME.get(substance).rank,
          _POISONS_BY_NAME.get(substance).strongest,
        )
      )
    )
  ) {
    throw new RuleError(
      `${substance} needs a potency from ${_POISONS_BY_NAME.get(substance).rank}d to ${_POISONS_BY_NAME.get(substance).strongest}d.`
    );
  }
  // first_effect = toxin(substance.power, default(potency, substance.rank), toughness, resistance, substance.variant)
  const first_effect = _toxin(
    _POISONS_BY_NAME.get(substance).power,
    orElse(potency, _POISONS_BY_NAME.get(substance).rank),
    toughness,
    resistance,
    _POISONS_BY_NAME.get(substance).variant,
    dice,
  );
  // later_effects = list(toxin(effect.power, effect.rank, toughness, resistance, effect.variant) for effect in further_effects(substance))
  const later_effects = counted(dice, _lookup_further_effects(substance)).map(
    (effect) => _toxin(effect.power, effect.rank, toughness, resistance, effect.variant, dice)
  );
  // effects = [first_effect] + later_effects
  return scanned(dice, [first_effect, ...later_effects]);
}

export { Dice, Fraction, RuleError };
