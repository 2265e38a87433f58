// Moves a whole-class round on, from the console or from the projector's own window: by a button,
// the space bar, or the keys that a presenter's clicker sends. A beat is what the projector shows
// between two presses.

import { rankOf } from "../play/cards.js";
import { focusOn } from "../shared/dom.js";
import { BACK_KEYS, NEXT_KEYS } from "./clicker_keys.js";

/**
 * A beat stays up for at least this long, whoever brought it up, so that a double press, or two
 * people's presses, cannot skip it.
 */
const LEAST_BEAT_MS = 500;

export class Clicker {
  /** @type {ClassRoundView | null} */
  round = null;
  changedAt = -Infinity;

  /** @param {(ask: Command) => unknown} send */
  constructor(send) {
    this.send = send;
    addEventListener("keydown", (event) => this.onKey(event));
  }

  /** Takes note of the round that the page is drawing. @param {ClassRoundView | null} round */
  follow(round) {
    if (round?.shown !== this.round?.shown) this.changedAt = performance.now();
    this.round = round;
  }

  /** @param {{ back?: boolean, card?: string, choice?: number }} [how] */
  press(how = {}) {
    const isTooSoon = !how.back && performance.now() - this.changedAt < LEAST_BEAT_MS;
    if (this.round && !isTooSoon)
      this.send({ do: "step-class-round", shown: this.round.shown, ...how });
    this.focus();
  }

  /** Gives Next the focus, so that the space bar does not repeat what was last clicked. */
  focus() {
    focusOn("[data-next-beat]");
  }

  /** The attributes of the Next button. It stays enabled at the end, so as to keep the focus. */
  get next() {
    return {
      type: "button",
      onclick: () => this.press(),
      "aria-disabled": this.round?.beat === "over",
      "aria-keyshortcuts": "PageDown ArrowRight Space",
      "data-next-beat": true,
      "data-focus": true,
    };
  }

  /** The attributes of the Back button. */
  get back() {
    return {
      type: "button",
      onclick: () => this.press({ back: true }),
      disabled: !this.round?.may_go_back,
      "aria-keyshortcuts": "PageUp ArrowLeft",
    };
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    if (!this.round || event.altKey || event.ctrlKey || event.metaKey || isForItsTarget(event))
      return;
    const how = this.meaningOf(event.key);
    if (!how) return;
    event.preventDefault();
    if (!event.repeat) this.press(how);
  }

  /** A card is chosen by the first character of its rank. @param {string} key */
  meaningOf(key) {
    if (NEXT_KEYS.includes(key)) return {};
    if (BACK_KEYS.includes(key)) return { back: true };
    const hand = this.round?.beat === "choose" ? this.round.hand : [];
    const named = hand.find(
      ({ card, amounts }) => amounts.length < 2 && rankOf(card)[0] === key.toUpperCase(),
    );
    return named && { card: named.card };
  }
}

/** True if the focused control has its own use for the key. @param {KeyboardEvent} event */
function isForItsTarget({ key, target }) {
  if (!(target instanceof Element) || key.startsWith("Page")) return false;
  if (target.matches("input, textarea, select")) return true;
  return key === " " && target.matches("button:not([data-next-beat]), summary");
}
