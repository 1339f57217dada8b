/**
 * Draws a sheet with AG Grid, which keeps only the rows in sight on the page.
 * @import { Sheet } from "./sheet.js"
 * @import { Column, Line, Note, Spot } from "./types.js"
 * @typedef {{ data: Line }} LineParams
 */
import { AllCommunityModule, ModuleRegistry, createGrid, themeQuartz } from "nicegui-aggrid";

ModuleRegistry.registerModules([AllCommunityModule]);

// Rows that wrap must each be measured, which would make a longer table jerk as it scrolls.
const MOST_WRAPPED_ROWS = 200;
const CHARACTER = 7.2;
const THEME = themeQuartz.withParams({
  accentColor: "var(--accent)",
  backgroundColor: "var(--paper)",
  foregroundColor: "var(--ink)",
  borderColor: "var(--line)",
  headerBackgroundColor: "var(--desk)",
  headerTextColor: "var(--muted)",
  rowHoverColor: "transparent",
  browserColorScheme: "inherit",
  fontFamily: "inherit",
  fontSize: 13,
  headerFontSize: 12,
  cellHorizontalPadding: 8,
  columnBorder: true,
  wrapperBorder: false,
  wrapperBorderRadius: 0,
  headerColumnResizeHandleColor: "var(--line)",
});

/** Set what a message quotes in backticks as code. @param {string} text */
export function message(text) {
  const whole = document.createElement("span");
  text.split("`").forEach((part, number) => {
    whole.appendChild(document.createElement(number % 2 ? "code" : "span")).textContent = part;
  });
  return whole;
}

export class View {
  #sheet;
  #element;
  #api;
  #columns = "";
  /** @type {Map<string, [string, Line]>} */
  #lines = new Map();

