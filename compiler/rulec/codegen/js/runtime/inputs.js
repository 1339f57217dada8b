// Checking what a caller passes in.

import { between, compare, ratio, whole } from "./arithmetic.js";
import { RuleError } from "./errors.js";
import { Fraction } from "./fraction.js";
import { MOST_DIGITS } from "./limits.js";
import { parseDice } from "./notation.js";
import { firstCharacters, inQuotes } from "./strings.js";
import { showKey } from "./tables.js";
import { foldName, suggestion } from "./text.js";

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
export function refuseInput(name, wanted, value) {
  if (value === undefined) return new RuleError(`\`${name}\` is missing; it must be ${wanted}`);
  return new RuleError(`\`${name}\` must be ${wanted}, not ${firstCharacters(showInput(value, 120), 60)}`);
}

/**
 * @param {number | Fraction} value
 * @param {string} name
 * @param {number | Fraction | null} low
 * @param {number | Fraction | null} high
 */
export function checkBounds(value, name, low, high) {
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
export function asWhole(value, name, low = null, high = null) {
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
export function spelledNumber(text) {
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
export function asNumber(value, name, low = null, high = null) {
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
export function asBool(value, name) {
  if (typeof value !== "boolean") throw refuseInput(name, "yes or no (True or False)", value);
  return value;
}

/**
 * @param {unknown} value
 * @param {string} name
 */
export function asText(value, name) {
  if (typeof value !== "string") throw refuseInput(name, "text", value);
  return value;
}

/**
 * @param {unknown} value
 * @param {string} name
 */
export function asDice(value, name) {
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
export function asMember(value, name, members) {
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
export function asItems(value, name) {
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
export function asFields(value, name, names, defaults) {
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
