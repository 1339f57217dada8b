/** The types of marvel_multiverse.mjs, made by `rulec build`. Edits are not kept. */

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

export type SizesName =
  | "Microscopic" | "Miniature" | "Tiny" | "Little" | "Small" | "Average" | "Big" | "Huge"
  | "Gigantic" | "Titanic" | "Gargantuan";

/** Foe. */
export interface Foe {
  readonly defense: number;
  readonly reduction: number;
}

export type ObstaclesName =
  | "Window" | "Awning" | "Door" | "Interior wall" | "Exterior wall" | "Car" | "Airplane"
  | "Battleship";

/** Barrier. */
export interface Barrier {
  readonly thing: ObstaclesName;
  readonly at: number;
}

export type DifficultiesName =
  | "Trivial" | "Easy" | "Routine" | "Challenging" | "Difficult" | "Ridiculous" | "Absurd";

export type ThrowWith = "melee" | "agility";

export type MarvelDieName = "M" | "2" | "3" | "4" | "5" | "6";

/** A row of The Marvel Die. */
export interface MarvelDieRow {
  readonly name: MarvelDieName;
  readonly worth: number;
  readonly standing: number;
}

/** A row of Difficulties. */
export interface DifficultiesRow {
  readonly name: DifficultiesName;
  readonly modifier: number;
}

/** A row of Objects & Sizes. */
export interface SizesRow {
  readonly name: SizesName;
  readonly example: string;
  readonly attack: number;
  readonly multiplier: number;
  readonly targets: number;
  readonly range: number | null;
}

/** A row of Throwing Ranges. */
export interface ThrowingRangesRow {
  readonly range: number;
}

/** A row of Obstacles. */
export interface ObstaclesRow {
  readonly name: ObstaclesName;
  readonly threshold: number;
}

/** What `action_roll` gives. */
export interface ActionRoll {
  readonly total: number;
  readonly marvel: number;
  readonly fantastic: boolean;
  readonly perfect: boolean;
}

/** What `three_dice` gives. */
export interface ThreeDice {
  readonly total: number;
  readonly marvel: number;
  readonly fantastic: boolean;
  readonly perfect: boolean;
}

/** What `action_check` gives. */
export interface ActionCheck {
  readonly total: number;
  readonly marvel: number;
  readonly fantastic: boolean;
  readonly success: boolean;
}

export type Verdict = "carry" | "lift_only" | "too_big";

export type Band = "normal" | "trouble" | "out_of_range" | "too_big";

/** What `throw` gives. */
export interface Throw {
  readonly band: Band;
  readonly range: number | null;
}

/** What `improvised_attack` gives. */
export interface ImprovisedAttack {
  readonly total: number;
  readonly fantastic: boolean;
  readonly multiplier: number;
  readonly hits: readonly boolean[];
  readonly damage: readonly number[];
  readonly destroyed: boolean;
}

/** A `foe` by its fields' names, or in their order. */
export type FoeInput = {
  /** A whole number. */
  defense: number;
  /** A whole number, at least 0. The default is 0. */
  reduction?: number | undefined;
} | readonly [number, number?];

/** What `attack_object` gives. */
export interface AttackObject {
  readonly target: number | null;
  readonly hit: boolean;
  readonly damage: number;
  readonly kept: boolean | null;
}

export type Use = "still" | "held" | "vehicle";

export type Reach = "close" | "ranged";

/** What `plow` gives. */
export interface Plow {
  readonly broken: number;
  readonly left: number;
  readonly travelled: number;
  readonly stopped_by: ObstaclesName | null;
  readonly hole: SizesName | null;
}

/** A `barrier` by its fields' names, or in their order. */
export type BarrierInput = {
  /** A row of Obstacles, by name. */
  thing: _Member<ObstaclesName>;
  /** Spaces from the start. Whole spaces of 5 ft. A whole number, at least 0. */
  at: number;
} | readonly [_Member<ObstaclesName>, number];

