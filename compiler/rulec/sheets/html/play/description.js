/** Reads the description that the compiler wrote. It stores each type once, and refers to it by its place in a list. */

/** @typedef {import("./types.js").Description} Description */
/** @typedef {import("./types.js").Type} Type */

/**
 * Put each type in place of its number, wherever `type`, `item` or `result` holds one.
 * @template {{ types: Type[] }} Stored
 * @param {Stored} stored
 * @returns {Stored}
 */
export function withTypes(stored) {
  /** @param {any} part */
  function visit(part) {
    for (const key of Object.keys(part)) {
      const value = part[key];
      if (typeof value === "number" && ["type", "item", "result"].includes(key)) part[key] = stored.types[value];
      else if (value !== null && typeof value === "object" && key !== "initial") visit(value);
    }
  }
  visit(stored);
  return stored;
}
