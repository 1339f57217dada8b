/** The types of lantern_moor.mjs, made by `rulec build`. Edits are not kept. */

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

export type Ability = "brawn" | "wits" | "nerve";

/** Anyone with HP to lose, a Guard to beat, a Skill to add and damage to deal. */
export interface Fighter {
  readonly hp: number;
  readonly guard: number;
  readonly skill: number;
  readonly damage: string;
}

export type CallingsName = "Warden" | "Peat-cutter" | "Poacher" | "Sexton";

/** A row of Callings. */
export interface CallingsRow {
  readonly name: CallingsName;
  readonly brawn: number;
  readonly wits: number;
  readonly nerve: number;
  readonly hp: number;
  readonly guard: number;
  readonly skill: number;
  readonly damage: string;
  readonly knack: string;
}

export type Outcome = "setback" | "cost" | "success";

/** A row of How It Goes. */
export interface OutcomesRow {
  readonly outcome: Outcome;
  readonly meaning: string;
}

export type ShopName =
  | "Oil Flask" | "Poultice" | "Salt Pouch" | "Rope" | "Handbell" | "Boar Spear" | "Honey Cake";

/** A row of Widow Garrick's Shop. */
export interface ShopRow {
  readonly name: ShopName;
  readonly cost: number;
  readonly use: string;
}

/** A row of Names. */
export interface NamesRow {
  readonly result: string;
}

/** A row of Manners. */
export interface MannersRow {
  readonly result: string;
}

/** A row of Trades. */
export interface TradesRow {
  readonly result: string;
}

/** A row of Wants. */
export interface WantsRow {
  readonly result: string;
}

/** A row of Pockets. */
export interface PocketsRow {
  readonly result: string;
}

/** A row of Rumours. */
export interface RumoursRow {
  readonly result: string;
}

export type OmensName =
  | "The Hare" | "The Crow" | "The Kettle" | "The Sieve" | "The Heron" | "The Wet Footprint"
  | "The Spark" | "The Widow" | "The Open Hand" | "The Snuffer" | "The Child" | "The Crown";

export type Cast = "ill" | "fair";

/** A row of The Omens. */
export interface OmensRow {
  readonly name: OmensName;
  readonly card: string;
  readonly copies: number;
  readonly cast: Cast;
  readonly meaning: string;
  readonly art: string;
}

/** A row of Weather. */
export interface WeatherRow {
  readonly sky: string;
  readonly pace: number;
  readonly danger: number;
  readonly wet: boolean;
}

/** A row of Along the Causeway. */
export interface LandmarksRow {
  readonly place: string;
  readonly scene: string;
}

/** A row of Sights. */
export interface SightsRow {
  readonly result: string;
}

/** A row of Beasts. */
export interface BeastsRow {
  readonly result: string;
}

/** A row of The Restless Dead. */
export interface RestlessRow {
  readonly result: string;
}

/** A row of Encounters. */
export interface EncountersRow {
  readonly result: string;
}

export type EmbersName = "out" | "guttering" | "glowing" | "blazing";

/** A row of The Ember. */
export interface EmbersRow {
  readonly name: EmbersName;
  readonly die: string;
}

export type BestiaryName =
  | "Gallows Crow" | "Fen Wolf" | "Bog Thief" | "Elder Eel" | "Peat Hag" | "Corpse Candle"
  | "Tanned Man" | "Unshriven Knight" | "Church Grim" | "Drowned King";

export type HoardsName = "scraps" | "purse" | "grave goods" | "ransom";

/** A row of Bestiary. */
export interface BestiaryRow {
  readonly name: BestiaryName;
  readonly hp: number;
  readonly guard: number;
  readonly skill: number;
  readonly damage: string;
  readonly hoard: HoardsName;
  readonly nature: string;
  readonly art: string;
}

/** A row of Loot. */
export interface HoardsRow {
  readonly name: HoardsName;
  readonly copper: string;
  readonly silver: string;
  readonly gold: string;
  readonly keepsake: number | Fraction;
}

