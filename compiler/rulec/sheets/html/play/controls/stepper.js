// A box for a number, between buttons that lower and raise it. It takes text, since "7/2" and "3 miles" are numbers too.

import { element, icon } from "../dom.js";
import { changed, labelled, textBox } from "./field.js";

/** @typedef {import("../types.js").NumberType} NumberType */

// A sign, digits that may be grouped in thousands, any decimals, and then any unit.
const AMOUNT = /^([-+−]?)((?:\d{1,3}(?:,\d{3}){1,3}|\d{1,12})(?:\.(\d{1,3}))?)([^\d.,/]*)$/;

/**
 * Returns the text one step up or down, in the unit that it was typed in. Text that is not one plain amount, such as
 * "1 gp 5 sp", is left alone.
 * @param {string} text
 * @param {1 | -1} direction
 * @param {NumberType} type
 */
export function stepped(text, direction, type) {
  const found = AMOUNT.exec(text.trim() || (type.percent ? "0%" : "0"));
  if (!found) return text;
  const [, sign, digits, decimals = "", typedUnit] = found;
  const worth = worthOf(typedUnit.trim(), type);
  if (worth === null) return text;
  const before = Number(digits.replaceAll(",", "")) * (sign === "-" || sign === "−" ? -1 : 1);
  const low = Math.ceil((type.low ?? -Infinity) / worth - 1e-9);
  const high = Math.floor((type.high ?? Infinity) / worth + 1e-9);
  const after = Math.min(Math.max(before + direction, low), high);
  if (low > high) return text;
  const number = String(Number(after.toFixed(decimals.length)));
  return (type.signed && after > 0 ? "+" : "") + number + unitAfter(after, typedUnit, type);
}

/**
 * Returns how many of the type's own unit one of this unit makes, or null if there is no such unit.
 * @param {string} unit
 * @param {NumberType} type
 */
function worthOf(unit, type) {
  if (unit === "") return 1;
  if (unit === "%" && !type.measure) return 0.01;
  const found = type.measure?.units.find(([name]) => name.toLowerCase() === unit.toLowerCase());
  if (!found) return null;
  const [above, below = 1] = found[1].split("/").map(Number);
  return above / below;
}

/**
 * Spells out the unit of a bare number, and keeps "1 mile" and "2 miles" in agreement.
 * @param {number} amount
 * @param {string} typed
 * @param {NumberType} type
 */
function unitAfter(amount, typed, { measure }) {
  const isOwn = measure && (typed === "" || measure.suffixes.includes(typed));
  return isOwn ? measure.suffixes[amount === 1 ? 0 : 1] : typed;
}

/**
 * A phone's number pad has no minus sign, stroke or letters, so it serves only where none can be needed.
 * @param {NumberType} type
 */
function needsOnlyDigits({ whole, low = -1, measure }) {
  return whole && low >= 0 && (measure?.units ?? []).every(([, worth]) => worth === "1");
}

/**
 * @param {import("../types.js").Field} field
 * @param {NumberType} type
 * @param {string} initial
 */
export function stepper(field, type, initial) {
  const box = textBox({
    value: initial,
    inputmode: needsOnlyDigits(type) ? "numeric" : "text",
    placeholder: field.type.optional ? "none" : initial || type.measure?.suffixes[1].trim() || (type.percent && "%"),
    onkeydown: (/** @type {KeyboardEvent} */ event) => {
      if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
      event.preventDefault();
      step(event.key === "ArrowUp" ? 1 : -1);
    },
  });
  const spoken = element("span", { class: "spoken", "aria-live": "polite" });

  /** @param {1 | -1} direction */
  function step(direction) {
    spoken.textContent = box.value = stepped(box.value, direction, type);
    changed(box);
  }

  /**
   * The arrow keys do the same, so Tab passes these buttons by.
   * @param {1 | -1} direction
   * @param {string} verb
   * @param {string} outline
   */
  function button(direction, verb, outline) {
    const label = `${verb} ${field.label}`;
    const attributes = { type: "button", tabindex: -1, "aria-label": label, onclick: () => step(direction) };
    return element("button", attributes, icon(outline));
  }

  const [lower, raise] = [button(-1, "Lower", "M6 12h12"), button(1, "Raise", "M6 12h12M12 6v12")];
  const body = element("div", { class: "stepper" }, lower, box, raise, spoken);
  return labelled(field, box, () => box.value.trim() || (field.type.optional ? null : ""), body);
}
