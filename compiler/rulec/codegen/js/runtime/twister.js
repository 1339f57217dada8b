// The Mersenne Twister, MT19937, seeded and read as CPython does, so that one seed gives the same dice in both targets.

import { RuleError } from "./errors.js";
import { sha512 } from "./sha512.js";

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

export class Twister {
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
