// Shows how near the count (the game's running total) is to the limit, as a bar and as a rising red
// glow. Both change smoothly, because a sudden step would tell a player which cards still fit.

import { h } from "../shared/dom.js";
import { numeral } from "../shared/page.js";

/** The share of the limit at which the glow begins. */
const WARM_FROM = 0.55;

/**
 * The count as a share of the limit, from 0 to 1.
 * @param {number | null} count @param {number} limit
 */
export const nearnessOf = (count, limit) => Math.min(1, Math.max(0, (count ?? 0) / (limit || 1)));

/**
 * The strength of the glow, which is 0 for about half the way and then rises ever faster to 1. The
 * power 2.2 only shapes the look: it keeps the glow faint until the count is close to the limit.
 * @param {number} nearness
 */
export const heatOf = (nearness) => Math.max(0, (nearness - WARM_FROM) / (1 - WARM_FROM)) ** 2.2;

/**
 * The CSS variables from which the style sheets draw the bar and the glow.
 * @param {number} nearness
 */
export function nearnessStyle(nearness) {
  return { "--near": nearness.toFixed(3), "--heat": heatOf(nearness).toFixed(3) };
}

/**
 * The bar, with `limit` at its end. It is filled according to an ancestor's `nearnessStyle`.
 * @param {number} [limit]
 */
export function track(limit) {
  return h(
    "div.track",
    { "aria-hidden": true, translate: "no" },
    h("span.lane", null, h("i")),
    limit !== undefined && h("b", null, numeral(limit)),
  );
}