/** A row of What Really Happened. */
export interface TruthsRow {
  readonly result: string;
}

/** A row of The King's Weakness. */
export interface WeaknessesRow {
  readonly result: string;
}

/** A row of The Lighting. */
export interface EndingsRow {
  readonly ending: string;
}

/** What `buy` gives. */
export interface Buy {
  readonly bill: number;
  readonly change: number;
}

/** What `reading` gives. */
export interface Reading {
  readonly cards: readonly OmensName[];
  readonly gift: number;
}

/** What `dawn` gives. */
export interface Dawn {
  readonly omen: OmensName;
  readonly meaning: string;
}

/** What `march` gives. */
export interface March {
  readonly sky: string;
  readonly danger: number;
  readonly wet: boolean;
  readonly outcome: Outcome;
  readonly covered: number;
}

/** What `camp` gives. */
export interface Camp {
  readonly ember: EmbersName;
}

/** A `fighter` by its fields' names, or in their order, or as a row. */
export type FighterInput = {
  /** A whole number. */
  hp: number;
  /** A whole number. */
  guard: number;
  /** A whole number. */
  skill: number;
  /** Dice, such as "2d6+1". */
  damage: string | number;
} | readonly [number, number, number, string | number] | CallingsRow | BestiaryRow | string;

/** What `fight` gives. */
export interface Fight {
  readonly won: boolean;
  readonly hp: number;
  readonly rounds: number;
}

/** What `loot` gives. */
export interface Loot {
  readonly total: number;
  readonly share: number;
  readonly keepsake: string;
}

/** The way from Hearthend to the Lantern. Shorten it for a gentler game. */
export declare const CAUSEWAY: number;

/**
 * Callings.
 *
 * Everyone sensible has barred the door. Choose a calling, take a name, and tell the table whom
 * you have buried on the moor. You never heal past the HP that you began with. At 0 HP you die,
 * and get up at dusk to walk with the rest.
 */
export declare function callings(inputs: {
  /** Calling. A row of Callings, by name. */
  name: _Member<CallingsName>;
}, options?: _Options): CallingsRow;

/** Roll on Callings. */
export declare function roll_callings(inputs?: _NoInputs, options?: _Options): CallingsRow;

/** How It Goes. */
export declare function outcomes(inputs: {
  /** A whole number. */
  roll: number;
}, options?: _Options): OutcomesRow;

/** Roll 2d6 on How It Goes. */
export declare function roll_outcomes(inputs?: {
  /** A whole number, from -2 to 4. The default is 0. */
  modifier?: number | undefined;
}, options?: _Options): OutcomesRow;

/**
 * Widow Garrick's Shop.
 *
 * She gives no credit to anyone who is going that way.
 */
export declare function shop(inputs: {
  /** Goods. A row of Widow Garrick's Shop, by name. */
  name: _Member<ShopName>;
}, options?: _Options): ShopRow;

/** Roll on Widow Garrick's Shop. */
export declare function roll_shop(inputs?: _NoInputs, options?: _Options): ShopRow;

/** Names. */
export declare function names(inputs: {
  /** A whole number. */
  roll: number;
}, options?: _Options): NamesRow;

/** Roll d12 on Names. */
export declare function roll_names(inputs?: {
  /** A whole number. The default is 0. */
  modifier?: number | undefined;
}, options?: _Options): NamesRow;

/** Manners. */
export declare function manners(inputs: {
  /** A whole number. */
  roll: number;
}, options?: _Options): MannersRow;

/** Roll d8 on Manners. */
export declare function roll_manners(inputs?: {
  /** A whole number. The default is 0. */
  modifier?: number | undefined;
}, options?: _Options): MannersRow;

/** Trades. */
export declare function trades(inputs: {
  /** A whole number. */
  roll: number;
}, options?: _Options): TradesRow;

/** Roll d8 on Trades. */
export declare function roll_trades(inputs?: {
  /** A whole number. The default is 0. */
  modifier?: number | undefined;
}, options?: _Options): TradesRow;

/** Wants. */
export declare function wants(inputs: {
  /** A whole number. */
  roll: number;
}, options?: _Options): WantsRow;

