// The other half of in_node.py. It reads one request from each line of its input, and writes one answer for each.
import { createInterface } from "node:readline";

/** @type {Map<number, any>} */
const modules = new Map();

/**
 * Turn the marks that in_node.py leaves in JSON back into fractions and BigInts.
 * @param {any} module
 * @param {any} value
 * @returns {unknown}
 */
function revived(module, value) {
  if (Array.isArray(value)) return value.map((item) => revived(module, item));
  if (value === null || typeof value !== "object") return value;
  if ("$bigint" in value) return BigInt(value.$bigint);
  if ("$fraction" in value) return new module.Fraction(...value.$fraction.map(BigInt));
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, revived(module, item)]));
}

/**
 * JSON would hide these faults: it writes -0 as 0, NaN as null, and a whole Fraction much like any other.
 * @this {any}
 * @param {string} key
 * @param {unknown} value
 */
function strictly(key, value) {
  const isBadNumber = typeof value === "number" && (!Number.isSafeInteger(value) || Object.is(value, -0));
  if (isBadNumber || value === undefined || this[key]?.denominator === 1n) {
    throw new Error(`the result holds ${Object.is(value, -0) ? "-0" : value} at "${key}"`);
  }
  return value;
}

/**
 * @param {any} module
 * @param {{name: string, given: object, faces?: unknown[], seed?: number | string, log: boolean}} request
 */
function call(module, { name, given, faces, seed, log }) {
  let dice;
  try {
    dice = faces ? module.Dice.fixed(revived(module, faces)) : new module.Dice(revived(module, seed), { log });
    const result = module[name](revived(module, given), { dice });
    return { result: JSON.parse(JSON.stringify(result, strictly)), faces: dice.log };
  } catch (error) {
    if (!(error instanceof module.RuleError)) throw error;
    return { refusal: /** @type {Error} */ (error).message, faces: dice?.log ?? [] };
  }
}

/** @param {string} source */
function load(source) {
  return import(`data:text/javascript;base64,${Buffer.from(source).toString("base64")}`);
}

/** @param {any} request */
async function answer(request) {
  if ("source" in request) {
    modules.set(request.module, await load(request.source));
    return {};
  }
  const module = modules.get(request.module);
  if ("script" in request) return { result: await (await load(`export default ${request.script}`)).default(module) };
  return call(module, request);
}

for await (const line of createInterface({ input: process.stdin })) {
  const reply = await answer(JSON.parse(line)).catch((error) => ({
    crash: String(error.stack).replace(/data:text\/javascript;base64,[\w+/=]+/g, "module"),
  }));
  process.stdout.write(`${JSON.stringify(reply)}\n`);
}
