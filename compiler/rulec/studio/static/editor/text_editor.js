// The Vue component that NiceGUI mounts. It only carries messages between the server and the editor.

// NiceGUI serves a component from an address of its own, so the rest is named by its full path.
const EDITOR = "/static/editor/editor.js";
// The socket refuses a message of over a megabyte.
const PIECE = /[^]{1,60000}/gu;

/**
 * @typedef {object} Component
 * @property {HTMLElement} $el
 * @property {(event: string, ...values: unknown[]) => void} $emit
 * @property {import("./editor.js").Editor} editor
 */

export default {
  template: "<div></div>",
  emits: ["piece"],
  /** @this {Component} */
  async mounted() {
    /** @type {typeof import("./editor.js")} */
    const { createEditor } = await import(EDITOR);
    this.editor = await createEditor(this.$el, (kind, data) => {
      const pieces = JSON.stringify([kind, data]).match(PIECE) ?? [];
      pieces.forEach((piece, number) => this.$emit("piece", number, pieces.length, piece));
    });
  },
  methods: {
    /** @this {Component} @param {string} kind @param {object} data */
    receive(kind, data) {
      this.editor.receive(kind, data);
    },
  },
};
