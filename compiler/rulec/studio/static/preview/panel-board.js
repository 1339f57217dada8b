// The board of a sheet's panels. It only asks for moves, and shows what the server then finds in the text.

import { element, Part } from "./part.js";

/**
 * @typedef {{ key: string, kind: string, title: string, isSecret: boolean, isSelected: boolean }} Line
 * @typedef {{ title: string, isSecret: boolean, size: number | null, lines: Line[] }} Panel
 * @typedef {{ panels: Panel[], spare: Line[], isLocked: boolean }} State
 */

/** @type {Record<string, string>} */
const ICONS = {
  table: "table_rows", together: "view_column", rule: "functions", option: "tune", type: "label",
  grid: "grid_on", chart: "bar_chart", text: "notes", image: "image",
};
/** @type {Record<string, string>} */
const DIRECTIONS = { ArrowUp: "up", ArrowDown: "down", ArrowLeft: "left", ArrowRight: "right" };
const READABLE_POINTS = 10;
const HELP = "Drag an entry, or move it with Shift and the arrow keys. Delete takes it off the sheet.";

/**
 * @param {string} name
 * @param {string} label
 */
function icon(name, label = "") {
  /** @type {Record<string, string>} */
  const naming = label ? { role: "img", "aria-label": label, title: label } : { "aria-hidden": "true" };
  return element("i", { class: "material-icons", ...naming }, name);
}

/** @param {Line} line */
function drawLine({ key, kind, title, isSecret, isSelected }) {
  const made = element(
    "li",
    { class: "board-line", draggable: "true", tabindex: "-1", "data-key": key, "data-focus": key, "aria-describedby": "board-help" },
    icon(ICONS[kind], kind),
    element("span", { title }, title),
    isSecret ? icon("lock", "Secret") : "",
  );
  if (isSelected) made.setAttribute("aria-current", "true");
  return made;
}

/** @param {number | null} size */
function drawFit(size) {
  if (size === null) return "";
  const kind = size === 0 ? "is-error" : size < READABLE_POINTS ? "is-warning" : "";
  return element("span", { class: `board-fit ${kind}`, title: "The size of its type in the PDF" }, size ? `${size} pt` : "Too full");
}

/**
 * @param {Panel} panel
 * @param {number} at
 * @param {Panel[]} panels
 */
function drawPanel({ title, isSecret, size, lines }, at, panels) {
  const name = `panel ${at + 1}`;
  const field = element("input", {
    value: title, placeholder: `Panel ${at + 1}`, "aria-label": `Title of ${name}`, "data-focus": `title-${at}`,
  });
  /** @type {(to: number, way: string, picture: string) => HTMLElement | string} */
  const mover = (to, way, picture) => {
    const label = `Move ${name} ${way}`;
    const attributes = { "data-to": String(to), "data-way": way, "data-focus": `${way}-${at}`, "aria-label": label, title: label };
    return panels[to] ? element("button", attributes, icon(picture)) : "";
  };
  return element(
    "section",
    { class: "board-panel", "data-panel": String(at) },
    element("header", {}, field, isSecret ? icon("lock", "Secret") : "", drawFit(size), mover(at - 1, "earlier", "chevron_left"), mover(at + 1, "later", "chevron_right")),
    element("ul", { "aria-label": title || `Panel ${at + 1}` }, ...lines.map(drawLine)),
  );
}

/** @param {Line[]} spare */
function drawSpare(spare) {
  const advice = spare.length ? "Drag one onto a panel, or press Enter to add it to the last." : "Drag an entry here to take it off.";
  return element(
    "section",
    { class: "board-spare" },
    element("header", {}, "Not on this sheet", element("span", { class: "muted" }, advice)),
    element("ul", { "aria-label": "Not on this sheet" }, ...spare.map(drawLine)),
  );
}

/** @param {Event} event */
function lineOf({ target }) {
  return /** @type {HTMLElement | null} */ (target instanceof Element ? target.closest(".board-line") : null);
}

/** @param {Element} part */
function panelOf(part) {
  return Number(part.closest("[data-panel]")?.getAttribute("data-panel"));
}

/** @extends {Part<State>} */
class PanelBoard extends Part {
  /** @type {string | undefined} The key of the line that is being dragged. */
  #dragged;
  /** @type {string | undefined} What is to have the focus once the board is next drawn. */
  #nextFocus;
  #isDrawing = false;
  #drawn = "";
  #news = element("div", { class: "board-news", role: "status" });

