// The pinned favourites and the list of earlier answers.

import { answerInBrief } from "./answer-view.js";
import { afterPaint, element, icon } from "./dom.js";
import { MOST_TURNS, PINS_KEY, TURNS_KEY, actionOf, isSamePin } from "./history.js";
import { storePins, storeTurns, storedPins, storedTurns } from "./history.js";

/**
 * @typedef {import("./history.js").Turn} Turn
 * @typedef {import("./history.js").Pin} Pin
 */

const MOST_BRIEF_CHARACTERS = 200;

/**
 * Gives the time of day, or the date once that day is past.
 * @param {number} time
 */
function whenAsked(time) {
  const date = new Date(time);
  const [weekday, month, day] = date.toDateString().split(" ");
  if (date.toDateString() !== new Date().toDateString()) return `${weekday} ${Number(day)} ${month}`;
  return date.toTimeString().slice(0, "00:00".length);
}

export class HistoryView {
  #turns = storedTurns();
  #pins = storedPins();
  #open;
  #replay;
  #isStored = true;
  #pinList = element("ul", { class: "pins", "aria-label": "Pinned" });
  // The panel reads out each answer as it comes, so the log does not read it a second time.
  #log = element("div", { class: "history-log", role: "log", "aria-label": "History", "aria-live": "off" });
  #clear = element("button", { type: "button", onclick: () => this.#clearTurns() }, "Clear");
  view = element(
    "div",
    { class: "history" },
    element("div", { class: "history-head" }, element("b", {}, "History"), this.#clear),
    this.#log,
    this.#pinList,
  );
  /** Is called when pins or turns have gone or come other than by `add`. */
  onchange = () => {};

  /**
   * @param {(turn: Turn) => void} open Shows an earlier answer.
   * @param {(request: import("./types.js").Request) => unknown} replay
   */
  constructor(open, replay) {
    this.#open = open;
    this.#replay = replay;
    this.#drawTurns();
    this.#drawPins();
    this.#clear.addEventListener("blur", () => (this.#clear.textContent = "Clear"));
    addEventListener("pagehide", () => this.#store());
    // The same sheet may be open in another tab, and neither may write over what the other has added.
    addEventListener("storage", ({ key }) => {
      if (key === TURNS_KEY) {
        this.#turns = storedTurns();
        this.#drawTurns();
      } else if (key === PINS_KEY) {
        this.#pins = storedPins();
        this.#drawPins();
      }
      this.onchange();
    });
  }

  get isEmpty() {
    return !this.#turns.length && !this.#pins.length;
  }

  /** @param {Turn} turn */
  add(turn) {
    this.#turns.push(turn);
    this.#log.append(this.#turnView(turn));
    if (this.#turns.length > MOST_TURNS) {
      this.#turns.shift();
      this.#log.firstChild?.remove();
    }
    this.#clear.hidden = false;
    this.showNewest();
    // Storing waits until the answer has been drawn.
    this.#isStored = false;
    afterPaint().then(() => this.#store());
  }

  showNewest() {
    requestAnimationFrame(() => (this.#log.scrollTop = this.#log.scrollHeight));
  }

  /** @param {Turn} turn The one that the panel shows. */
  mark(turn) {
    this.#log.querySelector("[aria-current]")?.removeAttribute("aria-current");
    this.#log.children[this.#turns.indexOf(turn)]?.setAttribute("aria-current", "true");
  }

  /** @param {Pin} pin */
  isPinned(pin) {
    return this.#pins.some((each) => isSamePin(each, pin));
  }

  /**
   * @param {Pin} pin
   * @returns {boolean} Whether it is pinned afterwards.
   */
  togglePin(pin) {
    const others = this.#pins.filter((each) => !isSamePin(each, pin));
    this.#pins = others.length < this.#pins.length ? others : [...others, pin];
    storePins(this.#pins);
    this.#drawPins();
    return this.isPinned(pin);
  }

  #store() {
    if (!this.#isStored) storeTurns(this.#turns);
    this.#isStored = true;
  }

  /** It takes two taps, since a thumb can slip and there is no way back. */
  #clearTurns() {
    if (this.#clear.textContent === "Clear") {
      this.#clear.textContent = "Really clear?";
      return;
    }
    this.#clear.textContent = "Clear";
    this.#turns = [];
    storeTurns([]);
    this.#drawTurns();
    this.onchange();
  }

  #drawTurns() {
    this.#log.replaceChildren(...this.#turns.map((turn) => this.#turnView(turn)));
    this.#clear.hidden = !this.#turns.length;
  }

  /** @param {Turn} turn */
  #turnView(turn) {
    const { title, given } = turn.answer;
    return element(
      "button",
      { type: "button", class: "history-turn", onclick: () => this.#open(turn) },
      element("span", {}, given ? `${title} · ${given}` : title),
      element("time", {}, whenAsked(turn.time)),
      element("b", {}, answerInBrief(turn.answer).slice(0, MOST_BRIEF_CHARACTERS)),
    );
  }

  #drawPins() {
    this.#pinList.replaceChildren(...this.#pins.map((pin) => this.#pinView(pin)));
    this.#pinList.hidden = !this.#pins.length;
  }

  /** @param {Pin} pin */
  #pinView(pin) {
    const { times = 1 } = pin.request;
    const name = [times > 1 ? `${times} × ${pin.title}` : pin.title, pin.given].filter(Boolean).join(" · ");
    const label = `${actionOf(pin.request)?.label}: ${name}`;
    const unpin = () => {
      this.togglePin(pin);
      this.onchange();
    };
    const play = () => this.#replay(pin.request);
    return element(
      "li",
      {},
      element("button", { type: "button", "aria-label": label, title: label, onclick: play }, element("span", {}, name)),
      element("button", { type: "button", "aria-label": `Unpin ${name}`, onclick: unpin }, icon("M7 7l10 10M17 7L7 17")),
    );
  }
}
