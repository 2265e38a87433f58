// The buttons that act on a whole room during play, such as Pause and End, and the panel that leads
// to the report once the room has ended. They are part of the console, the host's page for running
// a room. A room is a workshop if it has `steps`.

import { h } from "../dom.js";
import { consolePage, roomPath, tn } from "../page.js";
import { classRoundButton } from "../../lesson/console/class_round.js";
import { confirmEnd } from "../../lesson/console/present.js";
import { stillOut } from "../../lesson/console/tickets.js";
import { tablePhonesHint } from "../../workshop/console/table_phones.js";
import { goToSeat, ownSeat, seatAndDeal } from "./host_seat.js";

/** @typedef {import("./controls.js").Controls} Controls */

/** @param {Controls} controls */
export function playControls(controls) {
  const { room, settings, tables, steps } = controls.view;
  const seat = ownSeat(controls);
  // A device that plays on a ticket hears nothing from here.
  const isOutOfReach = Boolean(controls.view.tickets?.length);
  const onScreens = controls.hasCardsOnScreens && !isOutOfReach;
  // With "Everyone checks", the whole table works out each sum. It is offered once a round is over.
  const offersChecks =
    controls.view.is_lesson &&
    controls.way.own_devices &&
    (settings.everyone_checks || tables.some((table) => table.rounds > 0));
  return h(
    "section.panel.stack.controls",
    { "aria-label": "The whole room" },
    h(
      "div.row",
      null,
      room.stage === "stopped" && !steps.length
        ? controls.button(".primary", "Deal", () => seatAndDeal(controls, "keep"))
        : (room.paused || !isOutOfReach) &&
            controls.button(
              room.paused ? ".primary" : "",
              room.paused ? "Resume" : "Pause everyone",
              { do: "pause", paused: !room.paused },
              { "data-focus": true },
            ),
      seat && [
        controls.button(".primary", "Go to your seat", goToSeat),
        controls.button("", "Give up your seat", { do: "remove", person: seat.id, absent: true }),
      ],
      onScreens &&
        controls.toggle("Automatic draws", settings.draws === "automatic", (on) =>
          controls.configure({ draws: on ? "automatic" : "remembered" }),
        ),
      offersChecks &&
        controls.toggle("Everyone checks", settings.everyone_checks, (on) =>
          controls.configure({ everyone_checks: on }),
        ),
      controls.view.is_lesson && classRoundButton(controls),
      controls.view.is_lesson &&
        consolePage.hasReports &&
        h("a.button", { href: roomPath("/report") }, "Report"),
      onScreens &&
        !controls.view.is_lesson &&
        steps.length > 0 &&
        controls.button("", "Go over to real cards", () => controls.configure({ devices: "none" })),
      !controls.way.table_device &&
        steps.length > 0 &&
        controls.hasPhones &&
        controls.button("", "Real cards, a phone on each table", () =>
          controls.configure({ devices: "middle" }),
        ),
      controls.way.real_cards &&
        !controls.view.is_lesson &&
        controls.hasPhones &&
        controls.button("", "Go back to screens", () => controls.configure({ devices: "own" })),
      endButton(controls),
    ),
    tablePhonesHint(controls),
  );
}

/** @param {Controls} controls */
export function endButton(controls) {
  const what = controls.view.is_lesson
    ? "lesson"
    : controls.view.steps.length
      ? "workshop"
      : "game";
  const end = () =>
    confirmEnd(
      controls,
      `End the ${what} for everyone? The results are kept.${stillOut(controls)}`,
    ) && controls.ask({ do: "end" });
  return controls.button(".danger", `End the ${what}`, end);
}

/** @param {Controls} controls */
export function ended(controls) {
  const { steps, right_sums: right, class_id: klass, room, people } = controls.view;
  // These people did sums but are not on the class's list.
  const inQuestion = controls.view.asked.map((it) => it.about === "disputed-calls" && it.person);
  const guests = people.filter(
    (it) => it.unlisted && (it.calls > 0 || it.quick_sums) && !inQuestion.includes(it.id),
  ).length;
  // The class's total leaves quick sums out.
  const where = people.some((it) => it.quick_sums) ? " in play" : "";
  const { hasReports } = consolePage;
  const maySave = consolePage.isHost && hasReports;
  const paper = steps.length > 0 ? "handout" : "report";
  const pages = [
    ...(controls.view.is_lesson ? [["/tomorrow", "Tomorrow"]] : []),
    [`/${paper}`, `Open the ${paper}`],
    ...(steps.length > 0 ? [["/summary", "Summary for the client"]] : []),
  ];
  return h(
    "section.panel.stack.next-step",
    null,
    h("h2", null, controls.view.is_lesson ? "The lesson has ended" : "This room has ended"),
    (controls.way.records_calls || right > 0) &&
      !steps.length &&
      h("p", null, `Together: ${tn("{number} right sum", "{number} right sums", right)}${where}.`),
    h(
      "div.row",
      null,
      hasReports
        ? pages.map(([page, name], at) =>
            h(
              at ? "a.button" : "a.button.primary.big",
              { href: roomPath(page), "data-focus": !at },
              name,
            ),
          )
        : h("p", null, `The ${paper} is on the computer that runs Ninety-Nine.`),
      controls.view.is_lesson && classRoundButton(controls),
      maySave &&
        controls.view.is_lesson &&
        !klass &&
        !room.rehearsal &&
        h("a.button", { href: roomPath("/data") }, "Save as a class"),
      maySave &&
        klass &&
        guests > 0 &&
        h(
          "a.button",
          { href: roomPath("/data") },
          `Add ${tn("{number} newcomer", "{number} newcomers", guests)} to the class`,
        ),
    ),
  );
}
