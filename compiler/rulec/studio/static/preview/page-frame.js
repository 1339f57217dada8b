// Shows the playable page in a sandboxed frame. A new page loads behind the old one, so that nothing flashes or jumps.
// The page may be a stranger's, so its messages are checked, and can do no more than name an entry or a place.

import { element, Part } from "./part.js";

/** @typedef {{ address: string, sheet: string, anchors: string[], selected: string | null }} State */

// A pack's own template may keep the studio's script from running. Such a page is shown this long after it loads.
const WAIT_FOR_SCRIPT = 400;
// A page that never finishes may hold up its successor, so the old ones are dropped after this long.
const WAIT_FOR_LOAD = 5000;

/** @extends {Part<State>} */
class PageFrame extends Part {
  /** @type {HTMLIFrameElement | undefined} */
  #latest;
  /** @type {Map<string, { anchor: string, top: number, y: number }>} The reader's place on each sheet. */
  #spots = new Map();
  #mustFollow = false;
  #isListening = false;
  #wasDark = false;
  #timer = 0;
  #modes = new MutationObserver(() => this.#isDark() !== this.#wasDark && this.#order());
  #sizes = new ResizeObserver(() => this.#mustFollow && this.#order());
  #hear = this.#receive.bind(this);

  connectedCallback() {
    addEventListener("message", this.#hear);
    this.#modes.observe(document.body, { attributeFilter: ["class"] });
    this.#sizes.observe(this);
  }

  disconnectedCallback() {
    removeEventListener("message", this.#hear);
    this.#modes.disconnect();
    this.#sizes.disconnect();
  }

  /** @type {(state: State, before: State | undefined) => void} */
  render(state, before) {
    this.#mustFollow ||= state.selected !== before?.selected || state.sheet !== before?.sheet;
    if (state.address !== before?.address) this.#load(state.address);
    else this.#order();
  }

  /** @param {string} address */
  #load(address) {
    clearTimeout(this.#timer);
    for (const frame of this.querySelectorAll(address ? "iframe.is-loading" : "iframe")) frame.remove();
    this.#isListening = false;
    this.#latest = undefined;
    if (!address) return;
    // A page that is opened at a place lays all of itself out at once, so that the place does not move afterwards.
    const opensLower = this.#mustFollow ? this.state?.selected : this.#spots.get(this.state?.sheet ?? "")?.y;
    const frame = element("iframe", {
      sandbox: "allow-scripts allow-forms",
      allow: "clipboard-write *",
      referrerpolicy: "no-referrer",
      title: "The playable page",
      class: "is-loading",
      inert: "",
      src: opensLower ? `${address}#~` : address,
    });
    frame.addEventListener("load", () => setTimeout(() => this.#bringForward(frame), WAIT_FOR_SCRIPT));
    if (this.firstChild) this.#timer = setTimeout(() => this.#loadAlone(address), WAIT_FOR_LOAD);
    this.append((this.#latest = frame));
  }

  /** @param {string} address */
  #loadAlone(address) {
    this.replaceChildren();
    this.#load(address);
  }

  /** @param {HTMLIFrameElement} frame */
  #bringForward(frame) {
    if (frame !== this.#latest) return;
    clearTimeout(this.#timer);
    for (const other of [...this.children]) if (other !== frame) other.remove();
    frame.classList.remove("is-loading");
    frame.inert = false;
  }

  #isDark() {
    return document.body.classList.contains("body--dark");
  }

  /** @param {boolean} isNew */
  #order(isNew = false) {
    if (!this.state || !this.#isListening) return;
    const { anchors, selected, sheet } = this.state;
    const follows = this.#mustFollow && this.offsetWidth > 0;
    const spot = isNew ? this.#spots.get(sheet) : null;
    this.#mustFollow &&= !follows;
    this.#wasDark = this.#isDark();
    this.#latest?.contentWindow?.postMessage({ anchors, selected, spot, follows, isDark: this.#wasDark }, "*");
  }

  /** @param {MessageEvent} event */
  #receive({ source, data }) {
    const frame = this.#latest;
    if (!frame || !this.state || source !== frame.contentWindow) return;
    if (data?.kind === "loaded") {
      this.#isListening = true;
      this.#order(true);
    } else if (data?.kind === "ready") {
      this.#bringForward(frame);
    } else if (data?.kind === "spot") {
      const { anchor, top, y } = data.spot ?? {};
      const isSpot = typeof anchor === "string" && Number.isFinite(top) && Number.isFinite(y);
      if (isSpot) this.#spots.set(this.state.sheet, { anchor, top, y });
    } else if (data?.kind === "entry" && this.state.anchors.includes(data.anchor)) {
      // Only a page that the designer is using may move the editor.
      if (document.activeElement === frame && navigator.userActivation?.isActive !== false) this.tell("entry", data.anchor);
    }
  }
}

customElements.define("rulec-page-frame", PageFrame);
