/** The worker, in which the rules run. `engine.js` sends it the description first, and then one job at a time. */

import { Answerer } from "./answers.js";
import { Job } from "./calls.js";
import { readDescription } from "./description.js";
import { estimateOf } from "./estimates.js";

/** @import { Answer, Estimate, Game, Request, Stored } from "./types.js" */
/** @typedef {{ description: string } | { job: "ask" | "estimate", request: Request }} Message */

/**
 * @param {{ onmessage?: (event: { data: Message }) => void, postMessage(reply: Answer | Estimate): void }} scope
 * @param {Game} game
 */
export function serve(scope, game) {
  /** @type {Stored} */
  let stored;
  scope.onmessage = ({ data }) => {
    if ("description" in data) stored = readDescription(data.description);
    else scope.postMessage(replyTo(data.job, data.request, stored, game));
  };
}

/**
 * @param {"ask" | "estimate"} kind
 * @param {Request} request
 * @param {Stored} stored
 * @param {Game} game
 * @returns {Answer | Estimate}
 */
function replyTo(kind, request, stored, game) {
  const entry = stored.entries.find(({ name }) => name === request.name);
  const action = entry?.actions.find((each) => each.kind === request.action);
  // The history may hold a request from an older copy of the page.
  if (!entry || !action) return { kind: "stopped", message: entry?.withheld ?? "This is no longer on the sheet." };
  const job = new Job(game, entry, action, request);
  if (job.faults.length > 0) return { kind: "invalid", faults: job.faults };
  if (kind === "estimate") return estimateOf(job);
  return new Answerer(stored, new Map(stored.tables.map((table) => [table.name, table])), job, request).answer();
}
