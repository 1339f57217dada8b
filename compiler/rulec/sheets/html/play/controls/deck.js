// Which cards are out of each deck. That lasts until a reshuffle, across reloads and tabs where the browser allows.

import { element } from "../dom.js";
import { description } from "../engine.js";
import { recall, remember } from "../storage.js";

/** @typedef {NonNullable<import("../types.js").Entry["cards"]>} Cards */

class Deck {
  /** @type {string[]} */
  #out = [];
  /** @type {(() => void)[]} */
  #watchers = [];
  #key;

  /**
   * @param {string} name
   * @param {Cards} cards
   */
  constructor(name, cards) {
    this.cards = cards;
    this.size = cards.reduce((sum, card) => sum + card.copies, 0);
    this.#key = `rulec-deck-1 ${name} ${description.id}`;
    this.#load();
    addEventListener("storage", (event) => event.key === this.#key && this.#load());
  }

  /** The deck may have been rebuilt since it was stored, so cards that it does not hold are forgotten. */
  #load() {
    const spare = new Map(this.cards.map((card) => [card.name, card.copies]));
    this.#out = storedNames(this.#key).filter((name) => {
      const copies = spare.get(name) ?? 0;
      spare.set(name, copies - 1);
      return copies > 0;
    });
    this.#watchers.forEach((watcher) => watcher());
  }

  cardsOut() {
    return [...this.#out];
  }

  /** @param {string[]} names */
  setOut(names) {
    this.#out = names;
    remember(this.#key, JSON.stringify(names));
    this.#watchers.forEach((watcher) => watcher());
  }

  /** @param {string[]} names */
  takeOut(names) {
    this.setOut([...this.#out, ...names]);
  }

  /** Returns each card that has copies left, with how many. */
  cardsLeft() {
    const gone = new Map();
    for (const name of this.#out) gone.set(name, (gone.get(name) ?? 0) + 1);
    const left = this.cards.map((card) => ({ ...card, copies: card.copies - (gone.get(card.name) ?? 0) }));
    return left.filter((card) => card.copies > 0);
  }

  summary() {
    const left = this.size - this.#out.length;
    return left ? `${left} of ${this.size} left` : "No cards left. Reshuffle to draw again.";
  }

  /** @param {() => void} watcher Is called at once, and after every change. */
  watch(watcher) {
    this.#watchers.push(watcher);
    watcher();
  }
}

/**
 * @param {string} key
 * @returns {string[]}
 */
function storedNames(key) {
  try {
    return [...JSON.parse(recall(key) ?? "[]")];
  } catch {
    return [];
  }
}

const decks = new Map(description.entries.flatMap(({ name, cards }) => (cards ? [[name, new Deck(name, cards)]] : [])));

/** @param {string} name */
export function deckNamed(name) {
  return decks.get(name);
}

/**
 * Returns the Reshuffle button, and the count that opens to list what is left. A slip of the thumb would lose a whole
 * evening's draws, so the button offers to undo until the next draw.
 * @param {Deck} deck
 */
export function deckControls(deck) {
  /** @type {string[]} */
  let putBack = [];
  const button = element("button", { type: "button", onclick: reshuffle });
  const count = element("span", { "aria-live": "polite" });
  const names = element("div", { class: "cards-left", role: "list" });
  const fold = element("details", { class: "fold", ontoggle: listCards }, element("summary", {}, count), names);

  function reshuffle() {
    const restored = putBack;
    putBack = deck.cardsOut();
    deck.setOut(putBack.length ? [] : restored);
  }

  function listCards() {
    const left = fold.open ? deck.cardsLeft() : [];
    const texts = left.map(({ label, copies }) => (copies > 1 ? `${copies} × ${label}` : label));
    names.replaceChildren(...texts.map((text) => element("span", { role: "listitem" }, text)));
  }

  deck.watch(() => {
    if (deck.cardsOut().length) putBack = [];
    button.textContent = putBack.length ? "Undo" : "Reshuffle";
    count.textContent = deck.summary();
    listCards();
  });
  return { button, fold };
}
