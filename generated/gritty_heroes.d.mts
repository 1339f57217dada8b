/** The types of gritty_heroes.mjs, made by `rulec build`. Edits are not kept. */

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

export type Side = "actor" | "opponent";

export type Storyteller = "gm" | "players";

export type EnergyType =
  | "Acid" | "Arcane" | "Cold" | "Electricity" | "Energy" | "Fire" | "Force" | "Radiation"
  | "Sound";

export type Breakage = "unharmed" | "small_hole" | "big_hole";

export type VariantsName = "caustic" | "non_lethal_disease" | "lethal_disease";

/** A row of Reading the Dice. */
export interface ScoringRow {
  readonly successes: number;
  readonly long_shot: number;
}

/** A row of Thresholds. */
export interface ThresholdsRow {
  readonly difficulty: string;
}

/** A row of Who Narrates. */
export interface NarrationRow {
  readonly narrator: Side;
  readonly embellish: boolean;
}

export type DisastersName = "minor" | "major";

/** A row of Scale of a Disaster. */
export interface DisastersRow {
  readonly name: DisastersName;
  readonly goals: number;
  readonly gm_goals: number;
}

/** A row of The Aftermath. */
export interface AftermathRow {
  readonly narrator: Storyteller;
  readonly embellish: boolean;
}

/** A row of Falling Distance. */
export interface FallingRow {
  readonly attack: number;
}

export type SurfacesName = "soft" | "normal" | "sharp";

/** A row of Landings. */
export interface SurfacesRow {
  readonly name: SurfacesName;
  readonly example: string;
  readonly modifier: number;
  readonly agility_helps: boolean;
}

export type ScorchersName =
  | "Campfire" | "Wall socket" | "Building fire" | "Car battery" | "Chemical fire" | "Power line"
  | "Incinerator" | "Power main" | "Lava" | "Generator" | "Blast furnace" | "Lightning";

/** A row of Heat & Electricity. */
export interface ScorchersRow {
  readonly name: ScorchersName;
  readonly attack: number;
}

export type HazardGradesName = "minor" | "major";

export type Clock = "minute" | "page";

/** A row of Hazards. */
export interface HazardGradesRow {
  readonly name: HazardGradesName;
  readonly example: string;
  readonly clock: Clock;
}

/** A row of Lifts & Leaps. */
export interface FeatsRow {
  readonly lift: number | Fraction;
  readonly leap: number | Fraction | null;
  readonly reach: string | null;
}

/** A row of Lifting Thresholds. */
export interface LiftingRow {
  readonly threshold: number | null;
}

export type MaterialsName =
  | "Cloth" | "Drywall" | "Glass" | "Ice" | "Rope" | "Plastic" | "Rubber" | "Wood" | "Brick"
  | "Bulletproof glass" | "Hardwood" | "Asphalt" | "Concrete" | "Machinery" | "Iron" | "Stone"
  | "Steel" | "Diamond" | "Titanium" | "Advanced alloy" | "Magical metal" | "Ozymandium alloy"
  | "Pure Ozymandium";

/** A row of Materials. */
export interface MaterialsRow {
  readonly name: MaterialsName;
  readonly structure: number | null;
}

/** A row of Making Holes. */
export interface HolesRow {
  readonly result: Breakage;
}

export type SceneryName =
  | "Mailbox" | "Heavy door" | "Motorcycle" | "Brick wall" | "Telephone pole" | "Dumpster"
  | "Sedan" | "Statue" | "Big statue" | "Fighter jet" | "Humvee" | "Airliner" | "Bus" | "Huge tree"
  | "Yacht" | "18-wheeler" | "Giant statue" | "Ferris wheel" | "Tank" | "Vault door";

/** A row of Scenery. */
export interface SceneryRow {
  readonly name: SceneryName;
  readonly structure: number;
}

export type MassiveObjectsName =
  | "Statue of Liberty" | "Freight train" | "Destroyer" | "Eiffel Tower" | "Freighter"
  | "London Eye" | "Aircraft carrier" | "Ocean liner" | "Skyscraper" | "Empire State Building"
  | "Burj Khalifa" | "Golden Gate Bridge" | "Great Pyramid" | "Mount Everest" | "Moon" | "Earth";

/** A row of Massive Objects. */
export interface MassiveObjectsRow {
  readonly name: MassiveObjectsName;
  readonly weight: number;
}

export type PowersName = "stun" | "slay" | "drain";

/** A row of Toxic Powers. */
export interface PowersRow {
  readonly name: PowersName;
  readonly damage: number;
  readonly pages: number | Fraction;
  readonly incapacitates: boolean;
  readonly cost: number | Fraction;
}

