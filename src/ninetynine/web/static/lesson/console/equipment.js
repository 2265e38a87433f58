// Asks a teacher how many decks of cards and devices she has, and shows the plan that follows from
// them. It is in the lobby of her console, and under Settings once play has begun.

import { h } from "../../shared/dom.js";
import { draftOf } from "../../shared/draft.js";
import { USUAL_TABLES } from "../../shared/console/groups.js";
import { planCaveats, planInWords, planPicture } from "./plans.js";

/** @typedef {import("../../shared/console/controls.js").Controls} Controls */
/** @typedef {"decks" | "device_count"} Field */

const MOST = 500;
const TYPING_PAUSE_MS = 400;
/** The numbers that she has typed during play, and has yet to use. */
const draft = draftOf("equipment");

/**
 * What she has typed in each box. It is shown until she has left the box and the room has the number.
 * @type {Partial<Record<Field, string>>}
 */
const typed = draft.read() ?? {};
/** The boxes whose numbers the server has yet to be sent. */
const unsent = new Set(/** @type {Field[]} */ (Object.keys(typed)));
let sending = Promise.resolve(true);
let timer = 0;

/** @param {Controls} controls */
export function equipment(controls) {
  const { plans, room, settings } = controls.view;
  const inLobby = room.stage === "lobby";
  const plan = plans ? controls.view.plan : planWithNoNumbers(controls);
  const others = (plans ?? []).filter((it) => it.name !== plan?.name);
  /** @param {Plan} it */
  function choose(it) {
    controls.unfolded.delete("plans");
    return confirmChange(controls) && controls.configure({ plan: it.name });
  }
  const otherPlans = () =>
    h(
      "div.stack.other-plans",
      null,
      others.map((it) =>
        controls.button("", [planPicture(it), planInWords(controls, it)], () => choose(it), {
          key: it.name,
        }),
      ),
    );
  const showsOthers = !plan || controls.unfolded.has("plans");
  return h(
    "section.stack.equipment",
    { "aria-label": "Decks and devices" },
    h(
      "div.numbers",
      null,
      numberBox(controls, "decks", "Decks of cards"),
      numberBox(controls, "device_count", "Devices"),
    ),
    // During play, half a number must not break off the rounds.
    !inLobby &&
      unsent.size > 0 &&
      controls.button(
        ".primary",
        "Use these numbers",
        () => confirmChange(controls) && send(controls),
      ),
    h(
      "div.plan",
      null,
      h(
        "p",
        { role: "status", "aria-label": "Plan", class: !plan && "notice" },
        plan
          ? [
              h("b", null, planInWords(controls, plan)),
              " ",
              h("small", null, planCaveats(controls, plan)),
            ]
          : others.length
            ? "There are now more children than this plan has room for. Choose another."
            : tooFew(controls.players.length, settings),
      ),
      plan &&
        h(
          "div.plan-row",
          null,
          planPicture(plan),
          others.length > 0 &&
            controls.button(".quiet", "Change the plan", () => controls.foldOrUnfold("plans"), {
              "aria-expanded": showsOthers,
            }),
        ),
    ),
    showsOthers && others.length > 0 && otherPlans(),
  );
}

/** @param {number} children @param {Settings} settings */
function tooFew(children, { decks, device_count: devices }) {
  if (!decks && !devices) return "Too few decks and devices: each table needs a deck or a device.";
  return (
    `Too few decks and devices for ${children} children. A table holds 8 at most, ` +
    `so you need ${Math.ceil(children / 8)} between them.`
  );
}

/** @param {Controls} controls */
const confirmChange = ({ view }) =>
  view.room.stage !== "playing" ||
  confirm("Change how the tables play? This may break off rounds.");

/**
 * The plan of a lesson that has only a way of playing, because its teacher has never given numbers.
 * @param {Controls} controls @returns {Plan}
 */
