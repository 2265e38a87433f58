// A sum as jumps along a number line.

import { svg } from "./dom.js";
import { numeral, t } from "./page.js";

/** @param {number} amount */
export const signed = (amount) => (amount < 0 ? numeral(amount) : `+${amount}`);

/** @param {NumberLine} line */
export function numberLine({ start, end, jumps }) {
  const [low, high] = [Math.min(start, end) - 1, Math.max(start, end) + 1];
  /** @param {number} number */
  const x = (number) => 14 + ((number - low) / (high - low)) * 332;
  const stops = [start];
  for (const jump of jumps) stops.push(stops[stops.length - 1] + jump);
  const ticks = high - low > 30 ? stops : Array.from({ length: high - low + 1 }, (_, n) => low + n);
  const told = t("From {start} to {end}", { start, end });
  return svg(
    "svg.number-line",
    {
      viewBox: "0 0 360 104",
      role: "img",
      "aria-label": `${told}: ${jumps.map(signed).join(", ")}`,
    },
    svg("path.axis", { d: `M4 68H356${ticks.map((tick) => `M${x(tick)} 63v10`).join("")}` }),
    jumps.map((jump, at) => {
      const [from, to] = [x(stops[at]), x(stops[at + 1])];
      return [
        svg("path.jump", { d: `M${from} 62C${from} 20 ${to} 20 ${to} 58m-6-8 6 9 6-9` }),
        svg("text.amount", { x: (from + to) / 2, y: 22 }, signed(jump)),
      ];
    }),
    stops.map((stop) => [
      svg("circle", { cx: x(stop), cy: 68, r: 5, class: stop === end && "last" }),
      svg("text", { x: x(stop), y: 97, class: stop === end && "last" }, numeral(stop)),
    ]),
  );
}
