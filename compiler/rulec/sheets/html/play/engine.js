/** The page's way to the rules. They run in a worker, so that nothing they do can freeze the page. */

import { readDescription } from "./description.js";

/** @typedef {import("./types.js").Answer} Answer */
/** @typedef {import("./types.js").Request} Request */
/** @typedef {import("./types.js").Stopped} Stopped */

const CANNOT_RUN = "The rules could not be run here. Try opening this file in another browser.";

/** @param {string} id */
function storedText(id) {
  return document.getElementById(id)?.textContent ?? "";
}

/**
 * What this page can play. On a sheet that does not play, it has no entries.
 * @type {import("./types.js").Description}
 */
export const description = storedText("play-description")
  ? readDescription(storedText("play-description"))
  : { id: "", title: "", entries: [] };

/** @type {string | undefined} */
let workerAddress;

/** A worker that does one job at a time. A new job ends the one before it. */
class Lane {
  /** @type {Worker | null} */
  #worker = null;
  /** @type {((reply: any) => void) | null} */
  #settle = null;

  start() {
    if (this.#worker) return this.#worker;
    if (!workerAddress) {
      const script = JSON.parse(storedText("play-worker"));
      workerAddress = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
    }
    const worker = new Worker(workerAddress);
    worker.onmessage = (event) => this.#finish(event.data);
    worker.onerror = () => this.stop(CANNOT_RUN);
    worker.postMessage({ description: storedText("play-description") });
    return (this.#worker = worker);
  }

  /**
   * @param {"ask" | "estimate"} job
   * @param {Request} request
   * @returns {Promise<any>}
   */
  run(job, request) {
    if (this.#settle) this.stop("");
    return new Promise((resolve) => {
      this.#settle = resolve;
      try {
        this.start().postMessage({ job, request });
      } catch {
        this.stop(CANNOT_RUN);
      }
    });
  }

  cancel() {
    if (this.#settle) this.stop("");
  }

  /** @param {string} message */
  stop(message) {
    if (this.#worker) {
      this.#worker.onmessage = this.#worker.onerror = null;
      this.#worker.terminate();
    }
    this.#worker = null;
    this.#finish({ kind: "stopped", message });
  }

  /** @param {unknown} reply */
  #finish(reply) {
    const settle = this.#settle;
    this.#settle = null;
    settle?.(reply);
  }
}

// Estimates have a worker of their own, so that a tap never waits for one.
const answerLane = new Lane();
const estimateLane = new Lane();
// The first tap should not wait for a worker to load.
if (description.entries.length > 0) queueMicrotask(() => answerLane.start());

/**
 * Run a rule, roll, look up or draw. The promise never rejects.
 * @param {Request} request
 * @returns {Promise<Answer>}
 */
export function ask(request) {
  return answerLane.run("ask", request);
}

/**
 * Estimate the chance of each outcome. The request's dice and `times` are ignored.
 * @param {Request} request
 * @returns {Promise<import("./types.js").Estimate | import("./types.js").Invalid | Stopped>}
 */
export function estimate(request) {
  return estimateLane.run("estimate", request);
}

/** End any work in hand. Whoever asked for it gets a `stopped` answer. */
export function cancel() {
  answerLane.cancel();
  estimateLane.cancel();
}

/**
 * Return the same request with fresh dice.
 * @param {Request} request
 * @returns {Request}
 */
export function afresh({ action, name, inputs, times, without }) {
  return { action, name, inputs, times, without };
}

/**
 * Return a request that rolls one part, or one of several results, again and keeps the rest of the answer.
 * @param {Request} request
 * @param {import("./types.js").Answered} answer
 * @param {{ from: number, to: number }} part
 * @returns {Request}
 */
export function rerolling(request, answer, { from, to }) {
  return { ...afresh(request), reroll: { dice: answer.dice, from, to } };
}