/** What `knockback_attack` gives. */
export interface KnockbackAttack {
  readonly total: number;
  readonly hit: boolean;
  readonly damage: number;
  readonly distance: number;
  readonly broken: number;
  readonly left: number;
  readonly travelled: number;
}

/** The target number before rank and difficulty. */
export declare const BASE_TARGET: number;

/** What a Fantastic hit multiplies its damage by. */
export declare const FANTASTIC_FACTOR: number;

/** How hard it is to lift a thing too big to carry. */
export declare const LIFT_DIFFICULTY: DifficultiesName;

/** How many times its range a throw with trouble can go. */
export declare const LONG_THROW_FACTOR: number;

/** The ability that a throw uses. Under agility, Mighty is left out of a throw's multiplier. */
export declare const THROW_WITH: ThrowWith;

/** Whether a small object's negative attack modifier applies. */
export declare const SMALL_WEAPON_PENALTY: boolean;

/** The target number to shoot a still object of the attacker's size. */
export declare const STILL_TARGET: number;

/** What each size above the attacker takes off that number. */
export declare const EASIER_PER_SIZE: number;

/** A character's Agility defense before their Agility is added. */
export declare const BASE_DEFENSE: number;

/** Spaces of knockback for each point of the multiplier. */
export declare const KNOCKBACK_SPACES: number;

/** Whether damage equal to a threshold breaks through. */
export declare const PLOW_ON_TIE: boolean;

/**
 * The Marvel Die.
 *
 * M is worth as much as a 6, and outranks it when dice are compared.
 *
 * Source: Fan transcription, not checked against print
 */
export declare function marvel_die(inputs: {
  /** Face. A row of The Marvel Die, by name. */
  name: _Member<MarvelDieName> | number;
}, options?: _Options): MarvelDieRow;

/** Roll on The Marvel Die. */
export declare function roll_marvel_die(inputs?: _NoInputs, options?: _Options): MarvelDieRow;

/**
 * Difficulties.
 *
 * Source: Fan transcription, not checked against print
 */
export declare function difficulties(inputs: {
  /** Difficulty. A row of Difficulties, by name. */
  name: _Member<DifficultiesName>;
}, options?: _Options): DifficultiesRow;

/** Roll on Difficulties. */
export declare function roll_difficulties(inputs?: _NoInputs, options?: _Options): DifficultiesRow;

/**
 * Objects & Sizes.
 *
 * What an object adds as a weapon, how many it can hit, and how many spaces an Average
 * character throws it.
 *
 * Source: Fan transcription, not checked against print; the Big row is also rules text
 */
export declare function sizes(inputs: {
  /** Size. A row of Objects & Sizes, by name. */
  name: _Member<SizesName>;
}, options?: _Options): SizesRow;

/** Roll on Objects & Sizes. */
export declare function roll_sizes(inputs?: _NoInputs, options?: _Options): SizesRow;

/**
 * Throwing Ranges.
 *
 * The smaller the object is beside its thrower, the farther it flies. A space is 5 ft.
 *
 * Source: Fan transcription, not checked against print
 */
export declare function throwing_ranges(inputs: {
  /** Size gap. A whole number, at most 0. */
  gap: number;
}, options?: _Options): ThrowingRangesRow;

/**
 * Obstacles.
 *
 * Source: The walls are rules text; the rest is a fan transcription, not checked against print
 */
export declare function obstacles(inputs: {
  /** Obstacle. A row of Obstacles, by name. */
  name: _Member<ObstaclesName>;
}, options?: _Options): ObstaclesRow;

/** Roll on Obstacles. */
export declare function roll_obstacles(inputs?: _NoInputs, options?: _Options): ObstaclesRow;

/**
 * Action Roll.
 *
 * Roll a d6, the Marvel die and another d6, and add them up. An M makes the roll Fantastic, and
 * 6 M 6 makes it perfect. Edges and troubles cancel one for one.
 *
 * Source: Fan transcription, not checked against print
 */
