// The part of the console (a teacher's page for running a room) for devices that have no network.
// It leads to their tickets and to taking their results in, and says how many have handed in.

import { h } from "../../shared/dom.js";
import { roomPath, tn } from "../../shared/page.js";
import { workshopTickets } from "../../workshop/console/tickets.js";

/** @typedef {import("../../shared/console/controls.js").Controls} Controls */

/** @param {Controls} controls */
export function ticketsPanel(controls) {
  const { tickets, room, steps } = controls.view;
  if (steps.length) return workshopTickets(controls);
  if (!tickets?.length) return null;
  const waiting = tickets.filter((it) => it.sums === null);
  const hasEnded = room.stage === "ended";
  const areUnused = waiting.length === tickets.length;
  const status = !waiting.length
    ? "Everyone has handed in."
    : areUnused && !hasEnded
      ? "Show each device its ticket. When they finish, take their results in."
      : `Yet to hand in: ${waiting.map((it) => it.title).join(", ")}.`;
  return h(
    "section.panel.stack.ticket-panel",
    { key: "tickets", "aria-label": "Tickets" },
    h("p", { role: "status" }, status),
    h(
      "div.row",
      null,
      !hasEnded &&
        h("a.button", { href: roomPath("/tickets"), class: areUnused && "primary" }, "Tickets"),
      h(
        "a.button",
        { href: roomPath("/results"), class: !areUnused && waiting.length > 0 && "primary" },
        "Take in results",
      ),
    ),
  );
}

/** The row of a table's ticket. @param {Controls} controls @param {number} table */
export const ticketOf = ({ view }, table) => view.tickets?.find((it) => it.table === table);

/** What a table's tile says in place of its pace. @param {TicketRow | undefined} ticket */
export function handedIn(ticket) {
  if (typeof ticket?.sums !== "number") return "Plays on its ticket";
  return `Handed in${ticket.is_partial ? " part" : ""} · ${tn("{number} round", "{number} rounds", ticket.rounds)} finished`;
}

/** The warning before a lesson ends with results still out, if any are. @param {Controls} controls */
export function stillOut({ view }) {
  const titles = (view.tickets ?? [])
    .filter((it) => it.sums === null || it.is_partial)
    .map((it) => it.title);
  return titles.length ? ` You can still take in ${titles.join(", ")} afterwards.` : "";
}
