// The controls for one person's level (the rules that suit her) and supports (adjustments such as
// spoken prompts). They are in her row of the People list on the console, the host's page for
// running a room. A pupil keeps both from lesson to lesson.

import { h } from "../../shared/dom.js";
import { consolePage } from "../../shared/page.js";
import { nameOf } from "../../shared/console/controls.js";

/** @typedef {import("../../shared/console/controls.js").Controls} Controls */

/** @param {Controls} controls @param {PersonRow} row */
export function supports(controls, row) {
  const [name, person] = [nameOf(row), row.id];
  const { settings } = controls.view;
  /** @param {Partial<MarkCommand>} change */
  const mark = (change) => controls.ask({ ...change, do: "mark", person });
  /** @param {string} label @param {keyof MarkCommand} field @param {boolean | undefined} on */
  const toggle = (label, field, on) =>
    controls.toggle(label, on, (now) => mark({ [field]: now }), {
      "aria-label": `${label}: ${name}`,
    });
  /**
   * @param {string} label @param {"level" | "language"} field @param {Record<string, string>} all
   */
  const select = (label, field, all) =>
    controls.select(
      `${label} for ${name}`,
      [["", `${label}: the class’s`], ...Object.entries(all)],
      row[field] ?? "",
      (value) => mark({ [field]: value }),
      true,
    );
  // If players must remember to draw a card after each turn, one person can be excused.
  const draws =
    settings.draws === "remembered" &&
    controls.hasCardsOnScreens &&
    toggle("Automatic draws", "automatic_draws", row.automatic_draws);
  // Outside a lesson, that is the only support.
  if (!controls.view.is_lesson) return draws;
  return controls.fold(
    `supports ${person}`,
    ["Level and supports", h("span.visually-hidden", null, `: ${name}`)],
    () =>
      h(
        "div.row",
        null,
        select("Level", "level", consolePage.levels),
        select("Language", "language", consolePage.languages),
        draws,
        controls.way.uses_devices && toggle("Spoken prompts", "spoken", row.spoken),
        controls.way.uses_devices && toggle("No time limits", "untimed", row.untimed),
        // Own sums are extra sums that a child does on a device while she waits.
        settings.own_sums &&
          (controls.way.own_devices || controls.way.table_device) &&
          toggle("Own sums", "own_sums", !row.no_own_sums),
      ),
  );
}
