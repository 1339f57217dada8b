/**
 * A spreadsheet's keys, mouse and clipboard.
 *
 * One text box has the focus all along. It holds the cursor's cell with its text selected, and stays unseen until
 * something is typed. So no key is lost to a redraw, accents can be composed, and a screen reader reads each cell.
 * @import { Grid, Remark, Spot } from "./types.js"
 */
import { Sheet, tabbed } from "./sheet.js";
import { View, message } from "./view.js";

const TEXT_HINT = "text. `$(2d6)` rolls dice, and `$(roll(name))` rolls on another table.";
const PAGE = 12;
/** @type {Record<string, [number, number]>} */
const STEPS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-PAGE, 0],
  PageDown: [PAGE, 0],
  Home: [0, -Infinity],
  End: [0, Infinity],
};
/** @type {Record<string, string>} */
const SHORTCUTS = {
  "ctrl+enter": "insertBelow",
  "ctrl+shift+enter": "insertAbove",
  "ctrl+delete": "remove",
  "ctrl+backspace": "remove",
  "ctrl+d": "fillDown",
  "ctrl+a": "selectAll",
  "ctrl+z": "undo",
  "ctrl+shift+z": "redo",
  "ctrl+y": "redo",
  "shift+ ": "selectRows",
  "alt+arrowup": "moveUp",
  "alt+arrowdown": "moveDown",
  "alt+arrowleft": "moveLeft",
  "alt+arrowright": "moveRight",
  delete: "clear",
  backspace: "clear",
  enter: "edit",
  f2: "edit",
};

export class Spreadsheet {
  #host;
  #sheet;
  #view;
  #box = document.createElement("textarea");
  #status = document.createElement("div");
  /** While `typing` over a cell the arrow keys leave it, and while `editing` they move within its text. */
  #mode = /** @type {"resting" | "typing" | "editing"} */ ("resting");
  #isDragging = false;
  #mayLeave = false;
  /** Enter goes back to the column in which a run of Tabs began. @type {number | null} */
  #runStart = null;

  /** @param {HTMLElement} host */
  constructor(host) {
    const cells = document.createElement("div");
    cells.className = "grid-cells";
    this.#box.className = "grid-input";
    this.#status.className = "grid-status";
    this.#status.role = "status";
    host.append(this.#box, cells, this.#status);
    this.#host = host;
    this.#sheet = new Sheet((detail) => host.dispatchEvent(new CustomEvent("gesture", { detail })));
    this.#view = new View(cells, this.#sheet, {
      moved: (row, to) => this.#change(() => this.#sheet.move(row, to)),
      filled: (note) => this.#change(() => this.#sheet.insert(note.at, note.keys)),
      shifted: () => this.#mode !== "resting" && requestAnimationFrame(() => this.#placeBox()),
    });
    this.#box.addEventListener("keydown", (event) => this.#key(event));
    this.#box.addEventListener("input", (event) => this.#typed(/** @type {InputEvent} */ (event)));
    this.#box.addEventListener("focus", () => this.#mode === "resting" && this.#box.select());
    this.#box.addEventListener("blur", () => document.hasFocus() && this.#commit());
    window.addEventListener("pagehide", () => this.#commit());
    for (const name of /** @type {const} */ (["copy", "cut", "paste"])) {
      this.#box.addEventListener(name, (event) => this.#clipboard(event));
    }
    cells.addEventListener("mousedown", (event) => this.#pressed(event));
    cells.addEventListener("mouseover", (event) => this.#dragged(event));
    cells.addEventListener("dblclick", (event) => {
      const spot = this.#spotOf(event);
      if (spot) this.act(spot.row < 0 ? "editColumn" : "edit");
    });
  }

  /** @param {Grid} grid @param {number} done */
  show(grid, done) {
    const isOther = grid.name !== this.#sheet.grid.name;
    if (isOther) this.#commit();
    if (!this.#sheet.receive(grid, done)) return;
    this.#view.draw();
    if (isOther) this.#view.reveal(this.#sheet.cursor);
    this.#follow();
  }

  /** @param {number[]} rows */
  match(rows) {
    this.#sheet.matched = new Set(rows);
    this.#view.mark();
  }

  /** Carry out a command of the menu or a shortcut. @param {string} command */
  act(command) {
    const sheet = this.#sheet;
    if (command === "edit") {
      if (sheet.isEditable(sheet.cursor.column)) this.#open("editing");
      else if (sheet.grid.columns[sheet.cursor.column].kind === "formula") this.act("editColumn");
      return;
    }
    this.#change(() => {
      const { cursor, corner, block, grid } = sheet;
      /** @type {Record<string, () => void>} */
      const local = {
        insertAbove: () => sheet.insert(block.row),
        insertBelow: () => sheet.insert(block.row + block.height),
        duplicate: () => sheet.duplicate(),
        remove: () => sheet.remove(),
        moveUp: () => sheet.move(cursor.row, cursor.row - 1),
        moveDown: () => sheet.move(cursor.row, cursor.row + 1),
        clear: () => sheet.clear(),
        fillDown: () => sheet.fillDown(),
        selectAll: () => sheet.select({ row: 0, column: 0 }, { row: grid.rows.length - 1, column: Infinity }),
        selectRows: () => sheet.select({ ...cursor, column: 0 }, { ...corner, column: Infinity }),
      };
      if (command in local) local[command]();
      else sheet.command(command);
    });
  }

  /** @param {() => void} work */
  #change(work) {
    this.#commit();
    this.#runStart = null;
    work();
    this.#view.draw();
    this.#view.reveal(this.#sheet.cursor);
    this.#follow();
    this.#box.focus({ preventScroll: true });
  }

