// One CodeMirror view that shows one file at a time. Each file keeps its own state, and so its own undo history.

import * as CM from "nicegui-codemirror";
import { completion, help } from "./assistance.js";
import { Copy } from "./copy.js";
import { looks } from "./looks.js";
import { moved, setMarks, underlines } from "./underlines.js";

/** @typedef {import("./copy.js").Send} Send */

const CURSOR_PAUSE_MS = 120;
const fromServer = CM.Annotation.define();
const access = new CM.Compartment();

/** @param {HTMLElement} parent @param {Send} send */
export async function createEditor(parent, send) {
  const yaml = await CM.languages.find(({ name }) => name === "YAML")?.load();
  const editor = new Editor(parent, send, yaml);
  send("ready", {});
  return editor;
}

export class Editor {
  /** @param {HTMLElement} parent @param {Send} send @param {unknown} yaml */
  constructor(parent, send, yaml) {
    this.parent = parent;
    this.send = send;
    this.yaml = yaml;
    /** @type {Map<string, Copy>} */
    this.copies = new Map();
    /** @type {Copy | undefined} */
    this.shown = undefined;
    /** @type {Map<number, (value: unknown) => void>} */
    this.questions = new Map();
    this.asked = 0;
    this.cursorTimer = 0;
    /** @type {string[]} */
    this.proseKeys = [];
    // Whether the next undo or redo is of an edit to several files, which only the server can make.
    this.isWide = { undo: false, redo: false };
    /** @type {(() => void) | null} */
    this.whenVisible = null;
    this.view = new CM.EditorView({ parent, state: this.blank() });
    new ResizeObserver(() => this.catchUp()).observe(parent);
    /** @type {Record<string, () => unknown>} */
    this.commands = {
      undo: () => this.undo("undo"),
      redo: () => this.undo("redo"),
      find: () => CM.runScopeHandlers(this.view, findKey(), "editor"),
      definition: () => this.tell("definition"),
      rename: () => this.tell("rename"),
    };
  }

  /** @param {string} kind @param {any} data */
  receive(kind, data) {
    const copy = this.copies.get(data.path);
    if (kind === "start") {
      this.proseKeys = data.proseKeys;
    } else if (kind === "open") {
      this.copies.set(data.path, new Copy(data.path, this.stateOf(data.text), this.send));
    } else if (kind === "show") {
      this.show(copy, data.isEditable, data.at);
    } else if (kind === "steps") {
      this.isWide = data;
    } else if (kind === "answer") {
      this.questions.get(data.number)?.(data.value);
      this.questions.delete(data.number);
    } else if (kind === "command") {
      this.view.focus();
      this.commands[data.name]();
    } else if (copy && kind === "accepted") {
      copy.accepted();
    } else if (copy && kind === "changed") {
      const history = data.canBeUndone ? CM.isolateHistory.of("full") : CM.Transaction.addToHistory.of(false);
      this.update(copy, { changes: copy.rebase(data.changes), annotations: [fromServer.of(true), history] });
    } else if (copy && kind === "problems") {
      this.update(copy, { effects: setMarks.of({ [data.layer]: moved(data.marks, copy.ahead) }) });
    }
  }

  /** @param {Copy} copy @param {object} transaction */
  update(copy, transaction) {
    if (copy === this.shown) this.view.dispatch(transaction);
    else copy.state = copy.state.update(transaction).state;
  }

  /** @param {Copy | undefined} copy @param {boolean} isEditable @param {number | null} at */
  show(copy, isEditable, at) {
    if (copy !== this.shown) {
      if (this.shown) Object.assign(this.shown, { state: this.view.state, scroll: this.view.scrollSnapshot() });
      this.shown = copy;
      this.whenVisible = null;
      this.parent.dataset.path = copy?.path ?? "";
      this.view.setState(copy?.state ?? this.blank());
      if (at === null) this.view.dispatch({ effects: copy?.scroll ?? CM.EditorView.scrollIntoView(0) });
    }
    clearTimeout(this.cursorTimer);
    this.parent.classList.toggle("is-read-only", !isEditable);
    this.view.dispatch({ effects: access.reconfigure(CM.EditorState.readOnly.of(!isEditable)) });
    if (!copy || at === null) return;
    this.view.dispatch({ selection: { anchor: copy.ahead.mapPos(Math.min(at, copy.ahead.length)) } });
    // The outline keeps the focus, so that its arrow keys go on working.
    const takesFocus = document.activeElement?.closest(".problems, .view-text");
    this.whenVisible = () => {
      const { head } = this.view.state.selection.main;
      this.view.dispatch({ effects: CM.EditorView.scrollIntoView(head, { y: "start", yMargin: 60 }) });
      if (takesFocus) this.view.focus();
    };
    this.catchUp();
  }

