// The answer panel. On a phone it rises from the foot of the screen, and on a laptop it stands beside the sheet.

import { answerInBrief, answerView, rehearseAnswers } from "./answer-view.js";
import { afterPaint, element, icon, one } from "./dom.js";
import { afresh, ask, cancel, description } from "./engine.js";
import { HistoryView } from "./history-view.js";
import { actionOf, pinOf } from "./history.js";

/**
 * @typedef {import("./types.js").Request} Request
 * @typedef {import("./types.js").Answer} Answer
 * @typedef {import("./history.js").Turn} Turn
 */

const ICONS = {
  again: "M20 12a8 8 0 1 1-2.6-5.9L20 8.5M20 3.5v5h-5",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  pin: "M12 3.5l2.6 5.5 6 .8-4.4 4.2 1.1 6-5.3-2.9L6.7 20l1.1-6-4.4-4.2 6-.8z",
  history: "M12 7.5V12l3 2M21 12a9 9 0 1 1-18 0 9 9 0 0 1 18 0",
  close: "M6 9l6 6 6-6",
};
const SETTLED_MS = 500; // By now the first screen is drawn, and the reader has seldom tapped.
const PATIENCE_MS = 300; // Most answers come sooner, and a notice would only flicker.
const CLEARANCE = 8; // Pixels between a control and the panel.
const MOST_READ_ALOUD = 600;

/**
 * @param {keyof typeof ICONS} name
 * @param {string} label
 * @param {() => unknown} onclick
 */
function panelButton(name, label, onclick) {
  const drawing = icon(ICONS[name]);
  return element("button", { type: "button", class: `answer-${name}`, onclick }, drawing, element("span", {}, label));
}

/** @type {Turn | null} */
let current = null;
/** @type {HTMLElement | null} What had the focus on the sheet last. */
let cameFrom = null;
let room = 0;

/** @type {(request: Request) => unknown} */
let replay = (request) => waitFor(ask(request)).then((answer) => show(request, answer));

const past = new HistoryView(lookBack, (request) => replay(request));
const againButton = panelButton("again", "Roll again", () => current && replay(afresh(current.request)));
const copyButton = panelButton("copy", "Copy", copyAnswer);
const pinButton = panelButton("pin", "Pin", togglePin);
const historyButton = panelButton("history", "History", toggleHistory);
const closeButton = panelButton("close", "Close", closePanel);

const hint = element("p", { class: "answer-hint" }, "Roll on a table or use a rule, and the answer shows here.");
const body = element("div", { class: "answer-body", role: "group", "aria-label": "Answer", tabindex: 0 }, hint);
const notice = element("p", { class: "answer-notice", hidden: true });
const announcer = element("p", { class: "unseen", "aria-live": "polite", "aria-atomic": "true" });
const buttons = element("div", { class: "answer-buttons" }, closeButton, historyButton, pinButton, copyButton, againButton);
const panel = element("aside", { class: "results", "aria-label": "Results" }, body, notice, buttons, past.view, announcer);

/**
 * On a laptop the answer and the history both show, whichever view is set.
 * @param {"closed" | "answer" | "history"} view
 */
function setView(view) {
  panel.dataset.view = view;
  historyButton.setAttribute("aria-expanded", String(view === "history"));
  historyButton.hidden = view === "closed" && past.isEmpty;
  for (const button of [againButton, copyButton, pinButton]) button.hidden = !current;
  if (!current) return;
  const action = actionOf(current.request);
  againButton.hidden = !action?.random;
  pinButton.hidden = !action;
  one("span", againButton).textContent = action?.kind === "draw" ? "Draw again" : "Roll again";
  one("span", copyButton).textContent = "Copy";
  pinButton.setAttribute("aria-pressed", String(past.isPinned(pinOf(current))));
}

function toggleHistory() {
  if (panel.dataset.view === "history") setView(current ? "answer" : "closed");
  else setView("history");
  past.showNewest();
}

export function closePanel() {
  const hadFocus = panel.contains(document.activeElement);
  // A notice with a button belongs to work that is still going on.
  if (!notice.querySelector("button")) setNotice();
  setView("closed");
  if (hadFocus) (cameFrom?.isConnected ? cameFrom : historyButton).focus({ preventScroll: true });
}

/**
 * The A key leads to the answer and Escape leads back, since many entries may lie between the two.
 * @param {KeyboardEvent} event
 */
function followKey({ key, target, ctrlKey, metaKey, altKey }) {
  if (key === "Escape") closePanel();
  if (key !== "a" || ctrlKey || metaKey || altKey) return;
  if (/** @type {Element} */ (target).matches("input, select, textarea")) return;
  setView("answer");
  body.focus({ preventScroll: true });
}

