// Shows a player the right working after she has called (announced) a wrong count. The correction
// stays on her screen until she dismisses it or chooses her next card.

import { h, icon } from "../../shared/dom.js";
import { numberLine } from "../../lesson/number_line.js";
import { roomPage, stored, t } from "../../shared/page.js";
import { workedOut } from "../sum.js";

/**
 * The time allowed for reading a correction. For this long it holds back extra sums, and outlasts
 * even a new deal.
 */
const TO_READ_MS = 8000;
/**
 * Enter does not dismiss a correction this soon, since the Enter that sent the call may be pressed
 * twice.
 */
const SETTLE_MS = 700;

export class Correction {
  /**
   * The correction on screen, which is kept even after the server has stopped sending it.
   * @type {FeedbackView | null}
   */
  unread = null;
  shownAt = 0;
  /**
   * The person whom the correction is for, or undefined on a shared device.
   * @type {number | undefined}
   */
  whose = undefined;
  /** The round in which the correction was first shown. @type {number | undefined} */
  round = undefined;
  storage = stored("sessionStorage", `corrected ${roomPage.code} ${roomPage.for}`);
  /**
   * The turn of the last correction dismissed. It is stored so that a reload does not show it
   * again.
   */
  lastRead = this.storage.read();

  /** @param {import("./turn.js").Turn} turn */
  constructor(turn) {
    this.turn = turn;
  }

  /** Updates the correction from the server's latest view. @param {PlayerView} view */
  follow({ feedback, person, shared, table }) {
    const owner = shared ? undefined : person;
    const isStale = table?.round !== this.round && this.age > TO_READ_MS;
    if (owner !== this.whose || isStale) this.unread = null;
    this.whose = owner;
    const isNew = feedback?.turn !== this.lastRead && feedback?.turn !== this.unread?.turn;
    if (feedback?.correction && isNew)
      [this.unread, this.round, this.shownAt] = [feedback, table?.round, performance.now()];
  }

  get age() {
    return performance.now() - this.shownAt;
  }

  get isSettled() {
    return this.age > SETTLE_MS;
  }

  /**
   * True while the correction takes the keypad's place. Once the keypad is needed, it shrinks to a
   * strip above the prompt.
   */
  get isLarge() {
    const view = this.turn.connection.view;
    // On a shared device, the next player's task waits until she has uncovered her hand.
    const hasATask = view?.task && !this.turn.covered && !view.table_device;
    return Boolean(this.unread && !hasATask && (!view?.own_sum || this.age < TO_READ_MS));
  }

  dismiss() {
    if (!this.unread) return;
    this.storage.write((this.lastRead = this.unread.turn));
    this.unread = null;
  }
}

/** @param {FeedbackView} feedback */
export function correctionInWords({ call, correction }) {
  return `${t("Not {call}.", { call })} ${correction}`;
}

/** @param {FeedbackView} feedback @param {import("./turn.js").Turn} turn */
export function correctionPanel(feedback, turn) {
  const { isLarge } = turn.correction;
  function onclick() {
    turn.correction.dismiss();
    turn.changed();
  }
  return h(
    "section.correction",
    { "aria-label": t("The sum, worked out"), class: !isLarge && "strip" },
    workedOut(feedback),
    h("p.why", null, correctionInWords(feedback)),
    isLarge && feedback.line && numberLine(feedback.line),
    h(
      "button.got-it",
      { type: "button", class: isLarge && "primary", onclick },
      icon("yes"),
      t("Got it"),
    ),
  );
}
