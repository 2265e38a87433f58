// The Settings section of the console, which is the host's page for running a room. Each control
// changes one field of the room's `Settings` (`rooms/settings.py`) as soon as it is used. A room is
// a lesson if `is_lesson`, a workshop if it has `steps`, and otherwise a casual game. A call
// is the running total as a player announces it, an own sum is an extra sum for a waiting child,
// and a nudge tells a slow player that it is still her turn.

import { h } from "../dom.js";
import { consolePage } from "../page.js";
import { equipment } from "../../lesson/console/equipment.js";
import { presets } from "../../lesson/console/presets.js";
import { devicesChoice, rulesChoice, strengthChoice } from "./game_menus.js";

/** @typedef {import("./controls.js").Controls} Controls */

/** @type {[keyof Settings, string][]} */
const SWITCHES = [
  ["own_sums", "Own sums while waiting"],
  ["second_try", "A wrong call gets a second try in private, then the steps"],
  ["print_effects", "Print each card’s effect on it"],
  ["reminder_on_screen", "Keep the reminder card on screen"],
  ["first_round_reminder", "In a first round, hand over a forgotten card"],
  ["offer_help", "Offer “Help me”"],
  ["turn_clock", "Show a turn clock that counts down to the nudge"],
];
/** @type {[keyof Settings, string][]} */
const SOUND_SWITCHES = [
  ["sound", "Sounds, unless the player mutes them"],
  ["speech", "Speak the calls aloud, unless the player mutes it"],
];
/**
 * The seconds until a nudge, set if the turn clock is switched on with nothing to count down to.
 */
const USUAL_NUDGE = 10;
/** @type {[keyof Settings, string][]} */
const LIMITS = [
  ["draw_grace", "To remember a draw"],
  ["check_seconds", "To check a sum"],
  ["vote_seconds", "To vote on a challenge"],
  ["deal_after", "Until the next deal"],
  ["nudge_after", "Until a nudge"],
  ["stand_in_after", "Offline until a bot stands in"],
];

/**
 * The whole section. A lesson's leads with its rules and presets, and a casual game's with language
 * and sound. Both fold the other settings away again.
 * @param {Controls} controls
 */
export function settings(controls) {
  const all = () => allSettings(controls);
  if (controls.view.steps.length) return controls.fold("settings", "Settings", all);
  const first = controls.isCasualGame ? familySettings : lessonSettings;
  return controls.fold("settings", "Settings", () =>
    h("div.stack", null, first(controls), controls.fold("all-settings", "All settings", all)),
  );
}

/** @param {Controls} controls */
function lessonSettings(controls) {
  return [
    // The lobby already shows the decks and devices.
    controls.view.room.stage !== "lobby" &&
      !controls.view.room.rehearsal && [
        equipment(controls),
        needsMinutes(controls) && minutesOfPlay(controls),
      ],
    // It also shows the switch for reading aloud.
    controls.view.room.stage !== "lobby" && readAloudSwitch(controls),
    rulesChoice(controls),
    // The presets differ mainly in how cards are drawn and shown on a screen.
    controls.hasCardsOnScreens && presets(controls),
  ];
}

/** The one switch by which a whole class is read to. @param {Controls} controls */
export const readAloudSwitch = (controls) =>
  controls.way.uses_devices &&
  controls.toggle("Read everything aloud", controls.view.settings.read_aloud, (on) =>
    controls.configure({ read_aloud: on }),
  );

/**
 * False for a setting that would change nothing at any of a lesson's tables.
 * @param {Controls} controls @param {keyof Settings} name
 */
function applies({ view, way, hasCardsOnScreens }, name) {
  if (!view.is_lesson) return true;
  switch (name) {
    case "own_sums":
      return way.own_devices || Boolean(way.table_device);
    case "second_try":
    case "print_effects":
    case "reminder_on_screen":
    case "offer_help":
      return way.records_calls;
    case "check_seconds":
      return way.own_devices;
    // Only a workshop's tables have challenges.
    case "vote_seconds":
      return false;
    default:
      return hasCardsOnScreens;
  }
}

/** @param {Controls} controls */
function familySettings(controls) {
  const isPastTheLobby = controls.view.room.stage !== "lobby";
  return [
    isPastTheLobby && [rulesChoice(controls), strengthChoice(controls)],
    languageAndSound(controls),
  ];
}