  /**
   * @param {HTMLElement} element
   * @param {Sheet} sheet
   * @param {{ moved(row: number, to: number): void, filled(note: Note): void, shifted(): void }} on
   */
  constructor(element, sheet, on) {
    this.#sheet = sheet;
    this.#element = element;
    this.#api = createGrid(element, {
      theme: THEME,
      rowHeight: 30,
      headerHeight: 32,
      animateRows: false,
      suppressCellFocus: true,
      suppressHeaderFocus: true,
      suppressScrollOnNewData: true,
      suppressMovableColumns: true,
      suppressNoRowsOverlay: true,
      tabIndex: -1,
      defaultColDef: { sortable: false, cellDataType: false },
      getRowId: (/** @type {LineParams} */ { data }) => data.id,
      getRowHeight: (/** @type {LineParams} */ { data }) => (data.note ? 40 : undefined),
      isFullWidthRow: (/** @type {{ rowNode: LineParams }} */ { rowNode }) => Boolean(rowNode.data.note),
      fullWidthCellRenderer: (/** @type {LineParams} */ { data }) => data.note && noteLine(data.note, on.filled),
      rowDragText: (/** @type {{ rowNode: LineParams }} */ { rowNode }) => rowNode.data.row?.cells[0],
      onRowDragEnd: (/** @type {{ node: LineParams, overNode?: LineParams }} */ { node, overNode }) => {
        on.moved(node.data.at, Math.min(overNode?.data.at ?? Infinity, sheet.grid.rows.length - 1));
      },
      onBodyScroll: on.shifted,
      onModelUpdated: on.shifted,
      onColumnResized: on.shifted,
    });
  }

  /** Show the sheet's rows. Only those that have changed are drawn again. */
  draw() {
    const { name, columns, rows, notes } = this.#sheet.grid;
    const wraps = rows.length <= MOST_WRAPPED_ROWS;
    const widths = columns.map((column, at) => this.#width(column, at));
    const shape = JSON.stringify([name, columns, wraps, widths]);
    if (shape !== this.#columns) {
      this.#columns = shape;
      this.#api.setGridOption("columnDefs", columns.map((column, at) => this.#definition(column, at, widths[at], wraps)));
    }
    /** @type {Line[]} */
    const lines = [...rows.map((row, at) => ({ id: `r${at}`, at, row })), { id: `r${rows.length}`, at: rows.length }];
    for (const note of notes.toSorted((one, other) => one.at - other.at).reverse()) {
      lines.splice(note.at, 0, { id: JSON.stringify(note), at: note.at, note });
    }
    const before = this.#lines;
    this.#lines = new Map(
      lines.map((line) => {
        const [said, old] = [JSON.stringify(line), before.get(line.id)];
        return [line.id, old?.[0] === said ? old : [said, line]];
      }),
    );
    this.#api.setGridOption("rowData", Array.from(this.#lines.values(), ([, line]) => line));
    this.mark();
  }

  /** Show the selection and the matched rows. */
  mark() {
    this.#api.refreshCells();
  }

  /** @param {Spot} spot */
  reveal(spot) {
    const index = this.#api.getRowNode(`r${spot.row}`)?.rowIndex;
    if (typeof index !== "number") return;
    this.#api.ensureIndexVisible(index);
    this.#api.ensureColumnVisible(String(spot.column));
  }

  /** @param {Spot} spot */
  cellAt(spot) {
    return this.#element.querySelector(`[row-id="r${spot.row}"] [col-id="${spot.column}"]`);
  }

  /** Return the cell that holds an element. A heading has the row -1. @param {Element} target */
  spotOf(target) {
    const column = target.closest("[col-id]")?.getAttribute("col-id");
    const row = target.closest("[row-id]")?.getAttribute("row-id");
    return column ? { row: row ? Number(row.slice(1)) : -1, column: Number(column) } : null;
  }

  /** Widths come in steps, so that most edits leave them as they are. @param {Column} column @param {number} at */
  #width(column, at) {
    const longest = this.#sheet.grid.rows.reduce((most, row) => Math.max(most, row.cells[at].length), 0);
    const wanted = Math.max(longest, column.label.length) * CHARACTER + (at ? 20 : 42);
    return Math.min(Math.max(Math.ceil(wanted / 16) * 16, at ? 64 : 96), at ? 240 : 176);
  }

  /** @param {Column} column @param {number} at @param {number} width @param {boolean} wraps */
  #definition(column, at, width, wraps) {
    const sheet = this.#sheet;
    const isNumeric = column.is_numeric || column.kind === "chance";
    const isElastic = column.kind === "cell" || column.kind === "formula";
    /** @param {(line: Line) => unknown} test */
    const when = (test) => (/** @type {LineParams} */ { data }) => Boolean(test(data));
    return {
      colId: String(at),
      headerName: column.label,
      headerClass: [`is-${column.kind}`, ...(isNumeric ? ["ag-right-aligned-header"] : [])],
      ...(isElastic ? { flex: width, minWidth: Math.min(width, 160) } : { flex: null, width, minWidth: 48 }),
      pinned: at === 0 ? "left" : column.kind === "chance" ? "right" : null,
      wrapText: wraps,
      autoHeight: wraps,
      rowDrag: at === 0 && when((line) => line.row),
      valueGetter: (/** @type {LineParams} */ { data }) => {
        if (data.row) return data.row.cells[at] || (data.row.defaults[at] ?? "");
        return at === (sheet.isEditable(0) ? 0 : 1) ? "New row…" : "";
      },
      cellClass: [`is-${column.kind}`, ...(isNumeric ? ["is-numeric"] : [])],
      cellClassRules: {
        "is-cursor": when((line) => line.at === sheet.cursor.row && at === sheet.cursor.column),
        "is-selected": when((line) => sheet.block.height * sheet.block.width > 1 && sheet.isSelected(line.at, at)),
        "is-matched": when((line) => sheet.matched.has(line.at)),
        "is-faint": when((line) => !line.row?.cells[at]),
        "is-changed": when((line) => line.row && (line.row.is_added || at in line.row.was)),
        "has-error": when((line) => line.row?.remarks[at]?.severity === "error"),
        "has-warning": when((line) => line.row?.remarks[at]?.severity === "warning"),
      },
    };
  }
}

/** @param {Note} note @param {(note: Note) => void} fill */
function noteLine(note, fill) {
  const line = document.createElement("div");
  line.className = "grid-note";
  line.append(message(note.text));
  if (note.keys.length) {
    const button = line.appendChild(document.createElement("button"));
    button.textContent = `Add ${note.keys.join(" / ")}`;
    button.addEventListener("click", () => fill(note));
  }
  return line;
}
