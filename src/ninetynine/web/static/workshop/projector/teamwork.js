// The projector's screens for a workshop's team steps: tables make a plan, try for the longest
// round, or send someone on to another table.

import { h } from "../../shared/dom.js";
import { isRightToLeft, t } from "../../shared/page.js";

const MOST_BARS = 12;
/** The most moves between tables that can be read from the back of a room. */
const MOST_MOVES = 30;

/** @param {ProjectorView} view */
export function planning(view) {
  return (
    view.room.between === "plan" &&
    h(
      "section.closing",
      null,
      h("h2", null, t("Make a plan")),
      h("p.lead", null, t("Next, your table has one goal: the longest round that it can play.")),
      view.tables.some((it) => it.is_unrecorded) &&
        h("p.lead", null, t("If no phone counts for you, count the cards in each round.")),
    )
  );
}

/**
 * Shows who is to change tables. Each takes her reminder, the card with the rules that she knows.
 * @param {ProjectorView} view
 */
export function rotation({ moves, way }) {
  if (!moves.length) return null;
  const isCrowd = moves.length > MOST_MOVES;
  // With too many moves to list, only the exceptions to "go to the next table" are shown.
  const step = 2 * moves.filter((move) => move.to < move.source).length > moves.length ? -1 : 1;
  const listed = isCrowd ? moves.filter((move) => move.to !== move.source + step) : moves;
  const isNamed = moves.some((move) => move.names.length);
  const byName = isNamed && !isCrowd;
  /** @param {number} number */
  const table = (number) => t("Table {number}", { number });
  return h(
    "section.rotation",
    null,
    h(
      "p.lead",
      null,
      byName
        ? t("If you are named, move on. Take your reminder with you.")
        : isNamed && way.uses_devices
          ? t("Your screen says whether you move on.")
          : t("One from each table, who has not moved yet, moves on. Take your reminder with you."),
    ),
    isCrowd &&
      h(
        "p.lead",
        null,
        step > 0
          ? t("Go to the table with the next number, except:")
          : t("Go to the table with the number before yours, except:"),
      ),
    h(
      "div.seating.fits",
      null,
      listed.map(({ source, to, names }) =>
        h(
          "section",
          null,
          h("h2", null, table(source), isRightToLeft ? " ← " : " → ", table(to)),
          h(
            "ul",
            null,
            byName && names.map((name) => h("li", null, h("bdi", null, name))),
            byName && !names.length && h("li", null, t("One who has not moved yet")),
          ),
        ),
      ),
    ),
  );
}

/**
 * True while some of a workshop's tables have yet to put a phone in the middle.
 * @param {ProjectorView} view
 */
export const awaitsTablePhones = ({ way, is_lesson: isLesson, tables }) =>
  Boolean(way.table_device) && !isLesson && tables.some((it) => !it.names.length);

/** @param {ProjectorView} view */
export function tablePhones({ tables }) {
  return h(
    "section.arrivals.fits",
    null,
    h("h2", null, t("One phone for each table: scan the code.")),
    h(
      "ul.chips",
      null,
      tables.map(({ number, names }) =>
        h("li", { key: number }, t("Table {number}", { number }), names.length > 0 && " ✓"),
      ),
    ),
  );
}

/** @param {ProjectorView} view */
export function longestRounds({ longest }) {
  if (!longest.length) return null;
  const best = Math.max(1, longest[0].plays);
  return h(
    "section.longest-rounds.fits",
    null,
    h("h2", null, t("Plays in each table’s longest round")),
    h(
      "ol",
      null,
      longest
        .slice(0, MOST_BARS)
        .map(({ table, plays }) =>
          h(
            "li",
            { key: table },
            t("Table {number}", { number: table }),
            h("span", null, h("i", { style: { width: `${(100 * plays) / best}%` } })),
            h("b", { translate: "no" }, plays),
          ),
        ),
    ),
  );
}
