// The correction of one's own wrong call. It stays until it is put away, or a card is chosen.

import { h } from "../../shared/dom.js";
import { icon } from "../../shared/icon.js";
import { numberLine } from "../../lesson/number_line.js";
import { roomPage, stored, t } from "../../shared/page.js";
import { workedOut } from "../sum.js";

/** For this long it keeps own sums waiting, and outlasts even a new deal. */
const TO_READ_MS = 8000;
/** The Enter that sent the call may be pressed twice. */
const SETTLE_MS = 700;

export class Correction {
  /** It outlasts the view that brought it. @type {FeedbackView | null} */
  unread = null;
  shownAt = 0;
  /** @type {number | undefined} */
  whose = undefined;
  /** @type {number | undefined} */
  round = undefined;
  kept = stored("sessionStorage", `corrected ${roomPage.code} ${roomPage.for}`);
  lastRead = this.kept.read();

  /** @param {import("./turn.js").Turn} turn */
  constructor(turn) {
    this.turn = turn;
  }

  /** @param {PlayerView} view */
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

  /** It has the place of the keys, until they are wanted. Then it is a strip above the prompt. */
  get isLarge() {
    const view = this.turn.connection.view;
    const hasATask = view?.task && !this.turn.covered;
    return Boolean(this.unread && !hasATask && (!view?.own_sum || this.age < TO_READ_MS));
  }

  putAway() {
    if (!this.unread) return;
    this.kept.write((this.lastRead = this.unread.turn));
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
    turn.correction.putAway();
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
