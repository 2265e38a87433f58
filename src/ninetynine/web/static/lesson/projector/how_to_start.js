// Shows on the projector, in pictures, how a table starts a round with real cards.

import { boldFace, cardBack, cardName } from "../../play/cards.js";
import { h, icon } from "../../shared/dom.js";
import { numeral, signed, t, tn } from "../../shared/page.js";

/** @typedef {import("../../shared/dom.js").Child} Child */

/** @param {string} kind @param {Child} picture @param {string} words */
const step = (kind, picture, words) =>
  h(
    "li",
    { class: kind },
    h("span.shown", { dir: "ltr", translate: "no", "aria-hidden": true }, picture),
    h("b", null, words),
  );

/** @param {StartingPlay | null} play */
const faceOf = (play) => (play ? boldFace(play.card, signed(play.amount)) : boldFace("?"));

/** @param {number | undefined} count */
const said = (count) => h("span.said", null, count === undefined ? "?" : numeral(count));

/** @param {HowToStart} start */
export function howToStart(start) {
  const { left_out: leftOut, hand_size: number, turned_up: turnedUp, first_play: play } = start;
  return h(
    "ol.how-to-start",
    { "aria-label": t("How to start") },
    leftOut.length > 0 &&
      step(
        "take-out",
        [h("span.fan", null, ...leftOut.map((rank) => boldFace(rank))), icon("no")],
        t("Take these out: {cards}", { cards: leftOut.join(", ") }),
      ),
    step(
      "deal",
      [h("span.fan", null, Array.from({ length: number }, cardBack)), icon("person")],
      tn("Deal {number} card each.", "Deal {number} cards each.", number),
    ),
    start.turns_up
      ? step("turn-up", [cardBack(), faceOf(turnedUp), said(turnedUp?.count)], t("Turn one up."))
      : step("turn-up", said(0), t("Start at 0.")),
    step("play", [faceOf(play), said(play?.count)], t("Play one. Say the count.")),
    step("draw", [cardBack(), icon("go"), icon("person")], t("Draw a card")),
  );
}

/**
 * The special cards as pictures, with the limit and how to win.
 * @param {Reminder} rules
 */
export function rulesInPictures({ strip, limit, lines }) {
  // Where tables differ in level there is no one `limit`, and the lines say what holds at them all.
  const words = limit ? [strip.text] : lines.slice(1);
  return h(
    "div.rules-in-pictures",
    null,
    h(
      "ul",
      { translate: "no" },
      strip.cards.flatMap(({ ranks, text }) =>
        ranks.map((rank) =>
          h(
            "li",
            null,
            h("span", { role: "img", "aria-label": cardName(rank) }, boldFace(rank)),
            h("b", { dir: "auto" }, text),
          ),
        ),
      ),
    ),
    words.map((text) => h("p", null, text)),
  );
}
