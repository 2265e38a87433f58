// The parts of a table device's screen for own sums, which it gives to one child after another
// while the dealer shuffles, and for the steps after a call that stayed wrong. Each child first says
// that she has the device, so that the sums and their times are hers.

import { h, icon } from "../../shared/dom.js";
import { t } from "../../shared/page.js";
import { creature } from "../creature.js";
import { sendForTable } from "./sending.js";

/** @typedef {import("../../play/table/turn.js").Turn} Turn */

const CHEER_MS = 2500;

let [solved, cheersUntil] = [Infinity, 0];

/**
 * True just after a child has solved a sum. Her last one has no next sum beside which to say so.
 * @param {TableDeviceView} device
 */
export function isCheering({ solved: now = 0 }) {
  if (now > solved) cheersUntil = performance.now() + CHEER_MS;
  solved = now;
  return performance.now() < cheersUntil;
}

/** @param {PlayerView} view @param {Turn} turn */
export function takeTheDevice({ name = "", creature: hers }, turn) {
  return h(
    "div.take-it",
    null,
    h(
      "button.uncover.primary",
      { type: "button", "data-focus": true, onclick: () => turn.uncover() },
      creature(hers) || icon("person"),
      t("I am {name}", { name }),
    ),
  );
}

/** @param {PlayerView} view @param {TableView} table @param {Turn} turn */
export function skipButton({ person = 0, name = "", room }, table, turn) {
  const onclick = () => sendForTable(turn, { do: "skip-sums", table: table.number, person });
  return h(
    "button.aside.once",
    { type: "button", disabled: room.paused, onclick },
    icon("skip"),
    t("Skip {name}", { name }),
  );
}
