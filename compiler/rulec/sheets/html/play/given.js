/** Tells the inputs of a call, as `given` does in explain/story.py. */

import { isRecord, labelled, listWords, resultLines, said, withLabel, withoutPictures } from "./words.js";

/** @import { Input, Labelled, Script } from "./script.js" */
/** @import { Line } from "./story.js" */
/** @import { Type } from "./types.js" */

/**
 * @param {Script} script
 * @param {(Labelled & { value: unknown })[]} fields
 */
export function labelledWith(script, fields) {
  return fields.map(({ label, type, value }) => withLabel(label, said(value, script.types[type]))).join(", ");
}

/**
 * Give the small inputs one line between them. Each list, record, and record within a list has its own.
 * @param {Script} script
 * @param {(Input & { value: unknown })[]} inputs
 * @param {Record<string, unknown>} typed The inputs as they were given, with the names of rows that stand for records.
 * @returns {Line[]}
 */
export function givenLines(script, inputs, typed) {
  const large = inputs.filter(({ value }) => Array.isArray(value) || isRecord(value));
  const small = inputs.filter((input) => !large.includes(input));
  const lines = large.map(({ name, label, type: place, value, briefRows = [] }) => {
    const type = script.types[place];
    const given = Object.hasOwn(typed, name) ? typed[name] : null;
    if (type.kind !== "list" || resultLines(value, type).length === 1) {
      return { text: `${label}: ${givenWords(value, type, given, briefRows)}`, under: [] };
    }
    const items = itemWords(/** @type {unknown[]} */ (value), type.item, given, briefRows);
    return { text: `${label}:`, under: items.map((text) => ({ text, under: [] })) };
  });
  return small.length > 0 ? [{ text: `Given ${labelledWith(script, small)}`, under: [] }, ...lines] : lines;
}

/**
 * Word an input. A row that stands for a record goes by its name, and unless its table is in `briefRows` by its fields.
 * @param {unknown} value
 * @param {Type} type
 * @param {unknown} given
 * @param {string[]} briefRows
 * @returns {string}
 */
function givenWords(value, type, given, briefRows) {
  if (type.kind === "list" && Array.isArray(value) && value.length > 0) {
    return listWords(itemWords(value, type.item, given, briefRows));
  }
  if (type.kind !== "record" || type.table || typeof given !== "string") return said(value, type);
  const dot = given.indexOf(".");
  const [table, row] = [given.slice(0, dot), given.slice(dot + 1)];
  const fields = briefRows.includes(table) ? [] : withoutPictures(type.fields).filter((field) => field.name !== "name");
  return fields.length > 0 ? `${row} (${labelled(fields, /** @type {Record<string, unknown>} */ (value))})` : row;
}

/**
 * @param {unknown[]} items
 * @param {Type} type
 * @param {unknown} given
 * @param {string[]} briefRows
 */
function itemWords(items, type, given, briefRows) {
  return items.map((item, at) => givenWords(item, type, Array.isArray(given) ? given[at] : null, briefRows));
}
