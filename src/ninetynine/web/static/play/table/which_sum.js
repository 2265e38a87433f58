// Asks a child which of two sums her answer is for, when the question changed as she typed it.
// `changeover.js` decides when that is unclear.

import { h } from "../../shared/dom.js";
import { numeral, t } from "../../shared/page.js";

/** @param {import("../../lesson/table/own_sum_state.js").OwnSumState} own */
export function whichSum(own) {
  const { turn } = own;
  const { changeover } = turn;
  const { unclear, missed, shown, forMissed } = changeover;
  if (!unclear || !missed || !shown) return null;
  /**
   * @param {import("./changeover.js").Question} question @param {number} answer
   * @param {() => void} onclick
   */
  const option = (question, answer, onclick) =>
    h(
      "button.question",
      { type: "button", dir: "ltr", translate: "no", class: question.own > 0 && "own", onclick },
      question.written(numeral(answer)),
    );
  return h(
    "div.which-sum",
    { role: "group", "aria-label": t("Which sum is that for?"), tabindex: -1 },
    option(missed, forMissed, () => {
      changeover.answerMissed(forMissed);
      changeover.end();
    }),
    option(shown, unclear.call, () => {
      changeover.end();
      if (unclear.do === "answer-own-sum") own.send(unclear);
      else turn.move(unclear);
    }),
    h("p", null, t("Tap the sum that you meant.")),
  );
}
