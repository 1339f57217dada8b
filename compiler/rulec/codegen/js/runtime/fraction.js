// Numbers that are not whole.

import { RuleError } from "./errors.js";

/** An exact fraction in its lowest terms. Rules give a plain `number` for anything that is whole. */
export class Fraction {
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

export function divisionByZero() {
  return new RuleError("division by zero: nothing can be divided by 0");
}

/** @param {bigint} value */
export function bigAbs(value) {
  return value < 0n ? -value : value;
}

/** @param {bigint} value */
export function bitLength(value) {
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
export function numeratorOf(value) {
  return typeof value === "number" ? BigInt(value) : value.numerator;
}

/** @param {number | Fraction} value */
export function denominatorOf(value) {
  return typeof value === "number" ? 1n : value.denominator;
}
