// Draws the outline from its `data-outline` attribute, and raises `act` when an entry is chosen, renamed or deleted.
// Rows are kept from one drawing to the next, so that focus and the scroll position stay put.

/**
 * @typedef {object} Entry
 * @property {string} key
 * @property {string} section
 * @property {string} name
 * @property {string} label
 * @property {"own" | "base" | "changed"} origin
 * @property {"" | "warning" | "failing" | "error"} fault
 * @property {string} excerpt
 */

const SECTIONS = { tables: "Tables", rules: "Rules", options: "Options", sheets: "Sheets", types: "Types" };
const ORIGINS = { own: "", base: "from the game that this pack extends", changed: "changed by a house rule" };
const FAULTS = { "": "", warning: "has a warning", failing: "an example fails", error: "has a fault" };
/** @type {Record<string, string | undefined>} */
const ACTIONS = { Enter: "choose", " ": "choose", F2: "rename", Delete: "delete" };

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @param {...(Node | string)} children
 */
function make(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/**
 * Moves only the children that are out of place, since moving an element takes its focus away.
 * @param {Element} parent
 * @param {Element[]} children
 */
function arrange(parent, children) {
  const wanted = new Set(children);
  for (const child of [...parent.children]) if (!wanted.has(child)) child.remove();
  let next = parent.firstElementChild;
  for (const child of children) {
    if (child === next) next = child.nextElementSibling;
    else parent.insertBefore(child, next);
  }
}

/**
 * @param {HTMLElement} row
 * @param {Entry} entry
 */
function fill(row, entry) {
  const states = [ORIGINS[entry.origin], FAULTS[entry.fault]].filter(Boolean);
  Object.assign(row.dataset, { origin: entry.origin, fault: entry.fault });
  row.title = [entry.name, ...states].join(", ");
  row.ariaLabel = [entry.label, ...states, entry.excerpt].filter(Boolean).join(", ");
  row.replaceChildren(make("span", { class: "outline-label" }, entry.label));
  if (entry.origin === "own") {
    row.setAttribute("aria-keyshortcuts", "F2 Delete");
    row.append(
      make("span", { "data-action": "rename", title: "Rename (F2)", "aria-hidden": "true" }),
      make("span", { "data-action": "delete", title: "Delete", "aria-hidden": "true" }),
    );
  }
  if (entry.excerpt) row.append(make("span", { class: "outline-excerpt" }, entry.excerpt));
}

class Section {
  /** @param {string} title */
  constructor(title) {
    this.count = make("span", { class: "outline-count" });
    this.heading = make("div", { class: "outline-heading", "aria-hidden": "true" }, title, this.count);
    this.group = make("div", { role: "group" });
    const attributes = { role: "treeitem", "aria-label": title, "aria-expanded": "true", tabindex: "-1" };
    this.element = make("div", attributes, this.heading, this.group);
  }
}

class Outline extends HTMLElement {
  static observedAttributes = ["data-outline", "data-selected"];

  #tree = make("div", { role: "tree", "aria-label": "Definitions" });
  #note = make("p", { class: "empty", role: "status" });
  #sections = new Map(Object.entries(SECTIONS).map(([name, title]) => [name, new Section(title)]));
  #found = new Section("Found");
  /** @type {Map<string, { row: HTMLElement, drawn: string }>} */
  #rows = new Map();
  #listening = new AbortController();

  connectedCallback() {
    this.replaceChildren(this.#tree, this.#note);
    const { signal } = (this.#listening = new AbortController());
    this.addEventListener("click", (event) => this.#click(event), { signal });
    this.addEventListener("keydown", (event) => this.#key(event), { signal });
    this.addEventListener("focusin", () => this.#placeTabStop(), { signal });
    window.addEventListener("keydown", (event) => this.#keyAnywhere(event), { signal, capture: true });
  }

  disconnectedCallback() {
    this.#listening.abort();
  }

  /**
   * @param {string} name
   * @param {string | null} before
   * @param {string | null} now
   */
  attributeChangedCallback(name, before, now) {
    if (now === before) return;
    if (name === "data-outline" && now) this.#draw(JSON.parse(now));
    for (const [key, { row }] of this.#rows) row.ariaSelected = String(key === this.dataset.selected);
    if (name === "data-selected") this.#rows.get(now ?? "")?.row.scrollIntoView({ block: "nearest" });
    this.#placeTabStop();
  }

  get #search() {
    return this.parentElement?.querySelector("input");
  }

  /** The headings and rows that can be seen, from the top. */
  get #stops() {
    const stops = this.#tree.querySelectorAll(":scope > *, [aria-expanded=true] [data-item]");
    return /** @type {HTMLElement[]} */ ([...stops]);
  }

  /** @param {{ entries: Entry[], isSearch: boolean, note: string }} outline */
  #draw({ entries, isSearch, note }) {
    const focused = this.#stops.find((stop) => stop === document.activeElement);
    const position = focused ? this.#stops.indexOf(focused) : -1;
    this.#rows = new Map(entries.map((entry) => [entry.key, this.#rowFor(entry)]));
    const shown = [];
    for (const [name, section] of isSearch ? new Map([["", this.#found]]) : this.#sections) {
      const rows = entries
        .filter((entry) => isSearch || entry.section === name)
        .flatMap((entry) => this.#rows.get(entry.key)?.row ?? []);
      arrange(section.group, rows);
      section.count.textContent = String(rows.length);
      if (rows.length) shown.push(section.element);
    }
    if (isSearch) this.#found.element.ariaExpanded = "true";
    arrange(this.#tree, shown);
    this.#note.textContent = note;
    this.#note.hidden = !note;
    if (focused && focused !== document.activeElement) {
      const stops = this.#stops;
      (focused.isConnected ? focused : (stops[position] ?? stops.at(-1)))?.focus();
    }
  }

  /** @param {Entry} entry */
  #rowFor(entry) {
    const kept = this.#rows.get(entry.key);
    const row = kept?.row ?? make("div", { role: "treeitem", tabindex: "-1", "data-item": entry.key });
    const drawn = JSON.stringify(entry);
    if (drawn !== kept?.drawn) fill(row, entry);
    return { row, drawn };
  }

  /** Tab stops once in the outline, and the arrow keys do the rest. */
  #placeTabStop() {
    const stops = this.#stops;
    const current =
      stops.find((stop) => stop === document.activeElement) ??
      stops.find((stop) => stop.ariaSelected === "true") ??
      stops[0];
    for (const stop of this.#tree.querySelectorAll("[tabindex='0']")) stop.setAttribute("tabindex", "-1");
    current?.setAttribute("tabindex", "0");
  }

  /**
   * @param {string} action
   * @param {HTMLElement} stop
   */
  #act(action, stop) {
    // The mark moves at once, however busy the studio is.
    if (stop.dataset.item && action === "choose") this.dataset.selected = stop.dataset.item;
    if (stop.dataset.item) this.dispatchEvent(new CustomEvent("act", { detail: { action, key: stop.dataset.item } }));
    else if (action === "choose") stop.ariaExpanded = String(stop.ariaExpanded !== "true");
  }

  /** @param {MouseEvent} event */
  #click({ target }) {
    const stop = target instanceof HTMLElement && target.closest("[role=treeitem]");
    if (stop instanceof HTMLElement && target instanceof HTMLElement) this.#act(target.dataset.action ?? "choose", stop);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const stop = event.target;
    if (!(stop instanceof HTMLElement) || event.ctrlKey || event.metaKey || event.altKey) return;
    const stops = this.#stops;
    const at = stops.indexOf(stop);
    const action = ACTIONS[event.key];
    /** @type {Record<string, number | undefined>} */
    const moves = { ArrowDown: at + 1, ArrowUp: at - 1, PageDown: at + 15, PageUp: at - 15, Home: 0, End: Infinity };
    const to = moves[event.key];
    if (action) this.#act(action, stop);
    else if (event.key === "ArrowUp" && at === 0) this.#search?.focus();
    else if (to !== undefined) stops[Math.max(0, Math.min(to, stops.length - 1))].focus();
    else if (event.key === "ArrowLeft" && stop.dataset.item) stop.parentElement?.parentElement?.focus();
    else if (event.key === "ArrowLeft") stop.ariaExpanded = "false";
    else if (event.key === "ArrowRight" && !stop.dataset.item) stop.ariaExpanded = "true";
    else return;
    event.preventDefault();
  }

  /** @param {KeyboardEvent} event */
  #keyAnywhere(event) {
    const isShortcut = (event.ctrlKey || event.metaKey) && !event.shiftKey && !event.altKey && event.key === "k";
    if (isShortcut && !document.querySelector("[aria-modal=true]")) {
      this.#search?.focus();
      this.#search?.select();
    } else if (event.key === "ArrowDown" && event.target === this.#search) {
      const stops = this.#stops;
      (stops.find((stop) => stop.dataset.item) ?? stops[0])?.focus();
    } else return;
    event.preventDefault();
    event.stopPropagation();
  }
}

customElements.define("rulec-outline", Outline);
