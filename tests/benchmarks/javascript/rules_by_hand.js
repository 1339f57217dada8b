// Whole rules of the bundled games, written by hand from the rules.
// They make the checks that the generated code makes: of names, types, ranges, requirements, dice thrown and exactness.
// They take no dice of the caller's, convert no loose input, and have the options built in.

import { MOST_DICE, die, exact, isWhole, refuse } from "./by_hand.js";

const SCORES = [0, 1, 0, 1, 0, 2];
const SURFACES = new Map(Object.entries({ soft: -3, normal: 0, sharp: 3 }));
const SIZE_NAMES = "Microscopic Miniature Tiny Little Small Average Big Huge Gigantic Titanic Gargantuan".split(" ");
const SIZES = new Map(SIZE_NAMES.map((name, place) => [name, place]));
const AVERAGE = SIZES.get("Average");
const MULTIPLIERS = [0, 0, 0, 0, 0, 0, 1, 2, 4, 6, 8];
const MOST_TARGETS = [1, 1, 1, 1, 1, 1, 2, 5, 20, 80, 320];
const THRESHOLDS = new Map(Object.entries({ Window: 5, Door: 10, "Interior wall": 20, "Exterior wall": 40, Car: 40 }));
// The Marvel die's M ranks above a 6, and is worth 6.
const M = 7;
const MARVEL_DIE = [M, 2, 3, 4, 5, 6];

const isCount = (value) => isWhole(value) && value >= 0;
const isWithin = (value, low, high) => isWhole(value) && value >= low && value <= high;
const marvelDie = () => MARVEL_DIE[die(6) - 1];
const sizeOf = (name) => SIZES.get(name) ?? refuse(name);

function successesOf(rank) {
  if (rank > MOST_DICE) refuse(rank);
  if (rank <= 0) return die(6) === 6 ? 1 : 0;
  let total = 0;
  for (let thrown = 0; thrown < rank; thrown++) total += SCORES[die(6) - 1];
  return total;
}

export function challenge(inputs) {
  for (const key in inputs) if (key !== "rank" && key !== "threshold") refuse(key);
  const { rank, threshold } = inputs;
  if (!isWhole(rank) || !isWhole(threshold)) refuse(inputs);
  const successes = successesOf(rank);
  const net = exact(successes - threshold);
  return { successes, net, narrator: net > 0 ? "actor" : "opponent", embellish: net >= -1 && net <= 2 };
}

export function fall(inputs) {
  for (const key in inputs) {
    if (key === "distance" || key === "toughness" || key === "surface") continue;
    if (key !== "passive" && key !== "agility" && key !== "creative") refuse(key);
  }
  const { distance, toughness, surface = "normal", passive = 0, agility = 0, creative = 0 } = inputs;
  if (!(isCount(distance) && isCount(toughness) && isCount(passive) && isCount(agility) && isCount(creative))) {
    refuse(inputs);
  }
  const modifier = SURFACES.get(surface) ?? refuse(surface);
  const rank = distance <= 10 ? 4 : distance <= 25 ? 6 : distance <= 50 ? 8 : distance <= 100 ? 10 : distance <= 250 ? 11 : 12;
  const attack = rank + modifier;
  const defense = Math.max(Math.ceil(toughness / 2), passive, creative, modifier < 0 ? agility : 0);
  return { attack, defense, damage: Math.max(successesOf(attack) - successesOf(defense), 0) };
}

/** An edge rerolls the worst die and keeps the better face. A trouble rerolls the best and keeps the worse. */
function threeDice(netEdges) {
  let first = die(6);
  let marvel = marvelDie();
  let last = die(6);
  if (!(first === 6 && marvel === M && last === 6)) {
    for (let edge = 0; edge < netEdges; edge++) {
      if (marvel <= Math.min(first, last)) marvel = Math.max(marvel, marvelDie());
      else if (first <= last) first = Math.max(first, die(6));
      else last = Math.max(last, die(6));
    }
    for (let trouble = 0; trouble > netEdges; trouble--) {
      if (marvel > Math.max(first, last)) marvel = Math.min(marvel, marvelDie());
      else if (first >= last) first = Math.min(first, die(6));
      else last = Math.min(last, die(6));
    }
  }
  const fantastic = marvel === M;
  const worth = fantastic ? 6 : marvel;
  return { sum: first + worth + last, marvel: worth, fantastic, perfect: fantastic && first === 6 && last === 6 };
}

function damageOf(marvel, multiplier, ability, fantastic) {
  const plain = multiplier < 1 ? 0 : Math.max(exact(exact(marvel * multiplier) + ability), 0);
  return fantastic ? exact(plain * 2) : plain;
}

