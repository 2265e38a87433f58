// Tells a teacher, on her console, what to do with a lesson's shared devices: how to set them up,
// how many have joined, and whom the stations are calling. A station is a device for quick sums.

import { h } from "../../shared/dom.js";
import { tn } from "../../shared/page.js";
import { lendAsStation, passRound, seatAndDeal } from "../../shared/console/host_seat.js";
import { tablesOf } from "./plans.js";

/** @typedef {import("../../shared/console/controls.js").Controls} Controls */

/** The line on setting the devices up, with how many have joined. @param {Controls} controls */
export function devicesToSetUp({ view, way, hasPhones }) {
  if (way.shared_device && view.tickets?.length === 0)
    return h(
      "p.hint.set-up",
      null,
      "Each device plays by itself, on a ticket that you show it once the groups are made. " +
        "It must have opened this site once before, and needs no network.",
    );
  if (!way.shared_device || !hasPhones || view.room.rehearsal) return null;
  const { plan } = view;
  const stations = view.quick_sums?.stations ?? 0;
  const forTables = plan ? plan.table_devices + plan.passed_round : null;
  /** @param {string} choice @param {number} joined @param {number | null} wanted */
  const step = (choice, joined, wanted) =>
    `“${choice}” (${wanted === null ? joined : `${joined} of ${wanted}`} joined)`;
  const steps = [
    forTables !== 0 && step("This device is for a whole table", view.table_devices, forTables),
    plan?.stations && step("This device is for quick sums", stations, plan.stations),
  ];
  const decks = plan ? plan.table_devices + plan.cards_only : 0;
  const code = view.room.stage === "lobby" ? "the code" : "the projector’s code";
  return h(
    "p.hint.set-up",
    null,
    `On each device, scan ${code} and choose ${steps.filter(Boolean).join(" or ")}.`,
    decks > 0 && plan?.passed_round
      ? ` Each table after table ${decks} has no deck, and needs a device.`
      : null,
  );
}

/** What the devices need from her during play, if anything. @param {Controls} controls */
export function devicesInPlay(controls) {
  const { view } = controls;
  const { plan, quick_sums: quick, tables, most_tables: most } = view;
  if (!quick || !["playing", "stopped"].includes(view.room.stage)) return null;
  const areMissing =
    plan !== null &&
    (view.table_devices < plan.table_devices + plan.passed_round || quick.stations < plan.stations);
  const regroup = () =>
    confirm("Break off the rounds in play and make new groups?") &&
    seatAndDeal(controls, view.settings.grouping);
  const unseated = controls.players.filter((it) => it.table === null && it.role === "player");
  const lines = [
    most !== null &&
      (tables.length > most || (plan !== null && tables.length < tablesOf(plan) - 1)) &&
      h(
        "p.row",
        null,
        `There are ${tables.length} tables, and you have decks and devices for ${most}.`,
        controls.button("", "Regroup and deal", regroup),
      ),
    most !== null &&
      unseated.length > 0 &&
      h(
        "p",
        null,
        `No table has room for ${unseated.map((it) => controls.shortNameOf(it.id)).join(", ")}.`,
      ),
    quick.stations > 0 && controls.way.shared_device && stationsLine(controls, quick),
    areMissing && !view.tickets && devicesToSetUp(controls),
    controls.isPassedRound && lendingHers(controls),
  ].filter(Boolean);
  return (
    lines.length > 0 && h("section.panel.stack.devices", { "aria-label": "Devices in play" }, lines)
  );
}

/** @param {Controls} controls @param {QuickSumsPanel} quick */
function stationsLine(controls, { called, yet_to_go: toGo }) {
  const names = (called?.children ?? []).map((it) => controls.shortNameOf(it.person));
  return h(
    "p",
    null,
    h("b", null, "Quick sums: "),
    names.length > 0 && ["calling ", h("bdi", null, names.join(", ")), ". "],
    toGo
      ? `${tn("{number} child has", "{number} children have", toGo)} yet to go.`
      : "nobody has yet to go.",
  );
}

/** The buttons that lend the teacher's device, which may be the only one. @param {Controls} controls */
function lendingHers(controls) {
  const { plan, tables, settings } = controls.view;
  if (settings.device_count !== 1) return null;
  if (plan?.stations)
    return controls.button("", "Use this device for quick sums", () => lendAsStation(controls));
  const [first] = tables;
  const isFree = plan?.table_devices && first && !tables.some((it) => it.way.uses_devices);
  return (
    isFree &&
    controls.button("", `Put this device on table ${first.number}`, () =>
      passRound(controls, first.number),
    )
  );
}