  constructor() {
    super();
    this.addEventListener("dragstart", (event) => this.#startDrag(event));
    this.addEventListener("dragenter", (event) => this.#dragOver(event));
    this.addEventListener("dragover", (event) => this.#dragOver(event));
    this.addEventListener("drop", (event) => this.#drop(event));
    this.addEventListener("dragend", () => this.#endDrag());
    this.addEventListener("keydown", (event) => this.#press(event));
    this.addEventListener("click", (event) => this.#click(event));
    this.addEventListener("focusout", (event) => this.#retitle(event));
  }

  /**
   * Sends a title that was edited. The change event would not do, since a field that was drawn anew raises none.
   * @param {Event} event
   */
  #retitle({ target }) {
    if (this.#isDrawing || !(target instanceof HTMLInputElement) || target.value === target.defaultValue) return;
    target.defaultValue = target.value;
    this.tell("arrange", { do: "retitle", panel: panelOf(target), title: target.value });
  }

  /** @param {State} state */
  render(state) {
    if (this.#dragged || this.#drawn === this.dataset.state) return;
    this.#drawn = this.dataset.state ?? "";
    const active = this.contains(document.activeElement) ? /** @type {HTMLElement} */ (document.activeElement) : null;
    const { panels, spare, isLocked } = state;
    const fresh = element("div", { class: "board-new", "data-panel": String(panels.length) }, "Drop here for a new panel");
    const whole = element(
      "div",
      { class: "board" },
      element("p", { id: "board-help", class: "muted" }, HELP),
      element("div", { class: "board-panels" }, ...panels.map(drawPanel), fresh),
      drawSpare(spare),
    );
    whole.inert = isLocked;
    for (const first of whole.querySelectorAll("li:first-child")) first.setAttribute("tabindex", "0");
    this.#isDrawing = true;
    if (this.firstChild) this.firstChild.replaceWith(whole);
    else this.append(whole, this.#news);
    this.#isDrawing = false;
    if (active) this.#refocus(active);
  }

  /** @param {HTMLElement} before What had the focus on the board as it was. */
  #refocus(before) {
    const name = this.#nextFocus ?? before.dataset.focus;
    const now = [...this.querySelectorAll("[data-focus]")].find((each) => each.getAttribute("data-focus") === name);
    this.#nextFocus = undefined;
    if (now instanceof HTMLElement) now.focus();
    else this.querySelector("li")?.focus({ preventScroll: true });
    if (now instanceof HTMLInputElement && before instanceof HTMLInputElement) {
      if (before.value !== before.defaultValue) now.value = before.value;
      now.setSelectionRange(before.selectionStart, before.selectionEnd);
    }
    if (now?.matches("li") && now.parentElement) {
      const place = [...now.parentElement.children].indexOf(now) + 1;
      this.#news.textContent = `${now.parentElement.getAttribute("aria-label")}, ${place} of ${now.parentElement.children.length}`;
    }
  }

  /** @param {DragEvent} event */
  #startDrag(event) {
    const line = lineOf(event);
    if (!line || !event.dataTransfer) return;
    this.#dragged = line.dataset.key;
    event.dataTransfer.effectAllowed = "move";
    event.dataTransfer.setData("application/x-rulec-line", this.#dragged ?? "");
    line.classList.add("is-dragged");
  }

  /**
   * Gives the panel or tray under the pointer, and the line that a drop would go before.
   * @param {DragEvent} event
   */
  #landing({ target, clientY }) {
    const zone = this.#dragged && target instanceof Element ? target.closest("[data-panel], .board-spare") : null;
    const lines = zone?.matches("[data-panel]") ? [...zone.querySelectorAll("li")] : [];
    const before = lines.find((line) => clientY < line.getBoundingClientRect().top + line.offsetHeight / 2);
    return { zone, before };
  }

  /** @param {DragEvent} event */
  #dragOver(event) {
    const { zone, before } = this.#landing(event);
    this.#clearMarks();
    if (!zone) return;
    event.preventDefault();
    zone.classList.add("is-target");
    before?.classList.add("is-next");
  }

  /** @param {DragEvent} event */
  #drop(event) {
    const { zone, before } = this.#landing(event);
    const line = this.#dragged;
    if (!zone) return;
    event.preventDefault();
    if (zone.matches("[data-panel]")) this.tell("arrange", { do: "put", line, panel: panelOf(zone), before: before?.dataset.key ?? null });
    else if (!zone.querySelector(".is-dragged")) this.tell("arrange", { do: "take-off", line });
  }

  #endDrag() {
    this.#dragged = undefined;
    this.#clearMarks();
    this.querySelector(".is-dragged")?.classList.remove("is-dragged");
    if (this.state) this.render(this.state);
  }

  #clearMarks() {
    for (const each of this.querySelectorAll(".is-target, .is-next")) each.classList.remove("is-target", "is-next");
  }

  /** @param {MouseEvent} event */
  #click(event) {
    const mover = event.target instanceof Element ? event.target.closest("button") : null;
    const line = lineOf(event);
    if (line) this.tell("entry", line.dataset.key);
    if (!mover) return;
    this.#nextFocus = `${mover.dataset.way}-${mover.dataset.to}`;
    this.tell("arrange", { do: "move-panel", panel: panelOf(mover), to: Number(mover.dataset.to) });
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.key === "Enter" && !event.isComposing) this.#retitle(event);
    const item = lineOf(event);
    if (!item || !this.state || event.ctrlKey || event.metaKey || event.altKey) return;
    const [line, direction] = [item.dataset.key, DIRECTIONS[event.key]];
    const isSpare = Boolean(item.closest(".board-spare"));
    if (direction && event.shiftKey && !isSpare) this.tell("arrange", { do: "step", line, direction });
    else if (direction) this.#walk(item, direction, isSpare);
    else if (event.key === "Enter" && isSpare) this.tell("arrange", { do: "put", line, panel: this.state.panels.length - 1, before: null });
    else if (event.key === "Enter") this.tell("entry", line);
    else if (["Delete", "Backspace"].includes(event.key) && !isSpare) this.tell("arrange", { do: "take-off", line });
    else return;
    event.preventDefault();
  }

  /**
   * @param {HTMLElement} item
   * @param {string} direction
   * @param {boolean} isSpare
   */
  #walk(item, direction, isSpare) {
    const step = direction === "up" || direction === "left" ? -1 : 1;
    const lines = [...this.querySelectorAll("li")];
    const lists = [...this.querySelectorAll("ul")];
    if (isSpare || direction === "up" || direction === "down") lines[lines.findIndex((each) => each === item) + step]?.focus();
    else lists[lists.findIndex((list) => list.contains(item)) + step]?.querySelector("li")?.focus();
  }
}

customElements.define("rulec-panel-board", PanelBoard);
