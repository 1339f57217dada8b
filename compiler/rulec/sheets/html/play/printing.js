// Prints each panel of a GM screen in the largest type that keeps it on one page. One that fits in none runs on.

import { all, one } from "./dom.js";

const LARGEST_POINTS = 12;
const SMALLEST_POINTS = 6;
const PIXELS_IN_A_POINT = 96 / 72;

/** @param {HTMLElement} scroll The box round a table. */
function isTooWideToPrint(scroll) {
  return one("table", scroll).getBoundingClientRect().width > scroll.getBoundingClientRect().width + 1;
}

export function fitPanelsToPages() {
  const root = document.documentElement;
  const points = parseFloat(getComputedStyle(root).getPropertyValue("--printed-height"));
  const room = points * PIXELS_IN_A_POINT * 0.98; // A printer rounds heights differently from the screen.
  const panels = all("main > section");
  root.classList.add("measuring");
  for (const panel of panels) {
    const above = panel === panels[0] ? one("body > header").offsetHeight : 0;
    const below = panel === panels.at(-1) ? one("body > footer").offsetHeight : 0;
    panel.classList.add("fitted");
    for (let size = LARGEST_POINTS; size >= SMALLEST_POINTS; size -= 0.25) {
      panel.style.setProperty("--fitted", `${size}pt`);
      for (const each of all(".spans", panel)) each.classList.remove("spans");
      for (const each of all(".scroll", panel).filter(isTooWideToPrint)) each.parentElement?.classList.add("spans");
      if (above + panel.offsetHeight + below <= room) break;
    }
  }
  root.classList.remove("measuring");
}