function planWithNoNumbers({ view, players, way }) {
  const forEveryone = Math.ceil(players.length / view.settings.table_size);
  const tables = view.tables.length || forEveryone || USUAL_TABLES;
  const atTables = way.table_device ? tables : 0;
  return {
    name: way.own_devices ? "own" : way.real_cards ? "tables" : "passed",
    children: players.length,
    own_devices: way.own_devices ? tables : 0,
    table_devices: atTables,
    cards_only: way.records_calls ? 0 : tables,
    passed_round: way.shared_device ? tables - atTables : 0,
    stations: 0,
    unseen: way.records_calls ? 0 : players.length,
  };
}

/**
 * The room's two numbers, or else those that its way of playing takes. Null is a device each.
 * @param {Controls} controls @returns {Record<Field, number | null>}
 */
function roomsNumbers(controls) {
  const { decks, device_count: devices } = controls.view.settings;
  if (decks !== null) return { decks, device_count: devices };
  const plan = planWithNoNumbers(controls);
  return {
    decks: plan.cards_only + plan.table_devices,
    device_count: plan.own_devices ? null : plan.passed_round + plan.table_devices,
  };
}

/**
 * The number that a box's text stands for. An empty box is no decks, or a device each.
 * @param {Controls} controls @param {Field} field @param {string} text
 */
function numberIn({ hasPhones }, field, text) {
  const isDevices = field === "device_count";
  if (text === "" && isDevices && hasPhones) return null;
  return Math.max(0, Math.min(MOST, Math.floor(Number(text)) || 0));
}

/** @param {Controls} controls @param {Field} field @param {string} label */
function numberBox(controls, field, label) {
  const [id, known, text] = [`number-of-${field}`, roomsNumbers(controls)[field], typed[field]];
  const isBeingTyped = document.activeElement?.id === id || unsent.has(field);
  const isOnItsWay = controls.connection.isAwaiting((it) => it.do === "configure");
  if (text !== undefined && !isBeingTyped && !isOnItsWay) delete typed[field];
  const isDevices = field === "device_count";
  /** @param {{ target: HTMLInputElement }} event */
  function oninput({ target }) {
    typed[field] = target.value;
    unsent.add(field);
    clearTimeout(timer);
    if (controls.view.room.stage === "lobby")
      timer = window.setTimeout(() => send(controls), TYPING_PAUSE_MS);
    else draft.write(typed);
    controls.changed();
  }
  return h(
    "label.field",
    { key: field },
    label,
    h("input", {
      id,
      type: "number",
      inputmode: "numeric",
      min: 0,
      max: MOST,
      placeholder: isDevices && controls.hasPhones ? "One each" : "0",
      value: typed[field] ?? String(known ?? ""),
      oninput,
      onchange: () => controls.view.room.stage === "lobby" && send(controls),
      // A digit then replaces the number, and is not added to it.
      onfocus: (/** @type {{ target: HTMLInputElement }} */ { target }) => target.select(),
    }),
  );
}

/** @param {Controls} controls */
function send(controls) {
  clearTimeout(timer);
  if (!unsent.size) return sending;
  // The first time, both numbers are needed. After that, a co-host's change to the other is kept.
  /** @type {Partial<Settings>} */
  const change = controls.view.settings.decks === null ? roomsNumbers(controls) : {};
  for (const field of /** @type {Field[]} */ (["decks", "device_count"])) {
    const text = typed[field];
    if (text !== undefined) change[field] = numberIn(controls, field, text);
  }
  unsent.clear();
  draft.write(null);
  // One at a time, so that an earlier number cannot overtake a later one.
  sending = sending.then(async () => Boolean(await controls.configure({ ...change, plan: null })));
  return sending;
}

/**
 * Sends any number that she has just typed, and returns whether the room has taken it.
 * @param {Controls} controls
 */
export async function sendTypedNumbers(controls) {
  const isTaken = await send(controls);
  sending = Promise.resolve(true);
  return isTaken;
}
