// The correction of one's own wrong call. It stays until it is put away, or a card is chosen.

import { h } from "../dom.js";
import { icon } from "../icon.js";
import { numberLine } from "../number_line.js";
import { roomPage, stored, t } from "../page.js";
import { workedOut } from "../sum.js";

export class Correction {
  /** It outlasts the view that brought it. @type {FeedbackView | null} */
  unread = null;
  /** @type {number | undefined} */
  whose = undefined;
  kept = stored("sessionStorage", `corrected ${roomPage.code} ${roomPage.for}`);
  lastRead = this.kept.read();

  /** @param {import("./turn.js").Turn} turn */
  constructor(turn) {
    this.turn = turn;
  }

  /** @param {PlayerView} view */
  follow({ feedback, person, shared }) {
    const owner = shared ? undefined : person;
    if (owner !== this.whose) this.unread = null;
    this.whose = owner;
    if (feedback?.correction && feedback.turn !== this.lastRead) this.unread = feedback;
  }

  /** It steps aside for whatever the table cannot go on without, but for choosing a card. */
  get onShow() {
    const task = this.turn.connection.view?.task;
    const isInTheWay = task && task !== "choose" && !this.turn.covered;
    return isInTheWay ? null : this.unread;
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
  function onclick() {
    turn.correction.putAway();
    turn.changed();
  }
  return h(
    "section.correction",
    { "aria-label": t("The sum, worked out") },
    workedOut(feedback),
    h("p.why", null, correctionInWords(feedback)),
    feedback.line && numberLine(feedback.line),
    h("button.primary", { type: "button", onclick }, icon("yes"), t("Got it")),
  );
}
