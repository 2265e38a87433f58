// Tells a facilitator, on her console, which tables with real cards have yet to put a phone in the
// middle, and how they do it.

import { h } from "../../shared/dom.js";
import { tn } from "../../shared/page.js";

/** @param {import("../../shared/console/controls.js").Controls} controls */
export function tablePhonesHint({ view, way, hasPhones }) {
  if (!way.table_device || view.is_lesson || view.tickets || !hasPhones) return null;
  const without = view.tables.filter((it) => !it.way.table_device || it.members.length < 2);
  const needsReminders = !view.started && view.steps.some((it) => it.secret_sets);
  const reminders =
    needsReminders &&
    h("p.hint", null, "Print a reminder for everyone: the phones show no rules once people move.");
  if (!without.length) return reminders;
  const numbers = without.map((it) => it.number).join(", ");
  const setUp = h(
    "p.hint.set-up",
    null,
    `No phone yet at ${tn("table", "tables", without.length)} ${numbers}. `,
    "One person there scans the projector’s code, picks the table, and says how many sit at it. ",
    "A table with no phone can still play: you tap its rounds.",
  );
  return [setUp, reminders];
}
