// Confetti for a win or a goal reached, on a player's page or the projector. The style sheet
// `shared/styles/players.css` animates it.

import { h } from "../shared/dom.js";

/** The confetti falls again only when `occasion` changes. @param {string | number} occasion */
export function confetti(occasion) {
  return h(
    "div.confetti",
    { key: occasion, "aria-hidden": true },
    // The multipliers only scatter the pieces. Random values would change on every redraw.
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
