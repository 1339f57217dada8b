/**
 * Cliffs.
 *
 * Made by `rulec build` from the pack cliffs. Change the rules and build again; edits here are
 * not kept.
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

const ONE_SPACE = new RegExp(`[${SPACES}]`);

/** @param {string} text */
function stripped(text) {
  let start = 0;
  let end = text.length;
  while (start < end && ONE_SPACE.test(text[start])) start++;
  while (start < end && ONE_SPACE.test(text[end - 1])) end--;
  return text.slice(start, end);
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
const MOST_NESTED = 100;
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

// ---- Choices and conversions ----

const _DISTANCE_UNITS = new Map([["ft", 1], ["mile", 5280]]);
const _GROUND = ["spikes", "earth", "water"];
const _GROUND_POSITIONS = positions(_GROUND);

// ---- Options ----

/** Dice saved by landing in water. */
export const SOFT_LANDING = 2;

// ---- Tables ----

const _FALLING_ROWS = [
  { hurt: 1 }, // up to 10 ft
  { hurt: 4 }, // up to 50 ft
  { hurt: 8 }, // over 50 ft
].map(frozen);
const _FALLING_HEIGHT_CUTS = [[10, 1], [50, 1]];

/**
 * Falling.
 *
 * @param inputs.height A number, in ft.
 */
export function falling(inputs = {}) {
  for (const key in inputsOf(inputs, "falling")) {
    if (key !== "height") throw unknownInput("falling", key, ["height"]);
  }
  const { height } = inputs;
  return _lookup_falling(height);
}

function _lookup_falling(height) {
  if (!Number.isSafeInteger(height) || Object.is(height, -0)) {
    height = asNumber(asMeasure(height, "height", _DISTANCE_UNITS), "height");
  }
  const index = typeof height === "number"
    ? (height < 11 ? 0 : height < 51 ? 1 : 2)
    : bandOfFraction(_FALLING_HEIGHT_CUTS, height);
  return _FALLING_ROWS[index];
}

const _WEATHER_ROWS = [
  { result: "Dry" }, // 2–6
  { result: "Rain for $(1d4) hours" }, // 7–9
  { result: "Storm" }, // 10+
].map(frozen);
const _WEATHER_LIVE = new Map([
  [1, (dice) => ({ result: `Rain for ${dice.face(4)} hours` })],
]);

/** Return the index of the row. */
function _findWeather(roll) {
  const index = roll < 2 ? -1 : roll < 7 ? 0 : roll < 10 ? 1 : 2;
  if (index < 0) throw noRow("weather", "2 or more", ["roll", roll]);
  return index;
}

/**
 * Weather.
 *
 * @param inputs.roll A whole number.
 */
export function weather(inputs = {}, options) {
  for (const key in inputsOf(inputs, "weather")) {
    if (key !== "roll") throw unknownInput("weather", key, ["roll"]);
  }
  let { roll } = inputs;
  if (!Number.isSafeInteger(roll) || Object.is(roll, -0)) roll = asWhole(roll, "roll");

  const dice = metered(diceIn(options));
  const index = _findWeather(roll);
  return fetchRow(dice, _WEATHER_ROWS, _WEATHER_LIVE, index);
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
  let { modifier = 0 } = inputs;
  if (!Number.isSafeInteger(modifier) || Object.is(modifier, -0)) {
    modifier = asWhole(modifier, "modifier");
  }

  const dice = metered(diceIn(options));
  const roll = sized(dice.total(2, 6) + modifier);
  dice.spend(1);
  const index = _findWeather(roll);
  return fetchRow(dice, _WEATHER_ROWS, _WEATHER_LIVE, index);
}

const _CLIMB_ROWS = [
  { target: 12 }, // spikes / any
  { target: 6 }, // earth to water / yes
  { target: 9 }, // otherwise / otherwise
].map(frozen);
const _CLIMB_BY_FACE = new Map([["spikes", 0b101], ["earth", 0b011], ["water", 0b011]]);

/**
 * Climb.
 *
 * @param inputs.face "spikes", "earth" or "water".
 * @param inputs.roped `true` or `false`.
 */
export function climb(inputs = {}) {
  for (const key in inputsOf(inputs, "climb")) {
    if (key !== "face" && key !== "roped") throw unknownInput("climb", key, ["face", "roped"]);
  }
  let { face, roped } = inputs;
  if (!_GROUND_POSITIONS.has(face)) face = asMember(face, "face", _GROUND_POSITIONS);
  if (typeof roped !== "boolean") roped = asBool(roped, "roped");

  const faceRows = _CLIMB_BY_FACE.get(face);
  const ropedRows = roped ? 0b111 : 0b101;
  const matching = faceRows & ropedRows;
  if (!matching) throw noRow("climb", "", ["face", face], ["roped", roped]);
  const index = Math.clz32(matching) - 29;
  return _CLIMB_ROWS[index];
}

// ---- Rules ----

/**
 * Fall.
 *
 * Water takes 2 dice off the damage.
 *
 * @param inputs.height A number, in ft.
 * @param inputs.onto "spikes", "earth" or "water".
 */
export function fall(inputs = {}, options) {
  for (const key in inputsOf(inputs, "fall")) {
    if (key !== "height" && key !== "onto") throw unknownInput("fall", key, ["height", "onto"]);
  }
  let { height, onto = "earth" } = inputs;
  if (!Number.isSafeInteger(height) || Object.is(height, -0)) {
    height = asNumber(asMeasure(height, "height", _DISTANCE_UNITS), "height");
  }
  if (!_GROUND_POSITIONS.has(onto)) onto = asMember(onto, "onto", _GROUND_POSITIONS);
  const dice = metered(diceIn(options));

  // pool = falling(height).hurt - (if onto == water then soft_landing else 0)
  const pool = sized(_lookup_falling(height).hurt - (onto === "water" ? SOFT_LANDING : 0));
  // damage = (max(pool, 0))d6
  const damage = dice.total(Math.max(pool, 0), 6);
  return { pool, damage };
}

export { Dice, Fraction, RuleError };