/** A row of Toxin Variants. */
export interface VariantsRow {
  readonly name: VariantsName;
  readonly power: PowersName;
  readonly incapacitates: boolean;
  readonly penalty: number;
  readonly whole_issue: boolean;
  readonly delayed: boolean;
  readonly cost: number;
}

export type DiseasesName =
  | "Anthrax" | "Bubonic plague" | "Ebola" | "Severe malaria" | "Smallpox" | "Staph infection"
  | "Common cold" | "Influenza" | "Malaria";

/** A row of Diseases. */
export interface DiseasesRow {
  readonly name: DiseasesName;
  readonly variant: VariantsName;
  readonly rank: number;
}

export type PoisonsName =
  | "Ancient poison" | "Strychnine" | "Blowfish toxin" | "Cyanide" | "Nerve gas" | "Mustard gas"
  | "Lethal venom" | "Alcohol overdose" | "Knockout drops" | "Tranquilizer" | "Knockout gas"
  | "Anesthesia" | "Paralytic venom" | "Alcohol" | "Pepper spray" | "Tear gas" | "Laughing gas"
  | "Truth serum";

/** A row of Drugs & Poisons. */
export interface PoisonsRow {
  readonly name: PoisonsName;
  readonly power: PowersName;
  readonly variant: VariantsName | null;
  readonly rank: number;
  readonly strongest: number | null;
}

/** A row of Further Effects. */
export interface FurtherEffectsRow {
  readonly power: PowersName;
  readonly variant: VariantsName | null;
  readonly rank: number;
}

/** What `challenge` gives. */
export interface Challenge {
  readonly successes: number;
  readonly net: number;
  readonly narrator: Side;
  readonly embellish: boolean;
}

/** What `opposed` gives. */
export interface Opposed {
  readonly net: number;
  readonly narrator: Side;
  readonly embellish: boolean;
}

export type State = "standing" | "defeated" | "dead";

/** What `disaster` gives. */
export interface Disaster {
  readonly goals: number;
  readonly gm_goals: number;
  readonly narrator: Storyteller;
  readonly embellish: boolean;
}

export type Medium = "air" | "water" | "vacuum";

/** What `fall` gives. */
export interface Fall {
  readonly attack: number;
  readonly defense: number;
  readonly damage: number;
}

/** What `scorch` gives. */
export interface Scorch {
  readonly attack: number;
  readonly defense: number;
  readonly damage: number;
}

/** What `swimming` gives. */
export interface Swimming {
  readonly speed: number;
  readonly agility: number;
  readonly edge: number;
  readonly sight: number;
  readonly senses: number;
  readonly attack: number;
  readonly defense: number;
}

/** What `leap` gives. */
export interface Leap {
  readonly rank: number;
  readonly distance: number | Fraction | null;
  readonly travel: boolean;
}

/** What `lift` gives. */
export interface Lift {
  readonly threshold: number | null;
  readonly lifted: boolean;
}

/** What `smash` gives. */
export interface Smash {
  readonly structure: number | null;
  readonly net: number | null;
  readonly result: Breakage;
}

/** What `breach` gives. */
export interface Breach {
  readonly through: boolean;
  readonly used: number;
}

/** What `cover` gives. */
export interface Cover {
  readonly penetrates: boolean;
  readonly defense: number | null;
}

/** What `scenery_attack` gives. */
export interface SceneryAttack {
  readonly structure: number;
  readonly cap: number | null;
  readonly rank: number | null;
}

/** What `massive_attack` gives. */
export interface MassiveAttack {
  readonly cap: number;
  readonly rank: number;
  readonly destroyed: boolean;
}

/** What `toxin` gives. */
export interface Toxin {
  readonly net: number;
  readonly damage: number;
  readonly delayed: boolean;
  readonly incapacitated: boolean;
  readonly penalty: number;
  readonly pages: number;
  readonly whole_issue: boolean;
}

/** Whether enough damage kills. */
export declare const HEROES_CAN_DIE: boolean;

/** How many times their Health it takes to kill a character. */
export declare const DEATH_FACTOR: number;

/** The damage an attack deals for each net success. */
export declare const DAMAGE_PER_SUCCESS: number;

/** Whether water strengthens Sound and a vacuum stops it. */
export declare const SOUND_NEEDS_MEDIUM: boolean;

/** What Sound gains in water. */
export declare const SOUND_IN_WATER: number;

/** How many pages make a minute. */
export declare const PAGES_PER_MINUTE: number;

