// Each piece of work: the generated function, the hand-written one, and the inputs that both get.

import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import * as byHand from "./by_hand.js";
import { diceRoller, zenEngine } from "./peers.js";
import * as rulesByHand from "./rules_by_hand.js";

const CASES = 200;

/** Return a repeatable stand-in for `Math.random`: the Lehmer generator. */
export function seeded(state) {
  return () => (state = (state * 48271) % 2147483647) / 2147483647;
}

const random = seeded(1);
const from = (low, high) => low + Math.floor(random() * (high - low + 1));
const oneOf = (...items) => items[from(0, items.length - 1)];
const several = (count, make) => Array.from({ length: count }, (_, place) => make(place));

const INPUTS = {
  damage: () => ({ a: from(0, 20), b: from(0, 20), c: from(0, 60) }),
  pool: () => ({ size: from(1, 12) }),
  roll_weather: () => ({ modifier: from(-2, 2) }),
  challenge: () => ({ rank: from(0, 12), threshold: from(0, 5) }),
  fall: () => ({
    distance: from(5, 300),
    toughness: from(2, 10),
    surface: oneOf("soft", "normal", "sharp"),
    agility: 4,
  }),
  action_check: () => ({ ability: from(0, 7), target: from(10, 18), edges: oneOf(0, 0, 1, 2), troubles: oneOf(0, 0, 1) }),
  improvised_attack: () => ({
    object: oneOf("Big", "Huge"),
    rank: from(2, 6),
    ability: from(2, 7),
    targets: several(from(1, 2), () => ({ defense: from(10, 16), reduction: from(0, 2) })),
    mighty: from(2, 4),
    distance: oneOf(null, 4, 8),
  }),
  knockback_attack: () => ({
    rank: from(2, 6),
    melee: from(2, 7),
    defense: from(10, 16),
    path: several(from(0, 3), (place) => ({ thing: oneOf("Window", "Door", "Interior wall", "Car"), at: 3 + 3 * place })),
    mighty: from(0, 4),
  }),
};

function moduleIn(folder, pack) {
  const file = readdirSync(join(folder, pack)).find((name) => name.endsWith(".mjs"));
  return import(pathToFileURL(join(folder, pack, file)));
}

export async function allWork(folder) {
  const packs = ["lookups", "dice", "rolls", "prowlers-paragons", "marvel-multiverse"];
  const [lookups, dice, rolls, prowlers, marvel] = await Promise.all(packs.map((pack) => moduleIn(folder, pack)));
  const asked = JSON.parse(readFileSync(join(folder, "lookups.json"), "utf8"));
  const lookup = (title, name, write) => {
    const { keys, cases } = asked[name];
    return { title: `Lookup, ${title}`, ours: lookups[name], byHand: write(keys), cases };
  };
  const rule = (module, name, title = `\`${name}\``) => ({
    title,
    ours: module[name],
    byHand: byHand[name] ?? rulesByHand[name],
    cases: several(CASES, INPUTS[name] ?? (() => ({}))),
  });
  return [
    { ...lookup("20 ranges", "short", byHand.denseLookup), peer: zenEngine(asked.short.keys, asked.short.cases) },
    lookup("1,000 ranges", "long", byHand.denseLookup),
    lookup("1,000 ranges, up to a million wide", "uneven", byHand.sparseLookup),
    lookup("three keys, 50 rows", "small_grid", byHand.threeKeyLookup),
    lookup("three keys, 1,000 rows", "large_grid", byHand.threeKeyLookup),
    rule(dice, "damage", "`max(0, (a + b) * 2 - c)`"),
    { ...rule(dice, "attack", "`3d6 + 5`"), peer: diceRoller() },
    rule(dice, "ability", "`4d6kh3`"),
    rule(dice, "pool", "A pool of 1 to 12 d6"),
    rule(rolls, "roll_weather", "A 2d6 table, with a modifier"),
    rule(rolls, "roll_encounter", "A d20 table, with dice in its text"),
    ...["challenge", "fall"].map((name) => rule(prowlers, name)),
    ...["action_check", "improvised_attack", "knockback_attack"].map((name) => rule(marvel, name)),
  ];
}
