// The state of a child's own sum, which is an extra sum that she does while she waits for her turn
// in the card game. It holds her digits, times her and sends her answer, which commands name
// `call`. The server takes the sum away whenever the table needs her, and gives it back afterwards.
// Both use the same keys, and `play/table/changeover.js` keeps their digits apart.

import { refusalOf } from "../../shared/connection.js";
import { t } from "../../shared/page.js";
import { questionOf } from "./own_sum.js";
import { Pauses, RIGHT_MS } from "./pauses.js";
import { digitsIn } from "../../play/table/keypad.js";
import { Stopwatch } from "../../play/table/timing.js";

/**
 * The wait before a half-typed sum can be sent, once it is back after her turn. Its OK button is
 * where the turn's Call button was, so a double tap on Call would otherwise send the old digits.
 */
const SETTLE_MS = 600;
/** @type {Command["do"][]} */
const OWN_COMMANDS = ["answer-own-sum", "ask-for-steps"];

export class OwnSumState {
  /** The own sum that is on screen to be answered, if any. @type {OwnSumView | undefined} */
  sum = undefined;
  /**
   * The sum that she has just got right, which stays for a moment with her answer.
   * @type {{ sum: OwnSumView, answer: number, until: number } | undefined}
   */
  solved = undefined;
  /**
   * The answer that she sent last, and how many sums she had solved before it.
   * @type {{ sum: OwnSumView, answer: number, tally: number } | undefined}
   */
  sent = undefined;
  digits = "";
  /** Why the server handed her last answer back to be typed again. */
  refusal = "";
  /** The sum that the digits belong to. */
  key = "";
  /** The highest sum number seen. Numbers only rise, so a lower one is an old sum returning. */
  newest = 0;
  /** The child who has the device. @type {number | undefined} */
  person = undefined;
  /** False until the first view after the page has loaded. */
  hasFollowed = false;
  settlesAt = 0;

  /** @param {import("../../play/table/turn.js").Turn} turn */
  constructor(turn) {
    this.turn = turn;
    this.connection = turn.connection;
    this.stopwatch = new Stopwatch(turn.connection);
    this.pauses = new Pauses(turn.changed);
  }

  /**
   * Updates the state from the server's latest view (its snapshot of the game). Call this before
   * `Turn.follow`, which clears the turn's digits and timing that `begin` may need.
   * @param {PlayerView} view
   */
  follow(view) {
    // The next child's sums have their own numbers, and a low one is no old sum returning.
    if (view.person !== this.person)
      [this.person, this.newest, this.sent, this.solved] = [view.person, 0, undefined, undefined];
    // She may have seen the first view's sum before the page was loaded.
    if (!this.hasFollowed) this.newest = (view.own_sum?.number ?? -1) + 1;
    this.noteIfSolved(view);
    const [before, sum] = [this.sum, this.isHeldBack(view) ? undefined : view.own_sum];
    this.sum = sum;
    this.hasFollowed = true;
    // What she types for this sum while it is off the screen is there when it comes back.
    const { missed, digits } = this.turn.changeover;
    if (missed?.key === this.key) this.digits = digits;
    if (!sum) {
      if (before) this.stopwatch.pause();
      // Even while the sum is away, a paused room, hidden page or lost connection voids its time.
      this.stopwatch.watch();
      return;
    }
    const key = `${view.person} ${sum.number}`;
    if (key !== this.key) {
      this.key = key;
      this.begin(sum);
      // The time is unknown if she may have seen this sum before.
      if (sum.number < this.newest) this.stopwatch.discard();
      this.newest = Math.max(this.newest, sum.number);
    } else if (!before) {
      this.stopwatch.resume();
      if (this.digits) this.settlesAt = performance.now() + SETTLE_MS;
    }
    this.stopwatch.watch();
    if (view.guide) this.stopwatch.discard();
  }

  /** @param {PlayerView} view */
  noteIfSolved({ solved: tally = 0, task, draw, room }) {
    const { sent } = this;
    const now = performance.now();
    if (sent && tally > sent.tally && sent.sum.number === this.sum?.number) {
      [this.solved, this.sent] = [{ ...sent, until: now + RIGHT_MS }, undefined];
      setTimeout(this.turn.changed, RIGHT_MS + 1);
    }
    if (task || draw || room.paused || now >= (this.solved?.until ?? 0)) this.solved = undefined;
  }

  /** True if the view's sum must wait. Its time does not run meanwhile. @param {PlayerView} view */
  isHeldBack(view) {
    const { correction, covered, asked } = this.turn;
    const { own_sum: offered, table, seat } = view;
    // Only her own win takes away a sum that she is typing, or a check that she is finishing.
    const hasWon = seat !== undefined && table?.outcome?.winner === seat;
    const isInHand =
      offered?.number === this.sum?.number
        ? this.digits || offered?.was_a_check
        : offered?.was_a_check && asked === "check";
    const isPausing = this.pauses.follow(view, this.connection.rules) && (hasWon || !isInHand);
    // A large correction (the working for a count that she got wrong) takes this panel's place.
    return Boolean(isPausing || this.solved || view.room.paused || correction.isLarge || covered);
  }

  /** @param {OwnSumView} sum */
  begin(sum) {
    const { turn } = this;
    this.stopwatch.start();
    this.digits = this.refusal = "";
    // In a check, she works out another player's sum. If the table stops waiting for her, the same
    // sum becomes her own, so in this one case her digits and her time carry over.
    if (sum.was_a_check && turn.asked === "check") {
      this.digits = turn.digits;
      this.stopwatch.startedAt = turn.stopwatch.startedAt;
    }
  }

  /**
   * The own sum as a question, if one is on screen.
   * @returns {import("../../play/table/changeover.js").Question | null}
   */
  get question() {
    const { sum, key } = this;
    const { rules } = this.connection;
    if (!sum || !rules) return null;
    /** @param {string} answer */
    const written = (answer) => {
      const [beforeBox, afterBox] = questionOf(sum, rules);
      return [beforeBox, ` ${answer} ${afterBox}`.trimEnd()];
    };
    return { key, own: sum.number, written };
  }

  /** The sum in the panel, whether it is open or just solved. */
  get shown() {
    return this.sum ?? this.solved?.sum;
  }

  /** What the guide points at, if the server says that she is new. */
  get guideStep() {
    if (!this.sum || !this.connection.view?.guide) return undefined;
    return this.digits ? "send" : "count";
  }

  get sending() {
    return this.connection.isAwaiting((ask) => OWN_COMMANDS.includes(ask.do));
  }

  get ready() {
    return !this.solved && !this.sending && /\d/.test(this.digits);
  }

  /** @param {string} text */
  type(text) {
    if (this.solved) return;
    if (!text && !this.digits) this.turn.changeover.press("");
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
    this.send({ do: "answer-own-sum", ...this.named, ...attempt });
  }

  /** @param {AnswerOwnSumCommand} answer */
  async send(answer) {
    const { key, sum } = this;
    this.sent = sum && { sum, answer: answer.call, tally: this.connection.view?.solved ?? 0 };
    const reply = await this.turn.changeover.send(answer);
    if (key !== this.key) return;
    // If the sum is still there, the digits were mistyped, or were for the question before.
    if (reply.refused !== "paused") this.digits = "";
    this.refusal = reply.refused === "mistyped" ? t(refusalOf(reply)) : "";
    this.turn.changed();
  }

  /** Asks the server to break the sum into small jumps along a number line. */
  askForSteps() {
    if (this.named && !this.sending) this.connection.send({ do: "ask-for-steps", ...this.named });
  }
}
