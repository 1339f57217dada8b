// The rows of tables, which every caller shares.

import { Fraction } from "./fraction.js";

/**
 * Freeze a value and all that it stores, so that no caller can change what the next one gets.
 * @template T
 * @param {T} value
 * @returns {T}
 */
export function frozen(value) {
  if (typeof value !== "object" || value === null || Object.isFrozen(value)) return value;
  for (const part of Object.values(value)) frozen(part);
  return Object.freeze(value);
}

/**
 * Give a row cells that are worked out when they are read, so that a number too large to hold refuses only then.
 * @template {object} T
 * @param {T} row
 * @param {Record<string, () => unknown>} cells
 * @returns {T}
 */
export function withLateCells(row, cells) {
  Object.values(row).forEach(frozen);
  for (const [column, get] of Object.entries(cells)) Object.defineProperty(row, column, { get });
  return Object.freeze(row);
}

/** A row that has formula columns. They are getters, so each is worked out only if it is read. */
export class FormulaRow {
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
 * A column called `toJSON` hides the method of that name, so such a row shows its formula columns to JSON as its own.
 * It is frozen here, because `frozen` would read them before the rest of the module is ready.
 * @param {FormulaRow} row
 * @param {readonly string[]} columns
 * @param {Record<string, () => unknown>} [late] Cells such as `withLateCells` takes.
 */
export function showFormulaColumns(row, columns, late = {}) {
  Object.values(row).forEach(frozen);
  for (const column of columns) {
    const get = Object.hasOwn(late, column) ? late[column] : () => Reflect.get(Object.getPrototypeOf(row), column, row);
    const stored = Object.hasOwn(late, column) ? undefined : Object.getOwnPropertyDescriptor(row, column);
    // JSON lists properties in the order they were added, so each is added afresh.
    Reflect.deleteProperty(row, column);
    Object.defineProperty(row, column, stored ?? { enumerable: true, get });
  }
  Object.freeze(row);
}
