/** Answers a request: it makes the calls with the right dice, and puts what happened into words. */

import { Dice } from "../../../codegen/js/runtime/dice.js";
import { hitsOf, partsOf, rowsFound, stretchesOf } from "./parts.js";
import { tell } from "./story.js";
import { DieWanted, Misfit, RealDice, ReplayedDice, WatchedDice } from "./throws.js";
import { asSentence } from "./typed.js";
import { diceName, labelled, numberWords, resultLines } from "./words.js";

/** @import { Job, Outcome } from "./calls.js" */
/** @import { Tables } from "./parts.js" */
/** @import { Answer, Die, Invalid, Request, Result, Stored, Told, Trace, TraceEvent, Wanting } from "./types.js" */
/** @typedef {Trace & Outcome & { from: number, to: number }} Call */

const MOST_TIMES = 100;
const MOST_DICE_IN_ALL = 1_000_000;
// An answer that was much larger than this would freeze the page that showed it.
const MOST_DICE_SHOWN = 10_000;
const MOST_LINES_TOLD = 20_000;
const MOST_LINES = 1000;
const LONGEST_TEXT = 20_000;
const LONGEST_TOLD = 2000;
const MOST_REDRAWS = 100;

/** Thrown when several results take too many dice between them. */
class TooManyDice extends Error {}

export class Answerer {
  /**
   * @param {Stored} stored
   * @param {Tables} tables
   * @param {Job} job
   * @param {Request} request
   */
  constructor(stored, tables, job, request) {
    this.stored = stored;
    this.tables = tables;
    this.job = job;
    this.request = request;
    this.times = request.times ?? 1;
    /** @type {TraceEvent[]} The events of the latest call, which may have been cut short. */
    this.events = [];
    this.linesTold = 0;
  }

  /** @returns {Answer} */
  answer() {
    const { job, times } = this;
    const { faces, seed, reroll } = this.request;
    if (!Number.isInteger(times) || times < 1 || times > MOST_TIMES) {
      return invalid("#times", `Enter a whole number from 1 to ${MOST_TIMES}.`);
    }
    const left = job.held.reduce((sum, copies) => sum + copies, 0);
    if (job.action.kind === "draw" && times > left) {
      const few = left === 1 ? "Only 1 card is" : left ? `Only ${left} cards are` : "No cards are";
      return invalid("#times", `${few} left. Reshuffle to put the others back.`);
    }
    if (faces) return this.withRealDice(new RealDice(faces, () => this.numbering()));
    try {
      const dice = reroll ? new ReplayedDice(this.rerolled(reroll)) : new WatchedDice(new Dice(seed));
      return this.worded(this.calls(dice), dice.thrown);
    } catch (error) {
      if (error instanceof TooManyDice) return invalid("#times", error.message);
      throw error;
    }
  }

  /** Return the printed numbers of the table whose roll has just begun, if it has any. */
  numbering() {
    const last = this.events.at(-1);
    return last?.kind === "roll" ? this.tables.get(last.name)?.numbering : undefined;
  }

  /**
   * Make every call. Each goes on with the dice where the one before it stopped.
   * @param {WatchedDice} dice
   */
  calls(dice) {
    /** @type {Call[]} */
    const calls = [];
    while (calls.length < this.times) {
      const from = dice.thrown.length;
      if (from >= MOST_DICE_IN_ALL) throw new TooManyDice(`That is too many dice. Ask for ${calls.length} or fewer.`);
      const drawn = calls.flatMap(({ card }) => card ?? []);
      calls.push({ ...this.job.trace(dice, drawn, (this.events = [])), from, to: dice.thrown.length });
    }
    return calls;
  }

  /**
   * @param {RealDice} dice
   * @returns {Answer}
   */
  withRealDice(dice) {
    try {
      const calls = this.calls(dice);
      const used = dice.thrown.length;
      if (used === dice.given || calls.some(({ refusal }) => refusal !== null)) return this.worded(calls, dice.thrown);
      return invalid("#faces", `This takes ${used} ${used === 1 ? "die" : "dice"}, and you gave ${dice.given}.`);
    } catch (error) {
      if (error instanceof DieWanted) return this.wanting(error, dice.thrown);
      if (error instanceof Misfit) return invalid("#faces", asSentence(error.message));
      throw error;
    }
  }

  /**
   * @param {DieWanted} wanted
   * @param {Die[]} dice
   * @returns {Wanting}
   */
  wanting({ die, count, names }, dice) {
    const titles = [this.job.entry.title];
    let isRolling = false;
    for (const { kind, name } of this.events) {
      // A roll on a table leads straight to its row, so the two count as one.
      if (kind === "call") titles.push(this.stored.story.rules[name].title);
      else if (kind === "roll" || kind === "card" || (kind === "row" && !isRolling)) {
        titles.push(this.stored.story.tables[name].title);
      } else if (["return", "fetched", "again"].includes(kind)) titles.pop();
      if (kind !== "die") isRolling = kind === "roll";
    }
    const thrown = die ? `Roll ${count === 1 ? "a " : ""}${diceName(die, count)}` : "Choose what came up";
    return { kind: "wanting", die, names, count, message: `${thrown} for ${titles.at(-1)}`, dice };
  }

