// How near the count is to the limit. Nothing here has a step, which would show what fits.

import { h } from "../shared/dom.js";
import { numeral } from "../shared/page.js";

const WARM_FROM = 0.55;

/** From 0 to 1. @param {number | null} count @param {number} limit */
export const nearnessOf = (count, limit) => Math.min(1, Math.max(0, (count ?? 0) / (limit || 1)));

/** 0 for half the way, and then rising ever faster to 1. @param {number} nearness */
export const heatOf = (nearness) => Math.max(0, (nearness - WARM_FROM) / (1 - WARM_FROM)) ** 2.2;

/** For the style sheets. @param {number} nearness */
export function nearnessStyle(nearness) {
  return { "--near": nearness.toFixed(3), "--heat": heatOf(nearness).toFixed(3) };
}

/** It fills by the style of whatever it is in. @param {number} [limit] Shown at its end. */
export function track(limit) {
  return h(
    "div.track",
    { "aria-hidden": true, translate: "no" },
    h("span.lane", null, h("i")),
    limit !== undefined && h("b", null, numeral(limit)),
  );
}
