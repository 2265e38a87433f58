// Works out what a player is to touch next, so that the page can point at it, and talks a child
// through her first turn. The server's view says in `guide` whether she is new, and she may ask for
// the guide again. It points at a whole hand or keypad, and never at one card or digit.

import { t } from "../../shared/page.js";
import { utter } from "../voice.js";
import { readsAloud, sayItAgain, speakWhileGuiding } from "./sound.js";

/**
 * @typedef {"uncover" | "card" | "stuck" | "amount" | "who" | "land" | "count" | "send" | "draw"
 *   } GuideStep
 */

/** How long the hand points at the card that has just landed beside the count. */
const LANDING_MS = 1400;

export class Guide {
  /** The person who has asked to be guided through her next turn. @type {number | undefined} */
  askedBy = undefined;
  wasHerTurn = false;
  wasOn = false;
  /** The turn in which the plays in `refused` were tried. */
  turnKey = "";
  /** The plays that the server has handed back as too high. @type {Set<string>} */
  refused = new Set();
  landsAt = 0;
  /** The steps that have been spoken for the present question. @type {Set<string>} */
  spoken = new Set();

  /** @param {import("./turn.js").Turn} turn */
  constructor(turn) {
    this.turn = turn;
  }

  /** Updates the guide from the server's latest view. @param {PlayerView} view */
  follow(view) {
    const { person, table, task, rejection } = view;
    const isPlaying =
      task === "choose" || view.draw || (table?.pending && table.seat === view.seat);
    const isHerTurn = Boolean(isPlaying) && person === this.askedBy;
    if (this.wasHerTurn && !isHerTurn) this.askedBy = undefined;
    this.wasHerTurn = isHerTurn;
    const turnKey = `${person} ${table?.turn}`;
    if (turnKey !== this.turnKey) [this.turnKey, this.refused] = [turnKey, new Set()];
    if (rejection?.card) this.refused.add(`${rejection.card} ${rejection.choice ?? ""}`);
    // The voice outlasts the guide by one view, to say how she did and what comes next.
    speakWhileGuiding(this.isOn || this.wasOn);
    this.wasOn = this.isOn || (this.wasOn && this.turn.sending);
    document.body.classList.toggle("with-hand", view.options.creatures || this.isOn);
  }

  /** True while the hand and the voice lead her. Nothing that she answers meanwhile is timed. */
  get isOn() {
    const { guide, person, task, draw } = this.turn.connection.view ?? {};
    const hasAsked = person !== undefined && person === this.askedBy;
    return guide === "full" || (hasAsked && Boolean(task || draw));
  }

  ask() {
    const { view } = this.turn.connection;
    this.askedBy = view?.person;
    this.spoken.clear();
    // If her turn has begun, its prompt has passed in silence.
    speakWhileGuiding(this.isOn);
    if (view && this.isOn && readsAloud(view.options)) sayItAgain();
    this.turn.changed();
  }

  /** Notes that she has tapped a card. */
  land() {
    if (!this.showsLanding) return;
    this.landsAt = performance.now() + LANDING_MS;
    setTimeout(this.turn.changed, LANDING_MS + 1);
  }

  /** True if her chosen card is to lie on the table already, as a real one would. */
  get showsLanding() {
    const { view } = this.turn.connection;
    return this.isOn && view?.task === "choose" && !view.table_device && Boolean(this.turn.card);
  }

  /** True if she has tried this card in every way, and been told that it is too high.
   * @param {CardView} held */
  hasRefused({ card, amounts = [] }) {
    const ways = amounts.length > 1 ? amounts : [""];
    return ways.every((amount) => this.refused.has(`${card} ${amount}`));
  }

  /** What to point at, if anything. @returns {GuideStep | undefined} */
  get step() {
    const { turn } = this;
    const { view } = turn.connection;
    if (!view || view.room.paused || turn.sending) return undefined;
    const isChoosing = turn.task === "choose" && !turn.card && !view.table_device;
    // Any player is shown the way on when she has no card left to try, or has overlooked one.
    if (isChoosing && (view.hand ?? []).every((it) => this.hasRefused(it))) return "stuck";
    if (isChoosing && view.rejection && !view.rejection.card) return "card";
    if (!this.isOn && !view.guide) return undefined;
    if (turn.covered) return "uncover";
    if (view.draw && !turn.card) return "draw";
    if (!turn.wantsKeys) return undefined;
    if (!turn.card) return "card";
    if (turn.needsChoice) return turn.needsAmount ? "amount" : "who";
    if (turn.digits) return "send";
    return this.showsLanding && performance.now() < this.landsAt ? "land" : "count";
  }

  /**
   * Says what the prompts leave out, after them, and once for each question.
   * @param {GuideStep | undefined} step @param {string} question A text that identifies it.
   */
  speak(step, question) {
    const { view } = this.turn.connection;
    const words =
      (step === "count" && t("Type your answer.")) ||
      (step === "send" && t("When it is all there, tap the green button."));
    const key = `${question} ${step}`;
    if (!words || !view || !this.isOn || this.spoken.has(key)) return;
    this.spoken.add(key);
    if (readsAloud(view.options)) utter(words);
  }
}