/** The damage a hazard deals each minute or page. */
export declare const HAZARD_DAMAGE: number;

/** The damage for each page without air. */
export declare const SUFFOCATION_DAMAGE: number;

/** The share of Speed, Agility and Edge left in water. */
export declare const SWIMMING_PACE: number | Fraction;

/** The change to Perception under water. */
export declare const UNDERWATER_SENSES: number;

/** The change to visual Perception with a diving mask. */
export declare const MASKED_SIGHT: number;

/** The change to attacks and active defenses under water. */
export declare const UNDERWATER_COMBAT: number;

/** The share of Might that serves as a leaping rank. */
export declare const LEAP_SHARE: number | Fraction;

/** The net successes that a rushed lift needs. */
export declare const NET_TO_LIFT: number;

/** Whether Structure is rolled, or halved to give a threshold. */
export declare const STRUCTURE_ROLLED: boolean;

/** What a piece of scenery adds to an attack. */
export declare const SCENERY_BONUS: number;

/** How far an attack can exceed the object's own rank. */
export declare const SCENERY_CAP: number;

/** The least Might that wears scenery out. */
export declare const SUPER_STRENGTH: number;

/** The Structure lost each page in super-strong hands. */
export declare const WEAR_PER_PAGE: number;

/** The fewest Hero Points that a toxin can cost. */
export declare const LEAST_POWER_COST: number;

/**
 * Reading the Dice.
 *
 * Source: Fan transcription, confirmed by a second; not checked against print
 */
export declare function scoring(inputs: {
  /** Die. A whole number, from 1 to 6. */
  face: number;
}, options?: _Options): ScoringRow;

/**
 * Thresholds.
 *
 * Source: Fan transcription, confirmed by a second; not checked against print
 */
export declare function thresholds(inputs: {
  /** A whole number, at least 0. */
  threshold: number;
}, options?: _Options): ThresholdsRow;

/**
 * Who Narrates.
 *
 * If embellished, the other side adds a detail.
 *
 * Source: Fan transcription, not checked against print
 */
export declare function narration(inputs: {
  /** Net successes. A whole number. */
  net: number;
}, options?: _Options): NarrationRow;

/**
 * Scale of a Disaster.
 *
 * Source: Fan transcription, not checked against print
 */
export declare function disasters(inputs: {
  /** Scale. A row of Scale of a Disaster, by name. */
  name: _Member<DisastersName>;
}, options?: _Options): DisastersRow;

/** Roll on Scale of a Disaster. */
export declare function roll_disasters(inputs?: _NoInputs, options?: _Options): DisastersRow;

/**
 * The Aftermath.
 *
 * Source: Fan transcription, not checked against print
 */
export declare function aftermath(inputs: {
  /** Disaster. A row of Scale of a Disaster, by name. */
  scale: _Member<DisastersName>;
  /** Goals. A whole number, at least 0. */
  met: number;
}, options?: _Options): AftermathRow;

/**
 * Falling Distance.
 *
 * Source: Fan transcription, not checked against print
 */
export declare function falling(inputs: {
  /** A number, in ft, at least 0. */
  distance: number | Fraction | string;
}, options?: _Options): FallingRow;

/**
 * Landings.
 *
 * Source: Rules text
 */
export declare function surfaces(inputs: {
  /** Surface. A row of Landings, by name. */
  name: _Member<SurfacesName>;
}, options?: _Options): SurfacesRow;

/** Roll on Landings. */
export declare function roll_surfaces(inputs?: _NoInputs, options?: _Options): SurfacesRow;

/**
 * Heat & Electricity.
 *
 * Source: Fan transcription, not checked against print
 */
export declare function scorchers(inputs: {
  /** Source. A row of Heat & Electricity, by name. */
  name: _Member<ScorchersName>;
}, options?: _Options): ScorchersRow;

/** Roll on Heat & Electricity. */
export declare function roll_scorchers(inputs?: _NoInputs, options?: _Options): ScorchersRow;

/**
 * Hazards.
 *
 * Source: Rules text
 */
export declare function hazard_grades(inputs: {
  /** Hazard. A row of Hazards, by name. */
  name: _Member<HazardGradesName>;
}, options?: _Options): HazardGradesRow;

/** Roll on Hazards. */
export declare function roll_hazard_grades(inputs?: _NoInputs, options?: _Options): HazardGradesRow;

/**
 * Lifts & Leaps.
 *
 * Source: Fan transcription, not checked against print
 */
export declare function feats(inputs: {
  /** A number of dice, written 4d. Halves round up. A whole number, in d, from 1 to 24. */
  rank: number | string;
}, options?: _Options): FeatsRow;

