// Draws the hundred chart, a grid of a hundred numbers to count along. It covers the picture of the
// card table when a child presses Help me on her turn.

import { h } from "../../shared/dom.js";
import { numeral, t } from "../../shared/page.js";

/**
 * The chart marks the present count and nothing else, so that it gives no answer away.
 * @param {number} count
 */
export function hundredChart(count) {
  // The chart shows 1 to 100. For a count beyond that, it shifts to put the count in its fifth row.
  const first = count > 100 || count < 0 ? Math.floor((count - 41) / 10) * 10 + 1 : 1;
  return h(
    "div.hundred-chart",
    {
      role: "img",
      dir: "ltr",
      translate: "no",
      "aria-label": t("A hundred chart, with {count} marked", { count }),
    },
    Array.from({ length: 100 }, (_, n) =>
      h("span", { class: first + n === count && "here" }, numeral(first + n)),
    ),
  );
}
