// Draws the sample game on the projector. One group plays with every hand face up, and each sum is
// explained beside the table, so that the class learns the game.

import { h } from "../../shared/dom.js";
import { felt } from "../../play/felt.js";
import { nameAt, outcomeLines, sentence } from "../../play/narration.js";
import { numberLine } from "../number_line.js";
import { t } from "../../shared/page.js";
import { workedOut } from "../../play/sum.js";

/** @param {SampleView} sample @param {Reminder} rules */
export function sampleGame({ table, hands, sum }, rules) {
  // `happenings` are the table's recent events. An "out" is a player who had no card that fits.
  const last = table.happenings[table.happenings.length - 1];
  const stuck = last?.kind === "out" && sentence(table, last, rules);
  const next = table.outcome
    ? outcomeLines(table, rules).join(" ")
    : [stuck, t("It is {name}’s turn.", { name: nameAt(table, table.seat) })]
        .filter(Boolean)
        .join(" ");
  return h(
    "div.sample",
    null,
    h("div", null, felt(table, { limit: rules.limit, look: { rules, tenFrames: true }, hands })),
    h(
      "section.panel",
      { "aria-live": "polite" },
      sum
        ? [workedOut(sum), numberLine(sum.line), h("p", null, sum.words)]
        : rules.lines.slice(0, 2).map((line) => h("p", null, line)),
      h("h2", null, next),
    ),
  );
}
