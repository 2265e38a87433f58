// The buttons with which a teacher sets several of a lesson's settings at once. They lead the
// Settings section of the console, her page for running the room. The server says what each sets.

import { h } from "../../shared/dom.js";
import { consolePage } from "../../shared/page.js";

/** @typedef {import("../../shared/console/controls.js").Controls} Controls */

/** @type {Record<string, string>} */
const ABOUT_PRESETS = {
  "First lesson": "Cards are drawn for them, the rules stay on screen, and nobody is nudged.",
  Usual: "They remember to draw, and may ask for help.",
  Challenge: "Plain cards, no help, a turn clock, and everyone checks each sum.",
};

/** @param {Controls} controls */
export function presets(controls) {
  const now = new Map(Object.entries(controls.view.settings));
  return h(
    "div.presets",
    { role: "group", "aria-label": "Presets" },
    Object.entries(consolePage.presets).map(([title, sets]) =>
      controls.button(
        "",
        [h("b", null, title), h("small", null, ABOUT_PRESETS[title])],
        () => controls.configure(sets),
        { "aria-pressed": Object.entries(sets).every(([name, it]) => now.get(name) === it) },
      ),
    ),
  );
}
