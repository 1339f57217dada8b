/** Makes the calls that a request asks for, on the pack's module. */

import { cardsLeft } from "../../../codegen/js/runtime/decks.js";
import { RuleError } from "../../../codegen/js/runtime/errors.js";
import { contained } from "../../../codegen/js/runtime/limits.js";
import { readInputs } from "./typed.js";
import { toValue } from "./words.js";

/** @import { Dice } from "../../../codegen/js/runtime/dice.js" */
/** @import { Action, Entry, Game, Request, Trace, TraceEvent } from "./types.js" */
/** @import { WatchedDice } from "./throws.js" */
/** @typedef {{ value: unknown, refusal: string | null, card?: string }} Outcome */

/** This is `MOST_EVENTS` of execute/trace.py. */
const MOST_EVENTS = 10_000;

/** One request, with its inputs read. It can be called any number of times, unless it has `faults`. */
export class Job {
  /**
   * @param {Game} game
   * @param {Entry} entry
   * @param {Action} action
   * @param {Request} request
   */
  constructor(game, entry, action, request) {
    this.game = game;
    this.entry = entry;
    this.action = action;
    const { values, faults } = readInputs(action.inputs, request.inputs ?? {});
    this.values = values;
    this.faults = faults;
    const cards = action.kind === "draw" ? (entry.cards ?? []) : [];
    this.cards = cards.map(({ name }) => name);
    // The cards that are out may have been saved from an older page, whose deck held more copies.
    const out = request.without ?? [];
    this.held = cards.map(({ name, copies }) => Math.max(0, copies - out.filter((each) => each === name).length));
  }

  /**
   * Call once, without tracing.
   * @param {Dice} dice
   * @param {readonly string[]} drawn The cards that this request has drawn already.
   * @returns {Outcome}
   */
  call(dice, drawn = []) {
    try {
      const card = this.action.kind === "draw" ? this.draw(dice, drawn) : undefined;
      const thing = this.game[this.action.function](card === undefined ? this.values : { name: card }, { dice });
      // Formula columns are worked out below, and are no part of the story.
      this.game._setTrace(null);
      return { value: toValue(contained(thing), this.action.result), refusal: null, card };
    } catch (error) {
      if (error instanceof RuleError) return { value: null, refusal: error.message };
      throw error;
    }
  }

  /**
   * Call once, and record what happens in `events`.
   * @param {WatchedDice} dice
   * @param {readonly string[]} drawn
   * @param {TraceEvent[]} events
   * @returns {Trace & Outcome}
   */
  trace(dice, drawn, events) {
    let whole = true;
    /** @type {(kind: string, name: string, ...values: unknown[]) => void} */
    const note = (kind, name, ...values) => {
      if (events.length < MOST_EVENTS) events.push({ kind, name, values });
      else whole = false;
    };
    dice.onThrow = ({ die, face }) => note("die", die, face);
    this.game._setTrace(note);
    try {
      const outcome = this.call(dice, drawn);
      // A drawn card is fetched by its name, straight after the die that picked it.
      if (this.action.kind === "draw" && events[1]) events[1].kind = "card";
      return { action: this.action.kind, name: this.entry.name, given: this.values, events, whole, ...outcome };
    } finally {
      this.game._setTrace(null);
    }
  }

  /**
   * @param {Dice} dice
   * @param {readonly string[]} drawn
   */
  draw(dice, drawn) {
    let total = 0;
    const ceilings = cardsLeft(this.entry.name, this.cards, this.held, 1, drawn).map((left) => (total += left));
    return this.cards[dice.pick(this.cards, ceilings)];
  }
}
