// The controls for the whole room during play, and after it has ended.

import { h } from "../dom.js";
import { page, roomPath } from "../page.js";
import { counted } from "./desk.js";
import { goToSeat, ownSeat, seatAndDeal } from "./seats.js";

/** @typedef {import("./desk.js").Desk} Desk */

/** @param {Desk} desk */
export function playControls(desk) {
  const { room, settings, tables, steps, slide } = desk.view;
  const onScreens = settings.devices !== "none";
  const offersChecks = settings.teaching && settings.devices === "own"
    && (settings.everyone_checks || tables.some((table) => table.rounds > 0));
  function pauseOrResume() {
    if (room.paused && slide === "slip") desk.ask({ do: "show", slide: null });
    desk.ask({ do: "pause", paused: !room.paused });
  }
  return h(
    "section.panel.stack.controls",
    { "aria-label": "The whole room" },
    h("div.row", null,
      room.stage === "stopped" && !steps.length
        ? desk.button(".primary", "Deal", () => seatAndDeal(desk, "keep"))
        : desk.button(room.paused ? ".primary" : "", room.paused ? "Resume" : "Pause everyone", pauseOrResume, { "data-focus": true }),
      ownSeat(desk) && [
        desk.button(".primary", "Go to your seat", goToSeat),
        desk.button("", "Give up your seat", { do: "remove", person: page.seat, absent: true }),
      ],
      onScreens && desk.toggle("Automatic draws", settings.draws === "automatic", (on) => desk.configure({ draws: on ? "automatic" : "remembered" })),
      offersChecks && desk.toggle("Everyone checks", settings.everyone_checks, (on) => desk.configure({ everyone_checks: on })),
      settings.teaching && onScreens && slipButton(desk),
      settings.teaching && h("a.button", { href: roomPath("/report") }, "Report"),
      onScreens && !settings.teaching && steps.length > 0 && desk.button("", "Go over to real cards", () => desk.configure({ devices: "none" })),
      !onScreens && desk.button("", "Go back to screens", () => desk.configure({ devices: "own" })),
      endButton(desk)),
    offersChecks && !settings.everyone_checks && h("p.hint", null, "With “Everyone checks”, the whole table works out each sum: four times the practice from a round."),
    slide === "slip" && h("p.hint", null, "The commonest slip is on the projector, with no name."),
  );
}

/** @param {Desk} desk */
function slipButton(desk) {
  const showing = desk.view.slide === "slip";
  function toggle() {
    desk.ask({ do: "show", slide: showing ? null : "slip" });
    if (desk.view.room.stage === "playing") desk.ask({ do: "pause", paused: !showing });
  }
  return desk.button("", showing ? "Hide the slip" : "Show the commonest slip", toggle);
}

/** @param {Desk} desk */
export function endButton(desk) {
  const what = desk.view.settings.teaching ? "lesson" : desk.view.steps.length ? "workshop" : "game";
  const end = () => confirm(`End the ${what} for everyone? The results are kept.`) && desk.ask({ do: "end" });
  return desk.button(".danger", `End the ${what}`, end);
}

/** @param {Desk} desk */
export function ended(desk) {
  const { settings, steps, right_sums: right, class_id: klass, room, people } = desk.view;
  const guests = people.filter((it) => it.unlisted && it.calls > 0).length;
  return h(
    "section.panel.stack.next-step",
    null,
    h("h2", null, "This room has ended"),
    settings.devices !== "none" && !steps.length && h("p", null, `Together: ${counted(right, "right sum")}.`),
    h("div.row", null,
      steps.length > 0
        ? h("a.button.primary.big", { href: roomPath("/handout"), "data-focus": true }, "Open the handout")
        : h("a.button.primary.big", { href: roomPath("/report"), "data-focus": true }, "Open the report"),
      settings.teaching && slipButton(desk),
      page.isHost && settings.teaching && !klass && !room.rehearsal && h("a.button", { href: roomPath("/data") }, "Save as a class"),
      page.isHost && klass && guests > 0 && h("a.button", { href: roomPath("/data") }, `Add ${counted(guests, "newcomer")} to the class`)),
  );
}
