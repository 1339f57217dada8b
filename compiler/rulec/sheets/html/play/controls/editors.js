// Chooses the control for each type of input. Nothing is checked here: the rules say what is wrong, as they do in Python.

import { element, icon } from "../dom.js";
import { changed, described, focusOn, labelled, textBox } from "./field.js";
import { stepper } from "./stepper.js";

/** @typedef {import("../types.js").Field} Field */
/** @typedef {import("../types.js").Typed} Typed */
/** @typedef {import("./field.js").Editor} Editor */

/**
 * @param {Field} field
 * @returns {Editor}
 */
export function editorFor(field) {
  const { type, initial } = field;
  const text = typeof initial === "string" ? initial : "";
  switch (type.kind) {
    case "number":
      return stepper(field, type, text);
    case "choice":
      return menu(field, type.members, type.labels);
    case "bool":
      return type.optional ? menu(field, [true, false], ["Yes", "No"]) : toggle(field);
    case "list":
      return type.optional ? omissible(field) : list(field, type.item);
    case "record":
      if (type.rows?.length) return rowOrRecord(field, type, type.rows);
      return type.optional ? omissible(field) : record(field, type.fields);
    default: {
      const example = type.kind === "dice" ? "such as 2d6" : "";
      const box = textBox({ value: text, placeholder: type.optional ? "none" : text || example });
      return labelled(field, box, () => box.value || (type.optional ? null : ""));
    }
  }
}

/** @param {Field} field */
function toggle(field) {
  const box = element("input", { type: "checkbox", role: "switch", checked: field.initial === true });
  const editor = labelled(field, box, () => box.checked);
  editor.node.classList.add("switch");
  return editor;
}

/**
 * A menu with no default starts on no member, so that nobody rolls for the first one by mistake.
 * @param {Field} field
 * @param {Typed[]} values
 * @param {string[]} labels
 */
function menu(field, values, labels) {
  const start = field.initial === undefined ? -1 : values.indexOf(field.initial);
  const blank = field.type.optional ? "None" : start < 0 && "Choose…";
  const select = element(
    "select",
    {},
    blank && element("option", { value: -1 }, blank),
    labels.map((label, at) => element("option", { value: at, selected: at === start }, label)),
  );
  return labelled(field, select, () => values[Number(select.value)] ?? (field.type.optional ? null : ""));
}

/**
 * @param {Field} field
 * @param {...HTMLElement} parts
 */
function group(field, ...parts) {
  const node = element("fieldset", { class: "group" }, element("legend", {}, field.label), ...parts);
  return { node, blame: described(field, node, node) };
}

/**
 * @param {Typed | undefined} value
 * @returns {value is { [field: string]: Typed }}
 */
