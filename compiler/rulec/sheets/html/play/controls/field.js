// What every field of a form has: a label, a hint, and a place for the message that says what is wrong with it.

import { element } from "../dom.js";

/** @typedef {import("../types.js").Field} Field */
/** @typedef {import("../types.js").Typed} Typed */
/** @typedef {(string | number)[]} Path */

/**
 * A field on the page.
 * @typedef {object} Editor
 * @property {HTMLElement} node
 * @property {() => Typed} read Returns what it holds, as it was typed.
 * @property {(path: Path, message: string) => HTMLElement} blame Shows a message beside the part that the path leads
 *   to, and returns that part.
 */

let idsMade = 0;

/** Headings never have a colon in their ids, so these cannot clash with them. */
export function newId() {
  return `field:${++idsMade}`;
}

/**
 * Puts a label over a control, and gives it a hint.
 * @param {Field} field
 * @param {HTMLElement} control What takes the focus.
 * @param {() => Typed} read
 * @param {HTMLElement} [body] What is shown, if that is more than the control.
 * @returns {Editor}
 */
export function labelled(field, control, read, body = control) {
  control.id = newId();
  const node = element("div", { class: "field" }, element("label", { for: control.id }, field.label), body);
  return { node, read, blame: described(field, node, control) };
}

/**
 * Adds the field's hint to `node`, and returns the function that adds a message. A screen reader says both along with
 * the control. The message goes once the field is changed.
 * @param {Field} field
 * @param {HTMLElement} node
 * @param {HTMLElement} control
 * @returns {Editor["blame"]}
 */
export function described(field, node, control) {
  const range = field.type.kind === "number" ? field.type.range : "";
  const words = [range, field.about].filter(Boolean).join(". ");
  const sentence = range ? words[0].toUpperCase() + words.slice(1) : words;
  const hint = element("div", { class: "hint", id: newId(), hidden: !words }, sentence);
  const fault = element("div", { class: "fault", id: newId(), hidden: true });
  node.append(fault, hint);
  control.setAttribute("aria-describedby", `${fault.id} ${hint.id}`);
  node.addEventListener("input", () => clearFault(control, fault));
  return (_path, message) => {
    fault.textContent = message;
    fault.hidden = false;
    control.setAttribute("aria-invalid", "true");
    return control;
  };
}

/**
 * @param {Element} control
 * @param {HTMLElement} fault
 */
function clearFault(control, fault) {
  fault.textContent = "";
  fault.hidden = true;
  control.removeAttribute("aria-invalid");
}

/** @param {HTMLElement} form */
export function clearFaults(form) {
  for (const control of form.querySelectorAll("[aria-invalid]")) {
    const [id] = (control.getAttribute("aria-describedby") ?? "").split(" ");
    const fault = document.getElementById(id);
    if (fault) clearFault(control, fault);
  }
}

/**
 * Moves the focus to a control, or to the first one in a group.
 * @param {HTMLElement} node
 */
export function focusOn(node) {
  const controls = "input, select, button:not([tabindex])";
  const shown = [node, ...node.querySelectorAll(controls)].find((each) => each.matches(controls) && !each.closest("[hidden]"));
  if (shown instanceof HTMLElement) shown.focus();
}

/**
 * Tells the form that a button has changed a field, just as typing would.
 * @param {HTMLElement} node
 */
export function changed(node) {
  node.dispatchEvent(new Event("input", { bubbles: true }));
}

/**
 * Makes a box for text that a phone must not correct.
 * @param {import("../dom.js").Attributes} attributes
 */
export function textBox(attributes) {
  const plain = { autocomplete: "off", autocapitalize: "off", autocorrect: "off", spellcheck: "false" };
  return element("input", { type: "text", enterkeyhint: "go", ...plain, ...attributes });
}
