// Draws a player's screen when there is no round to show: before the deal, between a workshop's
// steps, when she has no seat, and after the end. It says why she is waiting, from her view (the
// server's snapshot of the room).

import { boldFace } from "../cards.js";
import { refusalOf } from "../../shared/connection.js";
import { creature, ownCreature } from "../../lesson/creature.js";
import { h, icon } from "../../shared/dom.js";
import { waitForHost } from "../../shared/notices.js";
import { roomPage, roomPath, t } from "../../shared/page.js";
import { reminderCard } from "../reminder.js";
import { creaturePicker, mustPickCreature } from "../../lesson/table/creatures.js";
import { againButton, ownResults } from "./own_results.js";

/** @typedef {import("./turn.js").PlayerConnection} PlayerConnection */

/**
 * The reason for waiting, or null if there is a round to show.
 * @param {PlayerView} view @returns {[heading: string, text: string] | null}
 */
export function whyWaiting({ status, room, way, table, name = "", moved_on: movedOn }) {
  if (room.stage === "ended")
    return [t("Thanks for playing!"), roomPage.isWorkshop ? t("This room has ended.") : ""];
  // This device has asked for a name that another device has, and the host must decide.
  if (status === "claiming")
    return [
      t("Help is coming"),
      t("Someone is already playing as {name}. Your teacher will put it right.", { name }),
    ];
  if (status === "removed")
    return [
      t("Take a break"),
      room.has_teacher
        ? t("Your teacher has taken you out of the game.")
        : t("The host has taken you out of the game."),
    ];
  if (status === "gone" && roomPage.screen === "player")
    return [t("Choose a name"), t("You have no seat here just now.")];
  if (status === "gone" || status === "absent")
    return [t("Take a break"), t("You have no seat here just now.")];
  if (status === "spare")
    return [way.shared_device ? t("Quick sums") : t("Quick sums have stopped."), ""];
  // A device that a table is to share has not yet been told which table.
  if (status === "choose-table") return [t("Which table is this?"), ""];
  if (room.stage === "debrief") return [t("Time to talk"), t("Watch the big screen.")];
  // `between` is the kind of a workshop's current step, if that is a break in play.
  if (room.between === "plan")
    return [
      t("Make a plan"),
      t("Next, your table has one goal: the longest round that it can play."),
    ];
  if (room.between === "move" && table)
    return movedOn
      ? [t("Move to table {number}", { number: table.number }), t("Your reminder goes with you.")]
      : [t("Stay at table {number}", { number: table.number }), t("Some players are moving on.")];
  if (table && table.phase !== "waiting") return null;
  if (room.stage === "stopped") return [t("Play has stopped"), waitForHost(room)];
  if (!table) return [t("You are in, {name}!", { name }), waitForHost(room)];
  if (way.table_device) return [t("Table {number}", { number: table.number }), ""];
  const next = way.real_cards ? t("Play with real cards.") : t("You are in the next deal.");
  return [t("Table {number}", { number: table.number }), next];
}

/**
 * @param {PlayerView} view
 * @param {[string, string]} why
 * @param {Reminder} rules
 * @param {PlayerConnection} connection
 * @param {(text: string) => void} refused
 */
export function waiting(view, [heading, text], rules, connection, refused) {
  const over = view.room.stage === "ended" || view.room.stage === "debrief";
  const playing = roomPage.screen === "player" && view.room.stage !== "ended";
  const isSpare = view.status === "spare" && view.way.shared_device;
  const lost = !isSpare && ["gone", "absent", "claiming", "spare"].includes(view.status);
  const results = ownResults(view, connection.changed);
  // A creature is a child's avatar. One that is picked after a ticket's play would be forgotten.
  const isPicking = mustPickCreature(view) && !(over && roomPage.onATicket);
  /** @param {number} table */
  const take = async (table) =>
    refused(t(refusalOf(await connection.send({ do: "choose-table", table }))));
  return h(
    "section.waiting",
    { tabindex: -1, "data-focus": true, "aria-labelledby": "waiting" },
    (!view.shared && ownCreature(view)) ||
      (!view.tables?.length &&
        !results &&
        !isPicking &&
        h("div.fan", { dir: "ltr", translate: "no" }, boldFace("9S"), boldFace("9H"))),
    h("h2", { id: "waiting" }, heading),
    h("p", null, text || (!view.tables?.length && !over && waitForHost(view.room))),
    results,
    over && roomPage.playsAlone && againButton(roomPage.onATicket ? t("Hand in") : undefined),
    over &&
      roomPage.isPractice &&
      !roomPage.onATicket &&
      againButton(t("Someone else's turn"), true),
    isPicking &&
      h(
        "div.panel.stack",
        null,
        h("h3", null, t("Pick your creature")),
        creaturePicker(view, connection.changed),
      ),
    !over &&
      view.table &&
      h(
        "ul.chips",
        null,
        view.table.seats.map((seat) =>
          h("li", null, creature(seat.creature), h("bdi", null, seat.name)),
        ),
      ),
    view.tables &&
      h(
        "div.table-choices",
        null,
        view.tables.map((table) =>
          h(
            "button",
            {
              type: "button",
              class: table.has_a_device && "taken",
              onclick: () => take(table.number),
            },
            h("b", null, t("Table {number}", { number: table.number }), table.has_a_device && " ✓"),
            h("span", null, table.creatures.map(creature)),
            h("bdi", null, table.names.join(", ")),
          ),
        ),
      ),
    playing &&
      lost &&
      h("a.button", { href: roomPath("?another") }, icon("person"), t("Choose a name")),
    playing &&
      !lost &&
      !over &&
      view.way.shared_device &&
      !(roomPage.isWorkshop && view.way.real_cards) &&
      (view.tables || isSpare
        ? roomPage.sharesDevices && otherUse(isSpare)
        : h(
            "a.button",
            { href: roomPath("?another") },
            icon("add"),
            t("Add a player on this device"),
          )),
    !over && !isPicking && view.status === "here" && h("div.panel", null, reminderCard(rules)),
  );
}

/** The button by which a station becomes a table's device, or the other way. @param {boolean} isSpare */
function otherUse(isSpare) {
  return h(
    "form",
    { method: "post", action: roomPath() },
    isSpare
      ? h("button", { name: "table" }, icon("table"), t("This device is for a whole table"))
      : h("button", { name: "quick-sums" }, icon("go"), t("This device is for quick sums")),
  );
}
