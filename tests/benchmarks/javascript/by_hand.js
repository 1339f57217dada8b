// The quickest JavaScript that we can write for each piece of work, with the checks and results of the generated code.
// Nothing here takes dice of the caller's, converts a loose input, or can replay a roll.

export const MOST_DICE = 100_000;
export const isWhole = Number.isSafeInteger;
export const die = (sides) => Math.floor(Math.random() * sides) + 1;

export function refuse(what) {
  throw new RangeError(`cannot take ${what}`);
}

export function exact(number) {
  return Math.abs(number) <= Number.MAX_SAFE_INTEGER ? number : refuse(number);
}

const rowsFor = (keys) => keys.map((_, value) => Object.freeze({ value }));

export function denseLookup(spans) {
  const high = spans.at(-1)[1];
  const rowAt = rowsFor(spans).flatMap((row, place) => new Array(spans[place][1] - spans[place][0] + 1).fill(row));
  return (inputs) => {
    for (const key in inputs) if (key !== "score") refuse(key);
    const { score } = inputs;
    return isWhole(score) && score >= 1 && score <= high ? rowAt[score - 1] : refuse(score);
  };
}

export function sparseLookup(spans) {
  const rows = rowsFor(spans);
  const ends = spans.map(([, high]) => high);
  return (inputs) => {
    for (const key in inputs) if (key !== "score") refuse(key);
    const { score } = inputs;
    if (!isWhole(score) || score < 1 || score > ends[ends.length - 1]) refuse(score);
    let low = 0;
    for (let high = ends.length - 1; low < high; ) {
      const middle = (low + high) >> 1;
      if (score > ends[middle]) low = middle + 1;
      else high = middle;
    }
    return rows[low];
  };
}

/** `keys` has the kind, size, first level and last level of each row. */
export function threeKeyLookup(keys) {
  const grid = new Map();
  rowsFor(keys).forEach((row, place) => {
    const [kind, size, first, last] = keys[place];
    if (!grid.has(kind)) grid.set(kind, new Map());
    if (!grid.get(kind).has(size)) grid.get(kind).set(size, []);
    for (let level = first; level <= last; level++) grid.get(kind).get(size)[level - 1] = row;
  });
  return (inputs) => {
    for (const key in inputs) if (key !== "kind" && key !== "size" && key !== "level") refuse(key);
    const { kind, size, level } = inputs;
    return (isWhole(level) && grid.get(kind)?.get(size)?.[level - 1]) || refuse(level);
  };
}

export function damage(inputs) {
  for (const key in inputs) if (key !== "a" && key !== "b" && key !== "c") refuse(key);
  const { a, b, c } = inputs;
  if (!isWhole(a) || !isWhole(b) || !isWhole(c)) refuse(inputs);
  return Math.max(0, exact(exact(exact(a + b) * 2) - c));
}

export function attack(inputs) {
  for (const key in inputs) refuse(key);
  return die(6) + die(6) + die(6) + 5;
}

export function ability(inputs) {
  for (const key in inputs) refuse(key);
  const a = die(6);
  const b = die(6);
  const c = die(6);
  const d = die(6);
  return a + b + c + d - Math.min(a, b, c, d);
}

export function pool(inputs) {
  for (const key in inputs) if (key !== "size") refuse(key);
  const { size } = inputs;
  if (!isWhole(size) || size < 0 || size > MOST_DICE) refuse(size);
  let total = 0;
  for (let thrown = 0; thrown < size; thrown++) total += die(6);
  return total;
}

const SKIES = "Storm Rain Rain Rain Cloud Cloud Cloud Sun Sun Sun Heat".split(" ").map((sky) => Object.freeze({ sky }));
const PEDLAR = Object.freeze({ met: "A pedlar" });

export function roll_weather(inputs) {
  for (const key in inputs) if (key !== "modifier") refuse(key);
  const { modifier = 0 } = inputs;
  if (!isWhole(modifier)) refuse(modifier);
  return SKIES[Math.min(Math.max(exact(die(6) + die(6) + modifier), 2), 12) - 2];
}

export function roll_encounter(inputs) {
  for (const key in inputs) if (key !== "modifier") refuse(key);
  const { modifier = 0 } = inputs;
  if (!isWhole(modifier)) refuse(modifier);
  const roll = exact(die(20) + modifier);
  if (roll <= 8) return { met: `${die(6) + die(6)} goblins` };
  if (roll <= 14) return { met: `${die(4) + 1} wolves` };
  return roll <= 19 ? PEDLAR : { met: `A dragon with ${(die(6) + die(6) + die(6)) * 100} coins` };
}
