// Draws a sum in SVG as jumps along a number line, such as 47 + 8 as +3 and then +5. The server
// chooses the jumps. Corrections, worked examples and the steps of a hard sum all use it.

import { svg } from "../shared/dom.js";
import { numeral, signed, t } from "../shared/page.js";

const MOST_TICKS = 30;

/**
 * The numbers on which the jumps land, after `start` itself.
 * @param {number} start @param {number[]} jumps
 */
export function stopsOf(start, jumps) {
  const stops = [start];
  for (const jump of jumps) stops.push(stops[stops.length - 1] + jump);
  return stops;
}

/**
 * Returns functions that draw the parts of a line which has room for both numbers.
 * @param {number} one @param {number} other
 */
export function lineOver(one, other) {
  const [low, high] = [Math.min(one, other) - 1, Math.max(one, other) + 1];
  // The picture is 360 units wide, with a margin of 14 at each end.
  /** @param {number} number */
  const x = (number) => 14 + ((number - low) / (high - low)) * 332;
  return {
    viewBox: "0 0 360 104",
    /** The axis. A long line has ticks only at `stops`. @param {number[]} stops */
    axis(stops) {
      const ticks =
        high - low > MOST_TICKS ? stops : Array.from({ length: high - low + 1 }, (_, n) => low + n);
      return svg("path.axis", { d: `M4 68H356${ticks.map((it) => `M${x(it)} 63v10`).join("")}` });
    },
    /** @param {number} start @param {number} end @param {string} label @param {string} [kind] */
    jump(start, end, label, kind) {
      const [from, to] = [x(start), x(end)];
      const d = `M${from} 62C${from} 20 ${to} 20 ${to} 58m-6-8 6 9 6-9`;
      return [
        svg("path.jump", { d, class: kind }),
        svg("text.amount", { x: (from + to) / 2, y: 22 }, label),
      ];
    },
    /** A jump whose length is not shown. @param {number} start @param {number} way */
    takeOff: (start, way) => [
      svg("path.jump.asked", { d: `M${x(start)} 62q0-30 ${way * 42}-32` }),
      svg("text.amount", { x: x(start) + way * 42, y: 22 }, "?"),
    ],
    /** @param {number} at @param {string} label @param {string | false} [kind] */
    stop: (at, label, kind) => [
      svg("circle", { cx: x(at), cy: 68, r: 5, class: kind }),
      svg("text", { x: x(at), y: 97, class: kind }, label),
    ],
  };
}

/** @param {NumberLine} line */
export function numberLine({ start, end, jumps }) {
  const [line, stops] = [lineOver(start, end), stopsOf(start, jumps)];
  const told = t("From {start} to {end}", { start, end });
  return svg(
    "svg.number-line",
    {
      viewBox: line.viewBox,
      role: "img",
      "aria-label": `${told}: ${jumps.map(signed).join(", ")}`,
    },
    line.axis(stops),
    jumps.map((jump, at) => line.jump(stops[at], stops[at + 1], signed(jump))),
    stops.map((stop) => line.stop(stop, numeral(stop), stop === end && "last")),
  );
}
