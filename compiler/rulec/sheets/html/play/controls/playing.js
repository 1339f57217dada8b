// Sends a request, and shows its answer everywhere that it belongs: in the panel, on the sheet and in the deck.

import { all, element, icon } from "../dom.js";
import { ask, rerolling } from "../engine.js";
import { actionOf } from "../history.js";
import { show, waitFor } from "../results.js";
import { chancesView } from "./chances.js";
import { deckNamed } from "./deck.js";
import { light, wayToLight } from "./lights.js";

/** @typedef {import("../types.js").Request} Request */
/** @typedef {import("../types.js").Answered} Answered */

const MOST_PARTS_SHOWN = 6;

/**
 * Returns the answer. One that says what to type next, or what was typed wrongly, is left for the caller to show.
 * @param {Request} asked
 */
export async function play(asked) {
  const deck = asked.action === "draw" && !asked.reroll ? deckNamed(asked.name) : null;
  const request = deck ? { ...asked, without: deck.cardsOut() } : asked;
  /** @type {import("../types.js").Answer} */
  const answer =
    deck && !deck.cardsLeft().length ? { kind: "stopped", message: deck.summary() } : await waitFor(ask(request));
  if (answer.kind === "invalid" || answer.kind === "wanting") return answer;
  const extras = show(request, answer);
  if (answer.kind === "stopped") return answer;
  light(answer.kind === "answered" ? answer.hits : []);
  if (answer.kind === "refused" || !extras) return answer;
  extras.parentElement?.prepend(...wayToLight());
  deck?.takeOut(answer.results.flatMap(({ card }) => card ?? []));
  if (deck) extras.append(...cardText(answer), element("div", { class: "hint" }, deck.summary()));
  extras.append(...rerollers(request, answer));
  // The chances come last, after the steps.
  if (request.action === "rule" && actionOf(request)?.random) extras.parentElement?.append(chancesView(request));
  return answer;
}

/**
 * Returns what a single drawn card says beyond its cells. The sheet may have worded it from columns that the page lacks.
 * @param {Answered} answer
 */
function cardText({ results, hits, dice }) {
  const card = document.getElementById(hits[0]?.spots.find(({ row }) => row === undefined)?.anchor ?? "");
  // The printed text of a card that rolls would stand at odds with the rolled text.
  if (!card || dice.length > 1) return [];
  const told = results[0].lines.map(({ text }) => text);
  const texts = all(":scope > p:not([class])", card).map((each) => each.textContent?.trim() ?? "");
  return texts.filter((text) => !told.includes(text)).map((text) => element("p", { class: "answer-card" }, text));
}

/**
 * Plays a request that has no form to show its faults, such as one from the history.
 * @param {Request} request
 */
export async function replay(request) {
  const answer = await play(request);
  if (answer.kind === "invalid" || answer.kind === "wanting") show(request, answer);
}

/**
 * Returns the parts that can be rolled again alone. A card stays drawn, so only the rolls in its text can be.
 * @param {Request} request
 * @param {Answered} answer
 * @returns {import("../types.js").Part[]}
 */
function partsOf(request, { results, dice }) {
  if (results.length > 1 && request.action !== "draw") {
    const texts = results.map(({ lines }) => lines[0]?.text ?? "");
    const wholes = results.map(({ from, to }, at) => ({ label: `Result ${at + 1}`, text: texts[at], depth: 0, from, to }));
    return wholes.filter(({ from, to }) => from < to);
  }
  const inside = results.flatMap(({ parts, from, card }) => parts.filter((part) => !card || part.from > from));
  // To roll all the dice again is what "Roll again" does.
  return inside.filter(({ from, to }) => to - from < dice.length);
}

/**
 * @param {Request} request
 * @param {Answered} answer
 */
function rerollers(request, answer) {
  const buttons = partsOf(request, answer).map((part) =>
    element(
      "button",
      {
        type: "button",
        "aria-label": `Reroll ${part.label}: ${part.text}`,
        onclick: () => replay(rerolling(request, answer, part)),
      },
      icon("M20 12a8 8 0 1 1-2.6-5.9L20 8.5M20 3.5v5h-5"),
      element("span", {}, element("i", {}, part.label), " ", element("b", {}, part.text)),
    ),
  );
  if (!buttons.length) return [];
  const parts = element("div", { class: "parts", role: "group", "aria-label": "Reroll one part" }, buttons);
  if (buttons.length <= MOST_PARTS_SHOWN) return [parts];
  const summary = element("summary", {}, "Reroll one part");
  return [element("details", { class: "fold", open: Boolean(request.reroll) }, summary, parts)];
}