/** @param {Controls} controls */
function languageAndSound(controls) {
  const { settings: now, room } = controls.view;
  return h(
    "div.fields",
    null,
    controls.select(
      "Language of players’ screens and the projector",
      [["", "Each device’s own"], ...Object.entries(consolePage.languages)],
      room.language ?? "",
      // Without `english_chosen`, "en" means that no language has been chosen.
      (code) => controls.configure({ language: code || "en", english_chosen: code === "en" }),
    ),
    SOUND_SWITCHES.map(([name, label]) =>
      controls.toggle(label, Boolean(now[name]), (on) => controls.configure({ [name]: on })),
    ),
  );
}

/**
 * @param {Controls} controls @param {keyof Settings} name @param {string} label
 * @param {import("../dom.js").Props} range
 */
const numberSetting = (controls, name, label, range) =>
  h(
    "label.field",
    null,
    label,
    h("input", {
      type: "number",
      key: controls.attempt,
      value: String(controls.view.settings[name] ?? ""),
      ...range,
      /** @param {{ target: HTMLInputElement }} event */
      onchange({ target }) {
        if (target.reportValidity())
          controls.configure({ [name]: target.value ? Number(target.value) : null });
      },
    }),
  );

/** True if spare devices are to call children for quick sums. @param {Controls} controls */
const hasStations = ({ view, way }) =>
  way.shared_device && Boolean(view.plan?.stations || view.quick_sums?.stations);

/** @param {Controls} controls */
const hasTickets = ({ view, way }) => view.tickets !== null && way.shared_device;

/** True if the lesson's length decides more than its goal. @param {Controls} controls */
export const needsMinutes = (controls) => hasStations(controls) || hasTickets(controls);

/** The box for the lesson's length, which says what depends on it. @param {Controls} controls */
export function minutesOfPlay(controls) {
  const limits = { min: 1, max: 120 };
  if (hasTickets(controls))
    return numberSetting(controls, "minutes", "Minutes of play on each ticket", {
      ...limits,
      placeholder: "15",
    });
  const uses = [
    hasStations(controls) && "share out the stations",
    controls.view.settings.goal === null && "size the goal",
  ];
  const label = `Minutes of play, to ${uses.filter(Boolean).join(" and ")}`;
  const range = { ...limits, placeholder: "As in earlier lessons, or 15" };
  return numberSetting(controls, "minutes", label, range);
}

/** @param {Controls} controls */
function allSettings(controls) {
  const { settings: now, steps, room } = controls.view;
  const casual = controls.isCasualGame;
  const inLobby = room.stage === "lobby";
  const limits = LIMITS.filter(([name]) => applies(controls, name));
  return h(
    "div.stack",
    null,
    !casual && languageAndSound(controls),
    h(
      "div.fields",
      null,
      // A workshop's lobby already shows this menu.
      !controls.view.is_lesson && (casual || !inLobby) && devicesChoice(controls),
      steps.length > 0 &&
        controls.select(
          "At the time limit",
          [
            ["after-round", "Finish the round in hand"],
            ["now", "Stop at once"],
          ],
          now.at_limit,
          (value) => controls.configure({ at_limit: /** @type {Settings["at_limit"]} */ (value) }),
        ),
      numberSetting(controls, "goal", "Goal: right sums together (0 for none)", {
        min: 0,
        max: 100000,
        placeholder: now.goal === null ? `${controls.view.goal}, sized to those here` : "Sized",
      }),
      now.goal === null && !needsMinutes(controls) && minutesOfPlay(controls),
      controls.view.is_lesson &&
        numberSetting(controls, "pace_minutes", "On pace: minutes a round", {
          min: 0.5,
          max: 60,
          step: 0.5,
          placeholder: [...new Set(controls.view.tables.map((it) => it.pace_ms / 60000))].join(
            " or ",
          ),
        }),
    ),
    h(
      "div.fields",
      null,
      applies(controls, "draws") &&
        controls.toggle("Players must remember to draw", now.draws === "remembered", (on) =>
          controls.configure({ draws: on ? "remembered" : "automatic" }),
        ),
      controls.view.is_lesson &&
        controls.toggle("Each table plays its children’s level", now.by_level, (on) =>
          controls.configure({ by_level: on }),
        ),
      SWITCHES.filter(([name]) => applies(controls, name)).map(([name, label]) =>
        controls.toggle(label, Boolean(now[name]), (on) =>
          controls.configure({
            [name]: on,
            ...(on && name === "turn_clock" && { nudge_after: now.nudge_after || USUAL_NUDGE }),
          }),
        ),
      ),
    ),
    limits.length > 0 &&
      h(
        "fieldset",
        null,
        h("legend", null, "Time limits in seconds (0 turns one off)"),
        h(
          "div.fields.small",
          null,
          limits.map(([name, label]) =>
            numberSetting(controls, name, label, { min: 0, max: 3600, required: true }),
          ),
        ),
      ),
  );
}
