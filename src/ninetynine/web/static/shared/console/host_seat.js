// Takes a host from the console (her page for running a room) into the game. She can take a seat
// herself, or hand her device to a table that passes it round. Dealing is here too, since in a
// casual game it leads straight to one of these.

import { consolePage, request, roomPath } from "../page.js";

/** @typedef {NonNullable<SeatPlayersCommand["method"]>} Method */
/** @typedef {import("./controls.js").Controls} Controls */

/** @param {Controls} controls */
export const ownSeat = (controls) =>
  controls.view.people.find((it) => it.id === consolePage.seat && it.status === "here");

export const goToSeat = () => location.assign(roomPath(`/play?as=${consolePage.seat}`));

/**
 * Gives the host's device to a table, and opens the players' page on it.
 * @param {Controls} controls @param {number} [table]
 */
export const passRound = (controls, table) => lend(controls, "/pass-round", `table=${table ?? ""}`);

/** Makes the host's device a station for quick sums. @param {Controls} controls */
export const lendAsStation = (controls) => lend(controls, "/lend-as-station", "");

/** @param {Controls} controls @param {string} path @param {string} form */
async function lend(controls, path, form) {
  try {
    await request(roomPath(path), form);
    location.assign(roomPath("/play"));
  } catch (error) {
    controls.refusal = /** @type {Error} */ (error).message;
  }
}

/**
 * Gives the host a seat, and returns whether that worked. If `table` is given, she joins it at
 * once, with a fresh deal.
 * @param {Controls} controls @param {string} name @param {number} [table]
 */
export async function takeSeat(controls, name, table) {
  const reply = await controls.ask({ do: "take-seat", name, table });
  if (!reply) return false;
  consolePage.seat = reply.value ?? null;
  if (table) goToSeat();
  return true;
}

/**
 * Seats the players and deals. The method "keep" leaves existing tables as they are. `tables` is
 * the number of tables to set up for real cards, if no names are listed.
 * @param {Controls} controls @param {Method} method @param {number} [tables]
 */
export async function seatAndDeal(controls, method, tables = 0) {
  const dealt = await controls.ask({ do: "seat-players", method, tables });
  // A seat that was taken a moment ago may not be in the view yet.
  const gaveUp = controls.view.people.some(
    (it) => it.id === consolePage.seat && it.status !== "here",
  );
  // The host of a lesson or a workshop (which has `steps`) stays on the console.
  if (!dealt || controls.view.is_lesson || controls.view.steps.length) return;
  if (controls.isPassedRound) await passRound(controls);
  else if (consolePage.seat && !gaveUp) goToSeat();
}
