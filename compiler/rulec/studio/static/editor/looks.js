// Colours the YAML, indents wrapped lines, and lets the browser check the spelling of prose alone.

import { Decoration, EditorView, HighlightStyle, ViewPlugin, syntaxHighlighting, syntaxTree } from "nicegui-codemirror";

/** @typedef {import("nicegui-codemirror").SyntaxNode} SyntaxNode */

/** @type {Record<string, string>} */
const CLASSES = { Key: "yaml-key", Comment: "yaml-comment", Anchor: "yaml-anchor", Alias: "yaml-anchor" };
const SCALARS = ["Literal", "QuotedLiteral", "BlockLiteralContent"];
const SPELLED = Decoration.mark({ attributes: { spellcheck: "true" } });
const DEEPEST_INDENT = 24;

/** List the keys that lead to a node, the innermost first. @param {SyntaxNode} node @param {EditorView} view */
function keysAbove(node, view) {
  const keys = [];
  for (let above = node.parent; above; above = above.parent) {
    const key = above.name === "Pair" && above.getChild("Key");
    if (key) keys.push(view.state.doc.sliceString(key.from, key.to));
  }
  return keys;
}

/** @param {EditorView} view @param {string[]} proseKeys */
function decorate(view, proseKeys) {
  const { doc } = view.state;
  const { from, to } = view.viewport;
  const ranges = [];
  for (let number = doc.lineAt(from).number; number <= doc.lineAt(to).number; number += 1) {
    const line = doc.line(number);
    const hang = Math.min(line.text.length - line.text.trimStart().length, DEEPEST_INDENT) + 2;
    ranges.push(Decoration.line({ attributes: { spellcheck: "false", style: `--hang: ${hang}ch` } }).range(line.from));
  }
  syntaxTree(view.state).iterate({
    from,
    to,
    enter({ name, node }) {
      if (node.to === node.from) return true;
      if (name in CLASSES) {
        const isName = name === "Key" && keysAbove(node, view).filter((key) => key !== "change").length <= 2;
        ranges.push(Decoration.mark({ class: CLASSES[name] + (isName ? " is-name" : "") }).range(node.from, node.to));
        return false;
      }
      if (SCALARS.includes(name)) {
        const keys = keysAbove(node, view);
        const isCell = keys.includes("rows") && /\p{L}{3}/u.test(doc.sliceString(node.from, node.to));
        if (isCell || proseKeys.includes(keys[0]) || keys[1] === "require") ranges.push(SPELLED.range(node.from, node.to));
      }
      return true;
    },
  });
  return Decoration.set(ranges, true);
}

/** @param {string[]} proseKeys */
export function looks(proseKeys) {
  const plugin = ViewPlugin.define(
    (view) => ({
      decorations: decorate(view, proseKeys),
      /** @param {import("nicegui-codemirror").ViewUpdate} update */
      update({ docChanged, viewportChanged, startState, state }) {
        if (docChanged || viewportChanged || syntaxTree(startState) !== syntaxTree(state)) {
          this.decorations = decorate(view, proseKeys);
        }
      },
    }),
    { decorations: (value) => value.decorations },
  );
  return [
    plugin,
    // Any style of our own, even an empty one, turns off CodeMirror's colours, which do not suit a dark page.
    syntaxHighlighting(HighlightStyle.define([])),
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ spellcheck: "true", "aria-label": "The pack's text" }),
  ];
}