/**
 * Lifting Thresholds.
 *
 * Ruling: “up to” includes the weight named.
 *
 * Source: Fan transcription, not checked against print
 */
export declare function lifting(inputs: {
  /** A number, in lb, at least 0. */
  weight: number | Fraction | string;
}, options?: _Options): LiftingRow;

/**
 * Materials.
 *
 * Nothing harms pure Ozymandium.
 *
 * Source: Fan transcription, not checked against print
 */
export declare function materials(inputs: {
  /** Material. A row of Materials, by name. */
  name: _Member<MaterialsName>;
}, options?: _Options): MaterialsRow;

/** Roll on Materials. */
export declare function roll_materials(inputs?: _NoInputs, options?: _Options): MaterialsRow;

/**
 * Making Holes.
 *
 * A small hole may be a bend instead.
 *
 * Source: Rules text
 */
export declare function holes(inputs: {
  /** Net successes. A whole number. */
  net: number;
}, options?: _Options): HolesRow;

/**
 * Scenery.
 *
 * Source: Fan transcription, not checked against print
 */
export declare function scenery(inputs: {
  /** Object. A row of Scenery, by name. */
  name: _Member<SceneryName>;
}, options?: _Options): SceneryRow;

/** Roll on Scenery. */
export declare function roll_scenery(inputs?: _NoInputs, options?: _Options): SceneryRow;

/**
 * Massive Objects.
 *
 * Source: Fan transcription, not checked against print
 */
export declare function massive_objects(inputs: {
  /** Object. A row of Massive Objects, by name. */
  name: _Member<MassiveObjectsName>;
}, options?: _Options): MassiveObjectsRow;

/** Roll on Massive Objects. */
export declare function roll_massive_objects(inputs?: _NoInputs, options?: _Options): MassiveObjectsRow;

/**
 * Toxic Powers.
 *
 * Damage and pages are for each net success.
 *
 * Source: Fan transcription, not checked against print
 */
export declare function powers(inputs: {
  /** Power. A row of Toxic Powers, by name. */
  name: _Member<PowersName>;
}, options?: _Options): PowersRow;

/** Roll on Toxic Powers. */
export declare function roll_powers(inputs?: _NoInputs, options?: _Options): PowersRow;

/**
 * Toxin Variants.
 *
 * A variant changes one power. A penalty applies to every challenge, and an issue is one game
 * night.
 *
 * Variants are for mundane toxins, unless the GM allows more.
 *
 * Source: Rules text
 */
export declare function variants(inputs: {
  /** Variant. A row of Toxin Variants, by name. */
  name: _Member<VariantsName>;
}, options?: _Options): VariantsRow;

/** Roll on Toxin Variants. */
export declare function roll_variants(inputs?: _NoInputs, options?: _Options): VariantsRow;

/**
 * Diseases.
 *
 * Staph infection also stands for other infected wounds.
 *
 * Source: Fan transcription, not checked against print
 */
export declare function diseases(inputs: {
  /** Disease. A row of Diseases, by name. */
  name: _Member<DiseasesName>;
}, options?: _Options): DiseasesRow;

/** Roll on Diseases. */
export declare function roll_diseases(inputs?: _NoInputs, options?: _Options): DiseasesRow;

/**
 * Drugs & Poisons.
 *
 * Ancient poisons include arsenic, belladonna, curare and hemlock. Laughing gas and truth serum
 * drain Intellect and Willpower.
 *
 * Source: Fan transcription, not checked against print
 */
export declare function poisons(inputs: {
  /** Poison. A row of Drugs & Poisons, by name. */
  name: _Member<PoisonsName>;
}, options?: _Options): PoisonsRow;

/** Roll on Drugs & Poisons. */
export declare function roll_poisons(inputs?: _NoInputs, options?: _Options): PoisonsRow;

/**
 * Further Effects.
 *
 * Roll these after the poison's first effect.
 *
 * Ruling: the stun of mustard gas is caustic.
 *
 * Source: Fan transcription, not checked against print
 */
export declare function further_effects(inputs: {
  /** Poison. A row of Drugs & Poisons, by name. */
  substance: _Member<PoisonsName>;
}, options?: _Options): readonly FurtherEffectsRow[];

/**
 * Rolling a Rank.
 *
 * Roll a d6 for each rank and add up the successes. When dice explode, each 6 adds another die.
 * At 0d or less, roll a single die that never explodes.
 *
 * Source: Fan transcription, confirmed by a second; not checked against print
 */