export function action_check(inputs) {
  for (const key in inputs) if (key !== "ability" && key !== "target" && key !== "edges" && key !== "troubles") refuse(key);
  const { ability, target, edges = 0, troubles = 0 } = inputs;
  if (!(isWhole(ability) && isWhole(target) && isWithin(edges, 0, 9) && isWithin(troubles, 0, 9))) refuse(inputs);
  const { sum, marvel, fantastic, perfect } = threeDice(edges - troubles);
  const total = exact(sum + ability);
  return { total, marvel, fantastic, success: total >= target || perfect };
}

export function improvised_attack(inputs) {
  for (const key in inputs) {
    if (key === "object" || key === "rank" || key === "ability" || key === "targets" || key === "size") continue;
    if (key === "mighty" || key === "size_shift" || key === "bonus" || key === "distance") continue;
    if (key !== "target_size" && key !== "edges" && key !== "troubles") refuse(key);
  }
  const { object, rank, ability, targets, size = "Average", mighty = 0, size_shift = 0, bonus = 0 } = inputs;
  const { distance = null, target_size = "Average", edges = 0, troubles = 0 } = inputs;
  if (!(isWithin(rank, 1, 6) && isWithin(mighty, 0, 4) && isWithin(edges, 0, 9) && isWithin(troubles, 0, 9))) {
    refuse(inputs);
  }
  if (!(isWhole(ability) && isWhole(size_shift) && isWhole(bonus) && Array.isArray(targets))) refuse(inputs);
  if (distance !== null && !isCount(distance)) refuse(distance);
  for (const foe of targets) {
    for (const key in foe) if (key !== "defense" && key !== "reduction") refuse(key);
    if (!isWhole(foe.defense) || !isCount(foe.reduction ?? 0)) refuse(foe);
  }
  const place = sizeOf(object);
  const gap = exact(place - sizeOf(size) - mighty - size_shift);
  if (gap > 0 || !targets.length) refuse("too big, or no target");
  const reach = gap >= -1 ? 5 : gap === -2 ? 10 : 20;
  if (distance > reach * 2) refuse("out of range");
  if (targets.length > MOST_TARGETS[Math.max(0, Math.min(place + AVERAGE - sizeOf(target_size), 10))]) {
    refuse("too many targets");
  }
  const { sum, marvel, fantastic, perfect } = threeDice(edges - troubles - (distance > reach ? 1 : 0));
  const total = exact(exact(sum + ability) + place - AVERAGE);
  const multiplier = exact(rank + Math.max(mighty, bonus, MULTIPLIERS[place]));
  const hits = targets.map((foe) => total >= foe.defense || perfect);
  const damage = targets.map((foe, at) =>
    hits[at] ? damageOf(marvel, multiplier - (foe.reduction ?? 0), ability, fantastic) : 0,
  );
  return { total, fantastic, multiplier, hits, damage, destroyed: fantastic && hits.includes(true) };
}

export function knockback_attack(inputs) {
  for (const key in inputs) {
    if (key === "rank" || key === "melee" || key === "defense" || key === "path" || key === "mighty") continue;
    if (key !== "reduction" && key !== "knock" && key !== "edges" && key !== "troubles") refuse(key);
  }
  const { rank, melee, defense, path, mighty = 0, reduction = 0, knock = true, edges = 0, troubles = 0 } = inputs;
  if (!(isWithin(rank, 1, 6) && isWithin(mighty, 0, 4) && isWithin(edges, 0, 9) && isWithin(troubles, 0, 9))) {
    refuse(inputs);
  }
  if (!(isWhole(melee) && isWhole(defense) && isCount(reduction) && typeof knock === "boolean" && Array.isArray(path))) {
    refuse(inputs);
  }
  let nearest = 0;
  for (const barrier of path) {
    for (const key in barrier) if (key !== "thing" && key !== "at") refuse(key);
    if (!THRESHOLDS.has(barrier.thing) || !isWhole(barrier.at) || barrier.at < nearest) refuse(barrier);
    nearest = barrier.at;
  }
  const { sum, marvel, fantastic, perfect } = threeDice(edges - troubles);
  const total = exact(sum + melee);
  const hit = total >= defense || perfect;
  const multiplier = rank + mighty - reduction;
  const damage = hit ? damageOf(marvel, multiplier, melee, fantastic) : 0;
  const result = { total, hit, damage, distance: 0, broken: 0, left: 0, travelled: 0 };
  if (!(knock && mighty > 0 && hit && fantastic)) return result;
  result.distance = result.travelled = 5 * Math.max(multiplier, 0);
  result.left = damage;
  for (const { thing, at } of path) {
    if (at > result.distance) break;
    const threshold = THRESHOLDS.get(thing);
    if (result.left <= threshold) {
      result.travelled = at;
      break;
    }
    result.broken++;
    result.left -= threshold;
  }
  return result;
}
