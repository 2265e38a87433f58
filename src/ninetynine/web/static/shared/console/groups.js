// The Groups section of the console, which is the host's page for running a room. Here she divides
// the players among tables, keeps two people apart, or swaps the names of two who took each
// other's.

import { h } from "../dom.js";
import { tn } from "../page.js";
import { nameOf } from "./controls.js";
import { seatAndDeal } from "./host_seat.js";

/** @typedef {import("./controls.js").Controls} Controls */

export const USUAL_TABLES = 7;
/** @type {[Settings["grouping"], string][]} */
const METHODS = [
  ["level", "By level"],
  ["random", "At random"],
  ["experienced", "Around those who know the game"],
  ["mixed", "By results: mixed tables"],
  ["alike", "By results: like with like"],
];

/**
 * The method that the host has just chosen, until the server has stored it.
 * @type {Settings["grouping"] | undefined}
 */
let chosenMethod;
/** The ids chosen in the menus "One person" and "Another person". */
const pair = ["", ""];
/** The number in the box for tables, until the room has it. */
let typedTables = 0;

/** @param {Controls} controls */
const methodOf = (controls) => chosenMethod ?? controls.view.settings.grouping;

/** True if play is with real cards and no names are listed. @param {Controls} controls */
export const isUnnamed = ({ way, view, players }) =>
  (view.is_lesson ? !way.records_calls : way.real_cards) && players.every((it) => it.is_a_chair);

/**
 * The number of tables to set up when play is with real cards and no names are listed. Otherwise it
 * is 0.
 * @param {Controls} controls
 */
export function unnamedTables(controls) {
  const { tables, settings } = controls.view;
  if (!isUnnamed(controls)) return 0;
  const said = typedTables || settings.table_count;
  return controls.view.most_tables ?? (said || tables.length || USUAL_TABLES);
}

/** @param {Controls} controls */
export function tableCount(controls) {
  return h(
    "label.field",
    null,
    "How many tables?",
    h("input", {
      type: "number",
      min: 1,
      // The server's limit, which is a full room of 500 at tables of four.
      max: 125,
      value: String(unnamedTables(controls)),
      /** @param {{ target: HTMLInputElement }} event */
      async oninput({ target }) {
        if (!target.value || !target.checkValidity()) return;
        const sent = (typedTables = Number(target.value));
        await controls.configure({ table_count: sent });
        if (typedTables === sent) typedTables = 0;
      },
    }),
  );
}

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
    const { apart, room } = controls.view;
    const names = new Map(
      controls.view.people
        .filter((it) => it.role !== "bot" && it.name && !controls.isTeacher(it))
        .map((it) => [it.id, nameOf(it)]),
    );
    /** @type {[string | number, string][]} */
    const choices = [["", "Choose…"], ...names];
    const playing = room.stage === "playing";
    const regroup = () =>
      playing
        ? confirm("Break off the rounds in play and make new groups?") &&
          seatAndDeal(controls, methodOf(controls), unnamedTables(controls))
        : controls.ask({
            do: "seat-players",
            method: methodOf(controls),
            deal: false,
            tables: unnamedTables(controls),
          });
    /** @param {string} value */
    async function chooseMethod(value) {
      chosenMethod = /** @type {Settings["grouping"]} */ (value);
      await controls.configure({ grouping: chosenMethod });
      chosenMethod = undefined;
    }
    /**
     * Makes the handler for a command about the chosen pair. It clears the choice, so that another
     * tap cannot swap them back.
     * @param {"keep-apart" | "swap-names"} action
     */
    const onPair = (action) => () => {
      const [one, other] = pair.map(Number);
      if (!one || !other) return;
      pair.fill("");
      // This makes the two menus anew, so that they show no choice.
      controls.attempt += 1;
      controls.ask({ do: action, pair: [one, other] });
    };
    /** @param {number[]} two */
    const together = (two) =>
      controls.view.tables.some((table) => two.every((id) => table.members.includes(id)));
    /** @param {number[]} two */
    const both = (two) => two.map((id) => names.get(id) ?? "someone").join(" and ");
    const stillTogether = () =>
      h("span.badge.warn", null, "Still at one table: move one, or regroup");
    const unnamed = isUnnamed(controls);
    return h(
      "div.stack",
      null,
      h(
        "div.row.ends",
        null,
        unnamed && room.stage !== "lobby" && !controls.view.is_lesson && tableCount(controls),
        !unnamed &&
          controls.select(
            "Make groups",
            METHODS.filter(([id]) => id !== "level" || controls.view.is_lesson),
            methodOf(controls),
            chooseMethod,
          ),
        !unnamed && sizeChoice(controls),
        controls.button("", playing ? "Regroup and deal" : "Make the groups", regroup),
        playing &&
          !controls.way.real_cards &&
          controls.button("", "Deal again at every table", { do: "redeal" }),
      ),
      !unnamed &&
        h(
          "p.hint",
          null,
          "To move one person, use the list of people. They play at the new table from its next deal.",
        ),
      !unnamed &&
        h(
          "div.row.ends",
          null,
          controls.select("One person", choices, pair[0], (id) => (pair[0] = id)),
          controls.select("Another person", choices, pair[1], (id) => (pair[1] = id)),
          controls.button("", "Keep apart", onPair("keep-apart")),
          controls.button("", "Swap their names", onPair("swap-names")),
        ),
      // These pairs are saved with the class, so they cannot be undone here.
      controls.view.class_apart
        .filter(together)
        .map((two) => h("p.row", null, `Kept apart in this class: ${both(two)}`, stillTogether())),
      apart.map((two) =>
        h(
          "p.row",
          { key: two.join() },
          `Kept apart in this room: ${both(two)}`,
          together(two) && stillTogether(),
          controls.button(".quiet", "Undo", { do: "keep-apart", pair: two, apart: false }),
        ),
      ),
    );
  });
}
