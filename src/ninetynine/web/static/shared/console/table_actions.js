// The buttons on a table's tile in the console, which is the host's page for running a room. Each
// kind of table is offered only what works there.

import { h } from "../dom.js";
import { roomPath } from "../page.js";
import { startListening } from "../../lesson/console/listen_in.js";
import { passRound, takeSeat } from "./host_seat.js";

/** @typedef {import("./controls.js").Controls} Controls */

/**
 * @param {Controls} controls @param {TableRow} table
 * @param {{ isBrief: boolean, cutOff: boolean }} tile A brief tile has only the buttons that are
 *   wanted at once. A table is `cutOff` if none of its devices is connected.
 */
export function tableActions(controls, table, { isBrief, cutOff }) {
  const { view } = controls;
  const { number, way } = table;
  const named = (/** @type {string} */ label) => ({ "aria-label": `${label}: table ${number}` });
  /**
   * @param {string} kind @param {string} label @param {Command | (() => unknown)} action
   * @param {import("../dom.js").Props} [props]
   */
  const button = (kind, label, action, props) =>
    controls.button(kind, label, action, { key: label, ...named(label), ...props });
  const playHere = (/** @type {string} */ kind) =>
    button(kind, "Play on this device", () => passRound(controls, number));
  const dealAgain = button(".quiet", "Deal again", { do: "redeal", table: number });

  /** @param {boolean} hasOne @returns {Command} */
  const setTicket = (hasOne) => ({ do: "set-ticket", table: number, has_one: hasOne });
  if (way.by_ticket)
    return (
      !isBrief && [
        view.settings.device_count === 1 && playHere(".quiet"),
        way.real_cards && button(".quiet", "Play on without the device", setTicket(false)),
      ]
    );

  if (!way.records_calls) {
    // `rounds` is the number that the host saw, so that a double tap counts once.
    /** @type {TapRoundCommand} */
    const tap = { do: "tap-round", table: number, rounds: table.rounds };
    const isDeviceFree = !view.tables.some((it) => it.way.records_calls);
    const mayHaveHers = controls.isPassedRound && Boolean(view.plan?.table_devices);
    return [
      button(".primary", "Round finished", tap),
      table.listening && button(".listen", "Listen in", () => startListening(controls, number)),
      !isBrief && button(".quiet", "Undo", { ...tap, undo: true }, { disabled: !table.may_undo }),
      !isBrief && mayHaveHers && isDeviceFree && playHere(".quiet"),
      !isBrief &&
        (controls.way.by_ticket ? view.ticket_trouble !== "mixes-tables" : mayHaveHers) &&
        view.tickets &&
        button(".quiet", "Give it a ticket", setTicket(true)),
    ];
  }
  const playWithout =
    way.table_device &&
    button(cutOff ? ".listen" : ".quiet", "Play on without the device", {
      do: "take-device-away",
      table: number,
    });
  if (controls.isPassedRound) return [playHere(".primary"), !isBrief && [dealAgain, playWithout]];
  if (isBrief) return cutOff && playWithout;
  const watch = h(
    "a.button.quiet",
    { href: roomPath(`/watch/${number}`), ...named("Watch") },
    "Watch",
  );
  if (way.real_cards) return [watch, table.phase !== "waiting" && dealAgain, playWithout];
  const turn = view.people.find((it) => it.id === table.awaited && it.role === "player");
  return [
    watch,
    button(".quiet", "Sit in", () =>
      takeSeat(controls, view.is_lesson ? "Teacher" : "Host", number),
    ),
    dealAgain,
    // Outside a workshop (which has `steps`), the host can open a child's hand to help her.
    !view.steps.length &&
      h(
        "a.button.quiet.whole",
        { href: turn && roomPath(`/assist/${turn.id}`), class: !turn && "idle" },
        turn ? `Play a turn with ${controls.shortNameOf(turn.id)}` : "Play a turn together",
      ),
  ];
}
