// The browser's copy of one file, and the typing in it that the server has yet to accept. See views/editor/link.py.

import { ChangeSet, Text } from "nicegui-codemirror";

/** @typedef {[number, number, string]} Change */
/** @typedef {(kind: string, data: object) => void} Send */

const RESEND_MS = 3000;

export class Copy {
  /** @param {string} path @param {import("nicegui-codemirror").EditorState} state @param {Send} send */
  constructor(path, state, send) {
    this.path = path;
    this.state = state;
    this.send = send;
    this.version = 0;
    /** @type {ChangeSet | null} */
    this.sent = null;
    this.waiting = ChangeSet.empty(state.doc.length);
    /** @type {(() => void)[]} */
    this.onSettled = [];
    /** @type {unknown} */
    this.scroll = null;
    this.timer = 0;
  }

  /** The changes that lead from the server's text to the one here. */
  get ahead() {
    return this.sent ? this.sent.compose(this.waiting) : this.waiting;
  }

  /** Resolve once the server has all that was typed. @returns {Promise<void>} */
  settled() {
    return this.sent ? new Promise((resolve) => this.onSettled.push(resolve)) : Promise.resolve();
  }

  /** @param {ChangeSet} changes */
  typed(changes) {
    this.waiting = this.waiting.compose(changes);
    if (!this.sent) this.sendNext();
  }

  accepted() {
    this.version += 1;
    this.sendNext();
  }

  /**
   * Take in an edit from the server, and return it as it applies to the text here.
   * The server drops typing that crossed the edit, so that is moved past it and sent again.
   * @param {Change[]} changes
   */
  rebase(changes) {
    const ours = this.ahead;
    const specs = changes.map(([from, to, text]) => ({ from, to, insert: Text.of(text.split("\n")) }));
    const theirs = ChangeSet.of(specs, ours.length);
    this.version += 1;
    this.waiting = ours.map(theirs, true);
    this.sendNext();
    return theirs.map(ours);
  }

  sendNext() {
    clearInterval(this.timer);
    this.sent = this.waiting.empty ? null : this.waiting;
    this.waiting = ChangeSet.empty(this.waiting.newLength);
    if (!this.sent) {
      this.onSettled.splice(0).forEach((resolve) => resolve());
      return;
    }
    /** @type {Change[]} */
    const changes = [];
    this.sent.iterChanges((from, to, _from, _to, text) => changes.push([from, to, text.toString()]));
    const send = () => this.send("typed", { path: this.path, version: this.version, changes });
    send();
    // A message is lost if the connection drops. The server ignores a repeat, since its version is old by then.
    this.timer = setInterval(send, RESEND_MS);
  }
}
