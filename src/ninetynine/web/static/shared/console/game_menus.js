// The menus for the rules, the bots' strength and the way of playing (which devices are used). The
// console, which is the host's page for running a room, has them in its lobby and under Settings.

import { h } from "../dom.js";
import { consolePage } from "../page.js";
import { USUAL_TABLES } from "./groups.js";
import { refreshRules } from "./outdated_rules.js";

/** @typedef {import("./controls.js").Controls} Controls */

const MORE = "more-rules";

/** @param {Controls} controls */
export function rulesChoice(controls) {
  const { choices } = consolePage.rules;
  const listed = choices.filter(
    (it) => !it.is_folded || it.name === controls.view.rules || controls.unfolded.has(MORE),
  );
  /** @param {string} name */
  async function choose(name) {
    const isPlaying = controls.view.tables.some((table) => table.phase !== "waiting");
    if (
      !isPlaying ||
      confirm("Stop the match at every table, and start a new one with these rules?")
    )
      await controls.ask({ do: "choose-rules", name });
    // She has cancelled, so the menu is made anew to show the rules that are still in force.
    else controls.attempt += 1;
    refreshRules(controls);
  }
  return h(
    "div",
    null,
    controls.select(
      "Rules",
      listed.map((it) => [it.name, it.title]),
      controls.view.rules,
      choose,
    ),
    h("p.hint", null, choices.find((it) => it.name === controls.view.rules)?.summary),
    listed.length < choices.length &&
      controls.button(".quiet", "List other games too", () => {
        controls.unfolded.add(MORE);
        controls.changed();
      }),
  );
}

/**
 * The menu for the bots' strength, which appears only once there is a bot.
 * @param {Controls} controls
 */
export function strengthChoice(controls) {
  const { people, settings: now } = controls.view;
  if (!people.some((it) => it.role === "bot" && it.status === "here")) return null;
  return controls.select(
    "Bots’ strength",
    [
      ["easy", "Easy"],
      ["medium", "Medium"],
      ["hard", "Hard"],
    ],
    now.bot_strength,
    (value) =>
      controls.configure({ bot_strength: /** @type {Settings["bot_strength"]} */ (value) }),
  );
}

/** The way of playing in a casual game or a workshop. @param {Controls} controls */
export function devicesChoice(controls) {
  const { devices, table_count: tableCount } = controls.view.settings;
  const needsPhones = (/** @type {string} */ name) => consolePage.ways[name].own_devices;
  /** @param {string} value */
  function set(value) {
    // Players who have no device of their own are added by the host, in the list of people.
    const countsChairs = consolePage.ways[value].table_device || consolePage.ways[value].by_ticket;
    if (!needsPhones(value) && !countsChairs) controls.unfolded.add("people");
    // The tables open as soon as the room knows how many there are, so that phones can choose one.
    const tables =
      countsChairs && !tableCount && !controls.view.tables.length
        ? { table_count: USUAL_TABLES }
        : {};
    controls.configure({ devices: /** @type {Settings["devices"]} */ (value), ...tables });
  }
  /** @type {[Settings["devices"], string][]} */
  const choices = [
    ["own", "A device each"],
    ["table", consolePage.oneDevice ? "This device, passed round" : "One device for a table"],
    ["none", "Real cards, no devices"],
  ];
  if (controls.view.steps.length)
    choices.splice(
      2,
      0,
      [
        "middle",
        controls.hasPhones
          ? "Real cards, a phone on each table"
          : "Real cards, with this device at one table",
      ],
      ["tickets", "Real cards, phones by ticket (no network)"],
    );
  const offered = choices.filter(
    ([it]) => it === devices || !needsPhones(it) || controls.hasPhones,
  );
  return controls.select("Playing on", offered, devices, set);
}
