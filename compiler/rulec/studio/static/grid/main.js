/**
 * What the server calls. Each function takes the id of the element that holds the grid.
 * @import { Grid } from "./types.js"
 */
import { Spreadsheet } from "./spreadsheet.js";

/** @type {WeakMap<HTMLElement, Spreadsheet>} */
const spreadsheets = new WeakMap();

/** @param {string} id */
const at = (id) => spreadsheets.get(/** @type {HTMLElement} */ (document.getElementById(id)));

/** @param {string} id @param {Grid} grid @param {number} done */
export function show(id, grid, done) {
  const host = document.getElementById(id);
  if (host && !spreadsheets.has(host)) spreadsheets.set(host, new Spreadsheet(host));
  at(id)?.show(grid, done);
}

/** @param {string} id @param {number[]} rows */
export function match(id, rows) {
  at(id)?.match(rows);
}

/** @param {string} id @param {string} command */
export function act(id, command) {
  at(id)?.act(command);
}
