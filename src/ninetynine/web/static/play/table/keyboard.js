// Lets a player play with a physical keyboard. Left and right choose a card, and up and down choose
// its amount or who goes next. Digits go to the answer box from anywhere, and Enter sends the
// answer or draws a card. In a workshop, C challenges another player's count, Escape takes the
// challenge back, and left and right pick a side in the vote.

import { digitOf, isBeingComposed, typeDigit } from "../../shared/digits.js";
import { focusOn } from "../../shared/dom.js";
import { isRightToLeft } from "../../shared/page.js";
import { withdrawChallenge } from "../../workshop/table/challenge.js";
import { focusOnNextStep } from "./choices.js";

/** @typedef {import("./turn.js").Turn} Turn */

/**
 * The step through the hand that each arrow makes, which follows the direction of writing.
 * @type {Record<string, number>}
 */
const ALONG = isRightToLeft ? { ArrowLeft: 1, ArrowRight: -1 } : { ArrowLeft: -1, ArrowRight: 1 };
/** @type {Record<string, number>} */
const UP_OR_DOWN = { ArrowUp: -1, ArrowDown: 1 };

/**
 * Handles a key. `own` is the extra sum that a child may be doing while she waits for her turn.
 * @param {KeyboardEvent} event
 * @param {Turn} turn
 * @param {import("../../lesson/table/own_sum_state.js").OwnSumState} own
 */
export function onKey(event, turn, own) {
  const target = /** @type {HTMLElement} */ (event.target);
  const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
  const isElsewhere =
    target.closest("select, textarea, .drawer") || !document.querySelector(".game");
  if (isShortcut || isElsewhere || isBeingComposed(event)) return;
  const { changeover } = turn;
  if (changeover.unclear) return chooseSum(event);
  challengeOrVote(event, turn);
  if (turn.task === "choose") chooseCardOrAmount(event, turn);
  const box = document.querySelector(".number-box");
  if (box instanceof HTMLInputElement) {
    typeDigit(event, box);
    if (event.key === "-" || event.key === "Backspace") box.focus();
  } else if (changeover.takesKeys) {
    const digit = digitOf(event);
    if (digit) changeover.press(digit);
  }
  // In an empty box, Backspace rubs out what she typed for the question before.
  if (event.key === "Backspace" && !(own.sum ? own : turn).digits) changeover.press("");
  if (event.key === "Enter" && !event.repeat && !target.closest("button, a")) {
    event.preventDefault();
    if (own.sum) own.answer();
    else if (turn.ready || changeover.holdsAnswer) turn.call();
    else if (turn.connection.view?.draw) turn.drawing.take();
    else if (turn.correction.isSettled) turn.correction.dismiss();
    turn.changed();
  }
}

/** Lets the arrows pick the sum that an unclear answer is for. @param {KeyboardEvent} event */
function chooseSum(event) {
  if (event.key in ALONG) focusOn(`.which-sum button:nth-child(${ALONG[event.key] < 0 ? 1 : 2})`);
  else if (event.key === "Enter" && event.target instanceof HTMLInputElement)
    event.preventDefault();
}

/** @param {KeyboardEvent} event @param {Turn} turn */
function challengeOrVote(event, turn) {
  const challenge = document.querySelector("button.challenge");
  // On a keyboard with no Latin letters, the key in the place of C counts.
  const isC = /^[a-z]$/i.test(event.key) ? event.key.toLowerCase() === "c" : event.code === "KeyC";
  if (isC && challenge instanceof HTMLElement) {
    challenge.click();
    event.preventDefault();
  }
  if (event.key === "Escape" && turn.connection.view?.task === "challenge") withdrawChallenge(turn);
  if (event.key in ALONG)
    focusOn(`.vote button:enabled:nth-child(${ALONG[event.key] < 0 ? 1 : 2})`);
}

/** @param {KeyboardEvent} event @param {Turn} turn */
function chooseCardOrAmount(event, turn) {
  const cards = turn.connection.view?.hand?.length ?? 0;
  const { choices, choice, mayGoNext, next } = turn;
  if (event.key in ALONG && cards) {
    turn.choose(stepFrom(turn.chosen ?? -1, ALONG[event.key], cards), { byArrow: true });
  } else if (event.key in UP_OR_DOWN && choices.length) {
    const at = choice === null ? -1 : choices.indexOf(choice);
    turn.pick(choices[stepFrom(at, UP_OR_DOWN[event.key], choices.length)]);
  } else if (event.key in UP_OR_DOWN && mayGoNext.length) {
    const at = next === null ? -1 : mayGoNext.indexOf(next);
    turn.sendTurnTo(mayGoNext[stepFrom(at, UP_OR_DOWN[event.key], mayGoNext.length)]);
  } else {
    return;
  }
  focusOnNextStep(turn);
  event.preventDefault();
}

/**
 * The next index in a list of `many`, wrapping at its ends. `at` is -1 if none is chosen yet.
 * @param {number} at @param {number} step @param {number} many
 */
function stepFrom(at, step, many) {
  if (at < 0) return step > 0 ? 0 : many - 1;
  return (at + step + many) % many;
}
