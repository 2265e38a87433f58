// A sum as a player sees it. It has an equals sign only where that is true.

import { boldFace, cardName } from "./cards.js";
import { h } from "../shared/dom.js";
import { numeral, signed, t } from "../shared/page.js";

/**
 * @typedef {object} Sum
 * @property {number} count
 * @property {string} card
 * @property {number | null} [amount] Unless the card's rule is the player's to remember.
 * @property {"=" | "→"} [sign] With none it has the neutral form: the count, the card and an arrow.
 * @property {string} [effect] To print on a card that has no amount.
 */

/**
 * Where cards bounce there is none, and near the floor it is an arrow.
 * @param {boolean} isSure That the amount is what happens to the count. @param {Reminder | null} rules
 * @returns {Sum["sign"]}
 */
export function signFor(isSure, rules) {
  if (isSure) return "=";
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

/** For speech and screen readers. @param {Sum} sum */
export function sumInWords(sum) {
  const shown = sumOf(sum);
  if (typeof shown === "string") return `${shown.replace(" →", "")} ?`;
  const card = typeof sum.amount === "number" ? signed(sum.amount) : cardName(sum.card);
  return t("{card} on {count}. What is the new count?", { card, count: sum.count });
}

/**
 * With its answer. After a bounce the amount is the one that was taken away.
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
