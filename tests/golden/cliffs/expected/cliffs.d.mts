/** The types of cliffs.mjs, made by `rulec build`. Edits are not kept. */

/** Bad input, a failed `require`, a lookup past the end, a limit, or fixed dice that do not fit. */
export declare class RuleError extends globalThis.Error {}

/** An exact number that is not whole. Rules give a plain `number` for any that is. */
export declare class Fraction {
  constructor(numerator: number | bigint, denominator?: number | bigint);
  readonly numerator: bigint;
  readonly denominator: bigint;
  /** A decimal if that is exact, and otherwise a fraction such as `1/3`. */
  toString(): string;
  toJSON(): number | string;
  /** A floating-point number that is close to this one. */
  valueOf(): number;
}

/** Random dice. One seed always gives the same faces. */
export declare class Dice {
  #private;
  constructor(seed?: number | bigint | string | null, options?: { log?: boolean });
  /** Replay faces that were rolled by hand, in order. A named row is its name. */
  static fixed(faces: globalThis.Iterable<number | string> & object): Dice;
  /** The faces drawn so far, if the dice are fixed or were made with `log`. */
  readonly log: readonly (number | string)[];
}

/** The second argument of every function. */
interface _Options {
  dice?: Dice | null | undefined;
}

/** One of these names in any case, or a row that has one. Other text is refused when the call is made. */
type _Member<Name> = Name | (string & {}) | { readonly name: Name };

type _NoInputs = { [name: string]: never };

export type Ground = "spikes" | "earth" | "water";

/** A row of Falling. */
export interface FallingRow {
  readonly hurt: number;
}

/** A row of Weather. */
export interface WeatherRow {
  readonly result: string;
}

/** A row of Climb. */
export interface ClimbRow {
  readonly target: number;
}

/** What `fall` gives. */
export interface Fall {
  readonly pool: number;
  readonly damage: number;
}

/** Dice saved by landing in water. */
export declare const SOFT_LANDING: number;

/** Falling. */
export declare function falling(inputs: {
  /** A number, in ft. */
  height: number | Fraction | string;
}, options?: _Options): FallingRow;

/** Weather. */
export declare function weather(inputs: {
  /** A whole number. */
  roll: number;
}, options?: _Options): WeatherRow;

/** Roll 2d6 on Weather. */
export declare function roll_weather(inputs?: {
  /** A whole number. The default is 0. */
  modifier?: number | undefined;
}, options?: _Options): WeatherRow;

/** Climb. */
export declare function climb(inputs: {
  /** "spikes", "earth" or "water". */
  face: _Member<Ground>;
  /** `true` or `false`. */
  roped: boolean;
}, options?: _Options): ClimbRow;

/**
 * Fall.
 *
 * Water takes 2 dice off the damage.
 */
export declare function fall(inputs: {
  /** A number, in ft. */
  height: number | Fraction | string;
  /** "spikes", "earth" or "water". The default is earth. */
  onto?: _Member<Ground> | undefined;
}, options?: _Options): Fall;

export {};