export declare function action_roll(inputs?: {
  /** A whole number, from 0 to 9. The default is 0. */
  edges?: number | undefined;
  /** A whole number, from 0 to 9. The default is 0. */
  troubles?: number | undefined;
}, options?: _Options): ActionRoll;

/**
 * Edges & Troubles.
 *
 * Each edge left over rerolls the worst die and keeps the better face. Each trouble rerolls the
 * best die and keeps the worse. Choose the die afresh every time. A perfect first roll stands.
 *
 * Ruling: an edge goes to the worst die, though a player may pick another.
 *
 * Ruling: when dice tie, an edge takes the Marvel die first and a trouble takes a plain die
 * first.
 *
 * Source: Fan transcription, not checked against print
 */
export declare function three_dice(inputs: {
  /** Edges less troubles. A whole number. */
  net_edges: number;
}, options?: _Options): ThreeDice;

/**
 * Action Check.
 *
 * Add the ability to an action roll. Meet the target number to succeed; a perfect roll always
 * does.
 *
 * An M on a failure still earns some small benefit.
 *
 * Source: Fan transcription, not checked against print
 */
export declare function action_check(inputs: {
  /** A whole number. */
  ability: number;
  /** Target number. A whole number. */
  target: number;
  /** A whole number, from 0 to 9. The default is 0. */
  edges?: number | undefined;
  /** A whole number, from 0 to 9. The default is 0. */
  troubles?: number | undefined;
}, options?: _Options): ActionCheck;

/**
 * Target Number.
 *
 * Start from 10, then add the character's rank and the modifier for difficulty.
 *
 * Source: Rules text
 */
export declare function target_number(inputs: {
  /** A whole number, from 1 to 6. */
  rank: number;
  /** A row of Difficulties, by name. The default is Challenging. */
  difficulty?: _Member<DifficultiesName> | undefined;
}, options?: _Options): number;

/**
 * Damage.
 *
 * Take any reduction off the multiplier; below 1, there is no damage. Otherwise multiply the
 * Marvel die by it and add the ability. A Fantastic hit does ×2 damage.
 *
 * Source: Fan transcription, not checked against print
 */
export declare function damage(inputs: {
  /** Marvel die. A whole number. */
  marvel: number;
  /** A whole number. */
  multiplier: number;
  /** A whole number. */
  ability: number;
  /** A whole number, at least 0. The default is 0. */
  reduction?: number | undefined;
  /** `true` or `false`. The default is no. */
  fantastic?: boolean | undefined;
}, options?: _Options): number;

/**
 * Size Gap.
 *
 * Count how many sizes the object is above the character. Take off one for each level of
 * Mighty, and any further shift from traits.
 *
 * Source: Rules text
 */
export declare function size_gap(inputs: {
  /** A row of Objects & Sizes, by name. */
  object: _Member<SizesName>;
  /** A row of Objects & Sizes, by name. The default is Average. */
  size?: _Member<SizesName> | undefined;
  /** A whole number, from 0 to 4. The default is 0. */
  mighty?: number | undefined;
  /** A whole number. The default is 0. */
  size_shift?: number | undefined;
}, options?: _Options): number;

/**
 * Picking Things Up.
 *
 * The size gap decides what a character can do with an object.
 * • 0 or less: carry, swing and throw it.
 * • 1: only try to lift it.
 * • 2 or more: nothing. It is too big.
 *
 * The Narrator decides whether a thing holds together when it is picked up.
 *
 * People can be weapons too.
 *
 * Source: Rules text
 */
export declare function handling(inputs: {
  /** A row of Objects & Sizes, by name. */
  object: _Member<SizesName>;
  /** A row of Objects & Sizes, by name. The default is Average. */
  size?: _Member<SizesName> | undefined;
  /** A whole number, from 0 to 4. The default is 0. */
  mighty?: number | undefined;
  /** A whole number. The default is 0. */
  size_shift?: number | undefined;
}, options?: _Options): Verdict;