/** The sheet leaves room for a panel that lies over it, and moves only if the control in use would be covered. */
function makeRoom() {
  const root = document.documentElement;
  const covered = panel.offsetWidth < root.clientWidth ? 0 : panel.offsetHeight;
  // The room never shrinks, since each change lays the whole sheet out again.
  room = Math.max(room, covered);
  root.style.scrollPaddingBottom = one("body > footer").style.marginBottom = `${room}px`;
  const used = document.activeElement;
  if (!covered || !used?.closest("main")) return;
  const { top, bottom } = used.getBoundingClientRect();
  const hidden = bottom + CLEARANCE - panel.getBoundingClientRect().top;
  if (hidden > 0 && top < innerHeight) scrollBy(0, hidden);
}

function togglePin() {
  if (current) pinButton.setAttribute("aria-pressed", String(past.togglePin(pinOf(current))));
}

async function copyAnswer() {
  if (!current) return;
  const { text } = current.answer;
  try {
    await navigator.clipboard.writeText(text);
    one("span", copyButton).textContent = "Copied";
    announce("Copied");
  } catch {
    // Browsers keep the clipboard from a page that is served without HTTPS, as on a home network.
    const box = element("textarea", { readonly: true, "aria-label": "The answer as text" }, text);
    setNotice("Copy the selected text.", box);
    box.focus();
    box.select();
  }
}

/** @param {string} text */
function announce(text) {
  // A new element is read out even when its words are the same as the last.
  announcer.replaceChildren(element("span", {}, text.slice(0, MOST_READ_ALOUD)));
}

/** @param {...(string | Node)} content With none, the notice goes away. */
function setNotice(...content) {
  notice.replaceChildren(...content);
  notice.hidden = !content.length;
}

/** @param {Turn} turn */
function display(turn) {
  const { title, given } = turn.answer;
  const extras = element("div", { class: "answer-extras" });
  const heading = element("p", { class: "answer-title" }, element("b", {}, title), given && ` ${given}`);
  const hadFocus = body.contains(document.activeElement);
  current = turn;
  body.replaceChildren(heading, ...answerView(turn.answer, extras));
  // The result and its dice are drawn first, and the longer parts beneath them a frame later.
  body.classList.add("is-new");
  afterPaint().then(() => body.classList.remove("is-new"));
  if (hadFocus) body.focus({ preventScroll: true });
  setNotice();
  setView("answer");
  past.mark(turn);
  announce(`${title}: ${answerInBrief(turn.answer)}`);
  requestAnimationFrame(() => (body.scrollTop = 0));
  return extras;
}

/** @param {Turn} turn */
function lookBack(turn) {
  display(turn);
  body.focus({ preventScroll: true });
}

/**
 * Shows a result or a refusal, and adds it to the history. Of any other answer, only the message is shown.
 * @param {Request} request
 * @param {Answer} answer
 * @returns {HTMLElement | null} An empty box under the dice of a result or refusal, for its own controls and chances.
 */
export function show(request, answer) {
  if (answer.kind === "answered" || answer.kind === "refused") {
    const turn = { request: afresh(request), answer, time: Date.now() };
    past.add(turn);
    return display(turn);
  }
  const message = answer.kind === "invalid" ? answer.faults.map((fault) => fault.message).join(" ") : answer.message;
  if (message) {
    setNotice(message);
    setView("answer");
    announce(message);
  }
  return null;
}

/**
 * Gives the same answer, and offers to cancel while it is slow to come.
 * @template T
 * @param {Promise<T>} answer
 */
export async function waitFor(answer) {
  const button = element("button", { type: "button", onclick: cancel }, "Cancel");
  const timer = setTimeout(() => {
    setNotice("Working it out…", button);
    announce("Working it out");
  }, PATIENCE_MS);
  const result = await answer;
  clearTimeout(timer);
  if (notice.contains(button)) setNotice();
  return result;
}

/**
 * Sets what "Roll again" and a pinned favourite do. The handler asks and shows, and for a draw it sets `without` to the
 * cards that are out by then.
 * @param {(request: Request) => unknown} handler
 */
export function onReplay(handler) {
  replay = handler;
}

export function startResults() {
  if (!description.entries.some((entry) => entry.actions.length)) return;
  past.onchange = () => setView(/** @type {"answer"} */ (panel.dataset.view));
  setView("closed");
  document.body.classList.add("plays");
  one("main").after(panel);
  one("main").addEventListener("focusin", ({ target }) => (cameFrom = /** @type {HTMLElement} */ (target)));
  addEventListener("keydown", followKey);
  setTimeout(rehearseAnswers, SETTLED_MS);
  new ResizeObserver(makeRoom).observe(panel);
  past.showNewest();
}
