// Adds Back and Next buttons to the projector's page, for a host who has only one device. She
// cannot switch to the console (her usual page for running the room), because the audience would
// see her notes. The buttons use a second connection, with the console's rights.

import { Connection } from "../connection.js";
import { Controls } from "../console/controls.js";
import { hasSlides, turnSlide } from "../../workshop/turning.js";
import { byId, patch } from "../dom.js";

/** @type {Connection<ConsoleView>} */
const connection = new Connection(draw, "console");
const controls = new Controls(connection, draw);

function buttons() {
  const { view } = controls;
  // A whole-class round has buttons of its own, and only a workshop has `steps`.
  if (view.class_round || !view.steps.length) return null;
  /** @param {string} label @param {boolean} back */
  const turning = (label, back) =>
    controls.button("", label, () => turnSlide(connection, { back }), {
      key: label,
      "data-clicker": true,
    });
  if (hasSlides(view)) return [view.slide && turning("Back", true), turning("Next", false)];
  if (view.room.stage === "lobby" || view.next_step === null) return null;
  /** @type {Command} */
  const onward = { do: "go-to-step", step: view.next_step };
  return controls.button("", "Next step", onward, { "data-never-twice": true });
}

function draw() {
  if (connection.view) patch(byId("remote"), buttons());
}

setInterval(draw, 500);
