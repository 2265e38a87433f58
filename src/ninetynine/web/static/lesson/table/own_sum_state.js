// The state of a child's own sum, which is an extra sum that she does while she waits for her turn.
// It holds her digits, times her and sends her answer. Her turn can interrupt at any moment, so it
// also keeps digits that were meant for one sum from answering the other.

import { digitsIn } from "../../play/table/keypad.js";
import { Stopwatch } from "../../play/table/timing.js";

const CHEER_MS = 1500;
/**
 * The wait before a half-typed sum that has come back can be sent. A double tap on Call would
 * otherwise send digits that were typed before her turn.
 */
const SETTLE_MS = 600;
/** @type {Command["do"][]} */
const OWN_COMMANDS = ["answer-own-sum", "ask-for-steps"];

export class OwnSumState {
  /** The own sum that is on screen, if any. @type {OwnSumView | undefined} */
  sum = undefined;
  digits = "";
  /** The sum that the digits belong to. */
  key = "";
  newest = 0;
  hasFollowed = false;
  cheersUntil = 0;
  settlesAt = 0;

  /** @param {import("../../play/table/turn.js").Turn} turn */
  constructor(turn) {
    this.turn = turn;
    this.connection = turn.connection;
    this.stopwatch = new Stopwatch(turn.connection);
  }

  /**
   * Updates the state from the server's latest view. Call this before `Turn.follow` is given the
   * same view.
   * @param {PlayerView} view
   */
  follow(view) {
    const isHeldBack = view.room.paused || this.turn.correction.isLarge;
    const [before, sum] = [this.sum, isHeldBack ? undefined : view.own_sum];
    const isFirstView = !this.hasFollowed;
    this.sum = sum;
    this.hasFollowed = true;
    if (!sum) {
      if (before) this.stopwatch.pause();
      this.stopwatch.watch();
      // Keys that were meant for her own sum must not answer the table's.
      if (before && (this.digits || view.task === "choose")) this.turn.ignoreKeysForAMoment();
      return;
    }
    const key = `${view.person} ${sum.number}`;
    if (key !== this.key) {
      this.key = key;
      this.begin(sum, before);
      // The time is unknown if she may have seen this sum before the page was loaded, or before
      // another sum took its place.
      if (isFirstView || sum.number < this.newest) this.stopwatch.discard();
      this.newest = Math.max(this.newest, sum.number);
    } else if (!before) {
      this.stopwatch.resume();
      if (this.digits) this.settlesAt = performance.now() + SETTLE_MS;
    }
    this.stopwatch.watch();
  }

  /** @param {OwnSumView} sum @param {OwnSumView | undefined} before */
  begin(sum, before) {
    const { turn } = this;
    this.stopwatch.start();
    this.digits = "";
    if (sum.was_a_check && turn.asked === "check") {
      this.digits = turn.digits;
      this.stopwatch.startedAt = turn.stopwatch.startedAt;
    }
    this.cheersUntil = before && sum.solved > before.solved ? performance.now() + CHEER_MS : 0;
  }

  get cheering() {
    return performance.now() < this.cheersUntil;
  }

  get sending() {
    return this.connection.isAwaiting((ask) => OWN_COMMANDS.includes(ask.do));
  }

  get ready() {
    return !this.sending && /\d/.test(this.digits);
  }

  /** @param {string} text */
  type(text) {
    if (!this.sending) this.digits = digitsIn(text, this.connection.rules);
    this.settlesAt = 0;
    this.turn.changed();
  }

  /** The fields by which a command names the sum: whose it is, and its number. */
  get named() {
    const person = this.connection.view?.person;
    return this.sum && person !== undefined ? { person, number: this.sum.number } : null;
  }

  answer() {
    if (!this.named || !this.ready || performance.now() < this.settlesAt) return;
    const attempt = { call: Number(this.digits), ms: this.stopwatch.ms };
    this.connection.send({ do: "answer-own-sum", ...this.named, ...attempt });
  }

  askForSteps() {
    if (this.named && !this.sending) this.connection.send({ do: "ask-for-steps", ...this.named });
  }
}
