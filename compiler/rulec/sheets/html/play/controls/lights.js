// Lights up the rows, cells and cards that the latest answer came from.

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
