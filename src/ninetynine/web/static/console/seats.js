// The host's own seat at a table.

import { page, roomPath } from "../page.js";

/** @typedef {import("./desk.js").Desk} Desk */

/** @param {Desk} desk */
export const ownSeat = (desk) => desk.view.people.find((it) => it.id === page.seat && it.status === "here");

export const goToSeat = () => location.assign(roomPath(`/play?as=${page.seat}`));

/** With a table, the host joins it at once, with a fresh deal.
 * @param {Desk} desk @param {string} name @param {number} [table] */
export async function takeSeat(desk, name, table) {
  const answer = await desk.ask({ do: "take-seat", name, table });
  if (!answer) return false;
  page.seat = answer.value ?? null;
  if (table) goToSeat();
  return true;
}

/** @param {Desk} desk @param {string} method @param {number} [tables] */
export async function seatAndDeal(desk, method, tables = 0) {
  const dealt = await desk.ask({ do: "seat-players", method, tables });
  const { teaching } = desk.view.settings;
  // A seat that was taken a moment ago may not be in the view yet.
  const gaveUp = desk.view.people.some((it) => it.id === page.seat && it.status !== "here");
  if (dealt && page.seat && !gaveUp && !teaching && !desk.view.steps.length) goToSeat();
}