export declare function successes(inputs: {
  /** A number of dice, written 4d. Halves round up. A whole number, in d. */
  rank: number | string;
  /** Sixes explode. `true` or `false`. The default is no. */
  explode?: boolean | undefined;
}, options?: _Options): number;

/**
 * Challenge Rolls.
 *
 * Roll your rank and take the threshold off your successes. What is left decides who narrates.
 *
 * Source: Fan transcription, not checked against print
 */
export declare function challenge(inputs: {
  /** A number of dice, written 4d. Halves round up. A whole number, in d. */
  rank: number | string;
  /** A whole number. */
  threshold: number;
  /** Sixes explode. `true` or `false`. The default is no. */
  explode?: boolean | undefined;
}, options?: _Options): Challenge;

/**
 * Opposed Rolls.
 *
 * The actor rolls first. The opponent's successes are the threshold.
 *
 * Source: Fan transcription, not checked against print
 */
export declare function opposed(inputs: {
  /** Actor's rank. A number of dice, written 4d. Halves round up. A whole number, in d. */
  rank: number | string;
  /** Opponent's rank. A number of dice, written 4d. Halves round up. A whole number, in d. */
  against: number | string;
}, options?: _Options): Opposed;

/**
 * Attacks.
 *
 * An attack is opposed by one defense, the best allowed. Each net success deals 1 damage.
 *
 * Source: Fan transcription, confirmed by a second; not checked against print
 */
export declare function attack_damage(inputs: {
  /** A number of dice, written 4d. Halves round up. A whole number, in d. */
  attack: number | string;
  /** A number of dice, written 4d. Halves round up. A whole number, in d. */
  defense: number | string;
}, options?: _Options): number;

/**
 * Defending Against Lethal Harm.
 *
 * Use the best of a third of Toughness, any other passive defense, and an active defense that
 * the GM allows.
 *
 * Ruling: falls and scorching are lethal.
 *
 * Source: Fan transcription, not checked against print
 */
export declare function lethal_defense(inputs: {
  /** A number of dice, written 4d. Halves round up. A whole number, in d, at least 0. */
  toughness: number | string;
  /**
   * Other passive defense. A number of dice, written 4d. Halves round up. A whole number, in d,
   * at least 0. The default is 0d.
   */
  passive?: number | string | undefined;
  /**
   * Creative defense. A number of dice, written 4d. Halves round up. A whole number, in d, at
   * least 0. The default is 0d.
   */
  creative?: number | string | undefined;
}, options?: _Options): number;

/**
 * Defeat.
 *
 * A character is defeated once their damage reaches their Health. They die at twice their
 * Health.
 *
 * Source: Fan transcription, not checked against print
 */
export declare function condition(inputs: {
  /** A whole number, at least 0. */
  health: number;
  /** A whole number, at least 0. */
  damage: number;
}, options?: _Options): State;

/**
 * Disasters.
 *
 * Break a disaster into goals. The GM usually sets most, and the players think up the rest.
 * Once every goal is won or lost, the number met decides who narrates the aftermath.
 *
 * A goal takes a plan and a won roll, or a scene of its own.
 *
 * Source: Rules text
 */
export declare function disaster(inputs: {
  /** A row of Scale of a Disaster, by name. */
  scale: _Member<DisastersName>;
  /** Goals met. A whole number, at least 0. */
  met: number;
}, options?: _Options): Disaster;

/**
 * Energy.
 *
 * Energy attacks are Acid, Arcane, Cold, Electricity, Fire, Force, Radiation, Sound, or plain
 * Energy for light and anything else. Sound gains 3d in water and does nothing in a vacuum.
 *
 * Gravity and magnetism work best as powers that move things. Otherwise, count them as Force.
 *
 * Source: Rules text
 */
export declare function energy_rank(inputs: {
  /** "Acid", "Arcane", "Cold", "Electricity", "Energy", "Fire", "Force", "Radiation" or "Sound". */
  energy: _Member<EnergyType>;
  /** A number of dice, written 4d. Halves round up. A whole number, in d. */
  rank: number | string;
  /** "air", "water" or "vacuum". The default is air. */
  medium?: _Member<Medium> | undefined;
}, options?: _Options): number | null;

/**
 * Falling.
 *
 * A fall is a lethal attack, ranked by the distance and the landing. On a soft one, Agility may
 * defend.
 *
 * Source: Rules text
 */
