// Tells a table what to do with its real cards before a round, in pictures: shuffle, deal, and turn
// one up. A tap on the card that was turned up starts the round.

import { h, icon } from "../../shared/dom.js";
import { t } from "../../shared/page.js";
import { boldFace, cardBack } from "../../play/cards.js";
import { cardKeys } from "./card_keys.js";
import { sendForTable } from "./sending.js";

/** @typedef {import("../../shared/dom.js").Child} Child */

/** @param {string} kind @param {Child} cards @param {Child} words */
const step = (kind, cards, words) =>
  h("li", { class: kind }, h("span.picture", { dir: "ltr" }, cards), h("span", null, words));

/** @param {number} many */
const backs = (many) => Array.from({ length: many }, cardBack);

/** The steps that the dealer can take while the others do their sums. @param {DealView} deal */
function shuffleAndDeal({ left_out: leftOut, hand_size: number, dealer }) {
  const cards = leftOut.join(", ");
  return [
    leftOut.length > 0 &&
      step(
        "take-out",
        [leftOut.map((rank) => boldFace(rank)), icon("no")],
        t("Take these out: {cards}", { cards }),
      ),
    step("shuffle", [backs(2), icon("reverse")], t("{name} shuffles.", { name: dealer.name })),
    step("deal", backs(Math.min(number, 5)), t("Deal {number} each.", { number })),
  ];
}

/**
 * @param {DealView} deal @param {boolean} isTimeToTurnUp
 * @param {string | false} [order] The words on where to sit, if people have to be told.
 */
export function dealSteps(deal, isTimeToTurnUp, order) {
  return h(
    "ol.deal-steps",
    null,
    order && step("sit", icon("table"), order),
    shuffleAndDeal(deal),
    isTimeToTurnUp &&
      deal.turn_up &&
      step("turn-up", [cardBack(), icon("go"), boldFace("?")], t("Turn one up.")),
  );
}

/** The words that are read aloud for the deal. @param {DealView} deal */
export const dealInWords = ({ left_out: leftOut, dealer, hand_size: number, turn_up: turnsUp }) =>
  [
    leftOut.length ? `${t("Take these out: {cards}", { cards: leftOut.join(", ") })}.` : "",
    t("{name} shuffles.", { name: dealer.name }),
    t("Deal {number} each.", { number }),
    turnsUp ? t("Turn one up.") : "",
  ]
    .filter(Boolean)
    .join(" ");

/**
 * The control that starts the round: the card that was turned up, or else a button.
 * @param {TableView} table @param {DealView} deal
 * @param {import("../../play/table/turn.js").Turn} turn @param {boolean} disabled
 */
export function turningUp(table, deal, turn, disabled) {
  /** @param {string | null} card */
  const start = (card) => sendForTable(turn, { do: "turn-up", table: table.number, card });
  return h(
    "div.turning-up",
    null,
    deal.turn_up
      ? cardKeys(deal.cards, {}, { disabled, tap: (at) => start(deal.cards[at].card) })
      : h(
          "button.primary.big",
          { type: "button", disabled, onclick: () => start(null) },
          icon("go"),
          t("Start"),
        ),
  );
}
