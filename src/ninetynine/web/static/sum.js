// A sum as a player sees it.

import { cardFace, cardName } from "./cards.js";
import { h } from "./dom.js";
import { numeral } from "./page.js";

/** "47 + 8 =", or just the count and the card where the rule is the player's to remember.
 * @param {number} count @param {string} card @param {number | null | undefined} amount */
export function sumOf(count, card, amount) {
  if (typeof amount === "number")
    return `${numeral(count)} ${amount < 0 ? "−" : "+"} ${Math.abs(amount)} =`;
  return [
    numeral(count),
    h("span.in-sum", { role: "img", "aria-label": cardName(card) }, cardFace(card)),
    "→",
  ];
}
