// What the previews' custom elements share. The server sets their `data-state` to JSON, and listens for their events.

/** @template State */
export class Part extends HTMLElement {
  static observedAttributes = ["data-state"];

  /** @type {State | undefined} */
  state;

  attributeChangedCallback() {
    const before = this.state;
    this.state = JSON.parse(this.dataset.state ?? "null") ?? undefined;
    if (this.state) this.render(this.state, before);
  }

  /** @type {(state: State, before: State | undefined) => void} */
  render() {}

  /**
   * @param {string} name
   * @param {unknown} detail
   */
  tell(name, detail) {
    this.dispatchEvent(new CustomEvent(name, { detail }));
  }
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}
