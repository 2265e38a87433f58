// Draws the cards in a player's hand, and the buttons beside them. On a device that is passed round
// a table, it draws the button that uncovers the hand instead, until the right player has pressed
// it.

import { cardBack, cardFace, cardName, effectOf } from "../cards.js";
import { creature } from "../../lesson/creature.js";
import { h, icon } from "../../shared/dom.js";
import { t } from "../../shared/page.js";
import { focusOnNextStep } from "./choices.js";

/** @typedef {import("./turn.js").Turn} Turn */

/** @param {PlayerView} view @param {Turn} turn */
export function hand(view, turn) {
  if (turn.covered && view.name && (view.task || view.draw)) {
    return h(
      "div.hand-row",
      { key: "covered" },
      h(
        "button.uncover",
        {
          type: "button",
          class: [!turn.correction.unread && "primary", turn.guide.step === "uncover" && "pointed"],
          "data-focus": true,
          onclick: () => turn.uncover(),
        },
        creature(view.creature) || cardBack(),
        t("I am {name}", { name: view.name }),
      ),
    );
  }
  const cards = turn.covered ? [] : (view.hand ?? []);
  return h(
    "div.hand-row",
    { class: cards.length > 4 && "large" },
    h(
      "div.hand",
      {
        role: "group",
        "aria-label": t("Your hand"),
        translate: "no",
        class: turn.guide.step === "card" && "pointed",
      },
      cards.map((held, place) => heldCard(held, place, turn)),
    ),
    view.seat !== undefined && besideHand(view, turn),
  );
}

/** @param {CardView} held @param {number} place @param {Turn} turn */
function heldCard(held, place, turn) {
  const { card } = held;
  const [choosing, isChosen] = [turn.task === "choose", place === turn.chosen];
  return h(
    "div.held",
    { key: card, class: [isChosen && "chosen", !choosing && "resting"] },
    cardFace(card, turn.look, isChosen ? (turn.choice ?? undefined) : undefined),
    turn.guide.hasRefused(held) && h("span.too-high", null, icon("stuck")),
    h("button.cover", {
      type: "button",
      disabled: !choosing,
      "aria-pressed": isChosen,
      "aria-label": [cardName(card), effectOf(card, turn.look)].filter(Boolean).join(", "),
      onclick() {
        turn.choose(place);
        focusOnNextStep(turn);
      },
    }),
  );
}

/**
 * The Help me and I can't play buttons. Their space is kept between turns, so that the cards do not
 * move.
 * @param {PlayerView} view @param {Turn} turn
 */
export function besideHand(view, turn) {
  const choosing = turn.task === "choose";
  return h(
    "div.beside-hand",
    null,
    turn.offersHelp &&
      h(
        "button.help",
        { type: "button", "aria-pressed": turn.chartOpen, onclick: () => turn.toggleChart() },
        icon("help"),
        t("Help me"),
      ),
    // An own sum is an extra sum for a waiting child, who has no card to play.
    !view.own_sum &&
      h(
        "button.stuck",
        {
          type: "button",
          disabled: !choosing,
          class: turn.guide.step === "stuck" && "pointed",
          onclick: () => turn.cantPlay(),
        },
        icon("stuck"),
        t("I can't play"),
      ),
  );
}
