// The picture that a child gets after a wrong answer, before her second try. The server chooses
// which hint fits her mistake. A picture is made from the sum's own numbers, and never its answer.

import { cardFace } from "../../play/cards.js";
import { h, svg } from "../../shared/dom.js";
import { numeral, signed } from "../../shared/page.js";
import { lineOver } from "../number_line.js";

/** The side of a ten-frame's cell, and the distance from one frame to the next. */
const [CELL, FRAME] = [13, 32];
/** The most dots that are drawn as ten-frames, and the most jumps of one. */
const [MOST_DOTS, MOST_HOPS] = [130, 9];

/** Her wrong answer, crossed out. @param {number} call */
export const crossedOut = (call) =>
  h("s.crossed-out", { "aria-hidden": true, dir: "ltr", translate: "no" }, numeral(call));

/**
 * The picture is hidden from screen readers, since the hint's words say the same.
 * @param {SecondTry} secondTry @param {import("../../play/sum.js").Sum} sum @param {Reminder} rules
 * @param {import("../../play/cards.js").CardLook} look
 */
export function hintPicture({ call, hint }, sum, rules, look) {
  const [width, parts] = drawing(hint, sum, rules) ?? [];
  return h(
    "div.hint-picture",
    { "aria-hidden": true, dir: "ltr", translate: "no", "data-hint": hint },
    crossedOut(call),
    parts
      ? svg("svg.number-line", { viewBox: `0 0 ${width} 104` }, parts)
      : h("div.its-card", null, cardFace(sum.card, look, sum.amount ?? undefined), "?"),
  );
}

/** @typedef {[width: number, parts: import("../../shared/dom.js").Child]} Sketch */

/**
 * The drawing for a hint, or nothing where the card itself is the best picture.
 * @param {SecondTry["hint"]} hint @param {import("../../play/sum.js").Sum} sum
 * @param {Reminder} rules @returns {Sketch | undefined}
 */
function drawing(hint, { count, amount, sign }, { limit }) {
  if (hint === "read-the-card") return undefined;
  if (hint === "tens-first") return tensThenOnes();
  if (hint === "mind-the-limit") return toAWall(count, 1, numeral(limit));
  if (hint === "mind-the-floor") return toAWall(count, -1, "?");
  if (hint === "up-or-down") return eitherWay(count);
  // Without a sign, part of the sum is to remember what the card adds, or which way it goes.
  const known = (sign && amount) || 0;
  if (known && hint === "by-way-of-ten") return byWayOfTen(count, known);
  if (known && hint === "count-the-jumps" && Math.abs(known) <= MOST_HOPS)
    return hops(count, known);
  const fitsFrames = count >= 0 && count + Math.abs(known) <= MOST_DOTS;
  return fitsFrames ? frames(count, known, hint) : eitherWay(count);
}

/** @param {number} count @returns {Sketch} */
function eitherWay(count) {
  const line = lineOver(-5, 5);
  const jumps = [line.jump(0, -4, "− ?", "asked"), line.jump(0, 4, "+ ?", "asked")];
  return [360, [line.axis([]), jumps, line.stop(0, numeral(count))]];
}

/** @param {number} count @param {number} amount @returns {Sketch} */
function byWayOfTen(count, amount) {
  const way = Math.sign(amount);
  const ten = (way > 0 ? Math.floor(count / 10) + 1 : Math.ceil(count / 10) - 1) * 10;
  const line = lineOver(count, count + way * 11);
  const stops = [count, ten].map((it) => line.stop(it, numeral(it)));
  return [360, [line.axis([]), line.jump(count, ten, "?", "asked"), line.takeOff(ten, way), stops]];
}

/** One jump for each one that is added, so that she counts jumps and not marks.
 * @param {number} count @param {number} amount @returns {Sketch} */
function hops(count, amount) {
  const [line, way] = [lineOver(0, amount), Math.sign(amount)];
  const jumps = Array.from({ length: Math.abs(amount) }, (_, n) =>
    line.jump(n * way, (n + 1) * way, signed(way)),
  );
  return [
    360,
    [line.axis([]), jumps, line.stop(0, numeral(count)), line.stop(amount, "?", "last")],
  ];
}

/** A count that runs into the limit and turns back, or stops at the floor. It is not to scale.
 * @param {number} count @param {number} way @param {string} label @returns {Sketch} */
function toAWall(count, way, label) {
  const line = lineOver(-20, 20);
  const [start, wall] = way > 0 ? [6, 18] : [0, -18];
  return [
    360,
    [
      line.axis([]),
      svg("path.wall", { d: `M${180 + way * 150} 8v66` }),
      way > 0 ? line.jump(start, -14, "− ?") : line.jump(start, wall, ""),
      way > 0 && line.jump(start, wall, "✕", "asked"),
      line.stop(start, numeral(count)),
      line.stop(wall, label),
    ],
  ];
}

/** A ten-frame, upright. @param {number} x @param {number} dots @param {string | false} kind */
function frame(x, dots, kind) {
  return svg(
    "g.frame",
    { class: kind },
    Array.from({ length: 10 }, (_, n) => {
      const [left, top] = [x + (n % 2) * CELL, 14 + Math.floor(n / 2) * CELL];
      return [
        svg("rect", { x: left, y: top, width: CELL, height: CELL }),
        n < dots && svg("circle", { cx: left + CELL / 2, cy: top + CELL / 2, r: 5 }),
      ];
    }),
  );
}

/**
 * The count and the amount in ten-frames, with the part that the hint is about in colour.
 * @param {number} count @param {number} amount 0 if it is not to be shown.
 * @param {SecondTry["hint"]} hint @returns {Sketch}
 */
function frames(count, amount, hint) {
  /** @param {number} number @param {number} x @param {(dots: number) => string | false} kind */
  function group(number, x, kind) {
    const many = Math.max(1, Math.ceil(number / 10));
    const parts = Array.from({ length: many }, (_, n) => {
      const dots = Math.min(10, number - n * 10);
      return frame(x + n * FRAME, dots, kind(dots));
    });
    const label = svg("text", { x: x + (many * FRAME - 6) / 2, y: 100 }, number);
    return { parts: [parts, label], end: x + many * FRAME };
  }
  const isAboutTens = hint === "only-the-tens" || (amount !== 0 && amount % 10 === 0);
  const first = group(count, 8, (dots) => (dots === 10) === isAboutTens && "lit");
  if (!amount) return [first.end + 2, first.parts];
  const second = group(Math.abs(amount), first.end + 26, () => "added");
  // Dots move from the amount to fill the count's last frame, which makes one more ten.
  const fills = hint === "check-the-tens" && amount > 0 && !isAboutTens;
  const [from, to] = [first.end + 39, first.end - 19];
  return [
    second.end + 2,
    [
      first.parts,
      svg("text.last", { x: first.end + 10, y: 55 }, amount < 0 ? "−" : "+"),
      second.parts,
      fills && svg("path.jump", { d: `M${from} 11Q${first.end + 10}-6 ${to} 10m4-8-4 8 9 1` }),
    ],
  ];
}

/** The two places of a number, in the order in which they are typed. @returns {Sketch} */
function tensThenOnes() {
  /** @param {number} x */
  const box = (x) => svg("path.jump.asked", { d: `M${x} 26h30v42h-30z` });
  const arrow = svg("path.jump", { d: "M92 47h32m-9-9 9 9-9 9" });
  return [216, [frame(14, 10, "lit"), box(48), arrow, frame(138, 1, "added"), box(172)]];
}
