// Asks for real dice, one throw at a time, since which dice come next may depend on how the last ones fell.

import { element } from "../dom.js";
import { closePanel } from "../results.js";
import { clearFaults, focusOn, labelled, newId, textBox } from "./field.js";

/** @typedef {import("../types.js").Face} Face */
/** @typedef {import("../types.js").Wanting} Wanting */

const MOST_KEYS = 24;

/**
 * Returns every face of the die that is wanted, unless they are too many to have a button each.
 * @param {Wanting} wanted
 * @returns {string[]}
 */
function keysFor({ die, names = [] }) {
  if (die === "dF") return ["−1", "0", "+1"];
  const sides = die ? Number(die.slice(1)) : names.length;
  if (sides > MOST_KEYS) return [];
  return die ? Array.from({ length: sides }, (_, at) => String(at + 1)) : names;
}

/**
 * Commas part faces, and so do spaces, except within a name such as "The Crow".
 * @param {string} text
 * @param {string[]} names The faces of the die that is wanted, if they have names.
 */
export function facesIn(text, names) {
  const isName = (/** @type {string} */ part) => names.some((name) => name.toLowerCase() === part.trim().toLowerCase());
  const isWords = (/** @type {string} */ part) => /\p{L}{2}/u.test(part) && !part.trim().split(/\s+/).every(isName);
  const parts = isName(text) ? [text] : text.split(/[,;]/);
  return parts.flatMap((part) => (isName(part) || isWords(part) ? [part.trim()] : part.split(/\s+/))).filter(Boolean);
}

export class RealDice {
  /**
   * The faces so far, as they were entered, so that Undo takes back one entry.
   * @type {Face[][]}
   */
  #entries = [];
  /** @type {string[]} */
  #names = [];
  #send;
  #onclose;
  #prompt = element("div", { class: "prompt", id: newId(), role: "status" });
  #keys = element("div", { class: "keys" });
  #suggestions = element("datalist", { id: newId() });
  #box = textBox({ list: this.#suggestions.id, onkeydown: (event) => this.#onKey(event) });
  #undo = element("button", { type: "button", onclick: () => this.#try(this.#entries.slice(0, -1)) }, "Undo");
  #editor;

  /**
   * @param {boolean} isDeck
   * @param {(faces: Face[]) => Promise<import("../types.js").Answer>} send
   * @param {() => void} onclose
   */
  constructor(isDeck, send, onclose) {
    this.#send = send;
    this.#onclose = onclose;
    const enter = element("button", { type: "button", onclick: () => this.#enter() }, "Enter");
    const cancel = element("button", { type: "button", onclick: () => this.close() }, "Cancel");
    const body = element("div", { class: "buttons" }, this.#box, enter);
    const label = isDeck ? "Card drawn" : "Faces thrown";
    const field = { name: "faces", label, type: /** @type {const} */ ({ kind: "text" }) };
    this.#editor = labelled(field, this.#box, () => this.#box.value, body);
    this.node = element(
      "div",
      { class: "real-dice", role: "group", "aria-label": isDeck ? "Real cards" : "Real dice", tabindex: -1, hidden: true },
      [this.#prompt, this.#keys, this.#editor.node, this.#suggestions],
      element("div", { class: "buttons" }, this.#undo, cancel),
    );
  }

  async start() {
    await this.#try([]);
    if (this.node.hidden) return;
    // On a phone, the last answer or the keyboard would cover the buttons.
    closePanel();
    if (this.#keys.hasChildNodes() && matchMedia("(pointer: coarse)").matches) this.node.focus();
    else focusOn(this.#box);
    this.node.scrollIntoView({ block: "nearest" });
  }

  close() {
    const hadFocus = this.node.contains(document.activeElement);
    const wasOpen = !this.node.hidden;
    this.node.hidden = true;
    this.#box.value = "";
    if (wasOpen && hadFocus) this.#onclose();
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.key !== "Enter") return;
    event.preventDefault();
    this.#enter();
  }

  #enter() {
    const faces = facesIn(this.#box.value, this.#names);
    if (faces.length) this.#try([...this.#entries, faces]);
    else this.#editor.blame([], "Type what came up.").focus();
  }

  /** @param {Face[][]} entries */
  async #try(entries) {
    const before = this.#entries;
    // A second tap may come before the answer to the first, and must add to it.
    this.#entries = entries;
    clearFaults(this.node);
    const answer = await this.#send(entries.flat());
    if (this.#entries !== entries) return;
    const misfit = answer.kind === "invalid" && answer.faults.find(({ path }) => path[0] === "#faces");
    if (answer.kind === "wanting") this.#ask(answer);
    else if (!misfit) this.close();
    else {
      this.#entries = before;
      this.#editor.blame([], misfit.message).focus();
    }
  }

  /** @param {Wanting} wanted */
  #ask(wanted) {
    const faces = keysFor(wanted);
    const soFar = wanted.dice.length > 0 && `So far: ${wanted.dice.map(({ face }) => face).join(", ")}`;
    const hadFocus = this.node.contains(document.activeElement);
    this.#names = wanted.names ?? [];
    this.#prompt.replaceChildren(element("b", {}, wanted.message), element("div", { class: "hint" }, soFar));
    // The buttons stay while the die is the same, and so does the focus.
    if ([...this.#keys.children].map((key) => key.textContent).join("\n") !== faces.join("\n")) {
      const press = (/** @type {string} */ face) => () => this.#try([...this.#entries, [face]]);
      this.#keys.replaceChildren(...faces.map((face) => element("button", { type: "button", onclick: press(face) }, face)));
    }
    this.#suggestions.replaceChildren(...(wanted.die ? [] : this.#names).map((value) => element("option", { value })));
    this.#box.value = "";
    this.#box.inputMode = /^d\d/.test(wanted.die) ? "numeric" : "text";
    this.#undo.hidden = !this.#entries.length;
    this.node.hidden = false;
    if (hadFocus && !(this.node.contains(document.activeElement) && document.activeElement?.closest("[hidden]") === null)) {
      this.node.focus();
    }
  }
}