/**
 * Lifting.
 *
 * At a size gap of 1, lifting is a Melee check with Mighty added. Its difficulty is
 * Challenging.
 *
 * Source: Rules text; Mighty's bonus is from a fan transcription, not checked against print
 */
export declare function lift(inputs: {
  /** A row of Objects & Sizes, by name. */
  object: _Member<SizesName>;
  /** A whole number, from 1 to 6. */
  rank: number;
  /** A whole number. */
  melee: number;
  /** A row of Objects & Sizes, by name. The default is Average. */
  size?: _Member<SizesName> | undefined;
  /** A whole number, from 0 to 4. The default is 0. */
  mighty?: number | undefined;
  /** A whole number. The default is 0. */
  size_shift?: number | undefined;
  /** A whole number, from 0 to 9. The default is 0. */
  edges?: number | undefined;
  /** A whole number, from 0 to 9. The default is 0. */
  troubles?: number | undefined;
}, options?: _Options): boolean;

/**
 * Throwing.
 *
 * Anything a character can carry, they can throw as far as its range. With trouble it goes up
 * to twice as far.
 *
 * A grown character's longer throws are not covered here.
 *
 * Source: Rules text
 */
declare function throw_(inputs: {
  /** A row of Objects & Sizes, by name. */
  object: _Member<SizesName>;
  /** Whole spaces of 5 ft. A whole number, at least 0. */
  distance: number;
  /** A row of Objects & Sizes, by name. The default is Average. */
  size?: _Member<SizesName> | undefined;
  /** A whole number, from 0 to 4. The default is 0. */
  mighty?: number | undefined;
  /** A whole number. The default is 0. */
  size_shift?: number | undefined;
}, options?: _Options): Throw;

/**
 * Objects as Weapons.
 *
 * Swing or throw anything you can carry. Roll once, add your ability and the object's attack,
 * and compare with each defense; everyone hit takes full damage.
 * The multiplier is your rank plus the best one of Mighty, the object's multiplier and any
 * other bonus. A Fantastic hit does ×2 damage and destroys the weapon.
 *
 * The number of targets is a ceiling. The Narrator says how many are really in reach.
 *
 * Ruling: to count targets, read one row smaller per size the attacker is above Average, or one
 * larger per size below.
 *
 * Ruling: a small object keeps its negative attack modifier.
 *
 * Ruling: throws use Melee, and add Mighty.
 *
 * Source: Rules text
 */
export declare function improvised_attack(inputs: {
  /** A row of Objects & Sizes, by name. */
  object: _Member<SizesName>;
  /** A whole number, from 1 to 6. */
  rank: number;
  /** A whole number. */
  ability: number;
  /** An array, each item a record of defense and reduction. */
  targets: readonly FoeInput[];
  /** A row of Objects & Sizes, by name. The default is Average. */
  size?: _Member<SizesName> | undefined;
  /** A whole number, from 0 to 4. The default is 0. */
  mighty?: number | undefined;
  /** A whole number. The default is 0. */
  size_shift?: number | undefined;
  /** Other multiplier bonus. A whole number. The default is 0. */
  bonus?: number | undefined;
  /**
   * Give a distance to throw the object. A whole number, at least 0; or null. The default is
   * none.
   */
  distance?: number | null | undefined;
  /** A row of Objects & Sizes, by name. The default is Average. */
  target_size?: _Member<SizesName> | undefined;
  /** A whole number, from 0 to 9. The default is 0. */
  edges?: number | undefined;
  /** A whole number, from 0 to 9. The default is 0. */
  troubles?: number | undefined;
}, options?: _Options): ImprovisedAttack;

