// The state of a player's turn on her own device: the card that she has chosen, and the digits that
// she has typed. Nothing is sent until she presses Call, which plays the card and announces the new
// count. The server's view (its snapshot of the game) says in `task` what she is asked to do, and
// the other scripts in this folder draw the screen from that view and this state. The tasks are to
// `choose` a card, call the `opening` count as dealer, `retry` a wrong count, `check` another
// player's sum, give her own count in a `challenge` of someone's call, or `vote` on one.

import { effectOf } from "../cards.js";
import { refusalOf } from "../../shared/connection.js";
import { t } from "../../shared/page.js";
import { challenge } from "../../workshop/table/challenge.js";
import { signFor, sumOf } from "../sum.js";
import { Changeover } from "./changeover.js";
import { Correction } from "./correction.js";
import { Cover } from "./cover.js";
import { Drawing } from "./drawing.js";
import { Guide } from "./guide.js";
import { digitsIn, isComposing } from "./keypad.js";
import { Stopwatch, TurnClock } from "./timing.js";

/** @typedef {import("../../shared/connection.js").Connection<PlayerView>} PlayerConnection */

/** @type {Command["do"][]} */
const MOVES = ["call", "call-opening", "retry", "check", "cant-play", "challenge", "vote"];

export class Turn {
  /** The chosen card's place in the hand. @type {number | null} */
  chosen = null;
  /** The amount chosen, for a card that offers several. @type {number | null} */
  choice = null;
  /** The seat that is to go next. @type {number | null} */
  next = null;
  digits = "";
  /** True if she has opened the hundred chart for this sum, which the report notes. */
  helped = false;
  chartOpen = false;
  refusal = "";
  /** A text that identifies what the view last asked for, so that a new request is noticed. */
  key = "";

  /** The task that the previous view asked for. @type {PlayerView["task"]} */
  asked = undefined;

  /** @param {PlayerConnection} connection @param {() => void} changed */
  constructor(connection, changed) {
    this.connection = connection;
    this.changed = changed;
    this.stopwatch = new Stopwatch(connection);
    this.clock = new TurnClock(connection);
    this.cover = new Cover(connection);
    this.changeover = new Changeover(this);
    this.drawing = new Drawing(this);
    this.correction = new Correction(this);
    this.guide = new Guide(this);
  }

  /**
   * Updates the turn from the latest view, and starts afresh whenever that asks for something new.
   * @param {PlayerView} view
   */
  follow(view) {
    const now = performance.now();
    const seenAt = this.clock.follow(view, now);
    const { turn, call } = view.table ?? {};
    const key = `${view.person} ${turn} ${view.task} ${view.rejection?.n} ${call?.was_tied}`;
    if (key !== this.key) {
      // A second try, or a move that the server handed back (`rejection`), goes on with the same
      // turn.
      const sameSum = view.task === "retry" || view.rejection !== undefined;
      this.key = key;
      // A card that was refused stays chosen if it may fit with another of its amounts.
      if (typeof view.rejection?.choice !== "number") this.chosen = null;
      this.choice = this.next = null;
      this.digits = this.refusal = "";
      this.helped &&= sameSum;
      this.chartOpen &&= sameSum;
      this.clock.beganAt = view.task === "choose" && !sameSum ? seenAt : now;
      this.stopwatch.start();
    }
    this.asked = view.task;
    this.guide.follow(view);
    this.stopwatch.watch();
    // Listening to the guide is no part of the sum.
    if (this.guide.isOn) this.stopwatch.discard();
    if (view.room.paused) this.clock.beganAt = now;
    this.cover.follow(view);
    this.drawing.follow(view);
  }

  /**
   * The table's question, if she has a sum to answer for it.
   * @returns {import("./changeover.js").Question | null}
   */
  get question() {
    const { sum } = this;
    const { person, table, task } = this.connection.view ?? {};
    if (!sum || table?.decides) return null;
    const key = `${person} turn ${table?.turn} ${task}`;
    return { key, own: 0, written: (answer) => [sumOf(sum), ` ${answer}`] };
  }

  /** True if the device is shared, and the hand is hidden until its owner has it. */
  get covered() {
    return this.cover.isOn;
  }

  /** True if a shared device must ask which player has challenged the last call. */
  get asksWho() {
    return this.covered && this.connection.view?.task === "challenge";
  }

  get sending() {
    return this.connection.isAwaiting((ask) => MOVES.includes(ask.do));
  }

  /** The task that the player can act on just now, if any. */
  get task() {
    const view = this.connection.view;
    return view && !view.room.paused && !this.covered && !this.sending ? view.task : undefined;
  }

  /** The card that the sum is about. @returns {CardView | undefined} */
  get card() {
    const view = this.connection.view;
    if (!view?.task || this.covered) return undefined;
    const call = view.task === "challenge" && view.table?.call;
    if (call) return { card: call.card, amounts: call.choice === undefined ? [] : [call.choice] };
    return view.task === "choose" ? view.hand?.[this.chosen ?? -1] : view.table?.pending;
  }

  /** The count that the sum starts from. */
  get count() {
    const view = this.connection.view;
    return (view?.task === "challenge" ? view.table?.call?.before : view?.table?.count) ?? 0;
  }

  /** @returns {import("../cards.js").CardLook} */
  get look() {
    const { view, rules } = this.connection;
    const printed = view?.options.print_effects && rules ? rules : undefined;
    return { rules: printed, tenFrames: view?.options.ten_frames };
  }

