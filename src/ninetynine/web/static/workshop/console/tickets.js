// The part of a workshop's console for tables whose phones run by ticket, and so hear nothing from
// it. It says what the host has to do for them now, and which have yet to hand their results in.

import { h } from "../../shared/dom.js";
import { consolePage, roomPath } from "../../shared/page.js";

/** @typedef {import("../../shared/console/controls.js").Controls} Controls */

/** @param {Controls} controls */
function cannotMix(controls) {
  return [
    h(
      "p.notice",
      { role: "status" },
      "This run sheet cannot run by ticket: its people change tables, and no phone could follow them. ",
      "Pick Change, Speaking up or Together, or play this one with no phones and tap each round.",
    ),
    h(
      "div.row",
      null,
      controls.button("", "Play with no phones", () => controls.configure({ devices: "none" })),
    ),
  ];
}

/** @param {StepRow} step */
const isOnTheTicket = ({ kind }) => kind === "practice" || kind === "play" || kind === "plan";

/**
 * True if a phone goes to this step without a press, as it does to a silent change.
 * @param {StepRow[]} steps @param {number} at
 */
function beginsByItself(steps, at) {
  const before = steps.slice(0, at).filter(isOnTheTicket).pop();
  return steps[at].silent && before?.kind === "play" && before.minutes > 0;
}

/** @param {ConsoleView} view @param {TicketRow[]} waiting */
function whatToDo({ room, steps, tables, started, step: at }, waiting) {
  const numbers = waiting.map((it) => it.table).join(", ");
  if (room.stage === "debrief" || room.stage === "ended")
    return `The figures lack results from ${waiting.length > 1 ? "tables" : "table"} ${numbers}.`;
  if (!tables.length) return "Type how many tables there are, and each gets a ticket.";
  if (!started)
    return "Put a ticket on each table. As you deal, say: “Press Next step on your table’s phone.”";
  const next = steps.find((it, number) => number > at && !beginsByItself(steps, number));
  // A briefing between two steps puts the room back in the lobby, which has no Next button.
  const goOn = room.stage === "lobby" ? "deal" : "press Next";
  if (next && isOnTheTicket(next))
    return `The phones cannot hear you ${goOn}. Say: “Press Next step on your table’s phone.”`;
  if (next && next.kind !== "debrief")
    return `“${next.title}” is not on the phones, so tables press nothing for it.`;
  const scoreboard = steps[at].together ? " The scoreboard fills as tables hand in." : "";
  return `Before the debrief, say: “Press Hand in, and bring your table’s phone to me.”${scoreboard}`;
}

/** Says how the phones keep to the host's plan. @param {ConsoleView} view */
function keepingInStep({ steps, started, step: at, ticket_trouble: trouble }) {
  if (!started)
    return "Handing in has no minutes of its own. Take results in while tables talk over the debrief’s first question.";
  const shown = steps.filter((it, number) => number <= at && isOnTheTicket(it) && !it.silent).pop();
  return [
    shown &&
      `Each phone should show “${shown.title}”. If one is ahead, its Options has Back a step.`,
    trouble === "retimed" && " Phones count their tickets’ minutes, so go by the clock here.",
  ];
}

/** @param {Controls} controls */
export function workshopTickets(controls) {
  const { view } = controls;
  const { tickets, room, ticket_trouble: trouble } = view;
  const waiting = (tickets ?? []).filter((it) => it.sums === null || it.is_partial);
  const isOver = room.stage === "debrief" || room.stage === "ended";
  if (!view.way.by_ticket && !tickets?.length) return null;
  if (isOver && !waiting.length) return null;
  /** @param {string} path @param {string} label @param {boolean} isNext */
  const link = (path, label, isNext) =>
    h("a.button", { href: roomPath(path), class: isNext && "primary" }, label);
  return h(
    "section.panel.stack.ticket-panel",
    { key: "tickets", "aria-label": "Tickets" },
    trouble === "mixes-tables"
      ? cannotMix(controls)
      : [
          trouble === "outdated" &&
            h(
              "p.notice",
              null,
              "The steps have changed since you made the tickets. A phone keeps its old steps until it scans its new ticket, and its results count either way.",
            ),
          h("p", { role: "status" }, whatToDo(view, waiting)),
          !isOver && h("p.hint", null, keepingInStep(view)),
          consolePage.isHost && consolePage.isPrivate
            ? h(
                "div.row",
                null,
                !isOver && link("/tickets", "Tickets", !view.started || trouble === "outdated"),
                view.started && link("/results", "Take in results", isOver),
              )
            : h("p.hint", null, "Tickets and results are on the host’s own computer."),
        ],
  );
}
