// Exact sums that refuse in the designer's words. A whole number is a `number`, and any other is a `Fraction`.

import { RuleError } from "./errors.js";
import { Fraction, bigAbs, bitLength, denominatorOf, divisionByZero, numeratorOf } from "./fraction.js";
import { TOO_LARGE, sized, sizedFraction, tooLarge } from "./limits.js";

/**
 * Return a whole number as a `number`, unless it is too large to be exact.
 * @param {number | bigint} value
 */
export function whole(value) {
  if (typeof value === "bigint" && bigAbs(value) >= TOO_LARGE) throw tooLarge();
  return sized(Number(value));
}

/**
 * Return one whole number over another.
 * @param {bigint} top
 * @param {bigint} bottom
 */
export function ratio(top, bottom) {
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
export function add(left, right) {
  if (typeof left === "number" && typeof right === "number") return sized(left + right);
  return ratio(crossed(left, right) + crossed(right, left), denominatorOf(left) * denominatorOf(right));
}

/**
 * @param {number | Fraction} left
 * @param {number | Fraction} right
 */
export function sub(left, right) {
  if (typeof left === "number" && typeof right === "number") return sized(left - right);
  return ratio(crossed(left, right) - crossed(right, left), denominatorOf(left) * denominatorOf(right));
}

/**
 * @param {number | Fraction} left
 * @param {number | Fraction} right
 */
export function mul(left, right) {
  if (typeof left === "number" && typeof right === "number") return sized(left * right);
  return ratio(numeratorOf(left) * numeratorOf(right), denominatorOf(left) * denominatorOf(right));
}

/**
 * @param {number | Fraction} left
 * @param {number | Fraction} right
 */
export function div(left, right) {
  if (typeof left === "number" && typeof right === "number" && left % right === 0) return left / right + 0;
  return ratio(crossed(left, right), crossed(right, left));
}

/**
 * @param {number | Fraction} left
 * @param {number | Fraction} right
 */
export function divide(left, right) {
  return div(left, right);
}

/**
 * Divide, rounding down.
 * @param {number | Fraction} left
 * @param {number | Fraction} right
 */
export function floorDiv(left, right) {
  if (right === 0) throw divisionByZero();
  if (typeof left === "number" && typeof right === "number") return Math.floor(left / right) + 0;
  return whole(bigFloor(crossed(left, right), crossed(right, left)));
}

/**
 * Return the remainder, which has the sign of the divisor.
 * @param {number | Fraction} left
 * @param {number | Fraction} right
 */
export function mod(left, right) {
  if (right === 0) throw divisionByZero();
  if (typeof left === "number" && typeof right === "number") {
    const rest = left % right;
    return rest !== 0 && rest < 0 !== right < 0 ? rest + right : rest + 0;
  }
  const top = crossed(left, right);
  const bottom = crossed(right, left);
  return ratio(top - bottom * bigFloor(top, bottom), denominatorOf(left) * denominatorOf(right));
}

/** @param {number | Fraction} value */
export function neg(value) {
  return typeof value === "number" ? 0 - value : new Fraction(-value.numerator, value.denominator);
}

/**
 * Order two numbers, and return a number below, at or above zero.
 * @param {number | Fraction} left
 * @param {number | Fraction} right
 */
export function compare(left, right) {
  if (typeof left === "number" && typeof right === "number") return left - right;
  return Math.sign(Number(crossed(left, right) - crossed(right, left)));
}

/**
 * Say whether two values are the same, looking inside fractions, lists and records.
 * @param {any} left
 * @param {any} right
 * @returns {boolean}
 */
export function equal(left, right) {
  if (left === right) return true;
  if (typeof left !== "object" || typeof right !== "object" || left === null || right === null) return false;
  if (Array.isArray(left)) {
    return Array.isArray(right) && left.length === right.length && left.every((item, at) => equal(item, right[at]));
  }
  const keys = Object.keys(left);
  return keys.length === Object.keys(right).length && keys.every((key) => equal(left[key], right[key]));
}

/**
 * @template {number | Fraction} N
 * @param {N} divisor
 */
export function nonzero(divisor) {
  if (divisor === 0) throw divisionByZero();
  return divisor;
}

/** @param {number | Fraction} value */
export function roundDown(value) {
  return typeof value === "number" ? value : whole(bigFloor(value.numerator, value.denominator));
}

/** @param {number | Fraction} value */
export function roundUp(value) {
  return typeof value === "number" ? value : whole(-bigFloor(-value.numerator, value.denominator));
}

/**
 * Return the nearest whole number. Halves go away from zero.
 * @param {number | Fraction} value
 */
export function roundAway(value) {
  if (typeof value === "number") return value;
  const nearest = (2n * bigAbs(value.numerator) + value.denominator) / (2n * value.denominator);
  return whole(value.numerator < 0n ? -nearest : nearest);
}

/**
 * @param {bigint} base
 * @param {number} exponent
 */
function bigPower(base, exponent) {
  // What is sure to be too large is refused before it is worked out.
  if (bigAbs(base) > 1n && (bitLength(base) - 1) * exponent > 3400) throw tooLarge();
  return base ** BigInt(bigAbs(base) <= 1n && exponent > 2 ? 2 + (exponent % 2) : exponent);
}

/**
 * @param {number} base
 * @param {number} exponent
 */
export function wholePower(base, exponent) {
  if (exponent < 0) throw new RuleError(`a whole number cannot be raised to the negative power ${exponent}`);
  if (exponent > 53) return whole(bigPower(BigInt(base), exponent));
  // JavaScript's own `**` does not promise an exact result.
  let power = 1;
  for (let done = 0; done < exponent; done++) power *= base;
  return sized(power);
}

/**
 * @param {number | Fraction} base
 * @param {number} exponent
 */
export function exactPower(base, exponent) {
  const top = bigPower(numeratorOf(base), Math.abs(exponent));
  const bottom = bigPower(denominatorOf(base), Math.abs(exponent));
  return exponent >= 0 ? ratio(top, bottom) : ratio(bottom, top);
}

/**
 * @template {number | Fraction} N
 * @param {N} value
 * @param {N} low
 * @param {N} high
 */
export function clamped(value, low, high) {
  if (compare(low, high) > 0) throw new RuleError("`clamp` was given a lowest value above its highest");
  return compare(value, low) < 0 ? low : compare(value, high) > 0 ? high : value;
}

/**
 * @param {number | Fraction} value
 * @param {number | Fraction} low
 * @param {number | Fraction} high
 */
export function between(value, low, high) {
  return compare(low, value) <= 0 && compare(value, high) <= 0;
}

/** @param {number | Fraction} value */
export function magnitude(value) {
  return compare(value, 0) < 0 ? neg(value) : value;
}

/** @param {Iterable<number | Fraction>} values */
export function exactSum(values) {
  /** @type {number | Fraction} */
  let total = 0;
  for (const value of values) total = add(total, value);
  return total;
}
