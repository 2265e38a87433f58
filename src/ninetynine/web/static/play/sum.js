// Writes the sum that a play makes, such as "47 + 8 =", for the screen and for speech. An equals
// sign is used only where it is true. A card may instead set the count (the running total), be
// stopped at the lowest count, or bounce (be subtracted at the limit), so other sums get an arrow.

import { boldFace, cardName } from "./cards.js";
import { h } from "../shared/dom.js";
import { numeral, signed, t } from "../shared/page.js";

/**
 * @typedef {object} Sum
 * @property {number} count
 * @property {string} card
 * @property {number | null} [amount] What the card adds, unless the player must remember that.
 * @property {"=" | "→"} [sign] Without a sign, the sum is shown as the count, the card and an
 *   arrow.
 * @property {string} [effect] The text to print on a card that has no amount.
 */

/**
 * The sign that ends a sum. `isSure` means that the amount is exactly what happens to the count.
 * Otherwise the sign is an arrow, or there is none if these rules let cards bounce.
 * @param {boolean} isSure @param {Reminder | null} rules
 * @returns {Sum["sign"]}
 */
export function signFor(isSure, rules) {
  if (isSure) return "=";
  // `equals_from` is the lowest count from which every sum is exact, or null if cards can bounce.
  return rules?.equals_from === null ? undefined : "→";
}

/** @param {Sum} sum */
export function sumOf({ count, card, amount, sign, effect }) {
  if (typeof amount === "number" && sign)
    return `${numeral(count)} ${amount < 0 ? "−" : "+"} ${Math.abs(amount)} ${sign}`;
  const printed = typeof amount === "number" ? signed(amount) : (effect ?? "");
  const label = [cardName(card), printed].filter(Boolean).join(", ");
  return [
    numeral(count),
    h("span.in-sum", { role: "img", "aria-label": label }, boldFace(card, printed)),
    "→",
  ];
}

/** The sum as a question, for speech and screen readers. @param {Sum} sum */
export function sumInWords(sum) {
  const shown = sumOf(sum);
  if (typeof shown === "string") return `${shown.replace(" →", "")} ?`;
  const card = typeof sum.amount === "number" ? signed(sum.amount) : cardName(sum.card);
  return t("{card} on {count}. What is the new count?", { card, count: sum.count });
}

/**
 * A sum with its answer. After a bounce, `amount` is the one that was taken away.
 * @param {{ count: number, card: string, amount: number | null, result: number }} worked
 */
export function workedOut({ count, card, amount, result }) {
  const sign = count + (amount ?? 0) === result ? "=" : "→";
  return h(
    "p.question",
    { dir: "ltr", translate: "no" },
    sumOf({ count, card, amount, sign }),
    ` ${numeral(result)}`,
  );
}
