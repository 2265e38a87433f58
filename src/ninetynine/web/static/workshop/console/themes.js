// Lets the host choose a theme before a workshop starts. A theme is a ready-made run sheet, or list
// of steps. The choice is on the console, her page for running the room, as are the warnings here
// about tables that do not suit the run sheet.

import { h } from "../../shared/dom.js";
import { consolePage, roomPath } from "../../shared/page.js";
import { minutesChoice } from "./minutes.js";

/** @param {import("../../shared/console/controls.js").Controls} controls */
export function themeChoice(controls) {
  const { theme: chosen, steps, started } = controls.view;
  if (!chosen || started) return null;
  return h(
    "section.panel.stack",
    null,
    h(
      "div.themes",
      { role: "group", "aria-label": "Choose a run sheet" },
      consolePage.themes.map((it) =>
        controls.button(
          "",
          [h("b", null, it.name), " ", h("small", null, it.about)],
          () => it.theme !== chosen && controls.ask({ do: "choose-run-sheet", theme: it.theme }),
          { "aria-pressed": it.theme === chosen },
        ),
      ),
    ),
    minutesChoice(controls),
    // In a step with `secret_sets`, tables are taught different rules without knowing it. Each
    // learns its own from a reminder, which is a card that sums up the rules.
    steps.some((step) => step.secret_sets) &&
      h("p.hint", null, "Tables get different rules: do not say so. ", printingLink()),
  );
}

const printingLink = () =>
  h("a", { href: roomPath("/reminders") }, "Print each table’s reminders for real cards");

/**
 * Warnings of anything that would keep the run sheet from working with these tables.
 * @param {import("../../shared/console/controls.js").Controls} controls
 */
export function sheetWarnings(controls) {
  const { steps, tables, started, room } = controls.view;
  if (room.stage === "debrief") return null;
  const isSecret = steps.some((step) => step.secret_sets);
  const pairs = tables.filter((table) => table.members.length === 2).map((table) => table.number);
  return [
    isSecret &&
      tables.length === 1 &&
      h("p.notice", null, "It takes two tables to mix. Make smaller ones, under Groups."),
    // With `table_decides`, players vote on a disputed call (a count that one has announced).
    steps.some((step) => step.table_decides) &&
      pairs.length > 0 &&
      h(
        "p.notice",
        null,
        `At a table of two every vote is a tie, and the call stands. Find a third for table ${pairs.join(", ")}.`,
      ),
    isSecret && started && controls.way.real_cards && h("p.hint", null, printingLink()),
  ];
}
