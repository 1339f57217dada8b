// Shows whether all is saved, and keeps typing in the browser's storage until the server says that it is.

/**
 * @typedef {object} Draft The fields of `Draft` in history.py.
 * @property {string} owner
 * @property {string} path
 * @property {number} at
 * @property {string | null} base
 * @property {string} text
 * @property {string[]} trail
 *
 * @typedef {object} State What the server holds.
 * @property {"saved" | "saving" | "stuck"} word
 * @property {[string, string][]} saved Each saved file's path and fingerprint.
 * @property {string[]} unsaved
 * @property {{path: string, base: string | null, text: string}[]} stuck
 *
 * @typedef {{doc: {toString(): string}, facet(facet: unknown): unknown[]}} EditorState
 * @typedef {{state: EditorState, dispatch(spec: object): void}} View
 * @typedef {{docChanged: boolean, annotation(type: unknown): unknown}} Transaction
 * @typedef {{state: EditorState, startState: EditorState, transactions: Transaction[]}} Update
 * @typedef {Element & {cmTile?: {root?: {view: View}}, cmView?: {view: View}}} Content
 *
 * @typedef {object} Component
 * @property {string} project
 * @property {string} owner
 * @property {string} state
 * @property {string} word
 * @property {Drafts} drafts
 * @property {() => void} look
 * @property {(event: string, value?: string) => void} $emit
 */

const CODEMIRROR = "nicegui-codemirror";
const LONGEST_TRAIL = 2000;
const LOOK_MS = 250;
const NEED_THE_SERVER = ".view-grid, .view-panels, .view-changes";
const WORDS = {
  saved: "Saved",
  saving: "Saving…",
  stuck: "Not saved",
  offline: "Not connected. Typing in Text is kept until you start the studio again.",
  "offline is-unkept": "Not connected, and this browser cannot keep your typing. Copy it somewhere safe.",
};
const CRC_TABLE = Uint32Array.from({ length: 256 }, (_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? 0xedb88320 ^ (crc >>> 1) : crc >>> 1;
  return crc;
});

/**
 * Returns a text's length and CRC-32, as `fingerprint` in history.py does.
 * @param {string} text
 */
function fingerprint(text) {
  const bytes = new TextEncoder().encode(text);
  let crc = -1;
  for (let at = 0; at < bytes.length; at++) crc = CRC_TABLE[(crc ^ bytes[at]) & 0xff] ^ (crc >>> 8);
  return `${bytes.length}-${~crc >>> 0}`;
}

/** Returns the text editor and the file in it, if there is one. */
function editor() {
  /** @type {Content | null} */
  const content = document.querySelector(".view-text .cm-content");
  const view = (content?.cmTile?.root ?? content?.cmView)?.view;
  const path = content?.closest("[data-path]")?.getAttribute("data-path");
  return view && path ? { view, path } : null;
}

function isOffline() {
  const page = /** @type {{did_handshake?: boolean, socket?: {connected: boolean}}} */ (window);
  return Boolean(page.did_handshake) && !page.socket?.connected;
}

/** This tab's unsaved texts, by path, each with a copy in the browser's storage. */
class Drafts {
  /**
   * @param {string} project
   * @param {string} owner
   */
  constructor(project, owner) {
    this.prefix = `rulec-draft:${project}:`;
    this.owner = owner;
    /** @type {Map<string, Draft>} */
    this.held = new Map();
    /** @type {Set<string>} The paths whose drafts the storage refused. */
    this.unkept = new Set();
    /** @type {Map<string, string>} By path, the fingerprint of a text that the server had but could not save. */
    this.stuck = new Map();
  }

  /**
   * @param {string} path
   * @param {string} before
   * @param {string} text
   */
  typed(path, before, text) {
    const old = this.held.get(path);
    const passed = old?.text === before ? old.trail : [...(old?.trail ?? []), fingerprint(before)];
    this.keep(path, old ? old.base : before, text, [...passed, fingerprint(text)].slice(-LONGEST_TRAIL));
  }

  /**
   * Drops the drafts that the server has saved, or has put in History, as it does when their file is deleted.
   * @param {State} state
   */
  settle(state) {
    const shown = editor();
    for (const [path, saved] of state.saved) {
      const draft = this.held.get(path);
      if (!draft) continue;
      // An edit from the grid or the disk can overtake a draft, so the editor's text counts as well.
      const isShown = !isOffline() && shown?.path === path && fingerprint(shown.view.state.doc.toString()) === saved;
      if (isShown || draft.trail.at(-1) === saved) this.drop(path);
    }
    for (const [path, mark] of this.stuck) {
      if (state.unsaved.includes(path)) continue;
      if (this.held.get(path)?.trail.at(-1) === mark) this.drop(path);
      this.stuck.delete(path);
    }
  }

  /** @param {string} path */
  drop(path) {
    this.held.delete(path);
    this.unkept.delete(path);
    this.forget(this.owner, path);
  }

  /**
   * Keeps what the server cannot save, since its disk may have no room for a draft either.
   * @param {State} state
   */
  keepStuck(state) {
    for (const { path, base, text } of state.stuck) {
      const draft = this.held.get(path);
      const mark = fingerprint(text);
      this.stuck.set(path, mark);
      if (draft?.trail.includes(mark)) this.keep(path, base, draft.text, draft.trail.slice(draft.trail.indexOf(mark)));
      else this.keep(path, base, text, [mark]);
    }
  }