/** Roll d6 on Wants. */
export declare function roll_wants(inputs?: {
  /** A whole number. The default is 0. */
  modifier?: number | undefined;
}, options?: _Options): WantsRow;

/** Pockets. */
export declare function pockets(inputs: {
  /** A whole number. */
  roll: number;
}, options?: _Options): PocketsRow;

/** Roll d8 on Pockets. */
export declare function roll_pockets(inputs?: {
  /** A whole number. The default is 0. */
  modifier?: number | undefined;
}, options?: _Options): PocketsRow;

/**
 * Rumours.
 *
 * All of them are true, more or less.
 */
export declare function rumours(inputs: {
  /** A whole number. */
  roll: number;
}, options?: _Options): RumoursRow;

/** Roll d6 on Rumours. */
export declare function roll_rumours(inputs?: {
  /** A whole number. The default is 0. */
  modifier?: number | undefined;
}, options?: _Options): RumoursRow;

/**
 * The Omens.
 *
 * An omen holds until the next dawn. If you have not printed the deck, shuffle together the ace
 * to queen of hearts and the ace to six of diamonds.
 */
export declare function omens(inputs: {
  /** Omen. A row of The Omens, by name. */
  name: _Member<OmensName>;
}, options?: _Options): OmensRow;

/** Roll on The Omens. */
export declare function roll_omens(inputs?: _NoInputs, options?: _Options): OmensRow;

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

/**
 * Along the Causeway.
 *
 * Play each place as the heroes come to it.
 */
export declare function landmarks(inputs: {
  /** Miles gone. A whole number, in miles, at least 0. */
  gone: number | string;
}, options?: _Options): LandmarksRow;

/** Sights. */
export declare function sights(inputs: {
  /** A whole number. */
  roll: number;
}, options?: _Options): SightsRow;

/** Roll d6 on Sights. */
export declare function roll_sights(inputs?: {
  /** A whole number. The default is 0. */
  modifier?: number | undefined;
}, options?: _Options): SightsRow;

/** Beasts. */
export declare function beasts(inputs: {
  /** A whole number. */
  roll: number;
}, options?: _Options): BeastsRow;

/** Roll d8 on Beasts. */
export declare function roll_beasts(inputs?: {
  /** A whole number. The default is 0. */
  modifier?: number | undefined;
}, options?: _Options): BeastsRow;

/** The Restless Dead. */
export declare function restless(inputs: {
  /** A whole number. */
  roll: number;
}, options?: _Options): RestlessRow;

/** Roll d8 on The Restless Dead. */
export declare function roll_restless(inputs?: {
  /** A whole number. The default is 0. */
  modifier?: number | undefined;
}, options?: _Options): RestlessRow;

/**
 * Encounters.
 *
 * Roll once a day, adding the weather's danger. Most things on the moor want something more
 * than a fight.
 */
export declare function encounters(inputs: {
  /** A whole number. */
  roll: number;
}, options?: _Options): EncountersRow;

/** Roll d8 on Encounters. */
export declare function roll_encounters(inputs?: {
  /** A whole number, from 0 to 3. The default is 0. */
  modifier?: number | undefined;
}, options?: _Options): EncountersRow;

/**
 * The Ember.
 *
 * It travels in a clay pot, and leaves Hearthend blazing. If it goes out, you must beg, buy or
 * steal new fire.
 */
export declare function embers(inputs: {
  /** State. A row of The Ember, by name. */
  name: _Member<EmbersName>;
}, options?: _Options): EmbersRow;

/** Roll on The Ember. */
export declare function roll_embers(inputs?: _NoInputs, options?: _Options): EmbersRow;

/**
 * Bestiary.
 *
 * * On the die's highest face, you are also dragged off the causeway. Test Brawn to climb back.
 */
export declare function bestiary(inputs: {
  /** Creature. A row of Bestiary, by name. */
  name: _Member<BestiaryName>;
}, options?: _Options): BestiaryRow;