  /** @param {Spot} cursor @param {Spot} [corner] */
  #select(cursor, corner) {
    this.#sheet.select(cursor, corner);
    this.#view.mark();
    this.#view.reveal(this.#sheet.corner);
    this.#follow();
  }

  /** Bring the text box and the status line up to date with the cursor. */
  #follow() {
    const { grid, cursor, text } = this.#sheet;
    const row = grid.rows[cursor.row];
    this.#box.ariaLabel = `${grid.columns[cursor.column].label}, ${row ? `row ${row.cells[0]}` : "new row"}`;
    if (this.#mode === "resting") {
      this.#box.value = text;
      if (document.activeElement === this.#box) this.#box.select();
    }
    const { severity, text: words } = this.#remark();
    this.#status.dataset.severity = severity;
    if (this.#status.dataset.words !== words) this.#status.replaceChildren(message(words));
    this.#status.dataset.words = words;
    this.#placeBox();
  }

  /** @returns {Remark} */
  #remark() {
    const { grid, cursor } = this.#sheet;
    const [row, column] = [grid.rows[cursor.row], grid.columns[cursor.column]];
    const fault = row?.remarks[cursor.column] ?? grid.remarks.find((each) => each.severity !== "note");
    if (fault) return fault;
    const notes = grid.remarks.map((each) => each.text);
    if (!row) notes.unshift("Type or paste here to add rows.");
    else if (row.is_added) notes.unshift("Your house rules add this row.");
    else if (cursor.column in row.was) notes.unshift(`The base game has ${row.was[cursor.column] || "nothing"} here.`);
    else if (column.kind === "formula") notes.unshift(`${column.label} is worked out: \`${column.about}\`.`);
    else if (column.kind === "cell" && column.about === "text") notes.unshift(`${column.label}: ${TEXT_HINT}`);
    else if (column.about && column.kind !== "number") notes.unshift(`${column.label}: ${column.about}.`);
    return { severity: "note", text: notes.join(" ") };
  }

  #placeBox() {
    const cell = this.#view.cellAt(this.#sheet.cursor)?.getBoundingClientRect();
    if (!cell) return;
    const host = this.#host.getBoundingClientRect();
    const style = this.#box.style;
    const width = Math.min(Math.max(cell.width, 120), host.width);
    style.width = `${width}px`;
    style.height = `${cell.height}px`;
    const wanted = this.#mode === "resting" ? 0 : this.#box.scrollHeight + 4;
    const height = Math.min(Math.max(cell.height, wanted), host.height);
    style.height = `${height}px`;
    style.left = `${Math.max(0, Math.min(cell.left - host.left, host.width - width))}px`;
    style.top = `${Math.max(0, Math.min(cell.top - host.top, host.height - height))}px`;
  }

  /** @param {"typing" | "editing"} mode */
  #open(mode) {
    this.#mode = mode;
    this.#box.classList.add("is-open");
    this.#box.spellcheck = this.#sheet.grid.columns[this.#sheet.cursor.column].about === "text";
    this.#box.focus({ preventScroll: true });
    if (mode === "editing") this.#box.setSelectionRange(this.#box.value.length, this.#box.value.length);
    this.#select(this.#sheet.cursor);
  }

  #close() {
    this.#mode = "resting";
    this.#box.classList.remove("is-open");
    this.#follow();
  }

  #commit() {
    if (this.#mode === "resting") return;
    this.#sheet.type(this.#box.value);
    this.#view.draw();
    this.#close();
  }

  /** @param {InputEvent} event */
  #typed(event) {
    const { grid, cursor } = this.#sheet;
    if (this.#mode === "resting") {
      if (!this.#sheet.isEditable(cursor.column) || event.inputType.startsWith("history")) return this.#follow();
      this.#open("typing");
    }
    const typed = this.#box.value.toLowerCase();
    const fitting = grid.columns[cursor.column].choices.filter((each) => each.toLowerCase().startsWith(typed));
    if (event.inputType === "insertText" && fitting.length === 1 && this.#box.selectionStart === typed.length) {
      this.#box.value = fitting[0];
      this.#box.setSelectionRange(typed.length, fitting[0].length);
    }
    this.#placeBox();
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (event.isComposing || event.key === "Shift") return;
    const mayLeave = this.#mayLeave;
    this.#mayLeave = event.key === "Escape" && this.#mode === "resting";
    const isUsed = event.key === "Tab" ? !mayLeave && this.#tab(event.shiftKey ? -1 : 1) : this.#otherKey(event);
    if (isUsed) {
      event.preventDefault();
      event.stopPropagation();
    }
  }

  /** @param {KeyboardEvent} event */
  #otherKey(event) {
    const { key, shiftKey, altKey } = event;
    const column = this.#sheet.cursor.column;
    const ctrl = event.ctrlKey || event.metaKey;
    const held = `${ctrl ? "ctrl+" : ""}${altKey ? "alt+" : ""}${shiftKey ? "shift+" : ""}`;
    if (this.#mode !== "resting") {
      if (key === "Escape") this.#close();
      else if (key === "F2") this.#mode = "editing";
      else if (key === "Enter" && altKey) this.#breakLine();
      else if (key === "Enter" && ctrl) this.act(shiftKey ? "insertAbove" : "insertBelow");
      else if (key === "Enter") this.#step([shiftKey ? -1 : 1, (this.#runStart ?? column) - column], false);
      else if (this.#mode === "typing" && key.startsWith("Arrow") && !held) this.#step(STEPS[key], false);
      else return false;
      return true;
    }
    const command = SHORTCUTS[held + key.toLowerCase()];
    if (command) this.act(command);
    else if (key === "Enter") this.#step([-1, 0], false);
    else if (key in STEPS) this.#step(ctrl ? toTheEdge(key) : STEPS[key], shiftKey);
    else return false;
    return true;
  }

  #breakLine() {
    this.#box.setRangeText("\n", this.#box.selectionStart, this.#box.selectionEnd, "end");
    this.#placeBox();
  }

  /** @param {[number, number]} step @param {boolean} extending */
  #step([down, along], extending) {
    this.#commit();
    const { cursor, corner, grid } = this.#sheet;
    const from = extending ? corner : cursor;
    const last = down === Infinity || extending ? grid.rows.length - 1 : grid.rows.length;
    const to = { row: down > 0 ? Math.min(from.row + down, last) : from.row + down, column: from.column + along };
    this.#runStart = null;
    this.#select(extending ? cursor : to, to);
  }

  /** Go to the next cell that can be typed in. Past the ends, the focus leaves the grid. @param {number} by */
  #tab(by) {
    this.#commit();
    const { cursor, grid } = this.#sheet;
    const width = grid.columns.length;
    for (let at = cursor.row * width + cursor.column + by; at >= 0 && at < (grid.rows.length + 1) * width; at += by) {
      if (this.#sheet.isEditable(at % width)) {
        this.#runStart = Math.floor(at / width) === cursor.row ? (this.#runStart ?? cursor.column) : null;
        this.#select({ row: Math.floor(at / width), column: at % width });
        return true;
      }
    }
    return false;
  }

  /** @param {ClipboardEvent} event */
  #clipboard(event) {
    if (this.#mode !== "resting" || !event.clipboardData) return;
    event.preventDefault();
    if (event.type === "paste") {
      const text = event.clipboardData.getData("text/plain");
      if (text) this.#sheet.paste(text);
      return;
    }
    event.clipboardData.setData("text/plain", tabbed(this.#sheet.selectedLines));
    if (event.type === "cut") this.act("clear");
  }

  /** @param {MouseEvent} event */
  #spotOf(event) {
    const target = /** @type {Element} */ (event.target);
    return target.closest(".ag-drag-handle, .ag-header-cell-resize") ? null : this.#view.spotOf(target);
  }

  /** @param {MouseEvent} event */
  #pressed(event) {
    const spot = this.#spotOf(event);
    this.#isDragging = spot !== null && spot.row >= 0 && event.button === 0;
    if (!spot) return;
    event.preventDefault();
    this.#commit();
    this.#box.focus({ preventScroll: true });
    this.#runStart = null;
    const sheet = this.#sheet;
    if (spot.row < 0) {
      sheet.select({ ...spot, row: 0 }, { ...spot, row: sheet.grid.rows.length - 1 });
      this.#view.mark();
      this.#follow();
    } else if (event.shiftKey) this.#select(sheet.cursor, spot);
    else if (event.button === 0 || !sheet.isSelected(spot.row, spot.column)) this.#select(spot);
  }

  /** @param {MouseEvent} event */
  #dragged(event) {
    this.#isDragging &&= event.buttons === 1;
    const spot = this.#isDragging && this.#spotOf(event);
    if (spot && spot.row >= 0) this.#select(this.#sheet.cursor, spot);
  }
}

/** @param {string} key @returns {[number, number]} */
function toTheEdge(key) {
  const [down, along] = STEPS[key].map((step) => (step ? step * Infinity : 0));
  return [key === "Home" || key === "End" ? along : down, along];
}