export declare function fall(inputs: {
  /** A number, in ft, at least 0. */
  distance: number | Fraction | string;
  /** A number of dice, written 4d. Halves round up. A whole number, in d, at least 0. */
  toughness: number | string;
  /** A row of Landings, by name. The default is normal. */
  surface?: _Member<SurfacesName> | undefined;
  /**
   * Other passive defense. A number of dice, written 4d. Halves round up. A whole number, in d,
   * at least 0. The default is 0d.
   */
  passive?: number | string | undefined;
  /**
   * A number of dice, written 4d. Halves round up. A whole number, in d, at least 0. The default
   * is 0d.
   */
  agility?: number | string | undefined;
  /**
   * Creative defense. A number of dice, written 4d. Halves round up. A whole number, in d, at
   * least 0. The default is 0d.
   */
  creative?: number | string | undefined;
}, options?: _Options): Fall;

/**
 * Scorching.
 *
 * Heat or a live current makes a lethal attack, ranked by its source.
 *
 * Source: Rules text
 */
export declare function scorch(inputs: {
  /** A row of Heat & Electricity, by name. */
  source: _Member<ScorchersName>;
  /** A number of dice, written 4d. Halves round up. A whole number, in d, at least 0. */
  toughness: number | string;
  /**
   * Other passive defense. A number of dice, written 4d. Halves round up. A whole number, in d,
   * at least 0. The default is 0d.
   */
  passive?: number | string | undefined;
  /**
   * Creative defense. A number of dice, written 4d. Halves round up. A whole number, in d, at
   * least 0. The default is 0d.
   */
  creative?: number | string | undefined;
}, options?: _Options): Scorch;

/**
 * Exposure.
 *
 * A character shrugs off a minor hazard for as many minutes as their Toughness, then takes 1
 * damage each full minute. A major hazard works the same way in pages. Adaptation or Immunity
 * gives full protection.
 *
 * Hazards together deal no more than 1 damage a page.
 *
 * Ruling: hazards start together, so only the worst one counts.
 *
 * Ruling: a minute is 10 pages. The game gives no figure.
 *
 * Source: Rules text
 */
export declare function exposure(inputs: {
  /** A number of dice, written 4d. Halves round up. A whole number, in d, at least 0. */
  toughness: number | string;
  /** An array, each item a row of Hazards, by name. */
  hazards: readonly _Member<HazardGradesName>[];
  /** A page is one round of combat. A whole number, at least 0. The default is 0. */
  minutes?: number | undefined;
  /** A page is one round of combat. A whole number, at least 0. The default is 0. */
  pages?: number | undefined;
  /** `true` or `false`. The default is no. */
  protected?: boolean | undefined;
}, options?: _Options): number;

/**
 * Suffocation.
 *
 * A character can hold their breath for as many minutes as their Toughness, then takes 1 damage
 * a page. All of it goes as soon as they breathe again.
 *
 * A hero defeated this way survives. Agree how.
 *
 * Source: Rules text
 */
export declare function suffocation(inputs: {
  /** A number of dice, written 4d. Halves round up. A whole number, in d, at least 0. */
  toughness: number | string;
  /** A page is one round of combat. A whole number, at least 0. The default is 0. */
  minutes?: number | undefined;
  /** A page is one round of combat. A whole number, at least 0. The default is 0. */
  pages?: number | undefined;
  /** Breathing again. `true` or `false`. The default is no. */
  breathing?: boolean | undefined;
}, options?: _Options): number;

/**
 * Swimming.
 *
 * In water, Speed is multiplied by 1/2, and so is Agility for movement rolls. Under water, so
 * is Edge; Perception is at −3d (−1d to see with a mask), and physical attacks and active
 * defenses are at −3d. The Swimming power avoids all of this.
 *
 * Darkness, cold and pressure are up to the GM.
 *
 * Source: Rules text
 */
export declare function swimming(inputs: {
  /** A whole number, at least 0. */
  speed: number;
  /** A whole number, at least 0. */
  edge: number;
  /**
   * A number of dice, written 4d. Halves round up. A whole number, in d, at least 0. The default
   * is 0d.
   */
  agility?: number | string | undefined;
  /** Under water. `true` or `false`. The default is yes. */
  underwater?: boolean | undefined;
  /** Wearing a mask. `true` or `false`. The default is no. */
  mask?: boolean | undefined;
  /** Has the Swimming power. `true` or `false`. The default is no. */
  swimmer?: boolean | undefined;
}, options?: _Options): Swimming;

/**
 * Leaping.
 *
 * Anyone can leap at half their Might, or at their Leaping rank if that is better. Only the
 * Leaping power, at any rank, serves for long-distance travel.
 *
 * Source: Rules text
 */
