// Turns the slides of a workshop's debrief, from the console or from the projector's own window.
// The server works out which slide comes next, so that the projector need know none but its own.

import { onClicker } from "../shared/clicker_keys.js";
import { request, roomPath } from "../shared/page.js";

/** @typedef {{ view: ConsoleView | ProjectorView | null }} Following */
/** @typedef {{ refusal: string }} TellingOfFaults */

/** @param {ConsoleView | ProjectorView | null} view */
export const hasSlides = (view) =>
  view !== null && !view.class_round && ["debrief", "ended"].includes(view.room.stage);

/**
 * @param {Following} connection @param {Pick<SlideTurn, "back" | "guess">} how
 * @param {TellingOfFaults} [controls] The projector has none, and its own notice of a lost connection.
 */
export async function turnSlide({ view }, how, controls) {
  if (!view || (how.back && !view.slide)) return;
  /** @type {SlideTurn} */
  const turn = { slide: view.slide, page: view.page, ...how };
  const fault = await request(roomPath("/turn-slide"), JSON.stringify(turn)).then(
    () => "",
    (error) => error.message,
  );
  if (controls) controls.refusal = fault;
}

/**
 * Has a clicker turn the slides. It never ends a step, which it might do by accident.
 * @param {Following} connection @param {TellingOfFaults} [controls]
 */
export function turnSlidesByClicker(connection, controls) {
  onClicker(
    () => hasSlides(connection.view),
    (back) => turnSlide(connection, { back }, controls),
  );
}
