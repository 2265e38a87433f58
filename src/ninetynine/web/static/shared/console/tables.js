// Draws a tile for each table on the console, which is the host's page for running a room. A tile
// shows the table's count, players and pace, and is marked if the table needs the host: if it has
// stalled, or a player is offline or keeps making mistakes.

import { h } from "../dom.js";
import { minutesAndSeconds, numeral, tn } from "../page.js";
import { handedIn, ticketOf } from "../../lesson/console/tickets.js";
import { nameOf } from "./controls.js";
import { tableActions } from "./table_actions.js";

/** @typedef {import("./controls.js").Controls} Controls */

const onAPhone = matchMedia("(max-width: 600px)");

/**
 * True while a lesson's tables are a row each, so that they all fit a phone's screen.
 * @param {Controls} controls
 */
export const areTablesRows = ({ view }) =>
  view.is_lesson && onAPhone.matches && ["playing", "stopped"].includes(view.room.stage);

/** @param {Controls} controls */
export function tables(controls) {
  const people = new Map(controls.view.people.map((it) => [it.id, it]));
  const troubled = new Set(troubledTables(controls));
  return (
    controls.view.tables.length > 0 &&
    h(
      "div.tables",
      null,
      controls.view.tables.map((table) =>
        tableCard(
          controls,
          table,
          table.members.flatMap((id) => people.get(id) ?? []),
          troubled.has(table.number),
        ),
      ),
    )
  );
}

/** The numbers of the tables that need the host. @param {Controls} controls */
function troubledTables(controls) {
  const { view } = controls;
  if (!["playing", "stopped"].includes(view.room.stage)) return [];
  // If the tables play on the host's own device, they are bound to wait while it shows the console.
  const mindsWaiting = !controls.isPassedRound;
  const withTrouble = new Set(
    view.people.filter((it) => it.slipping || (mindsWaiting && it.offline)).map((it) => it.table),
  );
  return view.tables
    .filter((it) => !it.way.by_ticket)
    .filter((it) => (mindsWaiting && it.stalled) || withTrouble.has(it.number))
    .map((it) => it.number);
}

/**
 * A badge that names the tables in trouble, since on a phone their tiles are off the screen.
 * @param {Controls} controls
 */
export function troubleBadge(controls) {
  const numbers = troubledTables(controls);
  const more = numbers.length > 6 ? "…" : "";
  return h(
    "span.trouble",
    null,
    numbers.length > 0 &&
      h(
        "span.badge.warn",
        null,
        `Look at ${tn("table", "tables", numbers.length)} ${numbers.slice(0, 6).join(", ")}${more}`,
      ),
  );
}

/**
 * @param {Controls} controls
 * @param {TableRow} table
 * @param {PersonRow[]} members
 * @param {boolean} troubled
 */
function tableCard(controls, table, members, troubled) {
  const { room } = controls.view;
  const { number, mean_round_ms: mean, pace_ms: pace } = table;
  // With real cards the app sees no play, so the host taps a button at the end of each round.
  const isTapped = !table.way.records_calls;
  const live = room.stage === "playing" || room.stage === "stopped";
  const players = members.filter((it) => it.role !== "bot");
  // If a whole table is offline, one badge says so in place of a badge for each player.
  const cutOff =
    !controls.isPassedRound &&
    players.length > (table.way.table_device ? 0 : 1) &&
    players.every((it) => it.offline);
  const marksWaiting = !controls.isPassedRound && !cutOff;
  const mixed = new Set(controls.view.tables.map((it) => it.rules)).size > 1;
  const ticket = ticketOf(controls, number);
  const isRow = areTablesRows(controls);
  const isBrief = isRow && !controls.unfolded.has(`table ${number}`);
  return h(
    "section.table-card",
    {
      key: number,
      class: [troubled && "troubled", isBrief && "brief"],
      "aria-label": `Table ${number}`,
    },
    h(
      "header",
      null,
      h("h2", null, `Table ${number}`, mixed && !isBrief && h("small", null, table.rules)),
      isRow &&
        controls.button(".unfold", "", () => controls.foldOrUnfold(`table ${number}`), {
          "aria-label": `More: table ${number}`,
          "aria-expanded": !isBrief,
        }),
      h(
        "b.table-count",
        null,
        isTapped
          ? minutesAndSeconds(table.round_ms)
          : table.way.by_ticket
            ? typeof ticket?.sums === "number" && "✓"
            : table.phase === "over"
              ? "★"
              : table.count === null
                ? "–"
                : numeral(table.count),
      ),
    ),
    h(
      "ul",
      null,
      members.map((it) =>
        h(
          "li",
          { key: it.id, class: it.id === table.awaited && "on-turn" },
          h("bdi", null, (isBrief && it.short) || nameOf(it)),
          it.id === table.awaited && h("span.visually-hidden", null, " (their turn)"),
          it.id === table.awaited &&
            table.stalled &&
            marksWaiting &&
            h("span.badge.warn", null, `stalled ${minutesAndSeconds(table.turn_ms)}`),
          it.offline &&
            marksWaiting &&
            h("span.badge.warn", null, it.stand_in ? "offline, bot playing" : "offline"),
          it.slipping &&
            controls.view.is_lesson &&
            h("span.badge.warn", null, isBrief ? "slips" : "repeated slips"),
        ),
      ),
    ),
    h(
      "p.hint",
      null,
      cutOff && [h("span.badge.warn", null, "No device connected"), " "],
      table.stalled &&
        table.awaited === null &&
        marksWaiting && [
          h("span.badge.warn", null, `no deal for ${minutesAndSeconds(table.turn_ms)}`),
          " ",
        ],
      [
        table.way.by_ticket
          ? handedIn(ticket)
          : tn("{number} round", "{number} rounds", table.rounds),
        mean !== null &&
          !isBrief &&
          `${minutesAndSeconds(mean)} a round${controls.view.is_lesson ? (mean <= pace ? " ✓" : " (slow)") : ""}`,
        table.turn_pace_ms !== null &&
          !isBrief &&
          `${(table.turn_pace_ms / 1000).toFixed(1)} s a turn`,
      ]
        .filter(Boolean)
        .join(" · "),
    ),
    live && h("div.row.tight.actions", null, tableActions(controls, table, { isBrief, cutOff })),
  );
}
