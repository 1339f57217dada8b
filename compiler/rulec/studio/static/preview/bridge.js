// Runs inside a previewed page. It keeps the reader's place, marks the selected entry, and says which one is clicked.

/**
 * @typedef {{ anchor: string, top: number, y: number }} Spot The first entry in view, and how far down the window it is.
 * @typedef {{ anchors: string[], selected: string | null, isDark: boolean, spot?: Spot | null, follows: boolean }} Orders
 */

const CONTROLS = "a, button, input, select, textarea, label, summary, form, .controls";
const STYLE = `
  article[data-source] > .title, h2[data-source] { cursor: pointer; }
  article[data-source] > .title:hover, h2[data-source]:hover { text-decoration: underline; text-underline-offset: .15em; }
  [data-selected] { outline: 2px solid var(--accent); outline-offset: -1px; }`;

/** @type {HTMLElement[]} */
let entries = [];
/** @type {Spot | null} */
let spot = null;

/** @param {Record<string, unknown>} message */
function tell(message) {
  parent.postMessage(message, "*");
}

function noteSpot() {
  if (!document.documentElement.offsetWidth) return; // The tab is hidden.
  const first = entries.find((entry) => entry.getBoundingClientRect().bottom > 0);
  spot = { anchor: first?.id ?? "", top: first?.getBoundingClientRect().top ?? 0, y: scrollY };
  tell({ kind: "spot", spot });
}

function returnToSpot() {
  if (!spot) return;
  const entry = spot.y > 0 && document.getElementById(spot.anchor);
  scrollTo({ top: entry ? scrollY + entry.getBoundingClientRect().top - spot.top : spot.y, behavior: "instant" });
}

/** @param {HTMLElement} entry */
function bringIntoView(entry) {
  const margin = parseFloat(getComputedStyle(document.documentElement).scrollPaddingTop) || 0;
  const { top, bottom } = entry.getBoundingClientRect();
  const isInView = Math.min(bottom, innerHeight) - Math.max(top, margin) >= Math.min(bottom - top, 120) - 1;
  if (!isInView) scrollTo({ top: scrollY + top - margin, behavior: "instant" });
}

/** @param {Orders} orders */
function obey({ anchors, selected, isDark, spot: earlier, follows }) {
  document.documentElement.dataset.mode = isDark ? "dark" : "light";
  document.querySelector(".mode")?.setAttribute("aria-pressed", String(isDark));
  entries = anchors.flatMap((anchor) => document.getElementById(anchor) ?? []);
  for (const entry of entries) {
    entry.dataset.source = "";
    entry.toggleAttribute("data-selected", entry.id === selected);
    const heading = entry.querySelector(":scope > .title");
    heading?.setAttribute("title", "Go to where this is written");
    heading?.setAttribute("tabindex", "0");
  }
  if (earlier) {
    spot = earlier;
    returnToSpot();
  }
  const chosen = entries.find((entry) => entry.id === selected);
  if (chosen && follows) bringIntoView(chosen);
  noteSpot();
  tell({ kind: "ready" });
}

/** @param {Event} event */
function openSource({ target }) {
  if (!(target instanceof Element) || target.closest(CONTROLS) || !target.isConnected) return;
  const entry = target.closest("[data-source]");
  if (entry && getSelection()?.isCollapsed !== false) tell({ kind: "entry", anchor: entry.id });
}

document.head.append(Object.assign(document.createElement("style"), { textContent: STYLE }));
addEventListener("message", (event) => event.source === parent && obey(event.data));
addEventListener("scroll", noteSpot, { passive: true });
addEventListener("resize", returnToSpot);
addEventListener("click", openSource);
addEventListener("keydown", (event) => event.key === "Enter" && openSource(event));
tell({ kind: "loaded" });
