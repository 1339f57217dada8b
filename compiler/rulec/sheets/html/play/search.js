// The search box, which hides the entries and rows that do not match.

import { all, one } from "./dom.js";

/**
 * @typedef {{ row: HTMLElement, text: string }} IndexedRow
 * @typedef {{ article: HTMLElement, title: string, prose: string, rows: IndexedRow[] }} IndexedEntry
 * @typedef {{ section: HTMLElement, heading: string, entries: IndexedEntry[] }} IndexedSection
 */

/**
 * Letters that Unicode does not split into a letter and an accent, and signs that a keyboard lacks.
 * @type {Record<string, string>}
 */
const AS_TYPED = {
  "ß": "ss", "æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ı": "i", "ς": "σ",
  "−": "-", "–": "-", "’": "'", "“": '"', "”": '"', "×": "x", "⁄": "/",
};

/** @param {string} text */
function searchable(text) {
  const unaccented = text.normalize("NFKD").toLowerCase().replace(/[\u0300-\u036f]/g, "");
  return unaccented.replace(/[^ -~]/g, (sign) => AS_TYPED[sign] ?? sign);
}

/** @param {Element[]} elements */
function searchableText(elements) {
  return searchable(elements.map((each) => each.textContent).join(" "));
}

/**
 * Reads what the sheet prints. The controls that are added to an entry lie outside these selectors.
 * @returns {IndexedSection[]}
 */
function indexSheet() {
  const prose = ":scope > p:not(.see, .source), :scope > :is(ul, ol), .step, .stats p, .scroll thead th";
  return all("main > section").map((section) => ({
    section,
    heading: searchableText(all(".section, .lead:not(.source)", section)),
    entries: all("article", section).map((article) => ({
      article,
      title: searchableText(all(".kicker, .title", article)),
      prose: searchableText(all(prose, article)),
      rows: all(".scroll tbody tr", article).map((row) => ({ row, text: searchableText([...row.children]) })),
    })),
  }));
}

/**
 * Gives the rows to show, or null if the entry does not match. Each word may be in the title or in the row.
 * @param {IndexedEntry} entry
 * @param {(...texts: string[]) => boolean} isIn
 */
function matchingRows({ title, prose, rows }, isIn) {
  if (isIn(title)) return rows;
  const named = rows.filter(({ text }) => isIn(title, text));
  if (named.length) return named;
  if (isIn(title, prose)) return rows;
  const described = rows.filter(({ text }) => isIn(title, prose, text));
  return described.length ? described : null;
}

/**
 * @param {IndexedSection[]} index
 * @param {string} query
 */
function filterSheet(index, query) {
  const words = searchable(query).split(/\s+/).filter(Boolean);
  /** @param {string[]} texts */
  const isIn = (...texts) => words.every((word) => texts.some((text) => text.includes(word)));
  let entryCount = 0;
  let rowCount = 0;
  for (const { section, heading, entries } of index) {
    let found = entries.map((entry) => matchingRows(entry, isIn));
    if (!found.some(Boolean) && isIn(heading)) found = entries.map(({ rows }) => rows);
    section.classList.toggle("out", !found.some(Boolean));
    entries.forEach(({ article, rows }, at) => {
      const kept = new Set(found[at]);
      article.classList.toggle("out", !found[at]);
      for (const each of rows) each.row.classList.toggle("out", !kept.has(each));
      entryCount += found[at] && !("repeat" in article.dataset) ? 1 : 0;
      rowCount += kept.size;
    });
  }
  const entries = `${entryCount} ${entryCount === 1 ? "entry" : "entries"}`;
  const rows = rowCount ? `, ${rowCount} ${rowCount === 1 ? "row" : "rows"}` : "";
  one(".bar .count").textContent = words.length ? entries + rows : "";
  one("main > .empty").hidden = !words.length || entryCount > 0;
}

/** @param {() => void} afterwards Is called whenever the search has changed what shows. */
export function startSearch(afterwards) {
  const box = /** @type {HTMLInputElement} */ (one(".bar input"));
  /** @type {IndexedSection[] | undefined} */
  let index;

  function search() {
    index ??= indexSheet(); // Waiting for the first search lets a long page open sooner.
    filterSheet(index, box.value);
    afterwards();
  }

  function showEverything() {
    if (!box.value) return;
    box.value = "";
    search();
  }

  box.hidden = false;
  box.addEventListener("input", () => {
    search();
    scrollTo(0, Math.min(scrollY, one("body > header").offsetHeight));
  });
  one("main > .empty button").addEventListener("click", showEverything);
  addEventListener("keydown", (event) => {
    // In any other field, these keys belong to what is being typed, such as 7/2.
    if (event.target !== box && /** @type {Element} */ (event.target).matches("input, select, textarea")) return;
    if (event.key === "Escape") showEverything();
    if (event.key === "Enter" && event.target === box) box.blur(); // Puts a phone's keyboard away.
    if (event.key === "/" && event.target !== box) {
      event.preventDefault();
      box.focus();
    }
  });
  addEventListener("click", (event) => {
    // A link may lead to something that the search has hidden.
    if (/** @type {Element} */ (event.target).closest("a")) showEverything();
  });
}
