// The form for one action: its inputs, how many results, and the buttons that send it.

import { element } from "../dom.js";
import { chancesOf, chancesView } from "./chances.js";
import { editorFor } from "./editors.js";
import { clearFaults, focusOn } from "./field.js";
import { play } from "./playing.js";
import { RealDice } from "./real-dice.js";

/** @typedef {import("../types.js").Action} Action */
/** @typedef {import("../types.js").Entry} Entry */
/** @typedef {import("../types.js").Field} Field */
/** @typedef {import("../types.js").Request} Request */

const MOST_TIMES = 100;
/** @type {Field} */
const TIMES = {
  name: "#times",
  label: "How many",
  type: { kind: "number", whole: true, low: 1, high: MOST_TIMES },
  initial: "1",
};

/** @param {Field} field */
export function mustBeFilled(field) {
  return field.initial === undefined && !field.type.optional;
}

export class ActionForm {
  #entry;
  #action;
  #onfault;
  #parts;
  #submit;
  #realDice;
  #chances = element("div", { role: "status" });
  #fault = element("div", { class: "fault", role: "alert" });

  /**
   * @param {Entry} entry
   * @param {Action} action
   * @param {() => void} onfault Must make the form visible.
   */
  constructor(entry, action, onfault) {
    this.#entry = entry;
    this.#action = action;
    this.#onfault = onfault;
    const isRandom = action.random && action.kind !== "lookup";
    this.#parts = [...action.inputs, ...(isRandom ? [TIMES] : [])].map((field) => {
      const editor = editorFor(field);
      return { field, editor, untouched: JSON.stringify(editor.read()) };
    });
    const ownLabel = action.kind === "draw" ? "Real cards" : "Real dice";
    const own = element("button", { type: "button", onclick: () => this.#realDice.start() }, ownLabel);
    const chances = element("button", { type: "button", onclick: () => this.#showChances() }, "Chances");
    this.#submit = element("button", { type: "submit", class: "go" }, action.label);
    this.#realDice = new RealDice(
      action.kind === "draw",
      (faces) => this.#send(faces),
      () => own.focus({ preventScroll: true }),
    );
    const fields = element("div", { class: "fields" }, this.#parts.map(({ editor }) => editor.node));
    const aside = action.kind === "lookup" ? "Or look up a row" : "Or pick a row at random";
    this.node = element(
      "form",
      { novalidate: true, "aria-label": `${action.label}: ${entry.title}` },
      action !== entry.actions[0] && element("div", { class: "form-title" }, aside),
      fields,
      this.#fault,
      element("div", { class: "buttons" }, this.#submit, action.random && own, isRandom && action.kind === "rule" && chances),
      this.#realDice.node,
      this.#chances,
    );
    this.node.addEventListener("submit", (event) => {
      event.preventDefault();
      this.submit();
    });
    // Dice that were thrown, and chances that were found, belong to the inputs as they were.
    fields.addEventListener("input", () => {
      this.#realDice.close();
      this.#chances.replaceChildren();
    });
  }

  async submit() {
    this.#realDice.close();
    const answer = await this.#send();
    // A phone's keyboard would cover the answer.
    const isTyping = this.node.contains(document.activeElement) && matchMedia("(pointer: coarse)").matches;
    if (answer.kind !== "invalid" && isTyping) this.#submit.focus({ preventScroll: true });
  }

  focus() {
    const first = this.#parts.find(({ field }) => mustBeFilled(field)) ?? this.#parts[0];
    focusOn(first?.editor.node ?? this.node);
  }

  /** Returns, in brief, what differs from the defaults. */
  settings() {
    const brief = this.#given().map(({ field, editor }) => {
      const [value, { type }] = [editor.read(), field];
      if (typeof value === "boolean") return `${field.label}: ${value ? "yes" : "no"}`;
      if (Array.isArray(value)) return `${field.label}: ${value.length} listed`;
      if (typeof value !== "string") return value === null ? `${field.label}: none` : field.label;
      return value && `${field.label}: ${type.kind === "choice" ? type.labels[type.members.indexOf(value)] : value}`;
    });
    return brief.filter(Boolean).join(" · ");
  }

  /** A default is left for the rules to fill in, so that an answer repeats only what was chosen. */
  #given() {
    return this.#parts.filter(
      ({ field, editor, untouched }) => mustBeFilled(field) || JSON.stringify(editor.read()) !== untouched,
    );
  }

  /** @returns {Request} */
  #request() {
    const given = this.#given().filter(({ field }) => field !== TIMES);
    const inputs = Object.fromEntries(given.map(({ field, editor }) => [field.name, editor.read()]));
    const times = String(this.#parts.find(({ field }) => field === TIMES)?.editor.read() || 1);
    // What is not plain digits becomes 0, which the rules refuse beside the field.
    return { action: this.#action.kind, name: this.#entry.name, inputs, times: /^\d+$/.test(times) ? Number(times) : 0 };
  }

  /** @param {import("../types.js").Face[]} [faces] */
  async #send(faces) {
    const answer = await play({ ...this.#request(), faces });
    this.#blame(answer.kind === "invalid" ? answer.faults.filter(({ path }) => path[0] !== "#faces") : []);
    return answer;
  }

  async #showChances() {
    const request = this.#request();
    this.#chances.replaceChildren(chancesView(request));
    const reply = await chancesOf(request);
    this.#blame(reply.kind === "invalid" ? reply.faults : []);
  }

  /** @param {import("../types.js").Invalid["faults"]} faults */
  #blame(faults) {
    for (const { editor } of this.#parts) clearFaults(editor.node);
    this.#fault.replaceChildren();
    if (!faults.length) return;
    this.#onfault();
    const blamed = faults.flatMap(({ path: [name, ...rest], message }) => {
      const editor = this.#parts.find(({ field }) => field.name === name)?.editor;
      if (!editor) this.#fault.append(message, " ");
      return editor?.blame(rest, message) ?? [];
    });
    if (blamed.length) focusOn(blamed[0]);
  }
}
