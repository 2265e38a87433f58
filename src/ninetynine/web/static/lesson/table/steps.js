// Shows one step of a sum that a child works through in jumps along a number line, after a mistake
// or when she asks for help. The server chooses the step. This file gives its words, its question
// and its picture to the panel in `own_sum.js`. For 47 + 8, a step may ask for the jump `to-ten`
// (47 + ? = 50), the `rest` (3 + ? = 8), or a `landing` (50 + 5 = ?). `jumps` are those made so
// far.

import { svg } from "../../shared/dom.js";
import { lineOver, stopsOf } from "../number_line.js";
import { numeral, signed, t } from "../../shared/page.js";

/** @param {StepView} step */
export function stepWords({ asks, jumps, jump = 0, wrong, told, bounced }) {
  // After two misses the server tells her the answer, so that she is never stuck.
  if (told !== undefined) return t("It is {answer}. Type it in.", { answer: told });
  const onlyTens = jump % 10 === 0 && Math.abs(jump) < 100;
  const asked = {
    "to-ten": t("How far is it to the next ten?"),
    rest: t("How much is left to jump?"),
    landing: `${onlyTens ? t("Only the tens change.") : ""} ${t("Where do you land?")}`.trim(),
  }[asks];
  const notThat = wrong !== undefined && t("Not {call}.", { call: wrong });
  // A card bounces if adding it would pass the game's limit, and it is subtracted instead.
  const why = bounced && !jumps.length && t("Too high to add, so take it away.");
  return [notThat, why, asked].filter(Boolean).join(" ");
}

/**
 * @param {number} count @param {number} amount @param {StepView} step
 * @returns {[beforeBox: string, afterBox: string]}
 */
export function stepQuestion(count, amount, { asks, jumps, ten = 0, jump = 0 }) {
  const here = stopsOf(count, jumps)[jumps.length];
  /** @param {number} by */
  const sign = (by) => (by < 0 ? "−" : "+");
  if (asks === "to-ten") return [`${numeral(here)} ${sign(amount)}`, `= ${numeral(ten)}`];
  if (asks === "rest") return [`${Math.abs(here - count)} +`, `= ${Math.abs(amount)}`];
  return [`${numeral(here)} ${sign(jump)} ${Math.abs(jump)} =`, ""];
}

/**
 * The step's number line. It is as long for one single-digit amount as for another, so that its end
 * does not mark the answer.
 * @param {number} count @param {number} amount @param {StepView} step
 */
export function stepLine(count, amount, { asks, jumps, ten = 0, jump = 0 }) {
  const way = Math.sign(amount);
  const stops = stopsOf(count, jumps);
  const here = stops[jumps.length];
  const line = lineOver(count, count + way * Math.max(10, Math.abs(amount)));
  const next = {
    "to-ten": [line.jump(here, ten, "?", "asked"), line.stop(ten, numeral(ten))],
    rest: line.takeOff(here, way),
    landing: [line.jump(here, here + jump, signed(jump)), line.stop(here + jump, "?", "last")],
  }[asks];
  return svg(
    "svg.number-line",
    { viewBox: line.viewBox, "aria-hidden": true },
    line.axis(stops),
    jumps.map((made, at) => line.jump(stops[at], stops[at + 1], signed(made))),
    stops.map((stop) => line.stop(stop, numeral(stop))),
    next,
  );
}
