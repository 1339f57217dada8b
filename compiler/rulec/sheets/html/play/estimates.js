/** Estimates the chance of each outcome of a request, by trying it many times. */

import { div } from "../../../codegen/js/runtime/arithmetic.js";
import { Dice } from "../../../codegen/js/runtime/dice.js";
import { isRecord, said, withoutPictures } from "./words.js";

/** @import { Job } from "./calls.js" */
/** @import { Estimate, Figure, NumberType, Type } from "./types.js" */
/** @typedef {{ text: string, count: number, value: unknown }} Tally */

const MOST_TRIALS = 10_000;
const MOST_MILLISECONDS = 1500;
/** Fewer trials than this would give figures that mislead. */
const FEWEST_TRIALS = 100;
const MOST_OUTCOMES = 12;
const LONGEST_OUTCOME = 80;

/**
 * @param {Job} job
 * @returns {Estimate}
 */
export function estimateOf(job) {
  const { values, refusals } = tryOut(job);
  const trials = values.length + refusals.length;
  if (job.action.random && trials < FEWEST_TRIALS) {
    return { kind: "estimate", trials, label: "This is too slow to roll for an estimate", figures: [] };
  }
  const every = aspectsOf(values, job.action.result).flatMap(({ label, type, values: seen }) => {
    const tallies = tallied(seen, type);
    return tallies.length > 0 ? [{ label, type, tallies }] : [];
  });
  const varying = every.filter(({ tallies }) => tallies.length > 1);
  const figures = (varying.length > 0 ? varying : every).flatMap(({ label, type, tallies }) =>
    type.kind === "number" ? numberFigure(label, tallies, type, trials) : textFigure(label, tallies, type, trials),
  );
  if (refusals.length > 0) {
    figures.push({ label: "Refusals", outcomes: [outcome("The rules refuse", refusals.length, trials)] });
  }
  const noun = job.action.kind === "draw" ? "draw" : "roll";
  const tries = `${trials.toLocaleString("en")} ${noun}${trials === 1 ? "" : "s"}`;
  return { kind: "estimate", trials, label: `Estimated from ${tries}`, figures };
}

/** @param {Job} job */
function tryOut(job) {
  // The seed is fixed, so that the same question always gets the same figures.
  const dice = new Dice(1);
  const deadline = performance.now() + MOST_MILLISECONDS;
  const values = [];
  const refusals = [];
  for (let left = job.action.random ? MOST_TRIALS : 1; left > 0 && performance.now() < deadline; left--) {
    const { value, refusal } = job.call(dice);
    if (refusal === null) values.push(value);
    else refusals.push(refusal);
  }
  return { values, refusals };
}

/**
 * Split the results into what is worth a figure each: the name of a named row, or else each field of a record.
 * @param {unknown[]} values
 * @param {Type} type
 * @returns {{ label: string, type: Type, values: unknown[] }[]}
 */
function aspectsOf(values, type) {
  if (type.kind !== "record") return [{ label: "Result", type, values }];
  return (type.table && type.named ? type.fields.slice(0, 1) : withoutPictures(type.fields)).map((field) => ({
    label: field.label,
    type: field.type,
    values: values.map((value) => (isRecord(value) ? value[field.name] : null)),
  }));
}

/**
 * @param {unknown[]} values
 * @param {Type} type
 */
function tallied(values, type) {
  /** @type {Map<string, Tally>} */
  const tallies = new Map();
  for (const value of values) {
    const text = said(value, type);
    const tally = tallies.get(text) ?? { text, count: 0, value };
    tally.count += 1;
    tallies.set(text, tally);
  }
  return [...tallies.values()];
}

/**
 * Numbers go in order, and in ranges of one width if there are many. The average is of those that are not none.
 * @param {string} label
 * @param {Tally[]} tallies
 * @param {NumberType} type
 * @param {number} trials
 * @returns {Figure[]}
 */
function numberFigure(label, tallies, type, trials) {
  const numbers = tallies.filter(({ value }) => value !== null).sort((a, b) => Number(a.value) - Number(b.value));
  const nones = tallies.filter(({ value }) => value === null);
  const outcomes = [...inRanges(numbers), ...nones].map(({ text, count }) => outcome(text, count, trials));
  if (numbers.length < 2) return [{ label, outcomes }];
  const total = sum(numbers.map(({ value, count }) => Number(value) * count));
  const average = total / sum(numbers.map(({ count }) => count));
  // An estimate has no more than three digits that can be trusted.
  const size = Math.abs(average);
  const scale = size >= 100 ? 1 : size >= 1 ? 10 : 100;
  const rounded = Math.round(Number(average.toPrecision(3)) * scale) + 0;
  return [{ label, outcomes, mean: Number.isSafeInteger(rounded) ? said(div(rounded, scale), type) : undefined }];
}

/** @param {Tally[]} numbers These are in order. */
function inRanges(numbers) {
  if (numbers.length <= MOST_OUTCOMES) return numbers;
  const low = Number(numbers[0].value);
  const span = Number(numbers[numbers.length - 1].value) - low;
  const isWhole = numbers.every(({ value }) => typeof value === "number");
  const width = isWhole ? Math.ceil((span + 1) / MOST_OUTCOMES) : span / (MOST_OUTCOMES - 0.5);
  /** @type {Tally[][]} */
  const ranges = [];
  for (const tally of numbers) (ranges[Math.floor((Number(tally.value) - low) / width) || 0] ??= []).push(tally);
  return Object.values(ranges).map((range) => ({
    text: range.length > 1 ? `${range[0].text} to ${range[range.length - 1].text}` : range[0].text,
    count: sum(range.map(({ count }) => count)),
  }));
}

/**
 * Members keep their own order, and anything else goes likeliest first. What hardly ever repeats gets no figure.
 * @param {string} label
 * @param {Tally[]} tallies
 * @param {Type} type
 * @param {number} trials
 * @returns {Figure[]}
 */
function textFigure(label, tallies, type, trials) {
  tallies.sort((a, b) => b.count - a.count);
  const isMany = tallies.length > MOST_OUTCOMES;
  const shown = isMany ? tallies.slice(0, MOST_OUTCOMES - 1) : tallies;
  const others = sum(tallies.slice(shown.length).map(({ count }) => count));
  if (others > trials / 2 && type.kind !== "choice") return [];
  /** @type {unknown[]} */
  const order = type.kind === "bool" ? [true, false, null] : type.kind === "choice" ? [...type.members, null] : [];
  if (!isMany) shown.sort((a, b) => order.indexOf(a.value) - order.indexOf(b.value));
  const outcomes = shown.map(({ text, count }) => outcome(text, count, trials));
  return [{ label, outcomes: isMany ? [...outcomes, outcome("Anything else", others, trials)] : outcomes }];
}

/**
 * Trials cannot show that anything is certain, so no chance reads 100% or 0%, unless no dice are thrown.
 * @param {string} text
 * @param {number} count
 * @param {number} trials
 */
function outcome(text, count, trials) {
  const percent = Math.round((100 * count) / trials);
  const chance = percent === 0 ? "<1%" : percent === 100 && trials > 1 ? ">99%" : `${percent}%`;
  const characters = [...text];
  const brief = characters.length > LONGEST_OUTCOME ? `${characters.slice(0, LONGEST_OUTCOME).join("")}…` : text;
  return { text: brief, share: count / trials, chance };
}

/** @param {number[]} numbers */
function sum(numbers) {
  return numbers.reduce((total, number) => total + number, 0);
}
