// The screens on which a workshop's table phone learns how many sit round it, tells them where to
// sit, and says who changes tables. Nobody types a name: each person is known by a chair, such as B3.

import { h, icon } from "../../shared/dom.js";
import { waitForHost } from "../../shared/notices.js";
import { roomPage, roomPath, t } from "../../shared/page.js";
import { reminderCard } from "../../play/reminder.js";
import { tell } from "../../play/table/announcer.js";
import { changeSeatsButton } from "../../lesson/table_device/seating.js";
import { sendForTable } from "../../lesson/table_device/sending.js";

/** @typedef {import("../../play/table/turn.js").Turn} Turn */
/** @typedef {import("../../shared/dom.js").Child} Child */

/** @param {PlayerView} view @param {string} heading @param {...Child} parts */
function screen(view, heading, ...parts) {
  tell(heading, view.options);
  return h(
    "section.waiting.chairs",
    { tabindex: -1, "data-focus": true, "aria-labelledby": "waiting" },
    h("h2", { id: "waiting" }, heading),
    parts,
  );
}

/** @param {PlayerView} view @param {TableView} table @param {Turn} turn */
export function howManyScreen(view, { number }, turn) {
  /** @param {number} people */
  const choice = (people) =>
    h(
      "button.button.once",
      {
        type: "button",
        translate: "no",
        onclick: () => sendForTable(turn, { do: "set-chairs", table: number, people }),
      },
      people,
    );
  return screen(
    view,
    t("How many are at table {number}?", { number }),
    h("div.names", null, [2, 3, 4, 5, 6, 7, 8].map(choice)),
    h("p.notice", { role: "alert" }, turn.refusal),
    leaveTable(t("Choose another table")),
  );
}

/** The button that frees this phone from its table. @param {string} label */
function leaveTable(label) {
  return (
    !roomPage.onATicket &&
    h(
      "form",
      { method: "post", action: roomPath() },
      h("button.aside", { name: "table" }, icon("undo"), label),
    )
  );
}

/** The names round the table, in order. @param {{ name: string }[]} seats */
export function inOrder(seats) {
  return t("Sit in this order, clockwise: {names}", {
    names: seats.map((it) => it.name).join(", "),
  });
}

/**
 * The screen before play begins.
 * @param {PlayerView} view @param {TableView} table @param {Reminder} rules @param {Turn} turn
 */
export function readyScreen(view, table, rules, turn) {
  return screen(
    view,
    t("Table {number}", { number: table.number }),
    h("p.in-order", null, inOrder(table.seats)),
    h(
      "p",
      null,
      t("Remember which is you. Put this phone in the middle."),
      " ",
      waitForHost(view.room),
    ),
    h("div.row", null, changeSeatsButton(table, turn), leaveTable(t("Choose another table"))),
    h("div.panel", null, reminderCard(rules)),
  );
}

/** @param {PlayerView} view @param {TableView} table @param {TableDeviceView} device */
export function movingScreen(view, table, { leaving, coming }) {
  /** @param {SeatChange} change */
  const said = ({ names, table: number }) => ({ names: names.join(", "), number });
  return screen(
    view,
    leaving?.names.length
      ? t("{names}: move to table {number}", said(leaving))
      : t("Stay at table {number}", { number: table.number }),
    leaving && h("p", null, t("Take your reminder with you. The phone stays here.")),
    coming &&
      coming.names.length > 0 &&
      h("p.in-order", null, t("Coming from table {number}: {names}", said(coming))),
    h("p", null, inOrder(table.seats)),
    leaving && leaveTable(t("Use another phone at this table")),
  );
}
