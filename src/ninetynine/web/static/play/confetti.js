// Confetti, which falls once for each occasion.

import { h } from "../shared/dom.js";

/** @param {string | number} occasion */
export function confetti(occasion) {
  return h(
    "div.confetti",
    { key: occasion, "aria-hidden": true },
    Array.from({ length: 48 }, (_, n) =>
      h("i", {
        style: {
          left: `${(n * 37) % 100}%`,
          "--hue": n * 47,
          "animation-delay": `${(n * 83) % 900}ms`,
        },
      }),
    ),
  );
}
