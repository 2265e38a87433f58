// Adds Back and Next buttons to the projector's page, for a host who has only one device. She
// cannot switch to the console (her usual page for running the room), because the audience would
// see her notes. The buttons use a second connection, with the console's rights.

import { Connection } from "../connection.js";
import { Controls } from "../console/controls.js";
import { slideCommands } from "../../workshop/console/debrief.js";
import { byId, patch } from "../dom.js";

/** @type {Connection<ConsoleView>} */
const connection = new Connection(draw, "console");
const controls = new Controls(connection, draw);

/** @returns {{ back?: Command | null, next?: Command | null, label?: string }} */
function commands() {
  const { room, class_round: classRound, steps, step } = controls.view;
  // A whole-class round has buttons of its own.
  if (classRound) return {};
  // The debrief is a workshop's closing slides. Only a workshop has `steps`.
  if (room.stage === "debrief" || (room.stage === "ended" && steps.length))
    return slideCommands(controls);
  if (room.stage === "lobby" || !steps[step + 1]) return {};
  return { next: { do: "go-to-step", step: step + 1 }, label: "Next step" };
}

function draw() {
  if (!connection.view) return;
  const { back, next, label } = commands();
  // A presenter's clicker goes through slides and plays, but must not end a workshop's step by
  // accident.
  const onward = label ? { "data-never-twice": true } : { "aria-keyshortcuts": "PageDown" };
  patch(
    byId("remote"),
    back && controls.button("", "Back", back, { key: "back", "aria-keyshortcuts": "PageUp" }),
    next && controls.button("", label ?? "Next", next, { key: "next", ...onward }),
  );
}

setInterval(draw, 500);
