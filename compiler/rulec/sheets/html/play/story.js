/** Tells each die, row and step of a call, as `rulec run --explain` does. It follows explain/story.py. */

import { equal } from "../../../codegen/js/runtime/arithmetic.js";
import { givenLines, labelledWith } from "./given.js";
import { diceName, isRecord, labelled, numberWords, said, toValue, withoutPictures } from "./words.js";
import { Workings } from "./working.js";

/** @import { Labelled, Script, Step, Walk, Way } from "./script.js" */
/** @import { Die, Face, RecordType, Told, Trace, Type } from "./types.js" */
/** @import { RowFinder } from "./working.js" */

/**
 * One line, with the lines that belong under it. `gave` is the value of its step, rule or row, once that is known.
 * @typedef {{ text: string, under: Line[], gave?: unknown, closing?: string }} Line
 */

/**
 * A rule that is running.
 * @typedef {object} Frame
 * @property {string} name
 * @property {Workings} workings
 * @property {Map<number, unknown>} updated The next values of a walk's tallies, which wait for the pass to end.
 * @property {Map<number, number>} branches The branch that each step took.
 * @property {number} passes How many walks are under way.
 * @property {Map<number, number>} rounds The passes made so far by each walk without `for`.
 */

/**
 * Return the lines that explain a call. They leave out its result.
 * @param {Script} script
 * @param {Trace} trace
 * @param {RowFinder} rowNamed Looks up a named row without tracing it.
 * @returns {Told}
 */
export function tell(script, trace, rowNamed) {
  const teller = new Teller(script, trace.given, rowNamed);
  for (const { kind, name, values } of trace.events) teller.hear(kind, name, values);
  teller.tellDice();
  const told = teller.open[0].under.flatMap((line) => withDepths(line, 0));
  return trace.whole ? told : [...told, { depth: 0, text: script.leftOut }];
}

/**
 * @param {Line} line
 * @param {number} depth
 * @returns {Told}
 */
function withDepths({ text, under, closing }, depth) {
  const inner = closing === undefined ? under : [...under, { text: closing, under: [] }];
  const own = { depth, text: text.replace(/\p{White_Space}+/gu, " ").trim() };
  return [own, ...inner.flatMap((line) => withDepths(line, depth + 1))];
}

/**
 * Give faces with their dice, as in "3, 4 on 2d6, then 1 on a d4".
 * @param {Die[]} dice
 */
function diceWords(dice) {
  /** @type {{ die: string, faces: string[] }[]} */
  const runs = [];
  for (const { die, face } of dice) {
    if (runs.at(-1)?.die !== die) runs.push({ die, faces: [] });
    top(runs).faces.push(numberWords(String(face)));
  }
  const phrases = runs.map(({ die, faces }) => {
    const on = die && ` on ${faces.length === 1 ? "a " : ""}${diceName(die, faces.length)}`;
    return faces.join(", ") + on;
  });
  return phrases.join(", then ");
}

/**
 * @template T
 * @param {T[]} stack
 */
function top(stack) {
  return stack[stack.length - 1];
}

/**
 * Give named rows as their names alone. Their cells were told where they were rolled or drawn.
 * @param {unknown} value
 * @param {Type} type
 * @returns {[unknown, Type]}
 */
function byName(value, type) {
  if (type.kind === "list") {
    const items = Array.isArray(value) ? value.map((item) => byName(item, type.item)[0]) : value;
    return [items, { ...type, item: byName(null, type.item)[1] }];
  }
  return isNamedRow(type) ? [isRecord(value) ? value.name : value, type.fields[0].type] : [value, type];
}

/**
 * @param {Type} type
 * @returns {type is RecordType}
 */
function isNamedRow(type) {
  return type.kind === "record" && type.table !== undefined && Boolean(type.named);
}

/**
 * Say whether this is a record that is not a table's row, and cannot be none.
 * @param {Type} type
 */
function isOwnRecord(type) {
  return type.kind === "record" && type.table === undefined && !type.optional;
}

class Teller {
  /**
   * @param {Script} script
   * @param {Trace["given"]} typed
   * @param {RowFinder} rowNamed
   */
  constructor(script, typed, rowNamed) {
    this.script = script;
    this.typed = typed;
    // A column worked out from rolled text could fail, though the rules never read it.
    this.live = Object.keys(script.tables).filter((name) => script.tables[name].live);
    /** @type {RowFinder} */
    this.rowNamed = (table, name) => this.row(rowNamed(table, name), table);
    /** @type {Line[]} */
    this.open = [{ text: "", under: [] }];
    /** @type {Frame[]} */
    this.frames = [];
    /** @type {Die[]} The dice that no line has told yet. */
    this.dice = [];
    /** @type {Set<string>} The rule and slot of each variable that has had a line. */
    this.told = new Set();
  }

