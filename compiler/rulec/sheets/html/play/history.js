// What was asked and answered, and the pinned favourites. Both are kept between visits where the browser allows.

import { afresh, description } from "./engine.js";
import { recall, remember } from "./storage.js";

/**
 * @typedef {import("./types.js").Request} Request
 * @typedef {import("./types.js").Answered | import("./types.js").Refused} Shown An answer that the panel shows.
 * @typedef {{ request: Request, answer: Shown, time: number }} Turn
 * @typedef {{ request: Request, title: string, given: string }} Pin
 */

export const MOST_TURNS = 100;
// All the pages that are opened from files may share one small store, so each takes only a little of it.
const MOST_STORED_CHARACTERS = 200_000;
// The number changes whenever the shape of a turn or a pin does.
export const TURNS_KEY = `rulec-history-1 ${description.id}`;
export const PINS_KEY = `rulec-pins-1 ${description.id}`;

/**
 * @param {string} key
 * @returns {any[]}
 */
function storedList(key) {
  try {
    return JSON.parse(recall(key) ?? "[]").filter((/** @type {any} */ each) => each.request.name);
  } catch {
    return [];
  }
}

/**
 * Whether this page can still answer a request. It may have been made on an earlier build of the sheet.
 * @param {Request} request
 */
export function actionOf(request) {
  const entries = description.entries.filter((entry) => entry.name === request.name);
  return entries.flatMap((entry) => entry.actions).find((action) => action.kind === request.action);
}

/** @returns {Turn[]} The oldest is first. */
export function storedTurns() {
  return storedList(TURNS_KEY).filter(({ answer }) => answer?.kind === "refused" || answer?.results?.length);
}

/**
 * Keeps the newest turns that fit. One that is too large to keep does not cost the others their place.
 * @param {Turn[]} turns
 */
export function storeTurns(turns) {
  const kept = [];
  let room = MOST_STORED_CHARACTERS;
  for (const turn of [...turns].reverse()) {
    const text = JSON.stringify(turn);
    if (text.length > room) continue;
    room -= text.length;
    kept.unshift(text);
  }
  remember(TURNS_KEY, `[${kept.join(",")}]`);
}

/** @returns {Pin[]} */
export function storedPins() {
  return storedList(PINS_KEY).filter((pin) => actionOf(pin.request));
}

/** @param {Pin[]} pins */
export function storePins(pins) {
  remember(PINS_KEY, JSON.stringify(pins));
}

/**
 * A favourite is a question, whatever dice fell and whichever cards were out.
 * @param {Turn} turn
 * @returns {Pin}
 */
export function pinOf({ request, answer }) {
  return { request: { ...afresh(request), without: undefined }, title: answer.title, given: answer.given };
}

/**
 * @param {Pin} first
 * @param {Pin} second
 */
export function isSamePin(first, second) {
  /** @param {Pin} pin */
  const identity = ({ request, given }) => JSON.stringify([request.action, request.name, request.times ?? 1, given]);
  return identity(first) === identity(second);
}
