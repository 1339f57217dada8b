// Completion and hover. The server knows the answers, in rulec.editing.language.

import { EditorState, hoverTooltip } from "nicegui-codemirror";
import { element, sentence } from "./words.js";

/** @typedef {{label: string, text: string, kind: string, about: string}} Completion */
/** @typedef {{heading: string, kind: string, lines: string[]}} Help */
/** @typedef {(kind: string, at: number) => Promise<any>} Ask */

const WORD = /[\p{L}\p{M}\p{N}_]*$/u;
const WHOLE_WORD = /^[\p{L}\p{M}\p{N}_]*$/u;
const MOST_BOOST = 99;

/** @param {Ask} ask */
export function completion(ask) {
  // One answer serves for as long as only the word itself changes.
  let last = { around: "", found: /** @type {Promise<Completion[]>} */ (Promise.resolve([])) };

  /** @param {import("nicegui-codemirror").CompletionContext} context */
  async function source({ state, pos, explicit }) {
    const line = state.doc.lineAt(pos);
    const lead = line.text.slice(0, pos - line.from);
    const word = WORD.exec(lead)?.[0] ?? "";
    const from = pos - word.length;
    if (state.readOnly || /^\d/.test(word) || !(explicit || word || /[\p{L})\]]\.$/u.test(lead))) return null;
    const around = `${from} ${state.doc.length - pos} ${lead.slice(0, from - line.from)}`;
    if (explicit || around !== last.around) last = { around, found: ask("complete", from) };
    const found = await last.found;
    // Once a name is typed in full, the list closes, and Enter starts a new line.
    const isDone = (/** @type {string} */ typed) => !explicit && found.some(({ text }) => text === typed);
    if (!found.length || isDone(word)) return null;
    const options = found.map(({ label, text, kind, about }, number) => ({
      label,
      apply: text,
      detail: kind,
      boost: Math.max(MOST_BOOST - number, -MOST_BOOST),
      info: about ? () => sentence(about) : undefined,
    }));
    return { from, options, validFor: (/** @type {string} */ typed) => WHOLE_WORD.test(typed) && !isDone(typed) };
  }

  const data = [{ autocomplete: source }];
  return EditorState.languageData.of(() => data);
}

/** @param {Ask} ask */
export function help(ask) {
  return hoverTooltip(
    async ({ state }, at) => {
      const word = state.wordAt(at);
      /** @type {Help | null} */
      const found = word && (await ask("help", word.from));
      if (!word || !found) return null;
      const heading = element("div", "card-heading", element("code", "", found.heading), element("span", "muted", found.kind));
      const dom = element("div", "editor-card", heading, ...found.lines.map((line) => sentence(line)));
      return { pos: word.from, end: word.to, create: () => ({ dom }) };
    },
    { hideOnChange: true },
  );
}