/** Roll on Bestiary. */
export declare function roll_bestiary(inputs?: _NoInputs, options?: _Options): BestiaryRow;

/**
 * Loot.
 *
 * Roll once for a whole group. It is on them, near them or in them.
 */
export declare function hoards(inputs: {
  /** Hoard. A row of Loot, by name. */
  name: _Member<HoardsName>;
}, options?: _Options): HoardsRow;

/** Roll on Loot. */
export declare function roll_hoards(inputs?: _NoInputs, options?: _Options): HoardsRow;

/**
 * What Really Happened.
 *
 * Maud Tarrow put the Lantern out herself. Her son Wick drowned in November, and she could not
 * bear to watch him walk into the light and be gone. He sits with her in the lamp room,
 * dripping, in a new coat. She will not stand aside for threats. Roll before play for what
 * would move her.
 */
export declare function truths(inputs: {
  /** A whole number. */
  roll: number;
}, options?: _Options): TruthsRow;

/** Roll d4 on What Really Happened. */
export declare function roll_truths(inputs?: {
  /** A whole number. The default is 0. */
  modifier?: number | undefined;
}, options?: _Options): TruthsRow;

/**
 * The King's Weakness.
 *
 * The dark has given the Drowned King a kingdom, and he means to keep it. Roll before play, and
 * let the first creature that the heroes spare give it away. Using it halves his HP.
 */
export declare function weaknesses(inputs: {
  /** A whole number. */
  roll: number;
}, options?: _Options): WeaknessesRow;

/** Roll d4 on The King's Weakness. */
export declare function roll_weaknesses(inputs?: {
  /** A whole number. The default is 0. */
  modifier?: number | undefined;
}, options?: _Options): WeaknessesRow;

/**
 * The Lighting.
 *
 * At the causeway's end are ninety steps and a cold lamp, and on the lowest step sits the
 * Drowned King. Get past him, climb, and set the ember to the lamp. The ending depends on which
 * night it is.
 */
export declare function endings(inputs: {
  /** A whole number, at least 1. */
  night: number;
}, options?: _Options): EndingsRow;

/**
 * Taking a Risk.
 *
 * When failing would hurt, roll 2d6, add Brawn, Wits or Nerve, and see How It Goes. Add 1 more
 * if a friend or the right tool helps.
 */
export declare function test(inputs: {
  /** A row of Callings, by name. */
  hero: _Member<CallingsName>;
  /**
   * Brawn hauls, wades and endures. Wits finds the way and spots the lie. Nerve looks the dead in
   * the face. "brawn", "wits" or "nerve".
   */
  using: _Member<Ability>;
  /** `true` or `false`. The default is no. */
  helped?: boolean | undefined;
}, options?: _Options): Outcome;

/**
 * Starting Out.
 *
 * Begin with a weapon, a week's bread and 3d6 sp. Roll on Names, and twice on Pockets, ignoring
 * repeats.
 */
export declare function new_hero(inputs: {
  /** A row of Callings, by name. */
  calling: _Member<CallingsName>;
}, options?: _Options): string;

/**
 * Buying.
 *
 * Pool your coins, add up the basket and take your change.
 */
export declare function buy(inputs: {
  /** An array, each item a row of Widow Garrick's Shop, by name. */
  basket: readonly _Member<ShopName>[];
  /** Ten coppers make a silver piece, and ten silver a gold. A whole number, in cp. */
  purse: number | string;
}, options?: _Options): Buy;

/**
 * A Traveller.
 *
 * Roll once each on Names, Manners, Trades and Wants. Anyone who is treated kindly shares a
 * rumour, and a fire.
 */
export declare function traveller(inputs?: _NoInputs, options?: _Options): string;

/**
 * A Reading at the Inn.
 *
 * On the last night, the landlord's mother turns up three cards. For each ill omen among them,
 * the village quietly adds 5 sp to your purse. Shuffle them back afterwards.
 */
export declare function reading(inputs?: _NoInputs, options?: _Options): Reading;

/**
 * Each Dawn.
 *
 * Turn up one omen and read it aloud. Leave it face up, out of the deck.
 */
