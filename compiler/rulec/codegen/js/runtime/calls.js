// The two arguments of every public function, and rows that are given as records.

import { Dice, SHARED_DICE } from "./dice.js";
import { RuleError } from "./errors.js";
import { Meter } from "./meter.js";
import { suggestion } from "./text.js";

/**
 * Return a call's first argument, unless it is not an object of inputs.
 * @param {unknown} inputs
 * @param {string} owner
 */
export function inputsOf(inputs, owner) {
  if (typeof inputs === "object" && inputs !== null && !(Symbol.iterator in inputs)) return inputs;
  throw new RuleError(`\`${owner}\` takes its inputs as one object, with a property for each`);
}

/**
 * @param {string} owner
 * @param {string} given
 * @param {readonly string[]} names
 */
export function unknownInput(owner, given, names) {
  const known = names.length ? `it has ${names.join(", ")}${suggestion(given, names)}` : "it has none";
  const cure = given === "dice" ? "pass `{ dice }` as the second argument" : known;
  return new RuleError(`\`${owner}\` has no input \`${given}\`; ${cure}`);
}

/**
 * Return the dice in a call's second argument. Dice passed in any other way are refused, lest a seed be ignored.
 * @param {{ dice?: Dice | Meter | null } | null | undefined} options
 */
export function diceIn(options) {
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
export function cellsOfRow(value, columns, wanted) {
  if (typeof value !== "object" || value === null || !columns.every((column) => column in value)) return value;
  if (!Object.keys(value).every((key) => columns.includes(key))) return value;
  return Object.fromEntries(wanted.map((column) => [column, Reflect.get(value, column)]));
}
