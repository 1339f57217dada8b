// Underlines problems, and offers their fixes. An underline follows its text until the next check replaces it.

import { Decoration, EditorView, StateEffect, StateField, hoverTooltip, keymap } from "nicegui-codemirror";
import { element, sentence } from "./words.js";

/**
 * @typedef {object} Mark
 * @property {number} from
 * @property {number} to
 * @property {string} severity
 * @property {string} message
 * @property {number} line
 * @property {string} label
 * @property {string} hint
 * @property {string[]} fixes
 */
/** @typedef {import("nicegui-codemirror").EditorState} EditorState */
/** @typedef {Record<string, Mark[]>} Layers */

/** Its value holds the layers to replace. */
export const setMarks = StateEffect.define();

/** @param {Mark[]} marks @param {import("nicegui-codemirror").ChangeSet} changes */
export function moved(marks, changes) {
  const within = (/** @type {number} */ at) => Math.min(at, changes.length);
  return marks.map((mark) => {
    const from = changes.mapPos(within(mark.from), 1);
    return { ...mark, from, to: Math.max(from, changes.mapPos(within(mark.to), -1)) };
  });
}

const layers = StateField.define({
  create: () => /** @type {Layers} */ ({}),
  update(old, { changes, docChanged, effects }) {
    const all = docChanged
      ? Object.fromEntries(Object.entries(old).map(([name, marks]) => [name, moved(marks, changes)]))
      : old;
    return effects.reduce((found, effect) => (effect.is(setMarks) ? { ...found, ...effect.value } : found), all);
  },
});

/** List the marks in order. Each keeps to its first line, and one with no width takes the word before it. */
function marksIn(/** @type {EditorState} */ state) {
  const marks = Object.values(state.field(layers)).flat();
  const shown = marks.map((mark) => {
    const line = state.doc.lineAt(mark.from);
    const to = Math.min(mark.to, line.to);
    if (to > mark.from) return { ...mark, to };
    const word = /\S*\s*$/.exec(line.text.slice(0, mark.from - line.from))?.[0] ?? "";
    return { ...mark, from: mark.from - word.length, to: word ? to : line.to };
  });
  return shown.sort((one, other) => one.from - other.from);
}

/** @param {EditorState} state */
function decorations(state) {
  const ranges = marksIn(state).flatMap(({ from, to, severity }) => [
    ...(to > from ? [Decoration.mark({ class: `underline is-${severity}` }).range(from, to)] : []),
    ...(severity === "related" ? [] : [Decoration.line({ class: `has-${severity}` }).range(state.doc.lineAt(from).from)]),
  ]);
  return Decoration.set(ranges, true);
}

/** @param {Mark} mark @param {((text: string) => void) | null} fix */
function card(mark, fix) {
  const buttons = (fix ? mark.fixes : []).map((text) => {
    const button = element("button", "fix", `Write ${text}`);
    button.onmousedown = (event) => event.preventDefault();
    button.onclick = () => fix?.(text);
    return button;
  });
  const asides = [mark.label, mark.hint].filter(Boolean).map((text) => sentence(text, "muted"));
  return element("div", `editor-card is-${mark.severity}`, sentence(mark.message), ...asides, ...buttons);
}

/** @param {import("./copy.js").Send} send */
export function underlines(send) {
  const fix = (/** @type {Mark} */ { message, line }, /** @type {string} */ text) => send("fix", { message, line, text });

  /** @param {EditorView} view */
  function fixThisLine({ state }) {
    const { head } = state.selection.main;
    const line = state.doc.lineAt(head);
    const near = marksIn(state).filter((mark) => mark.fixes.length && mark.from <= line.to && mark.to >= line.from);
    const mark = near.find(({ from, to }) => from <= head && head <= to) ?? near[0];
    if (mark) fix(mark, mark.fixes[0]);
    return true;
  }

  /** @param {EditorView} view */
  function goToNext(view) {
    const marks = marksIn(view.state).filter((mark) => mark.severity !== "related");
    const next = marks.find((mark) => mark.from > view.state.selection.main.head) ?? marks[0];
    if (next) view.dispatch({ selection: { anchor: next.from }, scrollIntoView: true, userEvent: "select" });
    return true;
  }

  const tooltip = hoverTooltip(
    ({ state }, at) => {
      const here = marksIn(state).filter(({ from, to }) => from <= at && at <= to);
      if (!here.length) return null;
      const cards = here.map((mark) => card(mark, state.readOnly ? null : (text) => fix(mark, text)));
      return { pos: here[0].from, end: here[0].to, create: () => ({ dom: element("div", "", ...cards) }) };
    },
    { hideOnChange: true },
  );
  return [
    layers,
    EditorView.decorations.compute([layers], decorations),
    tooltip,
    keymap.of([
      { key: "Mod-.", run: fixThisLine },
      { key: "F8", run: goToNext },
    ]),
  ];
}
