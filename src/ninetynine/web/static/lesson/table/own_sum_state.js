// The own sum in hand: the digits typed, and the changeover to and from the table.

import { digitsIn } from "../../play/table/keypad.js";
import { Stopwatch } from "../../play/table/timing.js";

const CHEER_MS = 1500;
/** So that a double tap on `Call` does not send digits that were typed before her turn. */
const SETTLE_MS = 600;
/** @type {Command["do"][]} */
const OWN_COMMANDS = ["answer-own-sum", "ask-for-steps"];

export class OwnWork {
  /** What is on screen. @type {OwnSumView | undefined} */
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

  /** Call it before the turn follows the same view. @param {PlayerView} view */
  follow(view) {
    const isHeldBack = view.room.paused || this.turn.correction.isLarge;
    const [before, sum] = [this.sum, isHeldBack ? undefined : view.own_sum];
    const isFirstView = !this.hasFollowed;
    this.sum = sum;
    this.hasFollowed = true;
    if (!sum) {
      if (before) this.stopwatch.hold();
      this.stopwatch.watch();
      // Keys that were meant for her own sum must not answer the table's.
      if (before && (this.digits || view.task === "choose")) this.turn.ignoreKeysForAMoment();
      return;
    }
    const key = `${view.person} ${sum.number}`;
    if (key !== this.key) {
      this.key = key;
      this.begin(sum, before);
      // She may have seen it before the page was loaded, or before another came on top.
      if (isFirstView || sum.number < this.newest) this.stopwatch.spoil();
      this.newest = Math.max(this.newest, sum.number);
    } else if (!before) {
      this.stopwatch.goOn();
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

  /** Whose sum it is, and which. */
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
