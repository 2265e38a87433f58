// Moves a whole-class round on, from the console or from the projector's own window: by a button,
// the space bar, or the keys that a presenter's clicker sends. A beat is what the projector shows
// between two presses.

import { rankOf } from "../play/cards.js";
import { focusOn } from "../shared/dom.js";
import { isForThePage, onClicker } from "../shared/clicker_keys.js";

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
    onClicker(
      () => this.round !== null,
      (back) => this.press({ back }),
    );
    addEventListener("keydown", (event) => this.chooseByKey(event));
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
      "data-clicker": true,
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

  /** A card is chosen by the first character of its rank. @param {KeyboardEvent} event */
  chooseByKey(event) {
    const hand = this.round?.beat === "choose" && isForThePage(event) ? this.round.hand : [];
    const named = hand.find(
      ({ card, amounts }) => amounts.length < 2 && rankOf(card)[0] === event.key.toUpperCase(),
    );
    if (!named) return;
    event.preventDefault();
    if (!event.repeat) this.press({ card: named.card });
  }
}