  /** @returns {import("../sum.js").Sum | undefined} */
  get sum() {
    const { card, count } = this;
    if (!card) return undefined;
    const { rules } = this.connection;
    return {
      count,
      card: card.card,
      amount: this.needsAmount ? null : (this.choice ?? card.amounts?.[0]),
      sign: signFor(count >= (rules?.equals_from ?? Infinity), rules),
      effect: effectOf(card.card, this.look),
    };
  }

  /** The amounts that the chosen card offers, if there is more than one. */
  get choices() {
    const amounts = this.card?.amounts ?? [];
    return amounts.length > 1 ? amounts : [];
  }

  /** The seats that the chosen card can send the turn to, if there is more than one. */
  get mayGoNext() {
    const seats = (this.card?.choose_next && this.connection.view?.may_go_next) || [];
    return seats.length > 1 ? seats : [];
  }

  get needsAmount() {
    return this.choices.length > 0 && this.choice === null;
  }

  get needsChoice() {
    return this.needsAmount || (this.mayGoNext.length > 0 && this.next === null);
  }

  /** True if the table is waiting for a number from this device. */
  get wantsKeys() {
    const view = this.connection.view;
    return Boolean(view?.task && view.task !== "vote" && !view.room.paused && !this.covered);
  }

  get ready() {
    return Boolean(this.task && this.card && !this.needsChoice && /\d/.test(this.digits));
  }

  /** True once she has taken so long that the page reminds her that it is her turn. */
  get nudging() {
    return Boolean(
      this.task && this.connection.view?.options.nudge_after && this.clock.untilNudge < 0,
    );
  }

  get offersHelp() {
    return Boolean(this.task && this.connection.view?.options.offer_help);
  }

  uncover() {
    this.cover.lift();
    // The correction stays for a player who has just called, and only has to draw.
    if (this.connection.view?.task) this.correction.dismiss();
    this.clock.beganAt = performance.now();
    this.stopwatch.start();
    this.changed();
  }

  /** @param {number} place @param {{ byArrow?: boolean }} [how] */
  choose(place, { byArrow } = {}) {
    if (this.task !== "choose" || place === this.chosen) return;
    // An arrow may have been meant to move along the digits that she has typed for her own sum.
    if (!byArrow || !this.changeover.digits) this.changeover.end();
    const changing = this.chosen !== null;
    this.chosen = place;
    this.choice = this.next = null;
    // Digits typed before she chose her first card are kept, unless it still needs a choice.
    if (changing || this.needsChoice) this.digits = "";
    this.refusal = "";
    this.correction.dismiss();
    this.stopwatch.start();
    this.guide.land();
    this.changed();
  }

  /** @param {number} amount */
  pick(amount) {
    if (this.task !== "choose" || amount === this.choice) return;
    this.digits = this.refusal = "";
    this.choice = amount;
    this.changed();
  }

  /** @param {number} seat */
  sendTurnTo(seat) {
    if (this.task !== "choose") return;
    // Choosing who goes next is no part of the sum, so it is not timed.
    if (this.next === null) this.stopwatch.start();
    this.next = seat;
    this.refusal = "";
    this.changed();
  }

  /** @param {string} text */
  type(text) {
    const { changeover } = this;
    if (changeover.takesKeys || !(text || this.digits)) {
      if (!isComposing()) changeover.press(text);
      return;
    }
    this.digits = this.task && !this.needsChoice ? digitsIn(text, this.connection.rules) : "";
    this.changed();
  }

  toggleChart() {
    this.chartOpen = !this.chartOpen;
    this.helped = true;
    this.changed();
  }

  /** The fields that every move's command has: who moves, and on which turn. */
  get mover() {
    const { person, table } = this.connection.view ?? {};
    return person === undefined || !table ? null : { person, turn: table.turn };
  }

  call() {
    if (this.changeover.holdsAnswer) return this.changeover.answerMissed();
    const { task, card, mover } = this;
    if (!this.ready || !task || task === "vote" || !card || !mover) return;
    if (task === "challenge") return challenge(this, mover.person, Number(this.digits));
    /** @type {Omit<RetryCommand, "do">} */
    const attempt = {
      ...mover,
      call: Number(this.digits),
      ms: this.stopwatch.ms,
      helped: this.helped,
      seen_ms: this.clock.seenMs,
    };
    if (task === "choose")
      this.move({ do: "call", ...attempt, card: card.card, choice: this.choice, next: this.next });
    else this.move({ do: task === "opening" ? "call-opening" : task, ...attempt });
  }

  cantPlay() {
    if (this.task === "choose" && this.mover)
      this.move({ do: "cant-play", ...this.mover, seen_ms: this.clock.seenMs });
  }

  /** @param {Command} command */
  async move(command) {
    const { key, changeover, connection } = this;
    // To say that she cannot play is to be done with any card that she had chosen.
    if (command.do === "cant-play") changeover.isAnswered = true;
    const isTyped = "call" in command && "person" in command;
    const reply = await (isTyped ? changeover.send(command) : connection.send(command));
    this.refusal = t(refusalOf(reply));
    // If the same task remains, the server took the digits as the answer to an extra sum that she
    // was doing, and this sum is still to do.
    if ((!this.refusal || reply.refused === "mistyped") && key === this.key) this.digits = "";
    this.changed();
  }
}
