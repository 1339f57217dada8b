// Shows pictures of a PDF's pages, with a button over each heading, and prints or downloads the file itself.

import { element, Part } from "./part.js";

/**
 * @typedef {{ anchor: string, title: string, x: number, y: number }} Heading
 * @typedef {{ address: string, width: number, height: number, headings: Heading[] }} Page
 * @typedef {{ document: string, address: string, name: string, pages: Page[], selected: string | null }} State
 */

const ZOOMS = [0.5, 1, 1.5, 2, 3, 4];

/** @extends {Part<State>} */
class PdfPages extends Part {
  #zoom = 1;
  #mustFollow = false;
  #sizes = new ResizeObserver(() => this.#follow());

  connectedCallback() {
    this.#sizes.observe(this);
  }

  disconnectedCallback() {
    this.#sizes.disconnect();
  }

  /** @type {(state: State, before: State | undefined) => void} */
  render(state, before) {
    const isAnother = state.document !== before?.document;
    if (isAnother) this.replaceChildren();
    if (isAnother || state.address !== before?.address) {
      while (this.children.length > state.pages.length) this.lastElementChild?.remove();
      state.pages.forEach((page, at) => this.#draw(page, at, state.pages.length));
    }
    for (const button of this.querySelectorAll("button")) {
      button.classList.toggle("is-selected", button.dataset.anchor === state.selected);
    }
    this.#mustFollow ||= isAnother || state.selected !== before?.selected;
    this.#follow();
  }

  /** @param {number} steps */
  zoom(steps) {
    const zoom = ZOOMS[ZOOMS.indexOf(this.#zoom) + steps] ?? this.#zoom;
    const share = (this.scrollTop + this.clientHeight / 2) / this.scrollHeight;
    this.style.setProperty("--zoom", String((this.#zoom = zoom)));
    this.scrollTop = share * this.scrollHeight - this.clientHeight / 2;
  }

  download() {
    if (this.state) element("a", { href: this.state.address, download: this.state.name }).click();
  }

  /** The browser's own viewer prints the file at its true size. A browser that has none saves it instead. */
  print() {
    if (this.state) open(this.state.address, "_blank", "noopener");
  }

  /**
   * A picture that is already there keeps showing until its new one has loaded.
   * @param {Page} page
   * @param {number} at
   * @param {number} count
   */
  #draw({ address, width, height, headings }, at, count) {
    const sheet = /** @type {HTMLElement} */ (this.children[at] ?? this.appendChild(element("div", { class: "pdf-page" })));
    const picture = sheet.querySelector("img") ?? sheet.appendChild(element("img", { loading: "lazy", decoding: "async" }));
    sheet.style.aspectRatio = `${width} / ${height}`;
    sheet.style.setProperty("--point", `${100 / width}cqw`);
    picture.alt = `Page ${at + 1} of ${count}`;
    if (picture.getAttribute("src") !== address) picture.src = address;
    for (const button of sheet.querySelectorAll("button")) button.remove();
    for (const { anchor, title, x, y } of headings) {
      const button = element("button", { "data-anchor": anchor, title: `Go to where “${title}” is written` });
      button.style.cssText = `--x: ${x}; --y: ${y}; --letters: ${Math.min(title.length, 22)}`;
      button.addEventListener("click", () => this.tell("entry", anchor));
      sheet.append(button);
    }
  }

  #follow() {
    if (!this.#mustFollow || !this.offsetWidth) return;
    this.#mustFollow = false;
    this.querySelector(".is-selected")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }
}

customElements.define("rulec-pdf-pages", PdfPages);