/**
 * Attacking Objects.
 *
 * A close attack on a still object always hits; roll only for damage. At range the target
 * number is 10, less 1 for each size the object is above the attacker, or more if below.
 * Against a held object or a vehicle, use its user's Agility defense less the object's attack.
 * If it is hit, the user keeps hold or control with an Agility check against the damage.
 *
 * Roll with your ability alone. The damage multiplier is your rank plus any bonus.
 *
 * Whether the object breaks is the Narrator's call. Simple things outlast complex ones; go with
 * what is most fun.
 *
 * Ruling: larger things are easier to hit.
 *
 * Source: Rules text
 */
export declare function attack_object(inputs: {
  /** A row of Objects & Sizes, by name. */
  object: _Member<SizesName>;
  /** A whole number, from 1 to 6. */
  rank: number;
  /** A whole number. */
  ability: number;
  /** "still", "held" or "vehicle". The default is still. */
  use?: _Member<Use> | undefined;
  /** "close" or "ranged". The default is close. */
  reach?: _Member<Reach> | undefined;
  /** Attacker's size. A row of Objects & Sizes, by name. The default is Average. */
  size?: _Member<SizesName> | undefined;
  /** Multiplier bonus. A whole number. The default is 0. */
  bonus?: number | undefined;
  /** User's Agility. A whole number. The default is 0. */
  agility?: number | undefined;
  /** User's Agility defense. A whole number; or null. The default is none. */
  defense?: number | null | undefined;
  /** A whole number, from 0 to 9. The default is 0. */
  edges?: number | undefined;
  /** A whole number, from 0 to 9. The default is 0. */
  troubles?: number | undefined;
}, options?: _Options): AttackObject;

/**
 * Knockback Distance.
 *
 * The target flies 5 spaces for each point of the damage multiplier left after reduction.
 *
 * Source: Fan transcription, not checked against print
 */
export declare function knockback(inputs: {
  /** A whole number. */
  multiplier: number;
  /** A whole number, at least 0. The default is 0. */
  reduction?: number | undefined;
}, options?: _Options): number;

/**
 * Plowing Through Things.
 *
 * Anyone thrown, knocked back, ramming or falling meets each obstacle in turn. If the damage
 * left beats its threshold, they break through and the threshold comes off that damage. If not,
 * they stop there.
 *
 * They leave a hole of their own size, and take no further damage.
 *
 * Ruling: damage equal to the threshold does not break through.
 *
 * The damage of a fall is not covered here.
 *
 * Source: Rules text
 */
export declare function plow(inputs: {
  /** A whole number, at least 0. */
  damage: number;
  /** Whole spaces of 5 ft. A whole number, at least 0. */
  distance: number;
  /** An array, each item a record of thing and at. */
  path: readonly BarrierInput[];
  /** A row of Objects & Sizes, by name. The default is Average. */
  size?: _Member<SizesName> | undefined;
}, options?: _Options): Plow;

/**
 * Knockback Attack.
 *
 * Make a close attack with a multiplier of rank plus Mighty. On a Fantastic success, a Mighty
 * attacker may also knock the target back, to plow through things with the whole of the damage.
 *
 * Source: Rules text
 */
export declare function knockback_attack(inputs: {
  /** A whole number, from 1 to 6. */
  rank: number;
  /** A whole number. */
  melee: number;
  /** A whole number. */
  defense: number;
  /** An array, each item a record of thing and at. */
  path: readonly BarrierInput[];
  /** A whole number, from 0 to 4. The default is 0. */
  mighty?: number | undefined;
  /** A whole number, at least 0. The default is 0. */
  reduction?: number | undefined;
  /** Chooses to knock back. `true` or `false`. The default is yes. */
  knock?: boolean | undefined;
  /** A whole number, from 0 to 9. The default is 0. */
  edges?: number | undefined;
  /** A whole number, from 0 to 9. The default is 0. */
  troubles?: number | undefined;
}, options?: _Options): KnockbackAttack;

export { throw_ as throw };
