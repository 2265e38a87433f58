// The two things laid over the felt to teach: the hundred chart, and a sum on a number line.

import { h } from "../dom.js";
import { numberLine } from "../number_line.js";
import { numeral, t } from "../page.js";
import { sumOf } from "../sum.js";

const SEEN_FOR_MS = 6000;

let shown = { turn: 0, at: 0, dismissed: false };

/** It stays until the child is done with it, or has had time to look and has a new sum.
 * @param {PlayerView} view @param {import("./turn.js").Turn} turn */
export function workedSum({ feedback }, turn) {
  if (!feedback?.line) return null;
  if (shown.turn !== feedback.turn)
    shown = { turn: feedback.turn, at: performance.now(), dismissed: false };
  const seen = performance.now() - shown.at > SEEN_FOR_MS;
  shown.dismissed ||= turn.chosen !== null || (seen && Boolean(turn.task));
  if (shown.dismissed) return null;
  function dismiss() {
    shown.dismissed = true;
    turn.changed();
  }
  return h(
    "section.worked",
    { "aria-label": t("The sum, worked out") },
    h(
      "p.question",
      { dir: "ltr" },
      sumOf(feedback.count, feedback.card, feedback.amount),
      ` ${numeral(feedback.result)}`,
    ),
    numberLine(feedback.line),
    h("button", { type: "button", onclick: dismiss }, t("Got it")),
  );
}

/** It marks where the count is, and nothing else. @param {number} count */
export function hundredChart(count) {
  const first = count > 100 || count < 0 ? Math.floor((count - 41) / 10) * 10 + 1 : 1;
  return h(
    "div.hundred-chart",
    { role: "img", dir: "ltr", "aria-label": t("A hundred chart, with {count} marked", { count }) },
    Array.from({ length: 100 }, (_, n) =>
      h("span", { class: first + n === count && "here" }, numeral(first + n)),
    ),
  );
}
