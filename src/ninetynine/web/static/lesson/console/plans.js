// Puts a lesson's plan (`rooms/equipment.py`) into one sentence and a picture, for the console.

import { h, svg } from "../../shared/dom.js";
import { tn } from "../../shared/page.js";

/** @typedef {import("../../shared/console/controls.js").Controls} Controls */

const MOST_DRAWN = 10;
const DECK = "M3 8l7-2 3 11-7 2zM12 5h8v13h-6";
const TABLET = "M3 6h18v12H3zM17.5 12v.1";
const EAR = "M6 9a6 6 0 0 1 12 0c0 5-4 5-4 9a3 3 0 0 1-6 1M10 9a2 2 0 0 1 4 0q0 2-2 3";

/** @param {Plan} plan */
export const tablesOf = (plan) =>
  plan.own_devices + plan.table_devices + plan.cards_only + plan.passed_round;

/** @param {Controls} controls @param {Plan} plan */
export function planInWords({ hasDevices }, plan) {
  if (plan.own_devices) return "Each child plays on a device, with the cards on its screen.";
  const device = hasDevices ? "a device" : "this device";
  const play = (/** @type {number} */ it) => tn("{number} table plays", "{number} tables play", it);
  const { table_devices: atTables, cards_only: without, passed_round: passed, stations } = plan;
  const cards = atTables ? "with cards alone" : "with real cards";
  const parts = [
    atTables && `${play(atTables)} with real cards and ${device} in the middle`,
    without && `${play(without)} ${cards} while you ${without > 1 ? "go round and " : ""}listen in`,
    passed && `${tn("{number} table passes", "{number} tables pass", passed)} ${device} round`,
    stations &&
      (hasDevices
        ? `${tn("{number} device is a station", "{number} devices are stations", stations)} for quick sums`
        : "this device is also a station for quick sums"),
  ].filter(Boolean);
  return `${[parts.slice(0, -1).join(", "), ...parts.slice(-1)].filter(Boolean).join(", and ")}.`;
}

/** What the plan cannot do, or asks of the children. @param {Controls} controls @param {Plan} plan */
export function planCaveats({ view, players, way, isPassedRound }, plan) {
  const mayLendHers = isPassedRound && way.uses_devices && view.settings.device_count === 1;
  if (plan.own_devices) {
    const { decks, device_count: devices } = view.settings;
    const isClassKnown = view.class_id !== null || devices === null;
    return `${isClassKnown ? "" : `That is for up to ${devices} children. `}${decks ? "The decks are not needed." : ""}`;
  }
  const largest = Math.ceil(plan.children / tablesOf(plan));
  const mayListen = plan.cards_only > 0;
  return [
    !players.length &&
      (way.records_calls
        ? "Sums need names, so choose a class or type them below."
        : "To listen in, choose a class or type the names below."),
    largest > view.settings.table_size + 1 && `Up to ${largest} children share a table.`,
    plan.unseen > 0 &&
      players.length > 0 &&
      (plan.stations
        ? `About ${tn("{number} child", "{number} children", plan.unseen)} will get no turn at a station today.`
        : "At a table with no device, only the calls that you note are kept."),
    mayLendHers && mayListen && "If you lend your own device, you cannot listen in meanwhile.",
  ]
    .filter(Boolean)
    .join(" ");
}

/** The tables and stations, drawn by kind. The sentence says the same. @param {Plan} plan */
export function planPicture(plan) {
  const glyph = (/** @type {string} */ d) =>
    svg("svg", { viewBox: "0 0 24 24" }, svg("path", { d }));
  /** @param {number} number @param {string} kind @param {string[]} glyphs */
  const several = (number, kind, glyphs) => [
    Array.from({ length: Math.min(number, MOST_DRAWN) }, () =>
      h(`span.${kind}`, null, glyphs.map(glyph)),
    ),
    number > MOST_DRAWN && h("b", null, `+${number - MOST_DRAWN}`),
  ];
  return h(
    "div.plan-picture",
    { "aria-hidden": true },
    several(plan.own_devices, "at-table.own", [TABLET, TABLET, TABLET, TABLET]),
    several(plan.table_devices, "at-table.both", [DECK, TABLET]),
    several(plan.passed_round, "at-table", [TABLET]),
    several(plan.cards_only, "at-table", [DECK]),
    several(Math.min(1, plan.cards_only), "teacher", [EAR]),
    several(plan.stations, "station", [TABLET]),
  );
}