  /**
   * @param {string} path
   * @param {string | null} base
   * @param {string} text
   * @param {string[]} trail
   */
  keep(path, base, text, trail) {
    const draft = { owner: this.owner, path, at: Date.now() / 1000, base, text, trail };
    this.held.set(path, draft);
    try {
      localStorage.setItem(`${this.prefix}${this.owner}:${path}`, JSON.stringify(draft));
      this.unkept.delete(path);
    } catch {
      this.unkept.add(path);
    }
  }

  /**
   * @param {string} owner
   * @param {string} path
   */
  forget(owner, path) {
    try {
      localStorage.removeItem(`${this.prefix}${owner}:${path}`);
    } catch {
      // A browser that has its storage turned off holds nothing to forget.
    }
  }

  /** Returns the drafts that any tab has stored for this project. */
  stored() {
    /** @type {unknown[]} */
    const found = [];
    try {
      for (const [key, value] of Object.entries(localStorage)) {
        if (key.startsWith(this.prefix)) found.push(JSON.parse(value));
      }
    } catch {
      // Those that could be read are still worth having.
    }
    return found;
  }
}

/**
 * Returns a function that has the editor report what the designer types. Opening a file can undo that.
 * @param {Drafts} drafts
 * @param {() => void} afterTyping
 */
async function typingListener(drafts, afterTyping) {
  const { EditorView, StateEffect, Transaction, isolateHistory } = await import(CODEMIRROR);
  /**
   * An edit from the server stands apart in the undo history, or is left out of it. Not all commands name a user event.
   * @param {Transaction} change
   */
  function isTyping(change) {
    const isSetApart = change.annotation(isolateHistory) || change.annotation(Transaction.addToHistory) === false;
    return change.docChanged && (change.annotation(Transaction.userEvent) || !isSetApart);
  }
  /** @param {Update} update */
  function listener(update) {
    const path = editor()?.path;
    if (path && update.transactions.some(isTyping)) {
      drafts.typed(path, update.startState.doc.toString(), update.state.doc.toString());
      afterTyping();
    }
  }
  return () => {
    const view = editor()?.view;
    if (view && !view.state.facet(EditorView.updateListener).includes(listener)) {
      view.dispatch({ effects: StateEffect.appendConfig.of(EditorView.updateListener.of(listener)) });
    }
  };
}

export default {
  // Saving happens all the time, so a screen reader is told only when it stops.
  template: `<div class="saved-state" :class="'is-' + word" :role="word.startsWith('sav') ? null : 'alert'">
    {{ words[word] }}
  </div>`,
  props: { project: String, owner: String, state: String },
  data: () => ({ word: "saved", words: WORDS }),
  watch: {
    /** @this {Component} */
    state() {
      this.drafts.keepStuck(JSON.parse(this.state));
      this.drafts.settle(JSON.parse(this.state));
      this.look();
    },
  },
  /** @this {Component} */
  async mounted() {
    this.drafts = new Drafts(this.project, this.owner);
    const pieces = JSON.stringify(this.drafts.stored()).match(/.{1,100000}/gsu) ?? [];
    addEventListener("keydown", (event) => {
      // On a keyboard with another alphabet, the shortcut is known by the key's place.
      const isS = /^[a-z]$/i.test(event.key) ? event.key.toLowerCase() === "s" : event.code === "KeyS";
      if (isS && (event.ctrlKey || event.metaKey) && !event.altKey && !event.shiftKey) {
        event.preventDefault();
        this.$emit("save");
      }
    });
    addEventListener("beforeunload", (event) => {
      if (this.drafts.unkept.size) event.preventDefault();
    });
    const listen = await typingListener(this.drafts, this.look);
    for (const type of ["focusin", "keydown", "beforeinput", "paste", "cut", "drop", "pointerdown"]) {
      addEventListener(type, listen, { capture: true });
    }
    listen();
    setInterval(() => {
      listen();
      if (this.drafts.held.size && !isOffline()) this.drafts.settle(JSON.parse(this.state));
      this.look();
    }, LOOK_MS);
    // Events that wait for the connection may be sent in any order, so the pieces wait here.
    while (!("did_handshake" in window && window.did_handshake)) await new Promise((done) => setTimeout(done, 20));
    for (const piece of [...pieces, ""]) this.$emit("piece", piece);
  },
  methods: {
    /** @this {Component} */
    look() {
      /** @type {State} */
      const { word } = JSON.parse(this.state);
      if (isOffline()) this.word = this.drafts.unkept.size ? "offline is-unkept" : "offline";
      else this.word = word === "saved" && this.drafts.held.size ? "saving" : word;
      // Only typing in Text can be kept here, so the other views must not seem to take edits.
      for (const view of document.querySelectorAll(NEED_THE_SERVER)) view.toggleAttribute("inert", isOffline());
    },
    /**
     * @this {Component}
     * @param {[string, string][]} taken The owner and path of each draft that the server has taken over.
     */
    forget(taken) {
      for (const [owner, path] of taken) this.drafts.forget(owner, path);
    },
  },
};
