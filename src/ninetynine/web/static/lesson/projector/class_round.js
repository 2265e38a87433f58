// Draws a whole-class round on the projector. The class plays one hand, and each card waits while
// the children answer on whiteboards. A beat is what is shown between two presses.

import { cardFace, cardName } from "../../play/cards.js";
import { confetti } from "../../play/confetti.js";
import { nearnessOf, nearnessStyle, track } from "../../play/nearness.js";
import { sumOf } from "../../play/sum.js";
import { h, icon, svg } from "../../shared/dom.js";
import { numeral, signed, t } from "../../shared/page.js";
import { lineOver, stopsOf } from "../number_line.js";

/** @typedef {import("../clicker.js").Clicker} Clicker */

/** @param {ClassRoundView} round @param {Clicker} clicker */
export function classRound(round, clicker) {
  const { beat, sum, count, limit } = round;
  const known = sum?.result ?? count;
  return h(
    "section.class-round",
    {
      "aria-label": t("The whole class"),
      "data-beat": beat,
      style: nearnessStyle(nearnessOf(known > limit ? count : known, limit)),
    },
    h(
      "header",
      null,
      h("h2", { class: (round.turn ?? round.winner) === "class" && "ours" }, heading(round)),
      h("div", { dir: "ltr" }, track(limit)),
    ),
    h("div.beat", { "aria-live": "polite" }, sum ? asking(round, sum) : choosing(round, clicker)),
    round.winner === "class" && confetti("class"),
  );
}

/** @param {ClassRoundView} round */
function heading({ turn, winner, is_for_pupils: isForPupils }) {
  if (turn === "class") return t("Our turn");
  if (turn === "bot") return t("The robot’s turn");
  if (turn === "host") return isForPupils ? t("Your teacher’s turn") : t("The host’s turn");
  if (winner === "class") return t("We win!");
  if (winner === "bot") return t("The robot wins!");
  if (winner === "host") return isForPupils ? t("Your teacher wins!") : t("The host wins!");
  return t("The round is over.");
}

/** @param {OpenCard} open @param {number} [chosen] The amount chosen, if the card offers several. */
function face({ card, label, amounts }, chosen) {
  const rules = { labels: { [card]: label }, amounts: { [card]: amounts } };
  const name = `${cardName(card)}, ${chosen === undefined ? label : signed(chosen)}`;
  return h(
    "span.face-up",
    { role: "img", "aria-label": name, key: card },
    cardFace(card, { rules, tenFrames: true }, chosen),
  );
}

/**
 * The count beside a hand. No card is marked, since it is for the class to see which ones fit.
 * @param {ClassRoundView} round @param {Clicker} clicker
 */
function choosing({ beat, count, top, hand, stuck }, clicker) {
  const isOver = beat === "over";
  const cannot = stuck === "class" ? t("None of our cards fits.") : t("None of their cards fits.");
  return [
    h(
      "div.laid-out",
      { dir: "ltr", style: { "--cards": Math.max(hand.length, 3) } },
      h(
        "div.so-far",
        null,
        top && face(top),
        h("output", { "aria-label": t("Count"), translate: "no" }, numeral(count)),
      ),
      hand.length > 0 &&
        h(
          "div.on-offer",
          { role: "group", "aria-label": t("Cards") },
          hand.map((card) => (isOver ? face(card) : offered(card, clicker))),
        ),
    ),
    h("p.say", null, isOver ? stuck && [icon("stuck"), cannot] : t("Which card?")),
  ];
}

/** @param {OpenCard} open @param {Clicker} clicker */
function offered(open, clicker) {
  const { card, amounts } = open;
  /** @param {import("../../shared/dom.js").Child} shown @param {number} [choice] */
  const button = (shown, choice) =>
    h("button", { type: "button", onclick: () => clicker.press({ card, choice }) }, shown);
  if (amounts.length < 2) return button(face(open));
  return h(
    "div.either",
    { role: "group", "aria-label": cardName(card) },
    face(open),
    amounts.map((amount) => button(signed(amount), amount)),
  );
}

/** @param {ClassRoundView} round @param {ClassSum} sum */
function asking({ count, limit, is_for_pupils: isForPupils }, sum) {
  const { card, amount, sign, jumps, result } = sum;
  const isTooHigh = result !== null && result > limit;
  const wait = isForPupils ? t("Write the new count on your board.") : t("What is the new count?");
  return [
    h(
      "div.asked",
      { dir: "ltr" },
      sign && face(card, card.amounts.length > 1 ? (amount ?? undefined) : undefined),
      h(
        "p.question",
        { translate: "no" },
        sign
          ? sumOf({ count, card: card.card, amount, sign })
          : [numeral(count), face(card, card.amounts.length > 1 ? (amount ?? 0) : undefined), "→"],
        h(
          "span.answer",
          { key: result, class: result !== null && (isTooHigh ? "too-high" : "known") },
          result === null ? "?" : numeral(result),
        ),
      ),
    ),
    jumps
      ? [
          jumpsLine(count, jumps, result !== null),
          h(
            "p.say.why",
            null,
            isTooHigh ? t("That is past {limit}, so the card goes back.", { limit }) : sum.words,
          ),
        ]
      : h("p.say.waiting", null, isForPupils && icon("pencil"), wait),
  ];
}

/**
 * The jumps, whose last stop has no number until the count `isKnown`.
 * @param {number} start @param {number[]} jumps @param {boolean} isKnown
 */
function jumpsLine(start, jumps, isKnown) {
  const stops = stopsOf(start, jumps);
  const end = stops[stops.length - 1];
  const line = lineOver(start, end);
  const landings = jumps.map((jump, at) => ({ jump, from: stops[at], to: stops[at + 1] }));
  return svg(
    "svg.number-line",
    {
      viewBox: line.viewBox,
      role: "img",
      "aria-label": [numeral(start), ...(jumps.length ? jumps : [0]).map(signed)].join(" "),
    },
    line.axis(stops),
    landings.map(({ jump, from, to }) => line.jump(from, to, signed(jump))),
    !jumps.length && line.jump(start - 0.06, start + 0.06, signed(0)),
    landings.map(({ from }) => line.stop(from, numeral(from))),
    line.stop(end, isKnown ? numeral(end) : "?", "last"),
  );
}
