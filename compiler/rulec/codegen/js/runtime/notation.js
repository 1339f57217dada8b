// Values of the `dice` type, such as `2d6+1` and `d4 × 10`.

import { RuleError } from "./errors.js";
import { sized } from "./limits.js";
import { rollPool } from "./pools.js";
import { firstCharacters, plainDigits, splitWords } from "./strings.js";

/** @import { Dice } from "./dice.js" */
/** @import { Meter } from "./meter.js" */

/** `times` the total of a pool, or just `times` where there is no `die`. */
export class DiceTerm {
  /**
   * @param {number} times
   * @param {number} count
   * @param {number | string | null} die
   * @param {string} suffixes What follows the die, such as `kh3!`.
   */
  constructor(times, count, die, suffixes) {
    this.times = times;
    this.count = count;
    this.die = die;
    /** @type {[string, number][]} */
    this.keep = Array.from(suffixes.matchAll(/([kd][hl])(\d*)/g), ([, how, many]) => [how, Number(many || 1)]);
    this.explode = suffixes.includes("!");
    this.reroll = Array.from(suffixes.matchAll(/r(\d+)/g), ([, face]) => Number(face));
    this.rerollOnce = Array.from(suffixes.matchAll(/ro(\d+)/g), ([, face]) => Number(face));
  }
}

/**
 * Return the die that the text after a `d` stands for.
 * @param {string} text
 */
export function dieNamed(text) {
  if (text === "66" || text === "666") return text;
  return text === "%" ? 100 : text.toLowerCase() === "f" ? "F" : Number(plainDigits(text).replace(/[()]/g, ""));
}

/** @type {Map<string, readonly DiceTerm[]>} */
const PARSED_DICE = new Map();

/** @param {string} text */
export function parseDice(text) {
  let terms = PARSED_DICE.get(text);
  if (!terms) {
    if (PARSED_DICE.size >= 4096) PARSED_DICE.clear();
    PARSED_DICE.set(text, (terms = diceTerms(text)));
  }
  return terms;
}

/** @param {string} text */
function diceTerms(text) {
  const refusal = () =>
    new RuleError(`\`${firstCharacters(text, 60)}\` cannot be read as dice, such as 2d6+1 or d4 × 10`);
  let plain = splitWords(plainDigits(text).toLowerCase())
    .join(" ")
    .replace(/[−–]/g, "-")
    .replace(/[x×]/g, "*")
    .replace(/ ?([-+*]) ?/g, "$1")
    .replace(/(?<=\d),(?=\d{3}(?!\d))/g, "");
  if (!plain || plain.length > 1000) throw refusal();
  let scale = 1;
  const group = /^(?:(\d+)\*)?\((.+?)\)(?:\*(\d+))?$/.exec(plain);
  if (group) [plain, scale] = [group[2], Number(group[1] ?? 1) * Number(group[3] ?? 1)];
  return plain.split(/(?<=.)(?=[-+])/).map((part) => {
    const term = /^([-+]?)(?:(\d+)\*)?(?:(\d*)d(\d+|%|f|\(\d+\))((?:[kd][hl]\d*|!|ro?\d+)*)|(\d+))(?:\*(\d+))?$/.exec(part);
    if (!term) throw refusal();
    const [, sign, before = "1", count, die, suffixes = "", constant = "1", after = "1"] = term;
    const times = scale * Number(sign + before) * Number(constant) * Number(after);
    return new DiceTerm(times, Number(count || 1), die ? dieNamed(die) : null, suffixes);
  });
}

/**
 * @param {Dice | Meter} dice
 * @param {string} text
 */
export function rollNotation(dice, text) {
  let total = 0;
  for (const { times, count, die, keep, explode, reroll, rerollOnce } of parseDice(text)) {
    let rolled = die === null ? 1 : 0;
    if (die !== null) for (const face of rollPool(dice, count, die, keep, explode, reroll, rerollOnce)) rolled += face;
    total = sized(total + sized(times * rolled));
  }
  return total;
}
