/** Reads inputs as they were typed into a form. Each fault is worded for the reader, and leads to its field. */

import { compare, div } from "../../../codegen/js/runtime/arithmetic.js";
import { asBasket } from "../../../codegen/js/runtime/baskets.js";
import { RuleError } from "../../../codegen/js/runtime/errors.js";
import { asDice, asMember } from "../../../codegen/js/runtime/inputs.js";
import { readMeasure, splitNumber } from "../../../codegen/js/runtime/measures.js";
import { exactly } from "./words.js";

/** @import { ChoiceType, Field, Invalid, NumberType, Type, Typed } from "./types.js" */
/** @typedef {(string | number)[]} Path */

const NEEDED = "This is needed.";

/** What is wrong with one entry. */
class Mistake extends Error {}

/**
 * Read the inputs that were filled in. One that is left to its default is not among the values.
 * @param {readonly Field[]} fields
 * @param {{ [input: string]: Typed }} inputs
 */
export function readInputs(fields, inputs) {
  const reader = new Reader();
  const given = fields.filter((field) => !isBlank(part(inputs, field.name)) || field.initial === undefined);
  return { values: reader.fields(given, inputs, []), faults: reader.faults };
}

class Reader {
  /** @type {Invalid["faults"]} */
  faults = [];

  /**
   * @param {readonly Field[]} fields
   * @param {{ [field: string]: Typed }} typed
   * @param {Path} path
   * @returns {Record<string, unknown>}
   */
  fields(fields, typed, path) {
    const pairs = fields.map(({ name, type, initial }) => {
      const entry = part(typed, name);
      return [name, this.value(isBlank(entry) ? initial : entry, type, [...path, name], isBlank(entry))];
    });
    return Object.fromEntries(pairs);
  }

  /**
   * @param {Typed | undefined} typed
   * @param {Type} type
   * @param {Path} path
   * @param {boolean} isDefault
   * @returns {unknown}
   */
  value(typed, type, path, isDefault = false) {
    try {
      if (isDefault && typed === "") return "";
      if (typed !== null && typed !== undefined && !isBlank(typed)) return this.filledIn(typed, type, path);
      if (type.optional) return null;
      throw new Mistake(NEEDED);
    } catch (error) {
      if (!(error instanceof Mistake || error instanceof RuleError)) throw error;
      this.faults.push({ path, message: error instanceof Mistake ? error.message : asSentence(error.message) });
      return null;
    }
  }

  /**
   * @param {NonNullable<Typed>} typed
   * @param {Type} type
   * @param {Path} path
   * @returns {unknown}
   */
  filledIn(typed, type, path) {
    if (type.kind === "list") {
      if (!Array.isArray(typed)) throw new Mistake("Give a list.");
      if (type.item.kind === "choice" && !type.item.optional) return this.basket(typed, type.item, path);
      return typed.map((item, at) => this.value(item, type.item, [...path, at]));
    }
    if (type.kind === "record") {
      if (typeof typed === "object" && !Array.isArray(typed)) return this.fields(type.fields, typed, path);
      if (type.rows?.some((row) => row.value === typed)) return typed;
      throw new Mistake("Choose from the list, or fill in each part.");
    }
    if (type.kind === "bool") {
      if (typeof typed !== "boolean") throw new Mistake("Choose yes or no.");
      return typed;
    }
    // A phone's keyboard may give wide digits, or spaces that do not break.
    const text = String(typed).trim();
    if (type.kind === "number") return readNumber(plainCharacters(text), type);
    if (type.kind === "dice") return orElse(() => asDice(plainCharacters(text), ""), "Enter dice, such as 2d6+1.");
    return type.kind === "choice" ? orElse(() => asMember(text, "", placesOf(type)), "Choose from the list.") : text;
  }

  /**
   * Read a list of members, in which an item may have an amount, as in "3 Ale".
   * @param {Typed[]} typed
   * @param {ChoiceType} choice
   * @param {Path} path
   */
  basket(typed, choice, path) {
    const members = placesOf(choice);
    return typed.flatMap((item, at) => {
      try {
        return asBasket([item], "", members);
      } catch (error) {
        if (!(error instanceof RuleError)) throw error;
        this.faults.push({ path: [...path, at], message: isBlank(item) ? NEEDED : "Choose from the list." });
        return [];
      }
    });
  }
}

/**
 * @param {string} text
 * @param {NumberType} type
 */
function readNumber(text, type) {
  const value = amountFrom(text, type);
  if (value === null) throw new Mistake(numberHint(text, type));
  if (type.whole && /^[1-9]\d{0,2}\.\d{3}$/.test(text)) {
    throw new Mistake(`If the point marks thousands, enter ${text.replace(".", "")}.`);
  }
  if (type.whole && typeof value !== "number") {
    throw new Mistake(`Enter a whole number${type.measure ? ` of ${type.measure.suffixes[1].trim()}` : ""}.`);
  }
  const [low, high] = type.bounds ?? [null, null];
  if ((low !== null && compare(value, exactly(low)) < 0) || (high !== null && compare(value, exactly(high)) > 0)) {
    throw new Mistake(`This must be ${low !== null && high !== null ? "from " : ""}${type.range}.`);
  }
  return value;
}

/**
 * Read a number, which may have units or be a percentage, as `amount_from` does in check/types/literals.py.
 * @param {string} text
 * @param {NumberType} type
 */
function amountFrom(text, { measure, whole }) {
  if (measure) return readMeasure(text, new Map(measure.units.map(([unit, worth]) => [unit, exactly(worth)])));
  const found = splitNumber(text);
  if (!found) return null;
  const [value, unit] = found;
  if (!unit) return value;
  return unit === "%" && !whole ? div(value, 100) : null;
}

/**
 * @param {string} text
 * @param {NumberType} type
 */
function numberHint(text, { measure, whole, percent }) {
  if (/^[-+−]?\d+,\d{1,2}(?!\d)/.test(text) && (measure || !whole)) {
    return `Write decimals with a point: ${text.replace(",", ".")}.`;
  }
  if (measure) return `Enter a number, or an amount in ${measure.units.map(([unit]) => unit).join(", ")}.`;
  if (percent) return "Enter a percentage, such as 25%.";
  return whole ? "Enter a whole number, such as 3." : "Enter a number, such as 3, 1.5 or 1/2.";
}

/** @param {ChoiceType} choice */
function placesOf(choice) {
  return new Map(choice.members.map((member, at) => [member, at]));
}

/** @param {string} text */
function plainCharacters(text) {
  return text.replace(/[\uff01-\uff5e]/g, (wide) => wide.normalize("NFKC")).replace(/\s+/g, " ");
}

/**
 * @template T
 * @param {() => T} read
 * @param {string} message
 */
function orElse(read, message) {
  try {
    return read();
  } catch (error) {
    throw error instanceof RuleError ? new Mistake(message) : error;
  }
}

/** @param {string} message */
export function asSentence(message) {
  return `${message[0].toUpperCase()}${message.slice(1)}.`;
}

/**
 * A designer may call a field `constructor`, so only an object's own properties count.
 * @param {{ [field: string]: Typed }} typed
 * @param {string} name
 */
function part(typed, name) {
  return Object.hasOwn(typed, name) ? typed[name] : undefined;
}

/** @param {Typed | undefined} typed */
function isBlank(typed) {
  return typed === undefined || (typeof typed === "string" && typed.trim() === "");
}
