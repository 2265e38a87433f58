// Fetches the answers and guesses that participants send from their phones during a workshop's
// closing slides. On the console (the host's page for running the room), it lists the answers so
// that she can choose which to show.

import { h } from "../../shared/dom.js";
import { request, roomPath, tn } from "../../shared/page.js";
import { typedAnswerForm } from "./typed_answers.js";

/** @typedef {import("../../shared/console/controls.js").Controls} Controls */

const EVERY_MS = 1500;

/** @type {SentIn} */
let latest = { slide: null, answers: [], pages: 1, guesses: 0 };
/** When `latest` was asked for. A request that another has overtaken is out of date. */
let latestAskedAt = -Infinity;
let asked = { at: -Infinity, state: "" };
/**
 * The place of each answer in the list. The server keeps no order, so answers stay in the order in
 * which this page first saw them.
 * @type {Map<string, number>}
 */
const places = new Map();

/**
 * The answers and guesses for the current slide, or null until they have been fetched.
 * @param {Controls} controls
 */
export function sentIn(controls) {
  refresh(controls);
  return latest.slide === controls.view.slide ? latest : null;
}

/** @param {Controls} controls */
async function refresh(controls) {
  const { slide, question, voting, room } = controls.view;
  const state = `${slide} ${question} ${voting}`;
  const isNew = state !== asked.state;
  if (!slide || (!isNew && performance.now() - asked.at < EVERY_MS)) return;
  const asking = (asked = { at: performance.now(), state });
  try {
    // In a rehearsal, this makes the simulated players send in their answers.
    if (isNew && room.rehearsal) await request(roomPath("/rehearse"), "");
    /** @type {SentIn} */
    const found = await (await request(roomPath("/sent-in"))).json();
    if (asking.at < latestAskedAt || asked.state !== state) return;
    latestAskedAt = asking.at;
    for (const { key } of found.answers) {
      if (!places.has(`${slide} ${key}`)) places.set(`${slide} ${key}`, places.size);
    }
    /** @param {Gathered} answer */
    const place = (answer) => places.get(`${slide} ${answer.key}`) ?? 0;
    found.answers.sort((one, other) => place(one) - place(other));
    latest = found;
    controls.changed();
  } catch {
    // The page already says that the server is away, and this request is made again later.
    if (isNew && asked === asking) setTimeout(() => (asking.state = ""), EVERY_MS);
  }
}

/** Fetches the list again at once. @param {Controls} controls */
function refreshNow(controls) {
  asked = { ...asked, at: -Infinity };
  return refresh(controls);
}

/**
 * The answers to a question, and the host's box for typing more while phones cannot.
 * @param {Controls} controls @param {number} question @param {Gathered[]} answers
 */
export function answerList(controls, question, answers) {
  const { question: open, voting } = controls.view;
  return [
    open === null && !voting && typedAnswerForm(controls, question, () => refreshNow(controls)),
    answersToTick(controls, question, answers),
  ];
}

/** @param {Controls} controls @param {number} question @param {Gathered[]} answers */
function answersToTick(controls, question, answers) {
  /** @param {Gathered[]} chosen @param {boolean} shown */
  async function choose(chosen, shown) {
    /** @type {AnswersToShow} */
    const choice = { question, keys: chosen.map((it) => it.key), shown };
    try {
      await request(roomPath("/answers/show-gathered"), JSON.stringify(choice));
      await refreshNow(controls);
    } catch (error) {
      controls.refusal = /** @type {Error} */ (error).message;
      controls.attempt += 1;
    }
  }
  const total = answers.reduce((sum, it) => sum + it.times, 0);
  return (
    total > 0 &&
    h(
      "fieldset",
      null,
      h(
        "legend",
        null,
        `${tn("{number} answer", "{number} answers", total)}. Tick those to show and to print.`,
      ),
      h(
        "div.row",
        null,
        controls.button("", "Show all", () => choose(answers, true)),
        controls.button(".quiet", "Hide all", () => choose(answers, false)),
      ),
      answers.map((it) =>
        h(
          "div",
          { key: it.key },
          controls.toggle(answerLabel(it), it.shown, (on) => choose([it], on)),
        ),
      ),
    )
  );
}

/**
 * A `Gathered` stands for all the answers that say the same thing, and `times` counts them.
 * @param {Gathered} answer
 */
function answerLabel({ text, times, votes }) {
  const counts = [
    times > 1 && `×${times}`,
    votes > 0 && tn("{number} vote", "{number} votes", votes),
  ];
  return h(
    "span",
    null,
    h("bdi", null, text),
    " ",
    h("b", null, counts.filter(Boolean).join(" · ")),
  );
}
