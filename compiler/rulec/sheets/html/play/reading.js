// Starts what every page has, whether or not it plays: search, contents, dark mode, layout and printing.

import { arrangeEntries, startArranging } from "./arrange.js";
import { startDarkMode } from "./mode.js";
import { fitPanelsToPages } from "./printing.js";
import { startSearch } from "./search.js";

/** The list of contents closes when a link is chosen, or at a tap anywhere else. */
function startContents() {
  const contents = document.querySelector(".bar details");
  addEventListener("click", (event) => {
    const target = /** @type {Element} */ (event.target);
    if (target.closest("a") || !contents?.contains(target)) contents?.removeAttribute("open");
  });
}

export function startReading() {
  startDarkMode();
  startSearch(arrangeEntries);
  startContents();
  startArranging();
  if (document.body.classList.contains("screen")) addEventListener("beforeprint", fitPanelsToPages);
}
