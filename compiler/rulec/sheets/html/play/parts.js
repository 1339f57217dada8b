/** Finds, in the trace of a call, the rows that it hit and the rolls that can be made again alone. */

import { diceName, numberWords, said, toValue } from "./words.js";

/** @import { Hit, Part, StoredTable, TraceEvent } from "./types.js" */
/** @typedef {ReadonlyMap<string, StoredTable>} Tables */
/** A stretch of the dice. It is a roll on `table`, which gave `rows`, or else a run of dice of one kind.
 * @typedef {{ from: number, to: number, table?: string, rows: unknown[], die: string, faces: unknown[] }} Stretch
 */

const MOST_PARTS = 40;

/**
 * List the rows that were found. A row that was rejected and rolled again is not among them.
 * @param {readonly TraceEvent[]} events
 * @returns {[string, number][]}
 */
export function rowsFound(events) {
  /** @type {[string, number][]} */
  const found = [];
  for (const { kind, name, values } of events) {
    if (kind === "row" || kind === "card") found.push([name, Number(values[0])]);
    else if (kind === "again") found.pop();
  }
  return found;
}

/**
 * Give each row once, with the places where the sheet prints it.
 * @param {[string, number][]} found
 * @param {Tables} tables
 * @returns {Hit[]}
 */
export function hitsOf(found, tables) {
  /** @type {Map<string, Hit>} */
  const hits = new Map(found.map(([table, index]) => [`${table} ${index}`, { table, index, spots: [] }]));
  for (const table of new Set(found.map(([name]) => name))) {
    for (const [index, anchor, row, column] of tables.get(table)?.spots ?? []) {
      hits.get(`${table} ${index}`)?.spots.push({ anchor, row, column });
    }
  }
  return [...hits.values()];
}

/**
 * List the rolls of one call in the order in which they start, each before those inside it.
 * @param {readonly TraceEvent[]} events
 * @param {number} start How many dice were thrown before the call.
 * @param {Tables} tables
 * @returns {Stretch[]}
 */
export function stretchesOf(events, start, tables) {
  /** @type {Stretch[]} */
  const stretches = [];
  /** The rows whose text is being filled in. A row that was looked up, and not rolled, is null.
   * @type {(Stretch | null)[]} */
  const open = [];
  /** A roll on a table that has not reached its row yet.
   * @type {Stretch | null} */
  let rolling = null;
  /** The stretch that the last event belonged to.
   * @type {Stretch | null} */
  let last = null;
  let thrown = start;
  for (const { kind, name, values } of events) {
    const before = /** @type {Stretch | null} */ (last);
    last = null;
    if (kind === "roll") {
      stretches.push((rolling = { ...stretchFrom(thrown, ""), table: name }));
    } else if (kind === "die") {
      thrown += 1;
      if (rolling) continue;
      last = before && name !== "" && before.die === name ? before : stretchFrom(thrown - 1, name);
      if (last !== before) stretches.push(last);
      last.to = thrown;
      last.faces.push(values[0]);
    } else if (kind === "card") {
      open.push(before && Object.assign(before, { table: name }));
    } else if (kind === "row") {
      // Under `match: all`, one roll finds several rows in turn.
      open.push(rolling ?? (before?.table === name && tables.get(name)?.matchesAll ? before : null));
      rolling = null;
    } else if (kind === "again") {
      open.pop();
    } else if (kind === "fetched") {
      last = open.pop() ?? null;
      last?.rows.push(values[0]);
      if (last) last.to = thrown;
    }
  }
  return stretches.filter(({ from, to }) => to > from);
}

/**
 * @param {number} from
 * @param {string} die
 * @returns {Stretch}
 */
function stretchFrom(from, die) {
  return { from, to: from, rows: [], die, faces: [] };
}

/**
 * Word the rolls within a result. One that is the whole result is left out, since rolling again does the same.
 * @param {readonly Stretch[]} stretches
 * @param {{ from: number, to: number }} whole
 * @param {Tables} tables
 * @returns {Part[]}
 */
export function partsOf(stretches, whole, tables) {
  /** @type {Part[]} */
  const parts = [];
  for (const stretch of stretches) {
    const { from, to } = stretch;
    if ([whole, ...parts].some((other) => other.from === from && other.to === to)) continue;
    const depth = parts.filter((outer) => to <= outer.to).length;
    if (parts.push({ ...wordsOf(stretch, tables), depth, from, to }) === MOST_PARTS) break;
  }
  return parts;
}

/**
 * @param {Stretch} stretch
 * @param {Tables} tables
 */
function wordsOf({ table: name, rows, die, faces }, tables) {
  const table = name === undefined ? undefined : tables.get(name);
  if (!table) {
    const text = faces.map((face) => numberWords(String(face))).join(", ");
    return { label: die ? diceName(die, faces.length) : "Picked", text };
  }
  // A column that is worked out from rolled text could fail, though the rules never read it.
  const words = rows.map((row) => said(toValue(row, table.result, [...tables.keys()]), table.result));
  return { label: table.title, text: words.join("; ") || "none" };
}