function isRecord(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/**
 * @param {Field} field
 * @param {Field[]} fields
 * @returns {Editor}
 */
function record(field, fields) {
  const given = new Map(isRecord(field.initial) ? Object.entries(field.initial) : []);
  const own = (/** @type {Field} */ each) => (given.has(each.name) ? { ...each, initial: given.get(each.name) } : each);
  const editors = new Map(fields.map((each) => [each.name, editorFor(own(each))]));
  const nodes = [...editors.values()].map((editor) => editor.node);
  const { node, blame } = group(field, element("div", { class: "fields" }, nodes));
  return {
    node,
    read: () => Object.fromEntries([...editors].map(([name, editor]) => [name, editor.read()])),
    blame: ([name, ...rest], message) => (editors.get(String(name))?.blame ?? blame)(rest, message),
  };
}

/**
 * A record that a table's rows may stand for is chosen from those rows, or else typed in.
 * @param {Field} field
 * @param {import("../types.js").RecordType} type
 * @param {{ value: string, label: string }[]} rows
 * @returns {Editor}
 */
function rowOrRecord(field, type, rows) {
  const other = isRecord(field.initial) ? field.initial : {};
  const values = [...rows.map((row) => row.value), ...(type.table ? [] : [other])];
  const labels = [...rows.map((row) => row.label), ...(type.table ? [] : ["Something else…"])];
  const chooser = menu(field, values, labels);
  const typed = () => record({ ...field, about: "", label: `${field.label}: details` }, type.fields);
  return revealing(chooser, other, typed);
}

/**
 * A list or record that may be none has a switch that brings it in.
 * @param {Field} field
 */
function omissible(field) {
  const chooser = toggle({ ...field, initial: field.initial !== undefined && field.initial !== null });
  const whole = { ...field, about: "", label: `${field.label}: details`, type: { ...field.type, optional: false } };
  return revealing({ ...chooser, read: () => chooser.read() || null }, true, () => editorFor(whole));
}

/**
 * Shows a further editor, and reads that one, while `chooser` holds `opening`.
 * @param {Editor} chooser
 * @param {Typed} opening
 * @param {() => Editor} makeFurther
 * @returns {Editor}
 */
function revealing(chooser, opening, makeFurther) {
  const node = element("div", { class: "revealing" }, chooser.node);
  /** @type {Editor | undefined} */
  let further;
  const current = () => (further && !further.node.hidden ? further : chooser);
  function update() {
    const isOpen = chooser.read() === opening;
    if (isOpen && !further) node.append((further = makeFurther()).node);
    if (further) further.node.hidden = !isOpen;
  }
  chooser.node.addEventListener("input", update);
  update();
  return { node, read: () => current().read(), blame: (path, message) => current().blame(path, message) };
}

/**
 * Gives an item an amount, so that twenty arrows take one row.
 * @param {Editor} member
 * @returns {Editor}
 */
function withAmount(member) {
  const amount = editorFor({ name: "", label: "Amount", type: { kind: "number", whole: true, low: 1 }, initial: "1" });
  return {
    node: element("div", { class: "fields" }, member.node, amount.node),
    read() {
      const [name, count] = [member.read(), amount.read() || "1"];
      return name && count !== "1" ? `${count} × ${name}` : name;
    },
    blame: (path, message) =>
      member.read() ? amount.blame([], "Enter a whole number, up to 10,000.") : member.blame(path, message),
  };
}

/**
 * @param {Field} field
 * @param {import("../types.js").Type} itemType
 * @returns {Editor}
 */
function list(field, itemType) {
  /** @type {{ editor: Editor, remover: HTMLElement }[]} */
  const items = [];
  const rows = element("div", { class: "items" });
  const adder = element(
    "button",
    { type: "button", class: "add", "aria-label": `Add to ${field.label}`, onclick: addBlank },
    icon("M6 12h12M12 6v12"),
    "Add",
  );
  const { node, blame } = group(field, rows, adder);

  function addBlank() {
    focusOn(add(undefined).node);
    changed(node);
  }

  /** @param {Typed | undefined} initial */
  function add(initial) {
    const itemField = { name: field.name, label: "Item", type: itemType, initial };
    const isCounted = itemType.kind === "choice" && itemType.counted && !itemType.optional;
    const editor = isCounted ? withAmount(editorFor(itemField)) : editorFor(itemField);
    const remover = element("button", { type: "button", onclick: remove }, icon("M7 7l10 10M17 7L7 17"));
    const item = { editor, remover };
    const row = rows.appendChild(element("div", { class: "item" }, editor.node, remover));
    function remove() {
      items.splice(items.indexOf(item), 1);
      row.remove();
      renumber();
      adder.focus();
      changed(node);
    }
    items.push(item);
    renumber();
    return editor;
  }

  function renumber() {
    items.forEach(({ editor, remover }, at) => {
      editor.node.querySelector("label, legend")?.replaceChildren(`Item ${at + 1}`);
      remover.setAttribute("aria-label", `Remove item ${at + 1} from ${field.label}`);
    });
  }

  for (const initial of Array.isArray(field.initial) ? field.initial : [undefined]) add(initial);
  return {
    node,
    read: () => items.map(({ editor }) => editor.read()),
    blame: ([at, ...rest], message) => (items[Number(at)]?.editor.blame ?? blame)(rest, message),
  };
}
