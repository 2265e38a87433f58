// The screen on which a table whose real cards and device have drifted apart sets the count and
// whose turn it is, or gives the round up and deals again.

import { h, icon } from "../../shared/dom.js";
import { t } from "../../shared/page.js";
import { digitsIn, keys, numberBox } from "../../play/table/keypad.js";
import { creature } from "../creature.js";
import { sendForTable } from "./sending.js";

/** @typedef {import("../../play/table/turn.js").Turn} Turn */

/**
 * What has been chosen so far, for the turn on which the screen was opened.
 * @type {{ turn: number, digits: string, seat: number, direction: number } | null}
 */
let draft = null;

/** @param {TableView} table */
export const isSettingTheCount = (table) =>
  draft?.turn === table.turn && table.phase === "choosing";

/** @param {TableView} table @param {Turn} turn */
export function setCountButton(table, turn) {
  function onclick() {
    draft = { turn: table.turn, digits: "", seat: table.seat ?? 0, direction: table.direction };
    turn.changed();
  }
  const props = { type: "button", disabled: turn.task !== "choose", onclick };
  return h("button.aside.once", props, icon("pencil"), t("Set the count"));
}

/** @param {TableView} table @param {TableDeviceView} device @param {Reminder} rules @param {Turn} turn */
export function setCountScreen(table, device, rules, turn) {
  const now = /** @type {NonNullable<typeof draft>} */ (draft);
  /** @param {Partial<typeof now> | null} change */
  function change(change) {
    draft = change && Object.assign(now, change);
    turn.refusal = "";
    turn.changed();
  }
  const typing = {
    digits: now.digits,
    type(/** @type {string} */ text) {
      change({ digits: (typing.digits = digitsIn(text, rules)) });
    },
  };
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    sendForTable(turn, {
      do: "set-count",
      table: table.number,
      turn: table.turn,
      count: /\d/.test(now.digits) ? Number(now.digits) : (table.count ?? 0),
      person: table.seats[now.seat].person,
      direction: now.direction < 0 ? -1 : 1,
    });
  }
  const dealAgain = () =>
    confirm(t("Stop this round, and deal again?")) &&
    sendForTable(turn, { do: "break-off", table: table.number, round: table.round });
  return h(
    "form.waiting.set-count",
    { onsubmit },
    h("h2", { id: "whose-turn" }, t("Whose turn is it?")),
    h(
      "div.names",
      { role: "group", "aria-labelledby": "whose-turn" },
      table.seats.map(
        (player, seat) =>
          !player.stand_in &&
          h(
            "button.button",
            { type: "button", "aria-pressed": seat === now.seat, onclick: () => change({ seat }) },
            creature(player.creature) || icon("person"),
            h("bdi", null, player.name),
          ),
      ),
    ),
    device.may_reverse &&
      h(
        "button",
        { type: "button", onclick: () => change({ direction: -now.direction }) },
        icon("reverse"),
        now.direction > 0 ? t("Play goes clockwise.") : t("Play goes anticlockwise."),
      ),
    h(
      "label.count-now",
      null,
      h("b", null, t("What is the count?")),
      numberBox(typing, { placeholder: String(table.count ?? 0), dir: "ltr" }),
    ),
    h("p.notice", { role: "alert" }, turn.refusal),
    keys(typing, rules, { send: h("button.send.once", null, icon("yes"), t("OK")) }),
    h(
      "div.row",
      null,
      h(
        "button.aside.once",
        { type: "button", onclick: () => change(null) },
        icon("no"),
        t("Close"),
      ),
      h("button.aside.once", { type: "button", onclick: dealAgain }, icon("deal"), t("Deal again")),
    ),
  );
}
