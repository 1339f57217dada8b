/**
 * The table and the selection in it. A gesture is shown at once and sent to the server, whose next grid replaces the guess.
 * @import { Block, Grid, Row, Spot } from "./types.js"
 */

/** @param {number} value @param {number} most */
const within = (value, most) => Math.max(0, Math.min(value, most));

export class Sheet {
  /** @type {Grid} */
  grid = { name: "", is_own: true, columns: [], rows: [], notes: [], remarks: [] };
  /** @type {Spot} */
  cursor = { row: 0, column: 0 };
  /** The corner of the selection that is opposite the cursor. @type {Spot} */
  corner = this.cursor;
  /** @type {Set<number>} */
  matched = new Set();
  #sent = 0;
  #send;
  /** @type {string | null} */
  #movedColumn = null;

  /** @param {(gesture: object) => void} send */
  constructor(send) {
    this.#send = send;
  }

  /**
   * Take a grid from the server, unless it is older than a gesture made here. The cursor stays with its row.
   * @param {Grid} grid
   * @param {number} done
   */
  receive(grid, done) {
    const before = this.grid;
    if (grid.name === before.name && done < this.#sent) return false;
    this.grid = grid;
    if (grid.name !== before.name) {
      this.select({ row: 0, column: this.isEditable(0) ? 0 : 1 });
      return true;
    }
    const { row, column } = this.cursor;
    const newRow = whereNow(row, before, grid);
    const newColumn = grid.columns.findIndex((each) => each.kind !== "key" && each.name === this.#movedColumn);
    this.#movedColumn = null;
    if (newRow >= 0 || newColumn >= 0) {
      this.select({ row: newRow < 0 ? row : newRow, column: newColumn < 0 ? column : newColumn });
    } else {
      this.select(this.cursor, this.corner);
    }
    return true;
  }

  /** The line after the last row can be chosen too. @param {Spot} cursor @param {Spot} corner */
  select(cursor, corner = cursor) {
    const { rows, columns } = this.grid;
    [this.cursor, this.corner] = [cursor, corner].map((spot) => ({
      row: within(spot.row, rows.length),
      column: within(spot.column, columns.length - 1),
    }));
  }

  /** @returns {Block} */
  get block() {
    const { cursor, corner } = this;
    return {
      row: Math.min(cursor.row, corner.row),
      column: Math.min(cursor.column, corner.column),
      height: Math.abs(cursor.row - corner.row) + 1,
      width: Math.abs(cursor.column - corner.column) + 1,
    };
  }

  /** The selection, less the blank line under the last row. */
  get #filledBlock() {
    const block = this.block;
    return { ...block, height: Math.min(block.height, this.grid.rows.length - block.row) };
  }

  /** @param {number} row @param {number} column */
  isSelected(row, column) {
    const block = this.block;
    return row >= block.row && row < block.row + block.height && column >= block.column && column < block.column + block.width;
  }

  /** @param {number} column */
  isEditable(column) {
    return ["key", "cell"].includes(this.grid.columns[column]?.kind);
  }

  get text() {
    return this.grid.rows[this.cursor.row]?.cells[this.cursor.column] ?? "";
  }

  get selectedLines() {
    const { row, column, height, width } = this.#filledBlock;
    return this.grid.rows.slice(row, row + height).map((each) => each.cells.slice(column, column + width));
  }

  /** Put text in the cursor's cell. On the blank line, that makes a row. @param {string} text */
  type(text) {
    const { row, column } = this.cursor;
    const rows = this.grid.rows;
    if (text === this.text) return;
    if (row < rows.length) {
      this.#put({ row, column, height: 1, width: 1 }, [[text]]);
      return;
    }
    this.#gesture("put", { row, column, height: 1, width: 1 }, { lines: [[text]] });
    if (this.grid.is_own) {
      const at = this.#addBlankRows(row, 1);
      rows[at].cells[column] = text;
      this.select({ row: at, column });
    }
  }

  /** Keys stay, since a row cannot be without them. */
  clear() {
    const block = this.#filledBlock;
    const isCell = (/** @type {number} */ at) => this.grid.columns[block.column + at].kind === "cell";
    this.#put(block, this.selectedLines.map((line) => line.map((text, at) => (isCell(at) ? "" : text))));
  }

  /** Copy the selection's first line into the others, or with one line selected, the line above into it. */
  fillDown() {
    const block = this.#filledBlock;
    const source = this.grid.rows[block.height > 1 ? block.row : block.row - 1];
    if (!source) return;
    const filled = (/** @type {string} */ text, /** @type {number} */ at) =>
      this.grid.columns[block.column + at].kind === "cell" ? source.cells[block.column + at] : text;
    this.#put(block, this.selectedLines.map((line) => line.map(filled)));
  }

  /** @param {string} text */
  paste(text) {
    this.#gesture("paste", this.block, { text });
  }

  /** @param {number} row @param {string[]} [keys] */
  insert(row, keys) {
    const at = Math.min(row, this.grid.rows.length);
    this.#gesture("insert", { row: at, column: 0, height: 1, width: 1 }, { lines: keys ? [keys] : [] });
    if (!this.grid.is_own) return;
    const added = this.#addBlankRows(at, 1);
    keys?.forEach((key, column) => (this.grid.rows[added].cells[column] = key));
    this.select({ row: added, column: keys?.length ?? (this.isEditable(0) ? 0 : 1) });
  }

  duplicate() {
    const block = this.#filledBlock;
    if (!block.height) return;
    this.#gesture("duplicate", block);
    if (this.grid.is_own) this.select({ ...this.cursor, row: this.#addBlankRows(block.row + block.height, block.height) });
  }

  remove() {
    const block = this.#filledBlock;
    if (!block.height) return;
    this.#gesture("remove", block);
    if (this.grid.is_own && block.height < this.grid.rows.length) {
      this.grid.rows.splice(block.row, block.height);
      this.grid.notes = [];
      this.select({ row: Math.min(block.row, this.grid.rows.length - 1), column: this.cursor.column });
    }
  }

  /** @param {number} row @param {number} to */
  move(row, to) {
    const rows = this.grid.rows;
    if (row === to || !rows[row] || !rows[to]) return;
    this.#gesture("move", { row, column: 0, height: 1, width: 1 }, { to });
    if (!this.grid.is_own) return;
    rows.splice(to, 0, ...rows.splice(row, 1));
    this.select({ row: to, column: this.cursor.column });
  }

  /** Send a command that is about the cursor's row or column, or about neither. @param {string} action */
  command(action) {
    const { kind, name } = this.grid.columns[this.cursor.column];
    if (action === "moveLeft" || action === "moveRight") this.#movedColumn = name;
    this.#send({ table: this.grid.name, number: ++this.#sent, action, row: this.cursor.row, kind, name });
  }

  /** @param {Block} block @param {string[][]} lines */
  #put(block, lines) {
    if (!lines.length) return;
    this.#gesture("put", block, { lines });
    lines.forEach((line, down) => {
      const row = this.grid.rows[block.row + down];
      const cells = row.cells.toSpliced(block.column, line.length, ...line);
      const isRenamed = ["number", "key"].includes(this.grid.columns[block.column].kind) || !this.isEditable(0);
      const mark = isRenamed ? null : row.mark;
      this.grid.rows[block.row + down] = { ...row, cells, mark };
    });
  }

  /** New rows go before a last row `otherwise`. Return the position of the first. @param {number} row @param {number} count */
  #addBlankRows(row, count) {
    const { rows, columns } = this.grid;
    const keys = rows[rows.length - 1].cells.filter((_, column) => ["key", "number"].includes(columns[column].kind));
    const isFallback = keys.every((key) => key.trim().toLowerCase() === "otherwise");
    const at = row === rows.length && isFallback ? row - 1 : row;
    /** @returns {Row} */
    const blank = () => ({
      mark: null,
      cells: columns.map(() => ""),
      remarks: {},
      was: {},
      defaults: {},
      is_added: false,
    });
    rows.splice(at, 0, ...Array.from({ length: count }, blank));
    this.grid.notes = [];
    return at;
  }

  /** @param {string} action @param {Block} block @param {object} [more] */
  #gesture(action, block, more = {}) {
    const { name, rows, columns } = this.grid;
    const seen = rows.slice(block.row, block.row + block.height).map((row, down) => [block.row + down, row.mark]);
    const marks = Object.fromEntries(seen.filter(([, mark]) => mark !== null));
    const heading = columns[block.column].name;
    this.#send({ table: name, number: ++this.#sent, action, ...block, size: rows.length, marks, heading, ...more });
  }
}

/**
 * Return where the cursor should go in a new grid, or -1 if it stays. A house rule puts a new row in its own order.
 * @param {number} row
 * @param {Grid} before
 * @param {Grid} grid
 */
function whereNow(row, before, grid) {
  const mark = before.rows[row]?.mark;
  if (!grid.is_own && (mark === null || grid.rows.length > before.rows.length)) {
    const known = new Set(before.rows.map((each) => each.mark));
    return grid.rows.findIndex((each) => !known.has(each.mark));
  }
  return mark && grid.rows[row]?.mark !== mark ? grid.rows.findIndex((each) => each.mark === mark) : -1;
}

/** Write cells as spreadsheets put them on the clipboard. @param {string[][]} lines */
export function tabbed(lines) {
  const isOne = lines.length === 1 && lines[0].length === 1;
  const needsQuotes = isOne ? /[\t\n]/ : /[\t\n]|^"/;
  const cell = (/** @type {string} */ text) => (needsQuotes.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
  return lines.map((line) => line.map(cell).join("\t")).join("\n");
}
