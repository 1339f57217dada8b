// The buttons on each table and rule. The forms behind them are made on first use, so that a long sheet opens quickly.

import { element, icon } from "../dom.js";
import { description } from "../engine.js";
import { closePanel, onReplay } from "../results.js";
import { deckControls, deckNamed } from "./deck.js";
import { ActionForm, mustBeFilled } from "./form.js";
import { replay } from "./playing.js";

/** @typedef {import("../types.js").Entry} Entry */

export function startControls() {
  onReplay(replay);
  /** @type {Map<string, Entry[]>} */
  const byAnchor = new Map();
  for (const entry of description.entries) {
    for (const anchor of entry.anchors) byAnchor.set(anchor, [...(byAnchor.get(anchor) ?? []), entry]);
  }
  for (const [anchor, entries] of byAnchor) {
    const article = document.getElementById(anchor);
    const title = article?.querySelector(".title");
    // Where the heading is not the table's own, as on a card or over several tables, the button says which it is.
    const isRowCard = Boolean(article?.querySelector(".kicker"));
    const isNamed = entries.length > 1 || isRowCard;
    const controls = element("div", { class: "controls" }, entries.flatMap((entry) => controlsFor(entry, isNamed)));
    // The buttons belong to the whole table, so they stand above its cards.
    if (isRowCard) article?.parentElement?.before(controls);
    else if (title) title.after(controls);
    else article?.prepend(controls);
  }
}

/**
 * @param {Entry} entry
 * @param {boolean} isNamed
 * @returns {HTMLElement[]}
 */
function controlsFor(entry, isNamed) {
  const [usual] = entry.actions;
  if (!usual) return entry.withheld ? [element("div", { class: "hint" }, entry.withheld)] : [];
  /** @type {ActionForm[]} */
  let forms = [];
  const drawer = element("div", { class: "drawer", hidden: true });
  const settings = element("div", { class: "settings hint" });
  const detail = isNamed ? entry.title : usual.dice;
  const label = `${[usual.label, usual.dice].filter(Boolean).join(" ")}: ${entry.title}`;
  const main = element(
    "button",
    { type: "button", class: "go", "aria-label": isNamed ? `${usual.label} ${entry.title}` : label, onclick: go },
    usual.label,
    detail && element("span", {}, detail),
  );
  const hasOptions = usual.random || entry.actions.some((action) => action.inputs.length);
  const opener = element(
    "button",
    { type: "button", class: "opener", "aria-label": `Options: ${entry.title}`, "aria-expanded": "false", onclick: toggle },
    icon("M6 9l6 6 6-6"),
  );

  function makeForms() {
    if (forms.length) return;
    forms = entry.actions.map((action) => new ActionForm(entry, action, () => setOpen(true)));
    drawer.append(...forms.map((form) => form.node));
  }

  /** @param {boolean} isOpen */
  function setOpen(isOpen) {
    makeForms();
    // On a phone, the last answer would cover the form.
    if (isOpen) closePanel();
    drawer.hidden = !isOpen;
    opener.setAttribute("aria-expanded", String(isOpen));
    // The button still uses what the closed form holds, so that must stay in sight.
    settings.textContent = isOpen ? "" : forms[0].settings();
  }

  function toggle() {
    setOpen(Boolean(drawer.hidden));
  }

  function go() {
    const mustAsk = !forms.length && usual.inputs.some(mustBeFilled);
    makeForms();
    if (!mustAsk) return forms[0].submit();
    setOpen(true);
    forms[0].focus();
    drawer.scrollIntoView({ block: "nearest" });
  }

  const deck = deckNamed(entry.name);
  const { button: reshuffle, fold } = deck ? deckControls(deck) : {};
  const split = element("div", { class: "split" }, main, hasOptions && opener);
  return [element("div", { class: "toolbar" }, split, reshuffle, settings), drawer, ...(fold ? [fold] : [])];
}
