/** Values in words, as wording/results.py and wording/values.py give them. The labels come from the description. */

import { Fraction } from "../../../codegen/js/runtime/fraction.js";
import { showMixed, showPercent, splitNumber } from "../../../codegen/js/runtime/measures.js";
import { showNumber, withUnit } from "../../../codegen/js/runtime/text.js";

/** @import { ChoiceType, Field, NumberType, Type } from "./types.js" */
/** @typedef {number | Fraction} Exact */

/**
 * @param {unknown} value
 * @returns {value is Record<string, unknown>}
 */
export function isRecord(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof Fraction);
}

/**
 * Read a number that the compiler wrote, such as "-7/2".
 * @param {string} text
 * @returns {Exact}
 */
export function exactly(text) {
  return /** @type {[Exact, string]} */ (splitNumber(text))[0];
}

/**
 * Turn what the module gave into plain data, as `to_value` does in execute/loader.py. Formula columns are worked out,
 * except in a row of one of the tables `inside`, or there might be no end to them.
 * @param {any} thing
 * @param {Type} type
 * @param {readonly string[]} inside
 * @returns {unknown}
 */
export function toValue(thing, type, inside = []) {
  if (thing === null || typeof thing !== "object") return thing;
  if (type.kind === "choice") return thing.name;
  if (type.kind === "list") return thing.map((/** @type {unknown} */ item) => toValue(item, type.item, inside));
  if (type.kind !== "record") return thing;
  const isRepeat = type.table !== undefined && inside.includes(type.table);
  const within = type.table === undefined || isRepeat ? inside : [...inside, type.table];
  const fields = type.fields.filter((field) => !(isRepeat && field.worked));
  return Object.fromEntries(fields.map((field) => [field.name, toValue(thing[field.name], field.type, within)]));
}

/**
 * Give a line for each field of a record or row, or for each record in a list. Any other value takes one line.
 * @param {unknown} value
 * @param {Type} type
 * @returns {{ label: string, text: string }[]}
 */
export function resultLines(value, type) {
  if (isRecord(value) && type.kind === "record") {
    const fields = withoutPictures(type.fields);
    const lines = fields.map((field) => ({ label: field.label, text: said(value[field.name], field.type) }));
    if (lines.length > (type.table ? 1 : 0)) return lines;
  }
  if (Array.isArray(value) && type.kind === "list" && value.some(isRecord)) {
    return value.map((item) => ({ label: "", text: said(item, type.item) }));
  }
  return [{ label: "", text: said(value, type) }];
}

/**
 * @param {unknown} value
 * @param {Type} type
 * @returns {string}
 */
export function said(value, type) {
  if (value === null || (Array.isArray(value) && value.length === 0)) return "none";
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (Array.isArray(value) && type.kind === "list") {
    const words = value.map((item) => said(item, type.item));
    const isCounted = type.item.kind === "choice" && type.item.counted && !value.includes(null);
    return listWords(isCounted ? withAmounts(words) : words);
  }
  if (isRecord(value) && type.kind === "record") {
    const held = type.fields.filter((field) => Object.hasOwn(value, field.name));
    const fields = withoutPictures(held);
    if (fields.length === 0) return held.length > 0 ? "a picture" : "none";
    if (!type.named && !(type.table && fields.length === 1)) return labelled(fields, value);
    const first = said(value[fields[0].name], fields[0].type);
    return fields.length > 1 ? `${first} (${labelled(fields.slice(1), value)})` : first;
  }
  if (type.kind === "number") return amountWords(/** @type {Exact} */ (value), type);
  const text = String(value);
  if (type.kind === "choice") return memberWords(text, type);
  if (type.kind === "record") return type.rows?.find((row) => row.value === text)?.label ?? text;
  return type.kind === "dice" ? text.replace(/[-‐‑‒–—―]/g, "−").replaceAll("*", "×") : text.trim();
}

/**
 * A picture's value is the name of its file, which tells a reader nothing and may give a secret away.
 * @param {readonly Field[]} fields
 */
export function withoutPictures(fields) {
  return fields.filter((field) => !field.picture);
}

/**
 * Give the values after their labels, as in "Rank 5, Size Big, Dice (3, 6)".
 * @param {readonly Field[]} fields
 * @param {Record<string, unknown>} values
 */
export function labelled(fields, values) {
  return fields.map((field) => withLabel(field.label, said(values[field.name], field.type))).join(", ");
}

/**
 * @param {string} label
 * @param {string} text
 */
export function withLabel(label, text) {
  return text.includes(", ") ? `${label} (${text})` : `${label} ${text}`;
}

/** @param {readonly string[]} items */
export function listWords(items) {
  return items.join(items.some((item) => item.includes(", ")) ? "; " : ", ");
}

/**
 * Give a number a typesetter's minus sign.
 * @param {string} text
 */
export function numberWords(text) {
  return text.replace(/^-/, "−");
}

/**
 * Name some dice of one kind. "d66" and "d666" mean dice read as digits, so those two take brackets.
 * @param {string} die
 * @param {number} count
 */
export function diceName(die, count) {
  return (count === 1 ? "" : count) + die.replace(/^d(666?)$/, "d($1)");
}

/**
 * @param {Exact} value
 * @param {NumberType} type
 */
function amountWords(value, { signed, percent, measure }) {
  const plus = signed && (typeof value === "number" ? value : value.numerator) > 0 ? "+" : "";
  if (measure?.mixed) {
    /** @type {[Exact, string, string][]} */
    const units = measure.mixed.map(([worth, one, many]) => [exactly(worth), one, many]);
    return numberWords(showMixed(value, units, plus));
  }
  if (percent) return numberWords(showPercent(value, plus));
  const number = plus + showNumber(value);
  return numberWords(measure ? withUnit(number, ...measure.suffixes) : number);
}

/** @type {WeakMap<ChoiceType, Map<string, string>>} */
const labelsByMember = new WeakMap();

/**
 * @param {string} member
 * @param {ChoiceType} type
 */
function memberWords(member, type) {
  if (!labelsByMember.has(type)) {
    labelsByMember.set(type, new Map(type.members.map((each, at) => [each, type.labels[at]])));
  }
  return labelsByMember.get(type)?.get(member) ?? member;
}

/**
 * Count each run of one name, as in "3 × Ale".
 * @param {readonly string[]} names
 */
function withAmounts(names) {
  /** @type {{ name: string, count: number }[]} */
  const runs = [];
  for (const name of names) {
    const last = runs.at(-1);
    if (last?.name === name) last.count += 1;
    else runs.push({ name, count: 1 });
  }
  return runs.map(({ name, count }) => (count > 1 ? `${count} × ${name}` : name));
}