export declare function leap(inputs: {
  /** A number of dice, written 4d. Halves round up. A whole number, in d, at least 0. */
  might: number | string;
  /**
   * Leaping power. A number of dice, written 4d. Halves round up. A whole number, in d, at least
   * 0. The default is 0d.
   */
  leaping?: number | string | undefined;
}, options?: _Options): Leap;

/**
 * Greatest Lift.
 *
 * A character's Might sets the most that they can lift.
 *
 * Source: Rules text
 */
export declare function max_lift(inputs: {
  /** A number of dice, written 4d. Halves round up. A whole number, in d, from 1 to 24. */
  might: number | string;
}, options?: _Options): number | Fraction;

/**
 * Lifting.
 *
 * Might sets the most a character can lift. Only a rushed lift is rolled: Might against the
 * weight's threshold.
 *
 * Ruling: a rushed lift needs a net of 1 or more.
 *
 * Source: Rules text
 */
export declare function lift(inputs: {
  /** A number of dice, written 4d. Halves round up. A whole number, in d, from 1 to 24. */
  might: number | string;
  /** A number, in lb, at least 0. */
  weight: number | Fraction | string;
  /** `true` or `false`. The default is no. */
  rushed?: boolean | undefined;
}, options?: _Options): Lift;

/**
 * Smashing.
 *
 * Roll Might or a power against the material's Structure, which the GM may adjust for condition
 * and thickness.
 *
 * Use a machine's Body as its Structure.
 *
 * Ruling: the Structure is rolled, as an opponent's rank would be.
 *
 * Source: Rules text
 */
export declare function smash(inputs: {
  /** A number of dice, written 4d. Halves round up. A whole number, in d. */
  rank: number | string;
  /** A row of Materials, by name. */
  material: _Member<MaterialsName>;
  /**
   * Condition and thickness. A number of dice, written 4d. Halves round up. A whole number, in d,
   * from -4 to 4. The default is 0d.
   */
  adjust?: number | string | undefined;
}, options?: _Options): Smash;

/**
 * Breaking Through.
 *
 * A very thick object has layers, and each takes a big hole. Successes never carry over to the
 * next attempt.
 *
 * Source: Rules text
 */
export declare function breach(inputs: {
  /** A number of dice, written 4d. Halves round up. A whole number, in d. */
  rank: number | string;
  /** A row of Materials, by name. */
  material: _Member<MaterialsName>;
  /** A whole number, at least 1. */
  layers: number;
  /** A whole number, at least 0. */
  attempts: number;
  /**
   * Condition and thickness. A number of dice, written 4d. Halves round up. A whole number, in d,
   * from -4 to 4. The default is 0d.
   */
  adjust?: number | string | undefined;
}, options?: _Options): Breach;

/**
 * Attacking Through Cover.
 *
 * An attack passes through cover only if its rank is higher than the Structure. The target then
 * defends with the better of that Structure and their own defense. An attacker who cannot get
 * through may smash the cover instead.
 *
 * Source: Rules text
 */
export declare function cover(inputs: {
  /** A number of dice, written 4d. Halves round up. A whole number, in d. */
  attack: number | string;
  /** A number of dice, written 4d. Halves round up. A whole number, in d. */
  structure: number | string;
  /**
   * Target's own defense. A number of dice, written 4d. Halves round up. A whole number, in d.
   * The default is 0d.
   */
  defense?: number | string | undefined;
}, options?: _Options): Cover;

/**
 * Scenery as a Weapon.
 *
 * Add 1d to Might to throw a thing, or to your close-combat rank to swing it. The attack is
 * capped at the thing's Structure plus 6d. In super-strong hands it loses 2d of Structure for
 * each page of use.
 *
 * Use a machine's Body as its Structure.
 *
 * Ruling: super-strong means Might 7d or more.
 *
 * Ruling: at Structure 0d or less the thing is wrecked, and no longer a weapon.
 *
 * Source: Rules text
 */
export declare function scenery_attack(inputs: {
  /** A number of dice, written 4d. Halves round up. A whole number, in d, at least 0. */
  might: number | string;
  /** A row of Scenery, by name. */
  object: _Member<SceneryName>;
  /**
   * Condition and thickness. A number of dice, written 4d. Halves round up. A whole number, in d,
   * from -4 to 4. The default is 0d.
   */
  adjust?: number | string | undefined;
  /**
   * Pages already used. A page is one round of combat. A whole number, at least 0. The default is
   * 0.
   */
  pages_used?: number | undefined;
  /** `true` or `false`. The default is no. */
  thrown?: boolean | undefined;
  /**
   * Close-combat rank, if not Might. A number of dice, written 4d. Halves round up. A whole
   * number, in d; or null. The default is none.
   */
  close?: number | string | null | undefined;
}, options?: _Options): SceneryAttack;

