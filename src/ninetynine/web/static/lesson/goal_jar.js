// Draws a shared goal as a jar that fills, for children who cannot read its number. The star on the
// jar lights up once it is full.

import { svg } from "../shared/dom.js";

const JAR = "M11 9v4q-8 2-8 9v22q0 4 4 4h26q4 0 4-4V22q0-7-8-9V9z";
const STAR = "M20 20l3.2 7 7.6.8-5.7 5.1 1.6 7.5L20 36.6l-6.7 3.8 1.6-7.5-5.7-5.1 7.6-.8z";
const [TOP, BOTTOM] = [9, 48];

/** @param {number} percent How full it is. @param {string} label */
export function goalJar(percent, label) {
  const height = ((BOTTOM - TOP) * percent) / 100;
  const y = BOTTOM - height;
  return svg(
    "svg.goal-jar",
    { viewBox: "0 0 40 50", role: "img", "aria-label": label, class: percent >= 100 && "full" },
    // An inner `svg` shows only what is inside its box, which cuts the filling off at its level.
    svg(
      "svg",
      { y, width: 40, height, viewBox: `0 ${y} 40 ${height}` },
      svg("path.filling", { d: JAR }),
    ),
    svg("path", { d: `${JAR}M8 8V3h24v5z` }),
    svg("path.star", { d: STAR }),
  );
}