  /**
   * @param {string} kind
   * @param {string} name
   * @param {unknown[]} values
   */
  hear(kind, name, values) {
    const [first, second] = values;
    const place = /** @type {number} */ (first);
    switch (kind) {
      case "die":
        return this.dice.push({ die: name, face: /** @type {Face} */ (first) });
      case "call":
        return this.onCall(name, values);
      case "return":
        return this.onReturn(first);
      case "branch":
        return this.at(place).branches.set(place, /** @type {number} */ (second));
      case "step":
        return this.onStep(place, second);
      case "pass":
        return this.onPass(place, second);
      case "stop":
        return this.onStop(place, second);
      case "roll":
        return this.tellDice();
      case "row":
        return this.onRow(name, place, values.slice(1));
      case "card":
        this.dice.pop();
        return this.begin(`${this.script.tables[name].title}, drew ${this.script.tables[name].labels[place]}`);
      case "again":
        return (this.end().text += ": roll again");
      case "fetched":
        return this.onFetched(name, first);
    }
  }

  /**
   * @param {unknown} thing
   * @param {number} type
   */
  value(thing, type) {
    return toValue(thing, this.script.types[type], this.live);
  }

  /**
   * @param {unknown} thing
   * @param {string} table
   */
  row(thing, table) {
    return /** @type {Record<string, unknown>} */ (this.value(thing, this.script.tables[table].row));
  }

  /**
   * @param {string} text
   * @param {unknown} [gave]
   */
  add(text, gave) {
    this.tellDice();
    top(this.open).under.push({ text, under: [], gave });
  }

  /**
   * Add a line under which the next ones go, until `end`.
   * @param {string} text
   */
  begin(text) {
    this.add(text);
    this.open.push(top(top(this.open).under));
  }

  end() {
    return /** @type {Line} */ (this.open.pop());
  }

  tellDice() {
    if (this.dice.length > 0) top(this.open).under.push({ text: `Rolled ${this.takeDice()}`, under: [] });
  }

  takeDice() {
    return diceWords(this.dice.splice(0));
  }

  /**
   * Give the values in brackets, leaving out lists, which were shown where they were made or given.
   * @param {(Labelled & { value: unknown })[]} fields
   */
  bracketed(fields) {
    const small = fields.filter(({ value }) => !Array.isArray(value));
    return small.length > 0 ? ` (${labelledWith(this.script, small)})` : "";
  }

  /**
   * @param {string} name
   * @param {unknown[]} things
   */
  onCall(name, things) {
    const rule = this.script.rules[name];
    const inputs = rule.inputs.map((input, at) => ({ ...input, value: this.value(things[at], input.type) }));
    const telling = inputs.filter(
      ({ usual, value, type }) => usual !== (value === null ? null : said(value, this.script.types[type])),
    );
    const isOutermost = this.frames.length === 0;
    this.begin(isOutermost ? rule.title : rule.title + this.bracketed(telling));
    if (isOutermost) top(this.open).under = givenLines(this.script, telling, this.typed);
    const workings = new Workings(this.script, rule, this.rowNamed);
    inputs.forEach(({ value }, slot) => workings.known.set(slot, value));
    this.frames.push({ name, workings, updated: new Map(), branches: new Map(), passes: 0, rounds: new Map() });
  }

  /** @param {unknown} thing */
  onReturn(thing) {
    this.tellDice();
    const { result } = top(this.frames).workings.rule;
    const type = this.script.types[result];
    const line = this.end();
    this.frames.pop();
    line.gave = this.value(thing, result);
    if (this.open.length > 1 && isOwnRecord(type)) line.closing = `Result: ${said(line.gave, type)}`;
  }

  /**
   * Move the running rule to its statement at `place`, closing any passes of walks that do not hold it.
   * @param {number} place
   */
  at(place) {
    const frame = top(this.frames);
    const { depth = 0, isUpdate } = frame.workings.rule.statements[place] ?? {};
    for (; frame.passes > depth; frame.passes--) this.end();
    if (!isUpdate) {
      frame.updated.forEach((value, slot) => frame.workings.known.set(slot, value));
      frame.updated.clear();
    }
    return frame;
  }

  /**
   * @param {number} place
   * @param {unknown} thing
   */
  onStep(place, thing) {
    const frame = this.at(place);
    const { rule, known } = frame.workings;
    const step = /** @type {Step} */ (rule.statements[place]);
    const value = this.value(thing, rule.variables[step.slot].type);
    // Any dice that are waiting belong to another step, or to a condition.
    if (step.isUpdate || !step.rolls) this.tellDice();
    if (!(step.isUpdate ? equal(known.get(step.slot), value) : step.isSilent)) {
      this.tellStep(frame.workings, step.slot, step.branches?.[frame.branches.get(place) ?? -1] ?? step, value);
      if (!step.isUpdate) this.told.add(`${frame.name} ${step.slot}`);
    }
    // The updates of one pass all read the old values.
    (step.isUpdate ? frame.updated : known).set(step.slot, value);
  }

