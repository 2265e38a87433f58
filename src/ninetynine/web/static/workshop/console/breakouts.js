// Lists a workshop's tables as plain text, from which the host can set up the breakout rooms of a
// video call. The list is a section of the console, her page for running the room.

import { h } from "../../shared/dom.js";

/** @param {import("../../shared/console/controls.js").Controls} controls */
export function breakoutRooms(controls) {
  // `moves` says who is to change tables now. It is empty except in a step for moving.
  const { steps, tables, people, moves } = controls.view;
  // Only a workshop has `steps`, and a video call needs players to join on their own devices.
  if (!controls.hasPhones || !steps.length || !tables.some((table) => table.members.length))
    return null;
  return controls.fold("breakouts", "Breakout rooms, for a video call", () => {
    const bots = new Set(people.filter((it) => it.role === "bot").map((it) => it.id));
    /** @param {number[]} ids */
    const names = (ids) =>
      ids
        .filter((id) => !bots.has(id))
        .map((id) => controls.nameOf(id))
        .join(", ");
    const lines = [
      ...moves.map((move) => `Move to room ${move.to}: ${names(move.people)}`),
      ...(moves.length ? [""] : []),
      ...tables.map((table) => `Room ${table.number}: ${names(table.members)}`),
    ];
    return h("textarea.breakouts", {
      "aria-label": "Breakout rooms",
      readonly: true,
      rows: Math.min(16, lines.length + 1),
      value: lines.join("\n"),
    });
  });
}
