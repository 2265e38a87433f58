// Keeps digits that were meant for one sum from answering another. A child looks at the keys, so
// she may not see the table's question take the place of her own sum (an extra sum that she does
// while she waits), or the other way round. No length of time shows that she has noticed.
//
// On her turn, the keys go on working for her own sum until she chooses a card. Any other new
// question has nothing to choose, so her answer goes with a `doubt`. The server takes a right
// answer for the sum that it fits, and otherwise she is asked which sum she meant.

import { digitsIn } from "./keypad.js";

/**
 * A question as it was on screen. `own` is the number of an own sum, or 0 for the table's question.
 * @typedef {object} Question
 * @property {string} key
 * @property {number} own
 * @property {(answer: string) => import("../../shared/dom.js").Child} written The question with
 *   this answer in its place.
 */
/** @typedef {CallCommand | CallOpeningCommand | RetryCommand | CheckCommand | AnswerOwnSumCommand} TypedAnswer */

export class Changeover {
  /** The question that is on screen. @type {Question | null} */
  shown = null;
  /** True once she has answered the question that is on screen. */
  isAnswered = false;
  /** The question that she may still think she is answering. @type {Question | null} */
  missed = null;
  /** The digits that she has typed for the missed question. */
  digits = "";
  /** An answer that waits for her to say which sum it is for. @type {TypedAnswer | null} */
  unclear = null;

  /** @param {import("./turn.js").Turn} turn */
  constructor(turn) {
    this.turn = turn;
  }

  /**
   * Notes the question that is now on screen, if any. `typed` is what she had typed for the one
   * before, and `isSameSum` is true if the new question only carries that one on.
   * @param {Question | null} question @param {string} typed @param {boolean} isSameSum
   */
  follow(question, typed, isSameSum) {
    const before = this.shown;
    this.shown = question;
    if (question?.key === before?.key) return;
    // She may be about to answer an own sum again, since its next try or step never appeared.
    const isCutShort = !this.isAnswered || (before?.own && !question?.own);
    if (before && isCutShort && !isSameSum) {
      this.missed ??= before;
      if (!this.isAnswered) this.digits = digitsIn(this.digits + typed, this.turn.connection.rules);
    }
    this.isAnswered = false;
    this.unclear = null;
    // A change can pass unnoticed only if it is between an own sum and the table's question.
    const isAlike = Boolean(question?.own) === Boolean(this.missed?.own);
    if (question && isAlike && !isSameSum) this.end();
  }

  /** Notes that she has shown that she knows which question is on screen. */
  end() {
    [this.missed, this.unclear, this.digits] = [null, null, ""];
  }

  get awaitsCard() {
    return this.turn.connection.view?.task === "choose" && this.turn.chosen === null;
  }

  /** True while the keys belong to the missed question, since the screen has no other for them. */
  get takesKeys() {
    return Boolean(this.missed && (this.awaitsCard || this.turn.connection.view?.draw));
  }

  /** True if she has typed an answer to her own sum, which Enter and the green key now send. */
  get holdsAnswer() {
    return this.takesKeys && this.awaitsCard && Boolean(this.missed?.own) && /\d/.test(this.digits);
  }

  /** Adds a digit to those for the missed question, or with no text rubs one out.
   * @param {string} text */
  press(text) {
    const { rules } = this.turn.connection;
    this.digits = text ? digitsIn(this.digits + text, rules) : this.digits.slice(0, -1);
    this.turn.changed();
  }

  /** Sends a number as her answer to the missed question, if that was an own sum. */
  answerMissed(call = Number(this.digits)) {
    const { connection } = this.turn;
    const [number, person] = [this.missed?.own, connection.view?.person];
    this.digits = "";
    if (number && person !== undefined)
      connection.send({ do: "answer-own-sum", person, number, call });
    this.turn.changed();
  }

  /**
   * Sends an answer to the question on screen, and returns the server's reply. If she must say
   * which sum she meant, the reply has no reason to show.
   * @param {TypedAnswer} answer @returns {Promise<Reply>}
   */
  async send(answer) {
    const { missed, shown } = this;
    const joined = Number(digitsIn(`${this.digits}${answer.call}`, this.turn.connection.rules));
    const doubt = missed && { own_sum: missed.own, call: joined };
    this.isAnswered = true;
    const reply = await this.turn.connection.send(doubt ? { ...answer, doubt } : answer);
    if (this.shown?.key === shown?.key && (reply.refused || missed)) this.isAnswered = false;
    if (reply.refused === "confirm") {
      if (this.shown?.key === shown?.key && this.missed) this.unclear = answer;
      return { ...reply, reason: "" };
    }
    if (!reply.refused && this.missed === missed) {
      // If the question is still there, the server took the answer for the missed one.
      if (this.shown?.key === shown?.key) this.digits = "";
      else this.end();
    }
    return reply;
  }

  /** The unclear answer as a whole number for the missed question, with any digits from before. */
  get forMissed() {
    const { rules } = this.turn.connection;
    const call = this.unclear?.call ?? 0;
    const joined = Number(digitsIn(`${this.digits}${call}`, rules));
    return joined <= (rules?.limit ?? 0) ? joined : call;
  }
}
