// The keys with which a child tells a table device which real card is on the table. There is one
// for each rank, and one for any single card that does something else.

import { h } from "../../shared/dom.js";
import { t } from "../../shared/page.js";
import { cardFace, cardName } from "../../play/cards.js";

/**
 * @param {CardView[]} cards @param {import("../../play/cards.js").CardLook} look
 * @param {{ chosen?: number | null, disabled?: boolean, pointed?: boolean, tap: (at: number) => void }} how
 */
export function cardKeys(cards, look, { chosen, disabled, pointed, tap }) {
  return h(
    "div.card-keys",
    {
      role: "group",
      "aria-label": t("Which card?"),
      dir: "ltr",
      translate: "no",
      class: [pointed && "pointed", (disabled || typeof chosen === "number") && "dimmed"],
      style: { "--columns": Math.max(5, Math.ceil(cards.length / 2)) },
    },
    cards.map(({ card }, at) =>
      h(
        "div",
        { key: card, class: at === chosen && "chosen" },
        cardFace(card, look),
        h("button.cover", {
          type: "button",
          disabled,
          "aria-label": cardName(card),
          "aria-pressed": chosen === undefined ? null : at === chosen,
          onclick: () => tap(at),
        }),
      ),
    ),
  );
}