  /**
   * @param {Workings} workings
   * @param {number} slot
   * @param {Way} way
   * @param {unknown} value
   */
  tellStep(workings, slot, way, value) {
    const { label, type: typeNumber } = workings.rule.variables[slot];
    const type = this.script.types[typeNumber];
    const reason = way.since ? workings.ofCondition(way.since, true) : "";
    if (this.dice.length === 1 && this.dice[0].face === value && !reason) {
      this.add(`${label}: rolled ${this.takeDice()}`, value);
      return;
    }
    const how = this.dice.length > 0 ? `rolled ${this.takeDice()}` : workings.ofValue(way.working ?? {}, value);
    const notes = [how, reason].filter(Boolean).join(", ");
    const last = top(this.open).under.at(-1);
    if (way.isCall && last && equal(last.gave, value)) {
      // The row's own line may show the value already.
      if (last.under.length === 0 && !last.closing && !notes) return;
      // The step's own line gives all the cells, unless it only names the row.
      if (type.optional || !isNamedRow(type)) last.closing = undefined;
      if (isOwnRecord(type) && this.isToldInFull(way.target)) return;
    }
    this.add(`${label}: ${said(...byName(value, type))}${notes && ` (${notes})`}`, value);
  }

  /**
   * Say whether every field that a rule returns already has its own line.
   * @param {string | undefined} name
   */
  isToldInFull(name) {
    return name !== undefined && this.script.rules[name].returns?.every((slot) => this.told.has(`${name} ${slot}`));
  }

  /**
   * @param {number} place
   * @param {unknown} thing
   */
  onPass(place, thing) {
    const { frame, walk, item } = this.reach(place, thing);
    this.begin(`${frame.workings.rule.variables[walk.slot].label}: ${item}`);
    frame.passes++;
  }

  /**
   * @param {number} place
   * @param {unknown} thing
   */
  onStop(place, thing) {
    const { frame, walk, item } = this.reach(place, thing);
    const needed = walk.needs ? frame.workings.ofCondition(walk.needs, false) : "";
    const rounds = (frame.rounds.get(place) ?? 1) - 1;
    frame.rounds.delete(place);
    const when = walk.isOpen ? `after ${rounds} round${rounds === 1 ? "" : "s"}` : `at ${item}`;
    this.add(`${walk.label} stops ${when}${needed && ` (${needed})`}`);
  }

  /**
   * Move a walk on to its next item.
   * @param {number} place
   * @param {unknown} thing
   */
  reach(place, thing) {
    const frame = this.at(place);
    const { rule, known } = frame.workings;
    const walk = /** @type {Walk} */ (rule.statements[place]);
    const { type } = rule.variables[walk.slot];
    if (walk.isOpen) frame.rounds.set(place, (frame.rounds.get(place) ?? 0) + 1);
    const value = walk.isOpen ? frame.rounds.get(place) : this.value(thing, type);
    known.set(walk.slot, value);
    return { frame, walk, item: said(value, this.script.types[type]) };
  }

  /**
   * @param {string} name
   * @param {number} index
   * @param {unknown[]} things The keys that were looked up.
   */
  onRow(name, index, things) {
    const { title, keys, labels, named } = this.script.tables[name];
    if (!named) {
      const values = keys.map((key, at) => ({ ...key, value: this.value(things[at], key.type) }));
      this.begin(`${title}${this.bracketed(values)}, row ${labels[index]}`);
      return;
    }
    const names = this.script.types[keys[0].type];
    const isPicked = names.kind === "choice" && equal(this.dice, [{ die: "", face: names.members[index] }]);
    if (isPicked) this.dice.pop();
    this.begin(`${title}, ${isPicked ? "rolled" : "row"} ${labels[index]}`);
  }

  /**
   * @param {string} name
   * @param {unknown} thing
   */
  onFetched(name, thing) {
    this.tellDice();
    const { row: rowType, named } = this.script.tables[name];
    const line = this.end();
    const row = this.row(thing, name);
    line.gave = row;
    const { fields } = /** @type {RecordType} */ (this.script.types[rowType]);
    const columns = withoutPictures(fields.slice(named ? 1 : 0)).filter((field) => Object.hasOwn(row, field.name));
    const isPlain = columns.length === 1 && columns[0].name === "result";
    const cells = isPlain ? said(row.result, columns[0].type) : labelled(columns, row);
    if (line.under.length > 0) line.closing = `Result: ${cells}`;
    else if (cells) line.text += `: ${cells}`;
  }
}