  /**
   * Give an earlier answer's dice, with new ones in place of one part's. The new part may need more dice or fewer.
   * @param {NonNullable<Request["reroll"]>} reroll
   * @returns {Die[]}
   */
  rerolled({ dice: earlier, from, to }) {
    /** @param {WatchedDice} dice */
    const endsOfParts = (dice) =>
      this.calls(dice)
        .flatMap((call) => [call, ...stretchesOf(call.events, call.from, this.tables)])
        .filter((stretch) => stretch.from === from)
        .map((stretch) => stretch.to);
    // Several parts may start at one die, each inside the one before.
    const which = endsOfParts(new ReplayedDice(earlier)).indexOf(to);
    for (let tries = 1; ; tries++) {
      const fresh = new ReplayedDice(earlier.slice(0, from));
      const end = endsOfParts(fresh)[which];
      const dice = end === undefined ? fresh.thrown : [...fresh.thrown.slice(0, end), ...earlier.slice(to)];
      if (this.job.action.kind !== "draw" || tries === MOST_REDRAWS) return dice;
      // A new card must not be one that is later in the same hand.
      const check = new ReplayedDice(dice);
      this.calls(check);
      if (!check.hasStrayed) return dice;
    }
  }

  /**
   * @param {Call[]} calls
   * @param {Die[]} thrown
   * @returns {Answer}
   */
  worded(calls, thrown) {
    const { entry, action, values } = this.job;
    const stated = action.inputs.filter((field) => Object.hasOwn(values, field.name));
    const isPlainRoll = action.kind === "roll" && values.modifier === 0;
    const telling = stated.filter((field) => !(isPlainRoll && field.name === "modifier"));
    const given = shortened(labelled(telling, values), LONGEST_TOLD);
    const heading = given ? `${entry.title} (${given})` : entry.title;
    const common = { title: entry.title, given, dice: thrown.slice(0, MOST_DICE_SHOWN) };
    const [{ refusal }] = calls;
    if (refusal !== null && calls.every((call) => call.refusal !== null)) {
      const message = shortened(refusal, LONGEST_TEXT);
      const text = `${heading}\nRefused: ${message}`;
      return { kind: "refused", ...common, message, told: this.told(calls[0]), text };
    }
    const results = calls.map((call) => this.result(call, thrown.length <= MOST_DICE_SHOWN));
    const found = calls.flatMap(({ events }) => rowsFound(events));
    return { kind: "answered", ...common, results, hits: hitsOf(found, this.tables), text: asText(heading, results) };
  }

  /**
   * @param {Call} call
   * @param {boolean} canReroll Whether the answer holds all of its dice.
   * @returns {Result}
   */
  result(call, canReroll) {
    const { events, value, refusal, card } = call;
    const { from, to } = canReroll ? call : { from: 0, to: 0 };
    const told = this.told(call);
    if (refusal !== null) {
      const lines = [{ label: "Refused", text: shortened(refusal, LONGEST_TEXT) }];
      return { lines, from, to, parts: [], told, refused: true };
    }
    const every = resultLines(value, this.job.action.result);
    const most = Math.max(50, Math.floor(MOST_LINES / this.times));
    const lines = every.slice(0, most).map(({ label, text }) => ({ label, text: shortened(text, LONGEST_TEXT) }));
    const more = every.length - most;
    if (more > 0) lines.push({ label: "", text: `… and ${more.toLocaleString("en")} more` });
    const stretches = canReroll && call.whole ? stretchesOf(events, from, this.tables) : [];
    const parts = partsOf(stretches, call, this.tables).map((part) => ({ ...part, text: shortened(part.text, 200) }));
    const rolled = this.job.action.dice ? events.find(({ kind }) => kind === "row")?.values[1] : undefined;
    const total = rolled === undefined ? undefined : numberWords(String(rolled));
    return { lines, total, card, from, to, parts, told };
  }

  /**
   * @param {Call} call
   * @returns {Told}
   */
  told(call) {
    if (this.linesTold > MOST_LINES_TOLD) return [];
    const { game } = this.job;
    const told = tell(this.stored.story, call, (table, name) =>
      game[this.tables.get(table)?.function ?? table]({ name }),
    );
    this.linesTold += told.length;
    return told.map(({ depth, text }) => ({ depth, text: shortened(text, LONGEST_TOLD) }));
  }
}

/**
 * @param {string} field
 * @param {string} message
 * @returns {Invalid}
 */
function invalid(field, message) {
  return { kind: "invalid", faults: [{ path: [field], message }] };
}

/**
 * @param {string} heading
 * @param {Result[]} results
 */
function asText(heading, results) {
  const texts = results.map(({ lines }) =>
    lines.map(({ label, text }) => (label ? `${label}: ${text}` : text)).join("\n"),
  );
  const isLong = texts.some((text) => text.includes("\n"));
  if (texts.length === 1 && !isLong) return `${heading}: ${texts[0]}`;
  return `${heading}\n${texts.join(isLong ? "\n\n" : "\n")}`;
}

/**
 * @param {string} text
 * @param {number} most
 */
function shortened(text, most) {
  if (text.length <= most) return text;
  const characters = [...text];
  return characters.length <= most ? text : `${characters.slice(0, most).join("")}…`;
}
