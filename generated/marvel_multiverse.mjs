/**
 * Marvel Multiverse: Objects & Collateral Damage.
 *
 * Unofficial support for the Marvel Multiverse Role-Playing Game, not endorsed by its
 * publisher, whose trademarks the names are. Figures come from the game's section on objects or
 * from a public fan transcription that has not been checked against print. Notes that start
 * "Ruling" are ours, where the game is silent.
 *
 * The wording is this pack's own. No rights in the game or its names are granted.
 *
 * Made by `rulec build` from the pack marvel-multiverse. Change the rules and build again;
 * edits here are not kept.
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
 * Return the numerator that `value` has over the product of both denominators.
 * @param {number | Fraction} value
 * @param {number | Fraction} other
 */
function crossed(value, other) {
  return numeratorOf(value) * denominatorOf(other);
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
 * @param {number | Fraction} value
 * @param {number | Fraction} low
 * @param {number | Fraction} high
 */
function between(value, low, high) {
  return compare(low, value) <= 0 && compare(value, high) <= 0;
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
 * @param {Meter} dice
 * @param {number} low
 * @param {number} high
 */
function through(dice, low, high) {
  if (high >= low) dice.spend(high - low + 1);
  /** @type {number[]} */
  const numbers = new Array(Math.max(0, high - low + 1));
  for (let place = 0; place < numbers.length; place++) numbers[place] = low + place;
  return numbers;
}

/**
 * @template T
 * @param {readonly T[]} items
 * @param {number} place
 */
function itemAt(items, place) {
  if (place > 0 && place <= items.length) return items[place - 1];
  throw new RuleError(`a list of ${items.length} has no item ${place}; its items count from 1`);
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

/** @param {unknown} key */
function showKey(key) {
  return key === null ? "None" : key === true ? "True" : key === false ? "False" : String(key);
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

/** A row that has formula columns. They are getters, so each is worked out only if it is read. */
class FormulaRow {
  #columns;

  /**
   * @param {object} cells The cells that are stored.
   * @param {readonly string[]} columns The name of every column, in order.
   */
  constructor(cells, columns) {
    this.#columns = columns;
    Object.assign(this, cells);
  }

  toJSON() {
    return FormulaRow.#plain(this, []);
  }

  /**
   * Copy a value, with each row as a plain object that has all of its columns.
   * A row inside a row of its own table gives only its stored cells, or there might be no end to it.
   * @param {unknown} value
   * @param {readonly (readonly string[])[]} inside The columns of each row that holds the value.
   * @returns {unknown}
   */
  static #plain(value, inside) {
    if (typeof value !== "object" || value === null || value instanceof Fraction) return value;
    if (Array.isArray(value)) return value.map((item) => FormulaRow.#plain(item, inside));
    const columns = #columns in value && !inside.includes(value.#columns) ? value.#columns : null;
    const around = columns ? [...inside, columns] : inside;
    const names = columns ?? Object.keys(value);
    return Object.fromEntries(names.map((name) => [name, FormulaRow.#plain(Reflect.get(value, name), around)]));
  }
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

const _MARVEL_DIE = ["M", "2", "3", "4", "5", "6"];
const _MARVEL_DIE_POSITIONS = positions(_MARVEL_DIE);
const _DIFFICULTIES = [
  "Trivial", "Easy", "Routine", "Challenging", "Difficult", "Ridiculous", "Absurd",
];
const _DIFFICULTIES_POSITIONS = positions(_DIFFICULTIES);
const _SIZES = [
  "Microscopic", "Miniature", "Tiny", "Little", "Small", "Average", "Big", "Huge", "Gigantic",
  "Titanic", "Gargantuan",
];
const _SIZES_POSITIONS = positions(_SIZES);
const _OBSTACLES = [
  "Window", "Awning", "Door", "Interior wall", "Exterior wall", "Car", "Airplane", "Battleship",
];
const _OBSTACLES_POSITIONS = positions(_OBSTACLES);
const _FOE_FIELDS = ["defense", "reduction"];
const _USE = ["still", "held", "vehicle"];
const _USE_POSITIONS = positions(_USE);
const _REACH = ["close", "ranged"];
const _REACH_POSITIONS = positions(_REACH);
const _BARRIER_FIELDS = ["thing", "at"];

function _readFoe(value, name) {
  let is_plain = value?.constructor === Object;
  if (is_plain) {
    for (const key in value) is_plain &&= key === "defense" || key === "reduction";
  }
  if (!is_plain || value.defense === undefined) {
    value = asFields(value, name, _FOE_FIELDS, { reduction: 0 });
  }
  let { defense, reduction = 0 } = value;
  if (!Number.isSafeInteger(defense) || Object.is(defense, -0)) {
    defense = asWhole(defense, "defense");
  }
  if (!Number.isSafeInteger(reduction) || Object.is(reduction, -0) || reduction < 0) {
    reduction = asWhole(reduction, "reduction", 0);
  }
  return { defense, reduction };
}

function _readFoeList(value, name) {
  const items = new Array(asItems(value, name).length);
  for (let place = 0; place < items.length; place++) {
    const item = value[place];
    items[place] = _readFoe(item, name);
  }
  return items;
}

function _readBarrier(value, name) {
  let is_plain = value?.constructor === Object;
  if (is_plain) {
    for (const key in value) is_plain &&= key === "thing" || key === "at";
  }
  if (!is_plain || value.thing === undefined || value.at === undefined) {
    value = asFields(value, name, _BARRIER_FIELDS, {});
  }
  let { thing, at } = value;
  if (!_OBSTACLES_POSITIONS.has(thing)) thing = asMember(thing, "thing", _OBSTACLES_POSITIONS);
  if (!Number.isSafeInteger(at) || Object.is(at, -0) || at < 0) at = asWhole(at, "at", 0);
  return { thing, at };
}

function _readBarrierList(value, name) {
  const items = new Array(asItems(value, name).length);
  for (let place = 0; place < items.length; place++) {
    const item = value[place];
    items[place] = _readBarrier(item, name);
  }
  return items;
}

// ---- Options ----

/** The target number before rank and difficulty. */
export const BASE_TARGET = 10;
/** What a Fantastic hit multiplies its damage by. */
export const FANTASTIC_FACTOR = 2;
/** How hard it is to lift a thing too big to carry. */
export const LIFT_DIFFICULTY = "Challenging";
/** How many times its range a throw with trouble can go. */
export const LONG_THROW_FACTOR = 2;
/** The ability that a throw uses. Under agility, Mighty is left out of a throw's multiplier. */
export const THROW_WITH = "melee";
/** Whether a small object's negative attack modifier applies. */
export const SMALL_WEAPON_PENALTY = true;
/** The target number to shoot a still object of the attacker's size. */
export const STILL_TARGET = 10;
/** What each size above the attacker takes off that number. */
export const EASIER_PER_SIZE = 1;
/** A character's Agility defense before their Agility is added. */
export const BASE_DEFENSE = 10;
/** Spaces of knockback for each point of the multiplier. */
export const KNOCKBACK_SPACES = 5;
/** Whether damage equal to a threshold breaks through. */
export const PLOW_ON_TIE = false;

// ---- Tables ----

const _MARVEL_DIE_ROWS = [
  { name: "M", worth: 6, standing: 7 },
  { name: "2", worth: 2, standing: 2 },
  { name: "3", worth: 3, standing: 3 },
  { name: "4", worth: 4, standing: 4 },
  { name: "5", worth: 5, standing: 5 },
  { name: "6", worth: 6, standing: 6 },
].map(frozen);
const _MARVEL_DIE_CEILINGS = [1, 2, 3, 4, 5, 6];

/**
 * The Marvel Die.
 *
 * M is worth as much as a 6, and outranks it when dice are compared.
 *
 * Source: Fan transcription, not checked against print
 *
 * @param inputs.name Face. A row of The Marvel Die, by name.
 */
export function marvel_die(inputs = {}) {
  for (const key in inputsOf(inputs, "marvel_die")) {
    if (key !== "name") throw unknownInput("marvel_die", key, ["name"]);
  }
  let { name } = inputs;
  if (!_MARVEL_DIE_POSITIONS.has(name)) name = asMember(name, "name", _MARVEL_DIE_POSITIONS);

  const index = _MARVEL_DIE_POSITIONS.get(name) - 1;
  return _MARVEL_DIE_ROWS[index];
}

/** Roll on The Marvel Die. */
export function roll_marvel_die(inputs = {}, options) {
  for (
    const key in inputsOf(inputs, "roll_marvel_die")
  ) throw unknownInput("roll_marvel_die", key, []);
  return _roll_marvel_die(diceIn(options));
}

function _roll_marvel_die(dice) {
  const index = dice.pick(_MARVEL_DIE, _MARVEL_DIE_CEILINGS);
  return _MARVEL_DIE_ROWS[index];
}

const _DIFFICULTIES_ROWS = [
  { name: "Trivial", modifier: -6 },
  { name: "Easy", modifier: -4 },
  { name: "Routine", modifier: -2 },
  { name: "Challenging", modifier: 0 },
  { name: "Difficult", modifier: 2 },
  { name: "Ridiculous", modifier: 4 },
  { name: "Absurd", modifier: 6 },
].map(frozen);
const _DIFFICULTIES_CEILINGS = [1, 2, 3, 4, 5, 6, 7];
const _DIFFICULTIES_BY_NAME = new Map(_DIFFICULTIES_ROWS.map((row) => [row.name, row]));

/**
 * Difficulties.
 *
 * Source: Fan transcription, not checked against print
 *
 * @param inputs.name Difficulty. A row of Difficulties, by name.
 */
export function difficulties(inputs = {}) {
  for (const key in inputsOf(inputs, "difficulties")) {
    if (key !== "name") throw unknownInput("difficulties", key, ["name"]);
  }
  let { name } = inputs;
  if (!_DIFFICULTIES_POSITIONS.has(name)) name = asMember(name, "name", _DIFFICULTIES_POSITIONS);

  const index = _DIFFICULTIES_POSITIONS.get(name) - 1;
  return _DIFFICULTIES_ROWS[index];
}

/** Roll on Difficulties. */
export function roll_difficulties(inputs = {}, options) {
  for (
    const key in inputsOf(inputs, "roll_difficulties")
  ) throw unknownInput("roll_difficulties", key, []);

  const dice = diceIn(options);
  const index = dice.pick(_DIFFICULTIES, _DIFFICULTIES_CEILINGS);
  return _DIFFICULTIES_ROWS[index];
}

const _SIZES_COLUMNS = ["name", "example", "attack", "multiplier", "targets", "range"];

/** A row of Objects & Sizes. */
class SizesRow extends FormulaRow {
  #rangeValue;

  constructor(cells) {
    super(cells, _SIZES_COLUMNS);
  }

  // range = if name <= sizes.average then throwing_ranges(position(name) - position(sizes.average)).range else none
  get range() {
    if (this.#rangeValue === undefined) {
      this.#rangeValue = _SIZES_POSITIONS.get(this.name) <= 6 ? _lookup_throwing_ranges(_SIZES_POSITIONS.get(this.name) - 6).range : null;
    }
    return this.#rangeValue;
  }
}

const _SIZES_ROWS = [
  new SizesRow({ name: "Microscopic", example: "ant", attack: -5, multiplier: 0, targets: 1 }),
  new SizesRow({ name: "Miniature", example: "game piece", attack: -4, multiplier: 0, targets: 1 }),
  new SizesRow({ name: "Tiny", example: "brick", attack: -3, multiplier: 0, targets: 1 }),
  new SizesRow({ name: "Little", example: "cat", attack: -2, multiplier: 0, targets: 1 }),
  new SizesRow({ name: "Small", example: "child", attack: -1, multiplier: 0, targets: 1 }),
  new SizesRow({ name: "Average", example: "adult", attack: 0, multiplier: 0, targets: 1 }),
  new SizesRow({ name: "Big", example: "car", attack: 1, multiplier: 1, targets: 2 }),
  new SizesRow({ name: "Huge", example: "truck", attack: 2, multiplier: 2, targets: 5 }),
  new SizesRow({ name: "Gigantic", example: "airliner", attack: 3, multiplier: 4, targets: 20 }),
  new SizesRow({ name: "Titanic", example: "cruise ship", attack: 4, multiplier: 6, targets: 80 }),
  new SizesRow({ name: "Gargantuan", example: "skyscraper", attack: 5, multiplier: 8, targets: 320 }),
].map(frozen);
const _SIZES_CEILINGS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11];
const _SIZES_BY_NAME = new Map(_SIZES_ROWS.map((row) => [row.name, row]));

/**
 * Objects & Sizes.
 *
 * What an object adds as a weapon, how many it can hit, and how many spaces an Average
 * character throws it.
 *
 * Source: Fan transcription, not checked against print; the Big row is also rules text
 *
 * @param inputs.name Size. A row of Objects & Sizes, by name.
 */
export function sizes(inputs = {}) {
  for (const key in inputsOf(inputs, "sizes")) {
    if (key !== "name") throw unknownInput("sizes", key, ["name"]);
  }
  let { name } = inputs;
  if (!_SIZES_POSITIONS.has(name)) name = asMember(name, "name", _SIZES_POSITIONS);

  const index = _SIZES_POSITIONS.get(name) - 1;
  return _SIZES_ROWS[index];
}

/** Roll on Objects & Sizes. */
export function roll_sizes(inputs = {}, options) {
  for (const key in inputsOf(inputs, "roll_sizes")) throw unknownInput("roll_sizes", key, []);

  const dice = diceIn(options);
  const index = dice.pick(_SIZES, _SIZES_CEILINGS);
  return _SIZES_ROWS[index];
}

const _THROWING_RANGES_ROWS = [
  { range: 5 }, // −1 to 0
  { range: 10 }, // −2
  { range: 20 }, // −3 or less
].map(frozen);

/**
 * Throwing Ranges.
 *
 * The smaller the object is beside its thrower, the farther it flies. A space is 5 ft.
 *
 * Source: Fan transcription, not checked against print
 *
 * @param inputs.gap Size gap. A whole number, at most 0.
 */
export function throwing_ranges(inputs = {}) {
  for (const key in inputsOf(inputs, "throwing_ranges")) {
    if (key !== "gap") throw unknownInput("throwing_ranges", key, ["gap"]);
  }
  const { gap } = inputs;
  return _lookup_throwing_ranges(gap);
}

function _lookup_throwing_ranges(gap) {
  if (!Number.isSafeInteger(gap) || Object.is(gap, -0) || gap > 0) {
    gap = asWhole(gap, "gap", null, 0);
  }
  const index = gap < -2 ? 2 : gap < -1 ? 1 : gap < 1 ? 0 : -1;
  return _THROWING_RANGES_ROWS[index];
}

const _OBSTACLES_ROWS = [
  { name: "Window", threshold: 5 },
  { name: "Awning", threshold: 10 },
  { name: "Door", threshold: 10 },
  { name: "Interior wall", threshold: 20 },
  { name: "Exterior wall", threshold: 40 },
  { name: "Car", threshold: 40 },
  { name: "Airplane", threshold: 50 },
  { name: "Battleship", threshold: 100 },
].map(frozen);
const _OBSTACLES_CEILINGS = [1, 2, 3, 4, 5, 6, 7, 8];
const _OBSTACLES_BY_NAME = new Map(_OBSTACLES_ROWS.map((row) => [row.name, row]));

/**
 * Obstacles.
 *
 * Source: The walls are rules text; the rest is a fan transcription, not checked against print
 *
 * @param inputs.name Obstacle. A row of Obstacles, by name.
 */
export function obstacles(inputs = {}) {
  for (const key in inputsOf(inputs, "obstacles")) {
    if (key !== "name") throw unknownInput("obstacles", key, ["name"]);
  }
  let { name } = inputs;
  if (!_OBSTACLES_POSITIONS.has(name)) name = asMember(name, "name", _OBSTACLES_POSITIONS);

  const index = _OBSTACLES_POSITIONS.get(name) - 1;
  return _OBSTACLES_ROWS[index];
}

/** Roll on Obstacles. */
export function roll_obstacles(inputs = {}, options) {
  for (
    const key in inputsOf(inputs, "roll_obstacles")
  ) throw unknownInput("roll_obstacles", key, []);

  const dice = diceIn(options);
  const index = dice.pick(_OBSTACLES, _OBSTACLES_CEILINGS);
  return _OBSTACLES_ROWS[index];
}

// ---- Rules ----

/**
 * Action Roll.
 *
 * Roll a d6, the Marvel die and another d6, and add them up. An M makes the roll Fantastic, and
 * 6 M 6 makes it perfect. Edges and troubles cancel one for one.
 *
 * Source: Fan transcription, not checked against print
 *
 * @param inputs.edges A whole number, from 0 to 9.
 * @param inputs.troubles A whole number, from 0 to 9.
 */
export function action_roll(inputs = {}, options) {
  for (const key in inputsOf(inputs, "action_roll")) {
    if (key !== "edges" && key !== "troubles") {
      throw unknownInput("action_roll", key, ["edges", "troubles"]);
    }
  }
  let { edges = 0, troubles = 0 } = inputs;
  if (!Number.isSafeInteger(edges) || Object.is(edges, -0) || edges < 0 || edges > 9) {
    edges = asWhole(edges, "edges", 0, 9);
  }
  if (!Number.isSafeInteger(troubles) || Object.is(troubles, -0) || troubles < 0 || troubles > 9) {
    troubles = asWhole(troubles, "troubles", 0, 9);
  }
  return _action_roll(edges, troubles, metered(diceIn(options)));
}

function _action_roll(edges, troubles, dice) {
  // dice_rolled = three_dice(edges - troubles)
  const dice_rolled = _three_dice(edges - troubles, dice);
  // result =
  //   total: dice_rolled.total
  //   marvel: dice_rolled.marvel
  //   fantastic: dice_rolled.fantastic
  //   perfect: dice_rolled.perfect
  return {
    total: dice_rolled.total,
    marvel: dice_rolled.marvel,
    fantastic: dice_rolled.fantastic,
    perfect: dice_rolled.perfect,
  };
}

/**
 * Edges & Troubles.
 *
 * Each edge left over rerolls the worst die and keeps the better face. Each trouble rerolls the
 * best die and keeps the worse. Choose the die afresh every time. A perfect first roll stands.
 *
 * Ruling: an edge goes to the worst die, though a player may pick another.
 *
 * Ruling: when dice tie, an edge takes the Marvel die first and a trouble takes a plain die
 * first.
 *
 * Source: Fan transcription, not checked against print
 *
 * @param inputs.net_edges Edges less troubles. A whole number.
 */
export function three_dice(inputs = {}, options) {
  for (const key in inputsOf(inputs, "three_dice")) {
    if (key !== "net_edges") throw unknownInput("three_dice", key, ["net_edges"]);
  }
  let { net_edges } = inputs;
  if (!Number.isSafeInteger(net_edges) || Object.is(net_edges, -0)) {
    net_edges = asWhole(net_edges, "net_edges");
  }
  return _three_dice(net_edges, metered(diceIn(options)));
}

function _three_dice(net_edges, dice) {
  // helped = net_edges > 0
  const helped = net_edges > 0;
  const last = Math.abs(net_edges);
  // first_die = d6
  let first_die = dice.face(6);
  // marvel_face = roll(marvel_die)
  let marvel_face = _MARVEL_DIE_ROWS[dice.pick(_MARVEL_DIE, _MARVEL_DIE_CEILINGS)];
  // last_die = d6
  let last_die = dice.face(6);
  // showing: for reroll in 1..abs(net_edges)
  for (let reroll = 1; reroll <= last; reroll++) {
    // while reroll > 1 or not (first_die == 6 and marvel_face == marvel_die.M and last_die == 6)
    if (!(reroll > 1 || !(first_die === 6 && marvel_face.name === "M" && last_die === 6))) break;
    // chosen =
    //   helped and marvel_face.standing <= min(first_die, last_die): middle
    //   helped: if first_die <= last_die then first else last
    //   marvel_face.standing > max(first_die, last_die): middle
    //   otherwise: if first_die >= last_die then first else last
    let chosen;
    if (helped && marvel_face.standing <= Math.min(first_die, last_die)) {
      chosen = "middle";
    } else if (helped) {
      chosen = first_die <= last_die ? "first" : "last";
    } else if (marvel_face.standing > Math.max(first_die, last_die)) {
      chosen = "middle";
    } else {
      chosen = first_die >= last_die ? "first" : "last";
    }
    // new_face = if chosen == middle then roll(marvel_die) else marvel_face
    let new_face;
    if (chosen === "middle") {
      new_face = _MARVEL_DIE_ROWS[dice.pick(_MARVEL_DIE, _MARVEL_DIE_CEILINGS)];
    } else {
      new_face = marvel_face;
    }
    // next first_die =
    //   chosen != first: first_die
    //   helped: max(first_die, d6)
    //   otherwise: min(first_die, d6)
    first_die = chosen !== "first"
      ? first_die
      : helped
      ? Math.max(first_die, dice.face(6))
      : Math.min(first_die, dice.face(6));
    // next marvel_face =
    //   helped and new_face.standing > marvel_face.standing: new_face
    //   not helped and new_face.standing < marvel_face.standing: new_face
    //   otherwise: marvel_face
    marvel_face = helped && new_face.standing > marvel_face.standing
      ? new_face
      : !helped && new_face.standing < marvel_face.standing
      ? new_face
      : marvel_face;
    // next last_die =
    //   chosen != last: last_die
    //   helped: max(last_die, d6)
    //   otherwise: min(last_die, d6)
    last_die = chosen !== "last"
      ? last_die
      : helped
      ? Math.max(last_die, dice.face(6))
      : Math.min(last_die, dice.face(6));
    dice.spend(1);
  }
  // marvel = showing.marvel_face.worth
  const marvel = marvel_face.worth;
  // total = showing.first_die + marvel + showing.last_die
  const total = sized(sized(first_die + marvel) + last_die);
  // fantastic = showing.marvel_face == marvel_die.M
  const fantastic = marvel_face.name === "M";
  // perfect = fantastic and showing.first_die == 6 and showing.last_die == 6
  const perfect = fantastic && first_die === 6 && last_die === 6;
  return { total, marvel, fantastic, perfect };
}

/**
 * Action Check.
 *
 * Add the ability to an action roll. Meet the target number to succeed; a perfect roll always
 * does.
 *
 * An M on a failure still earns some small benefit.
 *
 * Source: Fan transcription, not checked against print
 *
 * @param inputs.ability A whole number.
 * @param inputs.target Target number. A whole number.
 * @param inputs.edges A whole number, from 0 to 9.
 * @param inputs.troubles A whole number, from 0 to 9.
 */
export function action_check(inputs = {}, options) {
  for (const key in inputsOf(inputs, "action_check")) {
    if (key !== "ability" && key !== "target" && key !== "edges" && key !== "troubles") {
      throw unknownInput("action_check", key, ["ability", "target", "edges", "troubles"]);
    }
  }
  let { ability, target, edges = 0, troubles = 0 } = inputs;
  if (!Number.isSafeInteger(ability) || Object.is(ability, -0)) {
    ability = asWhole(ability, "ability");
  }
  if (!Number.isSafeInteger(target) || Object.is(target, -0)) target = asWhole(target, "target");
  if (!Number.isSafeInteger(edges) || Object.is(edges, -0) || edges < 0 || edges > 9) {
    edges = asWhole(edges, "edges", 0, 9);
  }
  if (!Number.isSafeInteger(troubles) || Object.is(troubles, -0) || troubles < 0 || troubles > 9) {
    troubles = asWhole(troubles, "troubles", 0, 9);
  }
  return _action_check(ability, target, edges, troubles, metered(diceIn(options)));
}

function _action_check(ability, target, edges, troubles, dice) {
  // rolled = action_roll(edges, troubles)
  const rolled = _action_roll(edges, troubles, dice);
  // total = rolled.total + ability
  const total = sized(rolled.total + ability);
  // success = total >= target or rolled.perfect
  const success = total >= target || rolled.perfect;
  // result =
  //   marvel: rolled.marvel
  //   fantastic: rolled.fantastic
  return { total, marvel: rolled.marvel, fantastic: rolled.fantastic, success };
}

/**
 * Target Number.
 *
 * Start from 10, then add the character's rank and the modifier for difficulty.
 *
 * Source: Rules text
 *
 * @param inputs.rank A whole number, from 1 to 6.
 * @param inputs.difficulty A row of Difficulties, by name.
 */
export function target_number(inputs = {}) {
  for (const key in inputsOf(inputs, "target_number")) {
    if (key !== "rank" && key !== "difficulty") {
      throw unknownInput("target_number", key, ["rank", "difficulty"]);
    }
  }
  let { rank, difficulty = "Challenging" } = inputs;
  if (!Number.isSafeInteger(rank) || rank < 1 || rank > 6) rank = asWhole(rank, "rank", 1, 6);
  if (!_DIFFICULTIES_POSITIONS.has(difficulty)) {
    difficulty = asMember(difficulty, "difficulty", _DIFFICULTIES_POSITIONS);
  }
  return _target_number(rank, difficulty);
}

function _target_number(rank, difficulty) {
  // result = base_target + rank + difficulty.modifier
  return sized(sized(BASE_TARGET + rank) + _DIFFICULTIES_BY_NAME.get(difficulty).modifier);
}

/**
 * Damage.
 *
 * Take any reduction off the multiplier; below 1, there is no damage. Otherwise multiply the
 * Marvel die by it and add the ability. A Fantastic hit does ×2 damage.
 *
 * Source: Fan transcription, not checked against print
 *
 * @param inputs.marvel Marvel die. A whole number.
 * @param inputs.multiplier A whole number.
 * @param inputs.ability A whole number.
 * @param inputs.reduction A whole number, at least 0.
 * @param inputs.fantastic `true` or `false`.
 */
export function damage(inputs = {}) {
  for (const key in inputsOf(inputs, "damage")) {
    if (
      key !== "marvel" &&
      key !== "multiplier" &&
      key !== "ability" &&
      key !== "reduction" &&
      key !== "fantastic"
    ) {
      throw unknownInput(
        "damage",
        key,
        ["marvel", "multiplier", "ability", "reduction", "fantastic"],
      );
    }
  }
  let { marvel, multiplier, ability, reduction = 0, fantastic = false } = inputs;
  if (!Number.isSafeInteger(marvel) || Object.is(marvel, -0)) marvel = asWhole(marvel, "marvel");
  if (!Number.isSafeInteger(multiplier) || Object.is(multiplier, -0)) {
    multiplier = asWhole(multiplier, "multiplier");
  }
  if (!Number.isSafeInteger(ability) || Object.is(ability, -0)) {
    ability = asWhole(ability, "ability");
  }
  if (!Number.isSafeInteger(reduction) || Object.is(reduction, -0) || reduction < 0) {
    reduction = asWhole(reduction, "reduction", 0);
  }
  if (typeof fantastic !== "boolean") fantastic = asBool(fantastic, "fantastic");
  return _damage(marvel, multiplier, ability, reduction, fantastic);
}

function _damage(marvel, multiplier, ability, reduction, fantastic) {
  // reduced = multiplier - reduction
  const reduced = sized(multiplier - reduction);
  // plain =
  //   reduced < 1: 0
  //   otherwise: max(marvel * reduced + ability, 0)
  const plain = reduced < 1 ? 0 : Math.max(sized(sized(marvel * reduced) + ability), 0);
  // dealt = if fantastic then plain * fantastic_factor else plain
  return fantastic ? sized(plain * FANTASTIC_FACTOR) : plain;
}

/**
 * Size Gap.
 *
 * Count how many sizes the object is above the character. Take off one for each level of
 * Mighty, and any further shift from traits.
 *
 * Source: Rules text
 *
 * @param inputs.object A row of Objects & Sizes, by name.
 * @param inputs.size A row of Objects & Sizes, by name.
 * @param inputs.mighty A whole number, from 0 to 4.
 * @param inputs.size_shift A whole number.
 */
export function size_gap(inputs = {}) {
  for (const key in inputsOf(inputs, "size_gap")) {
    if (key !== "object" && key !== "size" && key !== "mighty" && key !== "size_shift") {
      throw unknownInput("size_gap", key, ["object", "size", "mighty", "size_shift"]);
    }
  }
  let { object, size = "Average", mighty = 0, size_shift = 0 } = inputs;
  if (!_SIZES_POSITIONS.has(object)) object = asMember(object, "object", _SIZES_POSITIONS);
  if (!_SIZES_POSITIONS.has(size)) size = asMember(size, "size", _SIZES_POSITIONS);
  if (!Number.isSafeInteger(mighty) || Object.is(mighty, -0) || mighty < 0 || mighty > 4) {
    mighty = asWhole(mighty, "mighty", 0, 4);
  }
  if (!Number.isSafeInteger(size_shift) || Object.is(size_shift, -0)) {
    size_shift = asWhole(size_shift, "size_shift");
  }
  return _size_gap(object, size, mighty, size_shift);
}

function _size_gap(object, size, mighty, size_shift) {
  // result = position(object) - position(size) - mighty - size_shift
  return sized(_SIZES_POSITIONS.get(object) - _SIZES_POSITIONS.get(size) - mighty - size_shift);
}

/**
 * Picking Things Up.
 *
 * The size gap decides what a character can do with an object.
 * • 0 or less: carry, swing and throw it.
 * • 1: only try to lift it.
 * • 2 or more: nothing. It is too big.
 *
 * The Narrator decides whether a thing holds together when it is picked up.
 *
 * People can be weapons too.
 *
 * Source: Rules text
 *
 * @param inputs.object A row of Objects & Sizes, by name.
 * @param inputs.size A row of Objects & Sizes, by name.
 * @param inputs.mighty A whole number, from 0 to 4.
 * @param inputs.size_shift A whole number.
 */
export function handling(inputs = {}) {
  for (const key in inputsOf(inputs, "handling")) {
    if (key !== "object" && key !== "size" && key !== "mighty" && key !== "size_shift") {
      throw unknownInput("handling", key, ["object", "size", "mighty", "size_shift"]);
    }
  }
  let { object, size = "Average", mighty = 0, size_shift = 0 } = inputs;
  if (!_SIZES_POSITIONS.has(object)) object = asMember(object, "object", _SIZES_POSITIONS);
  if (!_SIZES_POSITIONS.has(size)) size = asMember(size, "size", _SIZES_POSITIONS);
  if (!Number.isSafeInteger(mighty) || Object.is(mighty, -0) || mighty < 0 || mighty > 4) {
    mighty = asWhole(mighty, "mighty", 0, 4);
  }
  if (!Number.isSafeInteger(size_shift) || Object.is(size_shift, -0)) {
    size_shift = asWhole(size_shift, "size_shift");
  }
  return _handling(object, size, mighty, size_shift);
}

function _handling(object, size, mighty, size_shift) {
  // gap = size_gap(object, size, mighty, size_shift)
  const gap = _size_gap(object, size, mighty, size_shift);
  // verdict =
  //   gap <= 0: carry
  //   gap == 1: lift_only
  //   otherwise: too_big
  if (gap <= 0) return "carry";
  if (gap === 1) return "lift_only";
  return "too_big";
}

/**
 * Lifting.
 *
 * At a size gap of 1, lifting is a Melee check with Mighty added. Its difficulty is
 * Challenging.
 *
 * Source: Rules text; Mighty's bonus is from a fan transcription, not checked against print
 *
 * @param inputs.object A row of Objects & Sizes, by name.
 * @param inputs.rank A whole number, from 1 to 6.
 * @param inputs.melee A whole number.
 * @param inputs.size A row of Objects & Sizes, by name.
 * @param inputs.mighty A whole number, from 0 to 4.
 * @param inputs.size_shift A whole number.
 * @param inputs.edges A whole number, from 0 to 9.
 * @param inputs.troubles A whole number, from 0 to 9.
 */
export function lift(inputs = {}, options) {
  for (const key in inputsOf(inputs, "lift")) {
    if (
      key !== "object" &&
      key !== "rank" &&
      key !== "melee" &&
      key !== "size" &&
      key !== "mighty" &&
      key !== "size_shift" &&
      key !== "edges" &&
      key !== "troubles"
    ) {
      throw unknownInput(
        "lift",
        key,
        ["object", "rank", "melee", "size", "mighty", "size_shift", "edges", "troubles"],
      );
    }
  }
  let {
    object, rank, melee, size = "Average", mighty = 0, size_shift = 0, edges = 0, troubles = 0,
  } = inputs;
  if (!_SIZES_POSITIONS.has(object)) object = asMember(object, "object", _SIZES_POSITIONS);
  if (!Number.isSafeInteger(rank) || rank < 1 || rank > 6) rank = asWhole(rank, "rank", 1, 6);
  if (!Number.isSafeInteger(melee) || Object.is(melee, -0)) melee = asWhole(melee, "melee");
  if (!_SIZES_POSITIONS.has(size)) size = asMember(size, "size", _SIZES_POSITIONS);
  if (!Number.isSafeInteger(mighty) || Object.is(mighty, -0) || mighty < 0 || mighty > 4) {
    mighty = asWhole(mighty, "mighty", 0, 4);
  }
  if (!Number.isSafeInteger(size_shift) || Object.is(size_shift, -0)) {
    size_shift = asWhole(size_shift, "size_shift");
  }
  if (!Number.isSafeInteger(edges) || Object.is(edges, -0) || edges < 0 || edges > 9) {
    edges = asWhole(edges, "edges", 0, 9);
  }
  if (!Number.isSafeInteger(troubles) || Object.is(troubles, -0) || troubles < 0 || troubles > 9) {
    troubles = asWhole(troubles, "troubles", 0, 9);
  }
  const dice = metered(diceIn(options));

  // grip = handling(object, size, mighty, size_shift)
  const grip = _handling(object, size, mighty, size_shift);
  // lifted =
  //   grip == carry: yes
  //   grip == too_big: no
  //   otherwise: action_check(melee + mighty, target_number(rank, lift_difficulty), edges, troubles).success
  if (grip === "carry") return true;
  if (grip === "too_big") return false;
  return _action_check(
    sized(melee + mighty),
    _target_number(rank, LIFT_DIFFICULTY),
    edges,
    troubles,
    dice,
  ).success;
}

/**
 * Throwing.
 *
 * Anything a character can carry, they can throw as far as its range. With trouble it goes up
 * to twice as far.
 *
 * A grown character's longer throws are not covered here.
 *
 * Source: Rules text
 *
 * @param inputs.object A row of Objects & Sizes, by name.
 * @param inputs.distance Whole spaces of 5 ft. A whole number, at least 0.
 * @param inputs.size A row of Objects & Sizes, by name.
 * @param inputs.mighty A whole number, from 0 to 4.
 * @param inputs.size_shift A whole number.
 */
function throw_(inputs = {}) {
  for (const key in inputsOf(inputs, "throw")) {
    if (
      key !== "object" &&
      key !== "distance" &&
      key !== "size" &&
      key !== "mighty" &&
      key !== "size_shift"
    ) {
      throw unknownInput("throw", key, ["object", "distance", "size", "mighty", "size_shift"]);
    }
  }
  let { object, distance, size = "Average", mighty = 0, size_shift = 0 } = inputs;
  if (!_SIZES_POSITIONS.has(object)) object = asMember(object, "object", _SIZES_POSITIONS);
  if (!Number.isSafeInteger(distance) || Object.is(distance, -0) || distance < 0) {
    distance = asWhole(distance, "distance", 0);
  }
  if (!_SIZES_POSITIONS.has(size)) size = asMember(size, "size", _SIZES_POSITIONS);
  if (!Number.isSafeInteger(mighty) || Object.is(mighty, -0) || mighty < 0 || mighty > 4) {
    mighty = asWhole(mighty, "mighty", 0, 4);
  }
  if (!Number.isSafeInteger(size_shift) || Object.is(size_shift, -0)) {
    size_shift = asWhole(size_shift, "size_shift");
  }
  return _throw(object, distance, size, mighty, size_shift);
}

function _throw(object, distance, size, mighty, size_shift) {
  // gap = size_gap(object, size, mighty, size_shift)
  const gap = _size_gap(object, size, mighty, size_shift);
  // range =
  //   handling(object, size, mighty, size_shift) == carry: throwing_ranges(gap).range
  //   otherwise: none
  let range;
  if (_handling(object, size, mighty, size_shift) === "carry") {
    range = _lookup_throwing_ranges(gap).range;
  } else {
    range = null;
  }
  // band =
  //   range == none: too_big
  //   distance <= range: normal
  //   distance <= range * long_throw_factor: trouble
  //   otherwise: out_of_range
  let band;
  if (range === null) {
    band = "too_big";
  } else if (distance <= range) {
    band = "normal";
  } else if (distance <= sized(range * LONG_THROW_FACTOR)) {
    band = "trouble";
  } else {
    band = "out_of_range";
  }
  return { band, range };
}

/**
 * Objects as Weapons.
 *
 * Swing or throw anything you can carry. Roll once, add your ability and the object's attack,
 * and compare with each defense; everyone hit takes full damage.
 * The multiplier is your rank plus the best one of Mighty, the object's multiplier and any
 * other bonus. A Fantastic hit does ×2 damage and destroys the weapon.
 *
 * The number of targets is a ceiling. The Narrator says how many are really in reach.
 *
 * Ruling: to count targets, read one row smaller per size the attacker is above Average, or one
 * larger per size below.
 *
 * Ruling: a small object keeps its negative attack modifier.
 *
 * Ruling: throws use Melee, and add Mighty.
 *
 * Source: Rules text
 *
 * @param inputs.object A row of Objects & Sizes, by name.
 * @param inputs.rank A whole number, from 1 to 6.
 * @param inputs.ability A whole number.
 * @param inputs.targets An array, each item a record of defense and reduction.
 * @param inputs.size A row of Objects & Sizes, by name.
 * @param inputs.mighty A whole number, from 0 to 4.
 * @param inputs.size_shift A whole number.
 * @param inputs.bonus Other multiplier bonus. A whole number.
 * @param inputs.distance Give a distance to throw the object. A whole number, at least 0; or
 *   null.
 * @param inputs.target_size A row of Objects & Sizes, by name.
 * @param inputs.edges A whole number, from 0 to 9.
 * @param inputs.troubles A whole number, from 0 to 9.
 */
export function improvised_attack(inputs = {}, options) {
  for (const key in inputsOf(inputs, "improvised_attack")) {
    if (
      key !== "object" &&
      key !== "rank" &&
      key !== "ability" &&
      key !== "targets" &&
      key !== "size" &&
      key !== "mighty" &&
      key !== "size_shift" &&
      key !== "bonus" &&
      key !== "distance" &&
      key !== "target_size" &&
      key !== "edges" &&
      key !== "troubles"
    ) {
      throw unknownInput(
        "improvised_attack",
        key,
        [
          "object",
          "rank",
          "ability",
          "targets",
          "size",
          "mighty",
          "size_shift",
          "bonus",
          "distance",
          "target_size",
          "edges",
          "troubles",
        ],
      );
    }
  }
  let {
    object, rank, ability, targets, size = "Average", mighty = 0, size_shift = 0, bonus = 0,
    distance = null, target_size = "Average", edges = 0, troubles = 0,
  } = inputs;
  if (!_SIZES_POSITIONS.has(object)) object = asMember(object, "object", _SIZES_POSITIONS);
  if (!Number.isSafeInteger(rank) || rank < 1 || rank > 6) rank = asWhole(rank, "rank", 1, 6);
  if (!Number.isSafeInteger(ability) || Object.is(ability, -0)) {
    ability = asWhole(ability, "ability");
  }
  targets = _readFoeList(targets, "targets");
  if (!_SIZES_POSITIONS.has(size)) size = asMember(size, "size", _SIZES_POSITIONS);
  if (!Number.isSafeInteger(mighty) || Object.is(mighty, -0) || mighty < 0 || mighty > 4) {
    mighty = asWhole(mighty, "mighty", 0, 4);
  }
  if (!Number.isSafeInteger(size_shift) || Object.is(size_shift, -0)) {
    size_shift = asWhole(size_shift, "size_shift");
  }
  if (!Number.isSafeInteger(bonus) || Object.is(bonus, -0)) bonus = asWhole(bonus, "bonus");
  if (
    distance !== null &&
    (!Number.isSafeInteger(distance) || Object.is(distance, -0) || distance < 0)
  ) {
    distance = asWhole(distance, "distance", 0);
  }
  if (!_SIZES_POSITIONS.has(target_size)) {
    target_size = asMember(target_size, "target_size", _SIZES_POSITIONS);
  }
  if (!Number.isSafeInteger(edges) || Object.is(edges, -0) || edges < 0 || edges > 9) {
    edges = asWhole(edges, "edges", 0, 9);
  }
  if (!Number.isSafeInteger(troubles) || Object.is(troubles, -0) || troubles < 0 || troubles > 9) {
    troubles = asWhole(troubles, "troubles", 0, 9);
  }
  const dice = metered(diceIn(options));

  // require handling(object, size, mighty, size_shift) == carry
  if (_handling(object, size, mighty, size_shift) !== "carry") {
    throw new RuleError("The object is too big for this character to swing or throw.");
  }
  // require length(targets) > 0
  if (targets.length <= 0) throw new RuleError("An attack needs at least one target.");
  // band = if distance == none then none else throw(object, distance, size, mighty, size_shift).band
  const band = distance === null ? null : _throw(object, distance, size, mighty, size_shift).band;
  // require band != out_of_range
  if (band === "out_of_range") throw new RuleError("The throw is out of range.");
  // most_targets = shift(object, position(sizes.average) - position(target_size)).targets
  const most_targets = _SIZES_BY_NAME.get(
    shifted(_SIZES, _SIZES_POSITIONS.get(object) + (6 - _SIZES_POSITIONS.get(target_size)))
  ).targets;
  // require length(targets) <= most_targets
  if (targets.length > most_targets) {
    throw new RuleError(
      `Too many targets; this object can hit at most ${most_targets} of that size.`
    );
  }
  // range_trouble = if band == trouble then 1 else 0
  const range_trouble = band === "trouble" ? 1 : 0;
  // rolled = three_dice(edges - troubles - range_trouble)
  const rolled = _three_dice(edges - troubles - range_trouble, dice);
  // object_attack = if small_weapon_penalty then object.attack else max(object.attack, 0)
  let object_attack;
  if (SMALL_WEAPON_PENALTY) {
    object_attack = _SIZES_BY_NAME.get(object).attack;
  } else {
    object_attack = Math.max(_SIZES_BY_NAME.get(object).attack, 0);
  }
  // total = rolled.total + ability + object_attack
  const total = sized(sized(rolled.total + ability) + object_attack);
  // might = if distance != none and throw_with == agility then 0 else mighty
  const might = distance !== null && THROW_WITH === "agility" ? 0 : mighty;
  // multiplier = rank + max(might, bonus, object.multiplier)
  const multiplier = sized(rank + Math.max(might, bonus, _SIZES_BY_NAME.get(object).multiplier));
  // hits = list(total >= target.defense or rolled.perfect for target in targets)
  const hits = counted(dice, targets).map((target) => total >= target.defense || rolled.perfect);
  // damage = list(if hits[n] then damage(rolled.marvel, multiplier, ability, targets[n].reduction, rolled.fantastic) else 0 for n in 1..length(targets))
  const damage = through(dice, 1, targets.length).map(
    (n) =>
      itemAt(hits, n)
        ? _damage(rolled.marvel, multiplier, ability, targets[n - 1].reduction, rolled.fantastic)
        : 0
  );
  // destroyed = rolled.fantastic and any(hits)
  const destroyed = rolled.fantastic && hits.some(Boolean);
  // result = fantastic: rolled.fantastic
  return { total, fantastic: rolled.fantastic, multiplier, hits, damage, destroyed };
}

/**
 * Attacking Objects.
 *
 * A close attack on a still object always hits; roll only for damage. At range the target
 * number is 10, less 1 for each size the object is above the attacker, or more if below.
 * Against a held object or a vehicle, use its user's Agility defense less the object's attack.
 * If it is hit, the user keeps hold or control with an Agility check against the damage.
 *
 * Roll with your ability alone. The damage multiplier is your rank plus any bonus.
 *
 * Whether the object breaks is the Narrator's call. Simple things outlast complex ones; go with
 * what is most fun.
 *
 * Ruling: larger things are easier to hit.
 *
 * Source: Rules text
 *
 * @param inputs.object A row of Objects & Sizes, by name.
 * @param inputs.rank A whole number, from 1 to 6.
 * @param inputs.ability A whole number.
 * @param inputs.use "still", "held" or "vehicle".
 * @param inputs.reach "close" or "ranged".
 * @param inputs.size Attacker's size. A row of Objects & Sizes, by name.
 * @param inputs.bonus Multiplier bonus. A whole number.
 * @param inputs.agility User's Agility. A whole number.
 * @param inputs.defense User's Agility defense. A whole number; or null.
 * @param inputs.edges A whole number, from 0 to 9.
 * @param inputs.troubles A whole number, from 0 to 9.
 */
export function attack_object(inputs = {}, options) {
  for (const key in inputsOf(inputs, "attack_object")) {
    if (
      key !== "object" &&
      key !== "rank" &&
      key !== "ability" &&
      key !== "use" &&
      key !== "reach" &&
      key !== "size" &&
      key !== "bonus" &&
      key !== "agility" &&
      key !== "defense" &&
      key !== "edges" &&
      key !== "troubles"
    ) {
      throw unknownInput(
        "attack_object",
        key,
        [
          "object",
          "rank",
          "ability",
          "use",
          "reach",
          "size",
          "bonus",
          "agility",
          "defense",
          "edges",
          "troubles",
        ],
      );
    }
  }
  let {
    object, rank, ability, use = "still", reach = "close", size = "Average", bonus = 0, agility = 0,
    defense = null, edges = 0, troubles = 0,
  } = inputs;
  if (!_SIZES_POSITIONS.has(object)) object = asMember(object, "object", _SIZES_POSITIONS);
  if (!Number.isSafeInteger(rank) || rank < 1 || rank > 6) rank = asWhole(rank, "rank", 1, 6);
  if (!Number.isSafeInteger(ability) || Object.is(ability, -0)) {
    ability = asWhole(ability, "ability");
  }
  if (!_USE_POSITIONS.has(use)) use = asMember(use, "use", _USE_POSITIONS);
  if (!_REACH_POSITIONS.has(reach)) reach = asMember(reach, "reach", _REACH_POSITIONS);
  if (!_SIZES_POSITIONS.has(size)) size = asMember(size, "size", _SIZES_POSITIONS);
  if (!Number.isSafeInteger(bonus) || Object.is(bonus, -0)) bonus = asWhole(bonus, "bonus");
  if (!Number.isSafeInteger(agility) || Object.is(agility, -0)) {
    agility = asWhole(agility, "agility");
  }
  if (defense !== null && (!Number.isSafeInteger(defense) || Object.is(defense, -0))) {
    defense = asWhole(defense, "defense");
  }
  if (!Number.isSafeInteger(edges) || Object.is(edges, -0) || edges < 0 || edges > 9) {
    edges = asWhole(edges, "edges", 0, 9);
  }
  if (!Number.isSafeInteger(troubles) || Object.is(troubles, -0) || troubles < 0 || troubles > 9) {
    troubles = asWhole(troubles, "troubles", 0, 9);
  }
  const dice = metered(diceIn(options));

  // target =
  //   use != still: default(defense, base_defense + agility) - object.attack
  //   reach == ranged: still_target - easier_per_size * (position(object) - position(size))
  //   otherwise: none
  let target;
  if (use !== "still") {
    target = sized(
      orElse(defense, sized(BASE_DEFENSE + agility)) - _SIZES_BY_NAME.get(object).attack
    );
  } else if (reach === "ranged") {
    target = sized(
      STILL_TARGET - sized(
        EASIER_PER_SIZE * (_SIZES_POSITIONS.get(object) - _SIZES_POSITIONS.get(size))
      )
    );
  } else {
    target = null;
  }
  // rolled = action_roll(edges, troubles)
  const rolled = _action_roll(edges, troubles, dice);
  // hit = target == none or rolled.total + ability >= target or rolled.perfect
  const hit = target === null || sized(rolled.total + ability) >= target || rolled.perfect;
  // damage =
  //   hit: damage(rolled.marvel, rank + bonus, ability, fantastic = rolled.fantastic)
  //   otherwise: 0
  let damage;
  if (hit) {
    damage = _damage(rolled.marvel, sized(rank + bonus), ability, 0, rolled.fantastic);
  } else {
    damage = 0;
  }
  // kept =
  //   use == still or not hit: none
  //   damage == 0: yes
  //   otherwise: action_check(agility, damage).success
  let kept;
  if (use === "still" || !hit) {
    kept = null;
  } else if (damage === 0) {
    kept = true;
  } else {
    kept = _action_check(agility, damage, 0, 0, dice).success;
  }
  return { target, hit, damage, kept };
}

/**
 * Knockback Distance.
 *
 * The target flies 5 spaces for each point of the damage multiplier left after reduction.
 *
 * Source: Fan transcription, not checked against print
 *
 * @param inputs.multiplier A whole number.
 * @param inputs.reduction A whole number, at least 0.
 */
export function knockback(inputs = {}) {
  for (const key in inputsOf(inputs, "knockback")) {
    if (key !== "multiplier" && key !== "reduction") {
      throw unknownInput("knockback", key, ["multiplier", "reduction"]);
    }
  }
  let { multiplier, reduction = 0 } = inputs;
  if (!Number.isSafeInteger(multiplier) || Object.is(multiplier, -0)) {
    multiplier = asWhole(multiplier, "multiplier");
  }
  if (!Number.isSafeInteger(reduction) || Object.is(reduction, -0) || reduction < 0) {
    reduction = asWhole(reduction, "reduction", 0);
  }
  return _knockback(multiplier, reduction);
}

function _knockback(multiplier, reduction) {
  // result = knockback_spaces * max(multiplier - reduction, 0)
  return sized(KNOCKBACK_SPACES * Math.max(sized(multiplier - reduction), 0));
}

/**
 * Plowing Through Things.
 *
 * Anyone thrown, knocked back, ramming or falling meets each obstacle in turn. If the damage
 * left beats its threshold, they break through and the threshold comes off that damage. If not,
 * they stop there.
 *
 * They leave a hole of their own size, and take no further damage.
 *
 * Ruling: damage equal to the threshold does not break through.
 *
 * The damage of a fall is not covered here.
 *
 * Source: Rules text
 *
 * @param inputs.damage A whole number, at least 0.
 * @param inputs.distance Whole spaces of 5 ft. A whole number, at least 0.
 * @param inputs.path An array, each item a record of thing and at.
 * @param inputs.size A row of Objects & Sizes, by name.
 */
export function plow(inputs = {}, options) {
  for (const key in inputsOf(inputs, "plow")) {
    if (key !== "damage" && key !== "distance" && key !== "path" && key !== "size") {
      throw unknownInput("plow", key, ["damage", "distance", "path", "size"]);
    }
  }
  let { damage, distance, path, size = "Average" } = inputs;
  if (!Number.isSafeInteger(damage) || Object.is(damage, -0) || damage < 0) {
    damage = asWhole(damage, "damage", 0);
  }
  if (!Number.isSafeInteger(distance) || Object.is(distance, -0) || distance < 0) {
    distance = asWhole(distance, "distance", 0);
  }
  path = _readBarrierList(path, "path");
  if (!_SIZES_POSITIONS.has(size)) size = asMember(size, "size", _SIZES_POSITIONS);
  return _plow(damage, distance, path, size, metered(diceIn(options)));
}

function _plow(damage, distance, path, size, dice) {
  // require all(path[n - 1].at <= path[n].at for n in 2..length(path))
  if (!through(dice, 2, path.length).every((n) => path[n - 2].at <= path[n - 1].at)) {
    throw new RuleError("List the obstacles in order, nearest first.");
  }
  // broken = 0
  let broken = 0;
  // left = damage
  let left = damage;
  // travelled = distance
  let travelled = distance;
  // stopped_by = none
  let stopped_by = null;
  // flight: for obstacle in path
  for (const obstacle of path) {
    // while stopped_by == none and obstacle.at <= distance
    if (!(stopped_by === null && obstacle.at <= distance)) break;
    // threshold = obstacle.thing.threshold
    const threshold = _OBSTACLES_BY_NAME.get(obstacle.thing).threshold;
    // breaks = left > threshold or (plow_on_tie and left == threshold)
    const breaks = left > threshold || (PLOW_ON_TIE && left === threshold);
    // next broken = if breaks then broken + 1 else broken
    broken = breaks ? sized(broken + 1) : broken;
    // next left = if breaks then left - threshold else left
    left = breaks ? sized(left - threshold) : left;
    // next travelled = if breaks then travelled else obstacle.at
    travelled = breaks ? travelled : obstacle.at;
    // next stopped_by = if breaks then none else obstacle.thing
    stopped_by = breaks ? null : obstacle.thing;
    dice.spend(1);
  }
  // hole = if flight.broken > 0 then size else none
  const hole = broken > 0 ? size : null;
  // result =
  //   broken: flight.broken
  //   left: flight.left
  //   travelled: flight.travelled
  //   stopped_by: flight.stopped_by
  return { broken, left, travelled, stopped_by, hole };
}

/**
 * Knockback Attack.
 *
 * Make a close attack with a multiplier of rank plus Mighty. On a Fantastic success, a Mighty
 * attacker may also knock the target back, to plow through things with the whole of the damage.
 *
 * Source: Rules text
 *
 * @param inputs.rank A whole number, from 1 to 6.
 * @param inputs.melee A whole number.
 * @param inputs.defense A whole number.
 * @param inputs.path An array, each item a record of thing and at.
 * @param inputs.mighty A whole number, from 0 to 4.
 * @param inputs.reduction A whole number, at least 0.
 * @param inputs.knock Chooses to knock back. `true` or `false`.
 * @param inputs.edges A whole number, from 0 to 9.
 * @param inputs.troubles A whole number, from 0 to 9.
 */
export function knockback_attack(inputs = {}, options) {
  for (const key in inputsOf(inputs, "knockback_attack")) {
    if (
      key !== "rank" &&
      key !== "melee" &&
      key !== "defense" &&
      key !== "path" &&
      key !== "mighty" &&
      key !== "reduction" &&
      key !== "knock" &&
      key !== "edges" &&
      key !== "troubles"
    ) {
      throw unknownInput(
        "knockback_attack",
        key,
        ["rank", "melee", "defense", "path", "mighty", "reduction", "knock", "edges", "troubles"],
      );
    }
  }
  let {
    rank, melee, defense, path, mighty = 0, reduction = 0, knock = true, edges = 0, troubles = 0,
  } = inputs;
  if (!Number.isSafeInteger(rank) || rank < 1 || rank > 6) rank = asWhole(rank, "rank", 1, 6);
  if (!Number.isSafeInteger(melee) || Object.is(melee, -0)) melee = asWhole(melee, "melee");
  if (!Number.isSafeInteger(defense) || Object.is(defense, -0)) {
    defense = asWhole(defense, "defense");
  }
  path = _readBarrierList(path, "path");
  if (!Number.isSafeInteger(mighty) || Object.is(mighty, -0) || mighty < 0 || mighty > 4) {
    mighty = asWhole(mighty, "mighty", 0, 4);
  }
  if (!Number.isSafeInteger(reduction) || Object.is(reduction, -0) || reduction < 0) {
    reduction = asWhole(reduction, "reduction", 0);
  }
  if (typeof knock !== "boolean") knock = asBool(knock, "knock");
  if (!Number.isSafeInteger(edges) || Object.is(edges, -0) || edges < 0 || edges > 9) {
    edges = asWhole(edges, "edges", 0, 9);
  }
  if (!Number.isSafeInteger(troubles) || Object.is(troubles, -0) || troubles < 0 || troubles > 9) {
    troubles = asWhole(troubles, "troubles", 0, 9);
  }
  const dice = metered(diceIn(options));

  // require all(path[n - 1].at <= path[n].at for n in 2..length(path))
  if (!through(dice, 2, path.length).every((n) => path[n - 2].at <= path[n - 1].at)) {
    throw new RuleError("List the obstacles in order, nearest first.");
  }
  // attack = action_check(melee, defense, edges, troubles)
  const attack = _action_check(melee, defense, edges, troubles, dice);
  // multiplier = rank + mighty
  const multiplier = rank + mighty;
  // damage =
  //   attack.success: damage(attack.marvel, multiplier, melee, reduction, attack.fantastic)
  //   otherwise: 0
  let damage;
  if (attack.success) {
    damage = _damage(attack.marvel, multiplier, melee, reduction, attack.fantastic);
  } else {
    damage = 0;
  }
  // knocked = knock and mighty > 0 and attack.success and attack.fantastic
  const knocked = knock && mighty > 0 && attack.success && attack.fantastic;
  // distance =
  //   knocked: knockback(multiplier, reduction)
  //   otherwise: 0
  const distance = knocked ? _knockback(multiplier, reduction) : 0;
  // flight =
  //   knocked: plow(damage, distance, path)
  //   otherwise: none
  const flight = knocked ? _plow(damage, distance, path, "Average", dice) : null;
  // broken = if flight == none then 0 else flight.broken
  const broken = flight === null ? 0 : flight.broken;
  // left = if flight == none then 0 else flight.left
  const left = flight === null ? 0 : flight.left;
  // travelled = if flight == none then 0 else flight.travelled
  const travelled = flight === null ? 0 : flight.travelled;
  // result =
  //   total: attack.total
  //   hit: attack.success
  return { total: attack.total, hit: attack.success, damage, distance, broken, left, travelled };
}

export { Dice, Fraction, RuleError, throw_ as throw };
