/** The dice that the worker gives to the rules: watched dice, real dice, and an earlier answer's dice thrown again. */

import { Dice } from "../../../codegen/js/runtime/dice.js";
import { RuleError } from "../../../codegen/js/runtime/errors.js";

/** @import { Die, Face, Numbering } from "./types.js" */
/**
 * A die that the rules ask for. `draw` throws it on some dice, and `names` lists the named rows that can come up.
 * @typedef {{ die: string, draw: (source: Dice) => number, names?: () => string[] }} Throw
 */

/** Thrown when the real dice so far are too few. It is no `RuleError`, so nothing in the rules catches it. */
export class DieWanted extends Error {
  /**
   * @param {string} die
   * @param {number} count
   * @param {string[]} [names]
   */
  constructor(die, count, names) {
    super();
    this.die = die;
    this.count = count;
    this.names = names;
  }
}

/** Thrown when a real die shows a face that it cannot have. */
export class Misfit extends Error {}

/** Dice that report each face, and keep them all in `thrown`. Each kind below says where the faces come from. */
export class WatchedDice extends Dice {
  /** @type {Die[]} */
  thrown = [];
  /** @type {(die: Die) => void} */
  onThrow = () => {};
  /** The place in `thrown` at which the handful that is being thrown will end. */
  handfulEnd = 0;

  /** @param {Dice} source */
  constructor(source) {
    super();
    this.source = source;
  }

  /**
   * Throw one die.
   * @param {Throw} asked
   * @returns {number}
   */
  next({ draw }) {
    return draw(this.source);
  }

  /** @param {number} sides */
  face(sides) {
    const face = this.next({ die: `d${sides}`, draw: (source) => source.face(sides) });
    this.note(`d${sides}`, face);
    return face;
  }

  fudge() {
    const face = this.next({ die: "dF", draw: (source) => source.fudge() });
    this.note("dF", face);
    return face;
  }

  /**
   * @param {readonly string[]} names
   * @param {readonly number[]} ceilings
   */
  pick(names, ceilings) {
    const possible = () => names.filter((_, at) => ceilings[at] > (ceilings[at - 1] ?? 0));
    const place = this.next({ die: "", draw: (source) => source.pick(names, ceilings), names: possible });
    this.note("", names[place]);
    return place;
  }

  /**
   * @param {number} count
   * @param {number} sides
   */
  faces(count, sides) {
    this.handfulEnd = this.thrown.length + count;
    return super.faces(count, sides);
  }

  /**
   * @param {number} count
   * @param {number} sides
   */
  total(count, sides) {
    this.handfulEnd = this.thrown.length + count;
    return super.total(count, sides);
  }

  /**
   * @param {string} die
   * @param {Face} face
   */
  note(die, face) {
    const thrown = { die, face };
    this.thrown.push(thrown);
    this.onThrow(thrown);
  }
}

/** Faces that were thrown by hand. */
export class RealDice extends WatchedDice {
  /**
   * @param {readonly Face[]} faces
   * @param {() => Numbering | undefined} numbering Gives the printed numbers of the table that is being rolled on.
   */
  constructor(faces, numbering) {
    super(Dice.fixed(faces));
    this.typed = faces;
    this.numbering = numbering;
    this.given = faces.length;
  }

  /** @param {Throw} asked */
  next({ die, draw, names }) {
    const count = Math.max(1, this.handfulEnd - this.given);
    const numbering = names && this.numbering();
    const face = this.typed[this.thrown.length];
    if (face === undefined) throw new DieWanted(numbering ? `d${numbering.sides}` : die, count, names?.());
    try {
      if (!numbering || !/^\d+$/.test(String(face))) return draw(this.source);
      return draw(Dice.fixed([rowNumbered(this.source.face(numbering.sides), numbering)]));
    } catch (error) {
      throw error instanceof RuleError ? new Misfit(error.message) : error;
    }
  }
}

/**
 * Return the name of the row that is printed beside a face.
 * @param {number} face
 * @param {Numbering} numbering
 */
function rowNumbered(face, { rows }) {
  const row = rows.find(([, highest]) => face <= highest);
  if (!row) throw new Misfit(`no row has ${face}, so roll again`);
  return row[0];
}

/** Earlier faces, for as long as they fit what the rules ask for. After that the dice are random. */
export class ReplayedDice extends WatchedDice {
  hasStrayed = false;

  /** @param {readonly Die[]} earlier */
  constructor(earlier) {
    super(Dice.fixed(earlier.map(({ face }) => face)));
    this.earlier = earlier;
  }

  /** @param {Throw} asked */
  next({ die, draw }) {
    if (!this.hasStrayed && this.earlier[this.thrown.length]?.die === die) {
      try {
        return draw(this.source);
      } catch (error) {
        if (!(error instanceof RuleError)) throw error;
      }
    }
    this.hasStrayed = true;
    return draw(new Dice());
  }
}
