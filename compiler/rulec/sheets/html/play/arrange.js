// Fits the entries to the window: wide tables get more room, and columns close up and end level.
// Each step measures everything before it changes anything, so that the browser lays the page out only once for it.

import { all, one } from "./dom.js";
import { chooseColumns, stack } from "./packing.js";

/**
 * @typedef {object} Packed A section's entries, in columns.
 * @property {HTMLElement} grid
 * @property {number} across
 * @property {number} gap
 * @property {HTMLElement[]} articles
 * @property {number[]} [columns] Once chosen, these hold until the window or the search changes.
 */

const PAUSE_MS = 150; // This leaves room between two sections for a tap to be noticed.
const ANSWER_MS = 200; // No section is arranged this soon after a press or a release, so that its answer comes first.
const MOST_SHORT_ROWS = 12;
const MOST_SLACK = 400; // An entry that was stretched by more pixels than this would be mostly empty.

/** @type {Packed[]} */
let packings = [];
let lastTouched = -Infinity;

/** @param {HTMLElement} scroll The box round a table. */
function showsWhole(scroll) {
  return one("table", scroll).offsetWidth <= scroll.offsetWidth;
}

/** @param {HTMLElement[]} sections */
function fitTables(sections) {
  const scrolls = sections.flatMap((section) => all("article:not(.out) > .scroll", section));
  for (const each of sections.flatMap((section) => all(".widened", section))) each.classList.remove("widened");
  for (const each of scrolls.filter((scroll) => !showsWhole(scroll))) each.parentElement?.classList.add("widened");
  const sizes = scrolls.map((scroll) => ({ fits: showsWhole(scroll), rows: all("tbody tr", scroll).length }));
  sizes.forEach(({ fits, rows }, at) => {
    scrolls[at].classList.toggle("short", rows <= MOST_SHORT_ROWS);
    scrolls[at].classList.toggle("fits", fits);
    scrolls[at].classList.toggle("spills", !fits);
  });
}

/** @param {Packed} packed */
function measureBoxes({ articles, gap }) {
  return articles.map((article) => ({
    height: Math.round(article.getBoundingClientRect().height + gap) - Number(article.dataset.slack ?? 0),
    span: article.matches(".wide, .widened") ? 2 : 1,
  }));
}

/** @param {Packed[]} changed */
function placeEntries(changed) {
  changed.map(measureBoxes).forEach((boxes, place) => {
    const packed = changed[place];
    const columns = (packed.columns ??= chooseColumns(boxes, packed.across));
    packed.grid.classList.add("packed");
    stack(boxes, columns, packed.across).forEach(({ top, slack }, at) => {
      const { style, dataset } = packed.articles[at];
      dataset.slack = String(slack > MOST_SLACK ? 0 : slack);
      style.setProperty("--column", String(columns[at] + 1));
      style.setProperty("--top", `${top}px`);
      style.setProperty("--slack", `${dataset.slack}px`);
    });
  });
}

/**
 * Gives the height that a section's entries would leave empty, over all its columns.
 * @param {Packed} packed
 */
function emptyRoom(packed) {
  const boxes = measureBoxes(packed);
  const columns = (packed.columns ??= chooseColumns(boxes, packed.across));
  const foot = Math.max(0, ...stack(boxes, columns, packed.across).map(({ top }, at) => top + boxes[at].height));
  return foot * packed.across - boxes.reduce((sum, { height, span }) => sum + height * span, 0);
}

/**
 * Where a section would have much empty room, its last entry takes two columns if that leaves less.
 * @param {Packed[]} changed
 */
function closeHoles(changed) {
  const holed = changed
    .map((packed) => ({ packed, hole: emptyRoom(packed), last: packed.articles[packed.articles.length - 1] }))
    .filter(({ hole, last }) => hole > MOST_SLACK && !last.matches(".wide, .widened"));
  for (const { packed, last } of holed) {
    last.classList.add("widened");
    delete packed.columns;
  }
  for (const { packed, last } of holed.filter((each) => emptyRoom(each.packed) >= each.hole)) {
    last.classList.remove("widened");
    delete packed.columns;
  }
}

/** @param {HTMLElement[]} sections */
function arrangeSections(sections) {
  for (const section of sections) section.classList.add("arranged");
  for (const picture of sections.flatMap((section) => all("img", section))) picture.removeAttribute("loading");
  if (matchMedia("print").matches) return;
  const grids = sections.map((section) => one(":scope > .entries", section));
  for (const { grid, articles } of packings.filter((packed) => grids.includes(packed.grid))) {
    grid.classList.remove("packed");
    for (const { dataset } of articles) delete dataset.slack;
  }
  fitTables(sections);
  const changed = grids.flatMap((grid) => {
    if (!grid.matches("body:not(.cards) section:not(.out) > *")) return [];
    const style = getComputedStyle(grid);
    const across = style.gridTemplateColumns.split(" ").length;
    const articles = all(":scope > article:not(.out)", grid);
    return across > 1 ? [{ grid, across, articles, gap: parseFloat(style.columnGap) }] : [];
  });
  packings = [...packings.filter((packed) => !grids.includes(packed.grid)), ...changed];
  closeHoles(changed);
  placeEntries(changed);
}

export function arrangeEntries() {
  arrangeSections(all("main > section"));
}

/** The browser skips a section until it is arranged or comes into view, so the top of a long sheet is usable at once. */
function arrangeInTurn() {
  if (performance.now() - lastTouched > ANSWER_MS) arrangeSections(all("main > section:not(.arranged)").slice(0, 1));
  if (document.querySelector("main > section:not(.arranged)")) setTimeout(arrangeInTurn, PAUSE_MS);
}

export function startArranging() {
  const [main, bar] = [one("main"), one(".bar")];
  // A place further down the sheet must not move once the reader is there.
  const [opening] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if (location.hash || opening?.type !== "navigate") arrangeEntries();
  else arrangeInTurn();
  for (const kind of ["pointerdown", "pointerup"]) addEventListener(kind, ({ timeStamp }) => (lastTouched = timeStamp));
  addEventListener("click", ({ target }) => {
    if (/** @type {Element} */ (target).closest("a, .answer-way")) arrangeSections(all("main > section:not(.arranged)"));
  }, { capture: true });
  let width = main.offsetWidth;
  let barHeight = 0;

  /** @param {ResizeObserverEntry[]} changes */
  function respond(changes) {
    if (matchMedia("print").matches) return;
    if (bar.offsetHeight !== barHeight) {
      barHeight = bar.offsetHeight;
      document.documentElement.style.setProperty("--bar", `${barHeight}px`);
    }
    if (main.offsetWidth !== width) {
      width = main.offsetWidth;
      arrangeEntries();
    } else {
      // An entry that grows, as when its form opens, stays under the reader's finger and pushes down those below.
      const grids = new Set(changes.map(({ target }) => target.parentElement));
      placeEntries(packings.filter(({ grid }) => grids.has(grid)));
    }
  }

  const sizes = new ResizeObserver((changes) => requestAnimationFrame(() => respond(changes)));
  for (const each of all(".bar, article")) sizes.observe(each);
  // An embedded font may arrive after the first layout, and change what fits.
  if (document.fonts.status === "loading") document.fonts.ready.then(() => arrangeSections(all(".arranged")));
}