export declare function dawn(inputs?: {
  /**
   * The cards that are already face up. An array, each item a row of The Omens, by name. The
   * default is [].
   */
  seen?: readonly _Member<OmensName>[] | undefined;
}, options?: _Options): Dawn;

/**
 * The Day's March.
 *
 * Roll the weather, then have the guide test Wits. You cover the weather's pace, or half of it
 * on a setback. At a cost, it is the guide who pays.
 */
export declare function march(inputs: {
  /** A row of Callings, by name. */
  guide: _Member<CallingsName>;
  /** `true` or `false`. The default is no. */
  helped?: boolean | undefined;
}, options?: _Options): March;

/**
 * Making Camp.
 *
 * Everyone heals 2 HP. Then roll the ember's die. On a 1 it sinks one step, and after a wet day
 * it sinks on a 1, 2 or 3.
 */
export declare function camp(inputs: {
  /** A row of The Ember, by name. */
  ember: _Member<EmbersName>;
  /** `true` or `false`. The default is no. */
  wet?: boolean | undefined;
}, options?: _Options): Camp;

/**
 * The Whole Crossing.
 *
 * March day after day until 30 miles lie behind you, and count the days. A good guide takes
 * about six.
 */
export declare function crossing(inputs: {
  /** A row of Callings, by name. */
  guide: _Member<CallingsName>;
}, options?: _Options): number;

/**
 * Who Is Attacked?
 *
 * The moor goes for whoever has the fewest HP, and on a tie for whoever walks in front.
 */
export declare function prey(inputs: {
  /** In marching order and unhurt. An array, each item a row of Callings, by name. */
  party: readonly _Member<CallingsName>[];
}, options?: _Options): CallingsName;

/**
 * Striking.
 *
 * Roll 2d6 and add your Skill. If that reaches the target's Guard, roll your damage and take it
 * from their HP.
 */
export declare function strike(inputs: {
  /**
   * Anyone with HP to lose, a Guard to beat, a Skill to add and damage to deal. A record of hp,
   * guard, skill and damage.
   */
  attacker: FighterInput;
  /**
   * Anyone with HP to lose, a Guard to beat, a Skill to add and damage to deal. A record of hp,
   * guard, skill and damage.
   */
  target: FighterInput;
}, options?: _Options): number;

/**
 * A Fight to the Death.
 *
 * The causeway is one person wide, so fights are one against one. Each round the hero strikes,
 * and then the foe, if it still stands. Between rounds, you may test Brawn to change places
 * with a friend, or Wits to run.
 */
export declare function fight(inputs: {
  /**
   * Anyone with HP to lose, a Guard to beat, a Skill to add and damage to deal. A record of hp,
   * guard, skill and damage.
   */
  hero: FighterInput;
  /**
   * Anyone with HP to lose, a Guard to beat, a Skill to add and damage to deal. A record of hp,
   * guard, skill and damage.
   */
  foe: FighterInput;
  /** The HP that the hero has already lost. A whole number, at least 0. The default is 0. */
  wounds?: number | undefined;
}, options?: _Options): Fight;

/**
 * Searching the Fallen.
 *
 * Roll the copper, silver and gold of the creature's hoard. Share it evenly, and leave what is
 * over for the dead. Then roll a d10 for the keepsake, counting each pip as 10%. If you are
 * within its chance, roll on Pockets.
 */
export declare function loot(inputs: {
  /** A row of Bestiary, by name. */
  creature: _Member<BestiaryName>;
  /** A whole number, from 1 to 6. The default is 1. */
  heroes?: number | undefined;
}, options?: _Options): Loot;

/**
 * Facing the King.
 *
 * Fight him as you would anything else, at half his HP if the heroes have used his weakness.
 * Alone and without it, a hero will almost surely die.
 */
export declare function last_stand(inputs: {
  /** A row of Callings, by name. */
  hero: _Member<CallingsName>;
  /** `true` or `false`. The default is no. */
  weakened?: boolean | undefined;
}, options?: _Options): boolean;

export {};
