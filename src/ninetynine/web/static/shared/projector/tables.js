// Draws the tables on the projector. Before play it shows who sits where. During play it shows each
// table's count (its running total) as it moves, and the latest wins.

import { creature } from "../../lesson/creature.js";
import { h, icon } from "../dom.js";
import { nearnessStyle, track } from "../../play/nearness.js";
import { numeral, t } from "../page.js";

/**
 * With more tables than this, names could not be read from the back, so only the counts are shown.
 */
const MOST_WITH_NAMES = 15;
/** The room that a tile needs: the side of the count, and the width and height of a name. */
const [COUNT_EMS, NAME_EMS, LINE_EMS] = [6.5, 8.5, 1.36];

/** @param {string[]} names @param {(string | null)[]} creatures @param {number | null} [onTurn] */
export function nameItems(names, creatures, onTurn) {
  return names.map((name, at) =>
    h(
      "li",
      { key: name, class: at === onTurn && "on-turn" },
      creature(creatures[at]),
      h("bdi", null, name),
    ),
  );
}

/** @param {number} number @param {boolean} hasHandedIn */
const title = (number, hasHandedIn) =>
  h("h2", null, t("Table {number}", { number }), hasHandedIn && " ✓");

/** @param {ProjectorView} view */
export function tables({ tables, waiting, waiting_creatures: creatures }) {
  if (tables.some((it) => it.is_dealt)) return liveTables(tables);
  return h(
    "div.seating.fits",
    null,
    tables.map((table) =>
      h(
        "section",
        { key: table.number },
        title(table.number, table.has_handed_in),
        h("ul", null, nameItems(table.names, table.creatures)),
      ),
    ),
    !tables.length && h("ul.chips", null, nameItems(waiting, creatures)),
  );
}

/** @param {LiveTable[]} tables */
function liveTables(tables) {
  const isNameless = tables.length > MOST_WITH_NAMES;
  return h("div.live-tables", { class: isNameless && "nameless" }, tables.map(liveTable));
}

/**
 * Lays the tables' tiles out in as many columns as make them largest, with the names beside the
 * count or under it.
 * @param {Element} within
 */
export function fitTables(within) {
  const grid = within.querySelector(".live-tables");
  if (!(grid instanceof HTMLElement)) return;
  const many = grid.childElementCount;
  const lists = grid.matches(".nameless") ? [] : Array.from(grid.querySelectorAll("ul"));
  const namesTall = Math.max(0, ...lists.map((it) => it.childElementCount * LINE_EMS));
  const shapes = [
    {
      flow: "column",
      wide: COUNT_EMS + (namesTall && NAME_EMS),
      tall: Math.max(COUNT_EMS, namesTall + 1),
    },
    { flow: "row", wide: NAME_EMS, tall: COUNT_EMS + namesTall + 0.5 },
  ];
  const ways = shapes.flatMap(({ flow, wide, tall }) =>
    Array.from({ length: many }, (_, at) => {
      const [columns, rows] = [at + 1, Math.ceil(many / (at + 1))];
      const unit = Math.min(grid.clientWidth / columns / wide, grid.clientHeight / rows / tall);
      return { flow, columns, rows, unit };
    }),
  );
  const [best] = ways.sort((one, other) => other.unit - one.unit);
  grid.dataset.flow = best.flow;
  grid.style.setProperty("--columns", String(best.columns));
  grid.style.setProperty("--rows", String(best.rows));
  grid.style.setProperty("--unit", `${best.unit.toFixed(1)}px`);
}

/**
 * One table's tile. `nearness` is its count as a share of the limit, and `creatures` are avatars.
 * @param {LiveTable} table
 */
function liveTable(table) {
  const { number, names, creatures, count, nearness, on_turn: onTurn, winner } = table;
  const shown = count === null ? "…" : numeral(count);
  return h(
    "section.live-table",
    {
      key: number,
      class: winner !== null && "won",
      style: nearnessStyle(nearness),
    },
    h(
      "div",
      null,
      title(number, table.has_handed_in),
      table.is_unrecorded
        ? h("p.table-winner", null, icon("deal"))
        : winner === null
          ? [h("p.table-count", { translate: "no" }, h("span", { key: shown }, shown)), track()]
          : h("p.table-winner", null, icon("crown"), h("bdi", null, names[winner])),
    ),
    h("ul", null, nameItems(names, creatures, winner ?? onTurn)),
  );
}

/**
 * The latest wins. They pass off the screen and are never added up, so that they make no ranking.
 * @param {ProjectorView} view
 */
export function latestWins({ wins, tables }) {
  if (!tables.some((it) => it.is_dealt)) return null;
  return h(
    "ul.wins",
    null,
    wins.map(({ round, name, creature: own, table }) =>
      h(
        "li",
        { key: round },
        creature(own) || icon("crown"),
        h("b", null, t("{name} wins!", { name })),
        h("small", null, t("Table {number}", { number: table })),
      ),
    ),
  );
}
