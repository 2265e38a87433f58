// Making groups, and the pairs to keep apart or to swap.

import { h } from "../dom.js";
import { tn } from "../page.js";
import { nameOf } from "./controls.js";
import { seatAndDeal } from "./seats.js";

/** @typedef {import("./controls.js").Controls} Controls */

/** @type {import("./seats.js").Method} */
let method = "random";
const pair = ["", ""];

/** @param {Controls} controls */
export function sizeChoice(controls) {
  return controls.select(
    "People at a table",
    [2, 3, 4, 5, 6, 7, 8].map((size) => [size, tn("{number} person", "{number} people", size)]),
    controls.view.settings.table_size,
    (size) => controls.configure({ table_size: Number(size) }),
  );
}

/** @param {Controls} controls */
export function groups(controls) {
  return controls.fold("groups", "Groups", () => {
    const { apart, room, settings } = controls.view;
    const names = new Map(
      controls.view.people
        .filter((it) => it.role !== "bot" && it.name)
        .map((it) => [it.id, nameOf(it)]),
    );
    /** @type {[string | number, string][]} */
    const choices = [["", "Choose…"], ...names];
    const playing = room.stage === "playing";
    const regroup = () =>
      playing
        ? confirm("Break off the rounds in play and make new groups?") &&
          seatAndDeal(controls, method)
        : controls.ask({ do: "seat-players", method, deal: false });
    /** @param {"keep-apart" | "swap-names"} action */
    const onPair = (action) => () =>
      pair[0] && pair[1] && controls.ask({ do: action, pair: [Number(pair[0]), Number(pair[1])] });
    return h(
      "div.stack",
      null,
      h(
        "div.row.ends",
        null,
        controls.select(
          "Make groups",
          [
            ["random", "At random"],
            ["experienced", "Around those who know the game"],
            ["mixed", "By results: mixed tables"],
            ["alike", "By results: like with like"],
          ],
          method,
          (value) => (method = /** @type {typeof method} */ (value)),
        ),
        sizeChoice(controls),
        controls.button("", playing ? "Regroup and deal" : "Make the groups", regroup),
        playing &&
          settings.devices !== "none" &&
          controls.button("", "Deal again at every table", { do: "redeal" }),
      ),
      h(
        "p.hint",
        null,
        "To move one person, use the list of people. They play at the new table from its next deal.",
      ),
      h(
        "div.row.ends",
        null,
        controls.select("One person", choices, pair[0], (id) => (pair[0] = id)),
        controls.select("Another person", choices, pair[1], (id) => (pair[1] = id)),
        controls.button("", "Keep apart", onPair("keep-apart")),
        controls.button("", "Swap their names", onPair("swap-names")),
      ),
      apart.map((two) =>
        h(
          "p.row",
          { key: two.join() },
          `Kept apart in this room: ${two.map((id) => names.get(id) ?? "someone").join(" and ")}`,
          controls.view.tables.some((table) => two.every((id) => table.members.includes(id))) &&
            h("span.badge.warn", null, "Still at one table: move one, or regroup"),
          controls.button(".quiet", "Undo", { do: "keep-apart", pair: two, apart: false }),
        ),
      ),
    );
  });
}
