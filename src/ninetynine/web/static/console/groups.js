// Making groups, and the pairs to keep apart or to swap.

import { h } from "../dom.js";
import { counted, nameOf } from "./desk.js";
import { seatAndDeal } from "./seats.js";

/** @typedef {import("./desk.js").Desk} Desk */

let method = "random";
const pair = ["", ""];

/** @param {Desk} desk */
export function sizeChoice(desk) {
  return desk.select("People at a table", [2, 3, 4, 5, 6, 7, 8].map((size) => [size, counted(size, "person", "people")]),
    desk.view.settings.table_size, (size) => desk.configure({ table_size: Number(size) }));
}

/** @param {Desk} desk */
export function groups(desk) {
  return desk.fold("groups", "Groups", () => {
    const { apart, room, settings } = desk.view;
    const names = new Map(desk.view.people.filter((it) => it.role !== "bot" && it.name).map((it) => [it.id, nameOf(it)]));
    /** @type {[string | number, string][]} */
    const choices = [["", "Choose…"], ...names];
    const playing = room.stage === "playing";
    const regroup = () => (playing
      ? confirm("Break off the rounds in play and make new groups?") && seatAndDeal(desk, method)
      : desk.ask({ do: "seat-players", method, deal: false }));
    /** @param {string} action */
    const onPair = (action) => () => pair[0] && pair[1] && desk.ask({ do: action, pair: pair.map(Number) });
    return h("div.stack", null,
      h("div.row.ends", null,
        desk.select("Make groups", [
          ["random", "At random"], ["experienced", "Around those who know the game"],
          ["mixed", "By results: mixed tables"], ["alike", "By results: like with like"],
        ], method, (value) => (method = value)),
        sizeChoice(desk),
        desk.button("", playing ? "Regroup and deal" : "Make the groups", regroup),
        playing && settings.devices !== "none" && desk.button("", "Deal again at every table", { do: "redeal" })),
      h("p.hint", null, "To move one person, use the list of people. They play at the new table from its next deal."),
      h("div.row.ends", null,
        desk.select("One person", choices, pair[0], (id) => (pair[0] = id)),
        desk.select("Another person", choices, pair[1], (id) => (pair[1] = id)),
        desk.button("", "Keep apart", onPair("keep-apart")),
        desk.button("", "Swap their names", onPair("swap-names"))),
      apart.map((two) => h("p.row", { key: two.join() }, `Kept apart in this room: ${two.map((id) => names.get(id) ?? "someone").join(" and ")}`,
        desk.view.tables.some((table) => two.every((id) => table.members.includes(id)))
          && h("span.badge.warn", null, "Still at one table: move one, or regroup"),
        desk.button(".quiet", "Undo", { do: "keep-apart", pair: two, apart: false }))));
  });
}
