// Closes up entries of unlike heights.
import { all, one } from "./dom.js";

export function arrangeEntries() {
  if (matchMedia("print").matches) return;
  document.documentElement.style.setProperty("--bar", `${one(".bar").offsetHeight}px`);
  all(".scroll").forEach((each) => each.classList.add("fits"));
}
export function startArranging() {
  arrangeEntries();
}
