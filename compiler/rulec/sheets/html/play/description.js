/** Reads the description that the compiler wrote. It stores each type once, and refers to it by its place in a list. */

/**
 * @param {string} json
 * @returns {import("./types.js").Stored}
 */
export function readDescription(json) {
  const stored = JSON.parse(json);
  const { types } = stored;
  for (const type of types) {
    if (type.kind === "list") type.item = types[type.item];
    if (type.kind === "choice") type.labels ??= type.members;
    for (const field of type.fields ?? []) field.type = types[field.type];
  }
  for (const entry of stored.entries) {
    for (const action of entry.actions) {
      action.result = types[action.result];
      for (const field of action.inputs) field.type = types[field.type];
    }
  }
  for (const table of stored.tables) table.result = types[table.result];
  stored.story.types = stored.story.types.map((/** @type {number} */ place) => types[place]);
  return stored;
}
