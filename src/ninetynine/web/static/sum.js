// A sum as a player sees it. It has an equals sign only where that is true.

import { boldFace, cardName } from "./cards.js";
import { h } from "./dom.js";
import { numeral, signed, t } from "./page.js";

/**
 * @typedef {object} Sum
 * @property {number} count
 * @property {string} card
 * @property {number | null} [amount] Unless the card's rule is the player's to remember.
 * @property {boolean} [equals] The amount is sure to be what happens to the count.
 * @property {string} [effect] To print on a card that has no amount.
 */

/** "47 + 8 =", or else the neutral form: the count, the card and an arrow. @param {Sum} sum */
export function sumOf({ count, card, amount, equals, effect }) {
  if (typeof amount === "number" && equals)
    return `${numeral(count)} ${amount < 0 ? "−" : "+"} ${Math.abs(amount)} =`;
  const printed = typeof amount === "number" ? signed(amount) : (effect ?? "");
  const label = [cardName(card), printed].filter(Boolean).join(", ");
  return [
    numeral(count),
    h("span.in-sum", { role: "img", "aria-label": label }, boldFace(card, printed)),
    "→",
  ];
}

/** For speech and screen readers. @param {Sum} sum */
export function sumInWords(sum) {
  const shown = sumOf(sum);
  if (typeof shown === "string") return `${shown} ?`;
  const amount = typeof sum.amount === "number" ? `, ${signed(sum.amount)},` : "";
  const said = { card: cardName(sum.card) + amount, count: sum.count };
  return t("{card} on {count}. What is the new count?", said);
}

/**
 * With its answer. After a bounce the amount is the one that was taken away.
 * @param {{ count: number, card: string, amount: number | null, result: number }} worked
 */
export function workedOut({ count, card, amount, result }) {
  const equals = amount !== null && count + amount === result;
  return h(
    "p.question",
    { dir: "ltr", translate: "no" },
    sumOf({ count, card, amount, equals }),
    ` ${numeral(result)}`,
  );
}