/**
 * Massive Objects as Weapons.
 *
 * Treat a massive object as scenery, with its weight rank for Structure. The first blow
 * destroys it, if the GM lets it hold together at all.
 *
 * Ruling: wielding one takes Might at least equal to its weight rank.
 *
 * Source: Rules text
 */
export declare function massive_attack(inputs: {
  /** A number of dice, written 4d. Halves round up. A whole number, in d, at least 0. */
  might: number | string;
  /** A row of Massive Objects, by name. */
  object: _Member<MassiveObjectsName>;
}, options?: _Options): MassiveAttack;

/**
 * Toxins.
 *
 * A toxin is an innate power, opposed by the better of Toughness and Resistance. It takes hold
 * on 1 net success or more. Round pages up.
 *
 * Onset can be slow, and any cure is the GM's call.
 *
 * Ruling: Toughness counts in full against toxins.
 *
 * Source: Rules text; the powers' effects are from a fan transcription, not checked against
 * print
 */
export declare function toxin(inputs: {
  /** A row of Toxic Powers, by name. */
  power: _Member<PowersName>;
  /** A number of dice, written 4d. Halves round up. A whole number, in d. */
  rank: number | string;
  /** A number of dice, written 4d. Halves round up. A whole number, in d, at least 0. */
  toughness: number | string;
  /**
   * The Resistance power, or any other passive defense that applies. A whole number, in d, at
   * least 0. The default is 0d.
   */
  resistance?: number | string | undefined;
  /** A row of Toxin Variants, by name; or null. The default is none. */
  variant?: _Member<VariantsName> | null | undefined;
}, options?: _Options): Toxin;

/**
 * Buying a Toxin.
 *
 * Pay for each rank, round up, and add the variant's cost. A toxin costs at least 1, before any
 * other Pro or Con.
 *
 * Source: Rules text; the powers' costs are from a fan transcription, not checked against print
 */
export declare function power_cost(inputs: {
  /** A row of Toxic Powers, by name. */
  power: _Member<PowersName>;
  /** A number of dice, written 4d. Halves round up. A whole number, in d, at least 0. */
  rank: number | string;
  /** A row of Toxin Variants, by name; or null. The default is none. */
  variant?: _Member<VariantsName> | null | undefined;
}, options?: _Options): number;

/**
 * Caustic Gas.
 *
 * Anyone inside the cloud rolls against it afresh each page, never at the gas's own penalty. It
 * affects them on each page that it wins.
 *
 * Source: Rules text
 */
export declare function caustic_gas(inputs: {
  /** A number of dice, written 4d. Halves round up. A whole number, in d. */
  rank: number | string;
  /** A number of dice, written 4d. Halves round up. A whole number, in d, at least 0. */
  toughness: number | string;
  /** A page is one round of combat. A whole number, at least 0. The default is 0. */
  pages?: number | undefined;
  /**
   * The Resistance power, or any other passive defense that applies. A whole number, in d, at
   * least 0. The default is 0d.
   */
  resistance?: number | string | undefined;
}, options?: _Options): number;

/**
 * Catching a Disease.
 *
 * A disease is a toxin. A lethal one works as Slay, and any other as Stun.
 *
 * Source: Rules text
 */
export declare function disease(inputs: {
  /** A row of Diseases, by name. */
  illness: _Member<DiseasesName>;
  /** A number of dice, written 4d. Halves round up. A whole number, in d, at least 0. */
  toughness: number | string;
  /**
   * The Resistance power, or any other passive defense that applies. A whole number, in d, at
   * least 0. The default is 0d.
   */
  resistance?: number | string | undefined;
}, options?: _Options): Toxin;

/**
 * Being Poisoned.
 *
 * Roll each of a poison's effects as a toxin. For a venom, the GM picks a potency within its
 * range.
 *
 * Source: Rules text
 */
export declare function poison(inputs: {
  /** A row of Drugs & Poisons, by name. */
  substance: _Member<PoisonsName>;
  /** A number of dice, written 4d. Halves round up. A whole number, in d, at least 0. */
  toughness: number | string;
  /**
   * The Resistance power, or any other passive defense that applies. A whole number, in d, at
   * least 0. The default is 0d.
   */
  resistance?: number | string | undefined;
  /**
   * A number of dice, written 4d. Halves round up. A whole number, in d; or null. The default is
   * none.
   */
  potency?: number | string | null | undefined;
}, options?: _Options): readonly Toxin[];

export {};
