// Lights up the rows, cells and cards that the latest answer came from.

import { element } from "../dom.js";

/** @type {Set<Element>} */
const lit = new Set();

/** @param {import("../types.js").Hit[]} hits */
export function light(hits) {
  for (const each of lit) each.removeAttribute("aria-current");
  lit.clear();
  for (const { anchor, row, column } of hits.flatMap((hit) => hit.spots)) {
    const article = document.getElementById(anchor);
    const line = row === undefined ? null : article?.querySelector("tbody")?.rows[row];
    const spot = row === undefined ? article : column === undefined ? line : line?.cells[column];
    if (spot) lit.add(spot);
  }
  for (const each of lit) each.setAttribute("aria-current", "true");
  for (const each of lit) bringIntoBox(each);
}

/** Returns a button that leads to the first thing that is lit, which may be far off or behind the answer. */
export function wayToLight() {
  const spot = [...lit].find((each) => !each.closest(".out"));
  if (!spot) return [];
  const onclick = () => spot.scrollIntoView({ block: "center", inline: "nearest" });
  const label = spot.matches("article") ? "Show card" : "Show row";
  return [element("button", { type: "button", class: "answer-way", onclick }, label)];
}

/**
 * Scrolls a table that has a scrolling box of its own. The page itself stays still, so that the button stays under
 * the thumb.
 * @param {Element} spot
 */
function bringIntoBox(spot) {
  const box = spot.closest(".spills");
  if (!box) return;
  const [inner, outer] = [spot.getBoundingClientRect(), box.getBoundingClientRect()];
  box.scrollTop += inner.top - outer.top - (outer.height - inner.height) / 2;
  if (spot.matches("td")) box.scrollLeft += inner.right - outer.right;
}
