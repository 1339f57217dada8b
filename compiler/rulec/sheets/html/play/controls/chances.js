// The chance of each outcome of a rule. These come from trials, so they are never shown without a label that says so.

import { afterPaint, element } from "../dom.js";
import { estimate } from "../engine.js";

/** @typedef {import("../types.js").Request} Request */

/**
 * Rolling again asks the same question, so its figures are kept, and do not waver from roll to roll.
 * @type {{ question: string, reply: ReturnType<typeof estimate> } | null}
 */
let latest = null;

/** @param {Request} request */
export async function chancesOf({ action, name, inputs }) {
  const question = JSON.stringify([action, name, inputs]);
  if (latest?.question !== question) latest = { question, reply: estimate({ action, name, inputs }) };
  const asked = latest;
  const reply = await asked.reply;
  if (reply.kind === "stopped" && latest === asked) latest = null;
  return reply;
}

/**
 * Returns a box that fills with the chances once they are known.
 * @param {Request} request
 */
export function chancesView(request) {
  const box = element("div", { class: "chances" }, element("div", { class: "hint" }, "Estimating the chances…"));
  afterPaint().then(() => chancesOf(request)).then((reply) => {
    if (reply.kind !== "estimate") box.replaceChildren(reply.kind === "stopped" ? reply.message : "");
    else box.replaceChildren(element("div", { class: "estimate" }, reply.label), ...reply.figures.map(figureView));
  });
  return box;
}

/** @param {import("../types.js").Figure} figure */
function figureView({ label, outcomes, mean }) {
  const longest = Math.max(...outcomes.map(({ share }) => share));
  const bars = outcomes.map(({ text, share, chance }) => {
    const bar = element("span", { class: "share", "aria-hidden": "true" });
    bar.style.setProperty("--length", String(share / longest));
    return element("div", { role: "listitem" }, element("span", {}, text), " ", bar, element("b", {}, chance));
  });
  const heading = (label || mean) && element("div", {}, element("b", {}, label), mean && ` ${label ? "averages" : "Average"} ${mean}`);
  const list = element("div", { role: "list", "aria-label": label || "Chances" }, bars);
  return element("div", { class: "figure" }, heading, bars.length > 0 && list);
}
