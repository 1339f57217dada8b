// Draws one answer: the result large, then its dice and each step.

import { element } from "./dom.js";

/**
 * @typedef {import("./history.js").Shown} Shown
 * @typedef {import("./types.js").Result} Result
 */

const MOST_DICE_DRAWN = 40;
const SAMPLE = "The quick brown fox jumps over a lazy dog, 9876543210";
// A real list would make the browser number all the lists on the page again, at every answer.
const ITEM = { role: "listitem" };

/**
 * The shorter an answer, the larger its type, so that all of it shows at once.
 * @param {Result[]} results
 */
function answerSize(results) {
  const lines = results.flatMap((result) => result.lines);
  const length = lines.reduce((sum, line) => sum + line.text.length, 0);
  if (lines.length === 1 && length <= 16) return "huge";
  return lines.length <= 3 && length <= 90 ? "large" : "plain";
}

/** @param {{ lines: Result["lines"], refused?: boolean }} result */
function resultView({ lines, refused }) {
  const views = lines.map(({ label, text }) =>
    element(
      "p",
      { class: text.length > 24 ? "answer-line lengthy" : "answer-line" },
      label && element("span", { class: "answer-label" }, label, element("span", { class: "unseen" }, ": ")),
      element("b", {}, text),
    ),
  );
  return element("div", { class: refused ? "answer-lines refusal" : "answer-lines" }, views);
}

/** @param {{ die: string, face: string | number }} thrown */
function dieView({ die, face }) {
  return element("div", ITEM, element("span", {}, die), " ", element("b", {}, String(face)));
}

/** @param {Shown} answer */
function diceView(answer) {
  const dice = answer.dice.filter(({ die }) => die);
  if (!dice.length) return null;
  const faces = dice.slice(0, MOST_DICE_DRAWN).map(dieView);
  const more = dice.length - faces.length;
  const rest = more > 0 && element("div", { ...ITEM, class: "answer-more" }, `and ${more.toLocaleString("en")} more`);
  const total = answer.kind === "answered" && answer.results.length === 1 && answer.results[0].total;
  const isTotalNews = total && total !== String(dice[0].face);
  const sum = isTotalNews && element("div", { ...ITEM, class: "answer-more" }, "Table roll ", element("b", {}, total));
  return element("div", { class: "answer-dice", role: "list", "aria-label": "Dice" }, faces, rest, sum);
}

/** @param {import("./types.js").Told} told */
function stepsView(told) {
  const steps = told.map(({ depth, text }) => {
    const step = element("p", {}, text);
    step.style.setProperty("--depth", String(Math.min(depth, 6)));
    return step;
  });
  return element("div", { class: "answer-steps" }, steps);
}

/**
 * The steps of several results are folded away, and drawn only when they are opened.
 * @param {Result[]} results
 */
function foldedSteps(results) {
  const fold = element("details", { class: "fold" }, element("summary", {}, "Steps"));
  fold.addEventListener("toggle", () => fold.append(...results.map(({ told }) => stepsView(told))), { once: true });
  return fold;
}

/**
 * @param {Shown} answer
 * @param {Node} extras Goes after the dice and before the steps.
 */
export function answerView(answer, extras) {
  if (answer.kind === "refused") {
    const refusal = element("p", { class: "answer-result refusal" }, answer.message);
    return [refusal, diceView(answer), extras, stepsView(answer.told)].filter((each) => each !== null);
  }
  const { results } = answer;
  const isSingle = results.length === 1;
  const shown = isSingle
    ? resultView(results[0])
    : element("ol", {}, results.map((result) => element("li", {}, resultView(result))));
  return [
    element("div", { class: `answer-result ${answerSize(results)}` }, shown),
    diceView(answer),
    extras,
    isSingle ? stepsView(results[0].told) : foldedSteps(results),
  ].filter((each) => each !== null);
}

/**
 * The answer on one line, for the history and for reading aloud.
 * @param {Shown} answer
 */
export function answerInBrief(answer) {
  if (answer.kind === "refused") return answer.message;
  /** @param {Result} result */
  const brief = ({ lines }) => lines.map(({ label, text }) => (label ? `${label}: ${text}` : text)).join(", ");
  return answer.results.map(brief).join("; ");
}

/** Lays out a hidden answer in each size. A browser is slow the first time that it meets a size of type. */
export function rehearseAnswers() {
  const lines = [{ label: SAMPLE, text: SAMPLE }];
  const results = ["huge", "large", "plain"].map((size) => element("div", { class: `answer-result ${size}` }, resultView({ lines })));
  const dice = element("div", { class: "answer-dice" }, dieView({ die: SAMPLE, face: SAMPLE }));
  const stage = element("div", { class: "unseen", "aria-hidden": "true" }, results, dice);
  document.body.append(stage);
  stage.getBoundingClientRect();
  stage.remove();
}
