// The button with which a workshop's rehearsal plays all its remaining steps at once.

import { request, roomPath } from "../../shared/page.js";
import { settleMinutes } from "./minutes.js";

let isJumping = false;

/** @param {import("../../shared/console/controls.js").Controls} controls */
export function jumpButton(controls) {
  const { room, steps } = controls.view;
  if (!room.rehearsal || !steps.length) return null;
  async function jump() {
    if (!(await settleMinutes(controls))) return;
    isJumping = true;
    controls.changed();
    controls.refusal = await request(roomPath("/jump-to-debrief"), "").then(
      () => "",
      (error) => error.message,
    );
    isJumping = false;
    controls.changed();
  }
  const label = isJumping ? "Playing the whole game…" : "Jump to the debrief";
  return controls.button("", label, jump, { disabled: isJumping });
}
