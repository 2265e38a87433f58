// Choosing one of the ready run sheets, in the lobby.

import { h } from "../dom.js";
import { consolePage, roomPath } from "../page.js";

/** @param {import("./controls.js").Controls} controls */
export function themeChoice(controls) {
  const { theme: chosen, steps, started } = controls.view;
  if (!chosen || started) return null;
  const minutes = steps.reduce((sum, step) => sum + step.minutes, 0);
  return h(
    "section.panel.themes",
    { role: "group", "aria-label": "Choose a run sheet" },
    consolePage.themes.map((it) =>
      controls.button(
        "",
        [
          h("b", null, it.name),
          " ",
          h("small", null, it.about),
          " ",
          h("small", null, `${Math.round(it.theme === chosen ? minutes : it.minutes)} minutes`),
        ],
        () => it.theme !== chosen && controls.ask({ do: "choose-run-sheet", theme: it.theme }),
        { "aria-pressed": it.theme === chosen },
      ),
    ),
  );
}

/** @param {import("./controls.js").Controls} controls */
export function secretRulesNote(controls) {
  const { steps, tables, settings } = controls.view;
  if (!steps.some((step) => step.secret_sets)) return null;
  return [
    tables.length === 1 &&
      h("p.notice", null, "It takes two tables to mix. Make smaller ones, under Groups."),
    (settings.devices === "none" || !controls.view.started) &&
      h(
        "p.hint",
        null,
        "Tables get different rules: do not say so. For real cards, ",
        h("a", { href: roomPath("/reminders") }, "print each table’s reminders"),
        ".",
      ),
  ];
}