  /** A hidden editor cannot scroll or take the focus, so that waits until its tab is in front. */
  catchUp() {
    if (!this.parent.offsetHeight) return;
    this.whenVisible?.();
    this.whenVisible = null;
  }

  /** @param {"undo" | "redo"} way */
  undo(way) {
    if (this.isWide[way] && !this.shown?.sent) this.send("undo", { redo: way === "redo" });
    else CM[way](this.view);
  }

  /** Tell the server about the cursor's place, once it has the same text. @param {string} kind */
  async tell(kind) {
    const copy = this.shown;
    await copy?.settled();
    if (!copy || copy !== this.shown) return;
    const { head } = this.view.state.selection.main;
    const line = this.view.state.doc.lineAt(head);
    // In its indent, the cursor counts as at the start of the line's text.
    this.send(kind, { path: copy.path, at: Math.max(head, line.to - line.text.trimStart().length) });
  }

  /** @param {string} kind @param {number} at */
  async ask(kind, at) {
    const copy = this.shown;
    await copy?.settled();
    const number = (this.asked += 1);
    this.send(kind, { number, path: copy?.path ?? "", at });
    return new Promise((resolve) => this.questions.set(number, resolve));
  }

  /** @param {import("nicegui-codemirror").ViewUpdate} update */
  follow({ transactions }) {
    for (const each of transactions.filter((each) => !each.annotation(fromServer))) {
      if (each.docChanged) this.shown?.typed(each.changes);
      if (each.docChanged || each.isUserEvent("select")) {
        clearTimeout(this.cursorTimer);
        this.cursorTimer = setTimeout(() => this.tell("cursor"), CURSOR_PAUSE_MS);
      }
    }
  }

  /** Ctrl+click goes to a definition. @param {MouseEvent} event */
  click(event) {
    const at = (isMac() ? event.metaKey : event.ctrlKey) && !event.button ? this.view.posAtCoords(event) : null;
    if (at === null) return false;
    this.view.dispatch({ selection: { anchor: at } });
    this.view.focus();
    this.tell("definition");
    return true;
  }

  blank() {
    return CM.EditorState.create({ extensions: [CM.EditorState.readOnly.of(true), CM.EditorView.editable.of(false)] });
  }

  /** @param {string} text */
  stateOf(text) {
    const keys = { "Mod-z": "undo", "Mod-Shift-z": "redo", "Mod-y": "redo", F12: "definition", F2: "rename" };
    const bindings = Object.entries(keys).map(([key, name]) => ({
      key,
      run: () => {
        this.commands[name]();
        return true;
      },
    }));
    const ask = this.ask.bind(this);
    const extensions = [
      CM.Prec.high(CM.keymap.of(bindings)),
      underlines(this.send),
      CM.basicSetup,
      CM.keymap.of([CM.indentWithTab]),
      this.yaml ?? [],
      looks(this.proseKeys),
      completion(ask),
      help(ask),
      access.of([]),
      CM.EditorView.updateListener.of((update) => this.follow(update)),
      CM.EditorView.domEventHandlers({ mousedown: (event) => this.click(event) }),
    ];
    return CM.EditorState.create({ doc: CM.Text.of(text.split("\n")), extensions });
  }
}

function isMac() {
  return /Mac|iP/.test(navigator.platform);
}

/** NiceGUI's CodeMirror has the search panel but not its command, so the button presses its key. */
function findKey() {
  return new KeyboardEvent("keydown", { key: "f", ctrlKey: !isMac(), metaKey: isMac() });
}
