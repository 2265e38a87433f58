// The lobby, which leads the console (the host's page for running a room) before the first deal. It
// shows who has joined, the few choices to make first, and the one button that starts play.

import { h } from "../dom.js";
import { draftOf } from "../draft.js";
import { roomPath, tn } from "../page.js";
import { nameOf } from "./controls.js";
import { isUnnamed, sizeChoice, tableCount, unnamedTables } from "./groups.js";
import { classChoice } from "../../lesson/console/class_choice.js";
import { absentees } from "../../lesson/console/absentees.js";
import { devicesToSetUp } from "../../lesson/console/devices.js";
import { equipment, sendTypedNumbers } from "../../lesson/console/equipment.js";
import { loneChildren } from "../../lesson/console/lone_children.js";
import { quickSums, quickSumsButton } from "../../lesson/console/quick_sums.js";
import { addTypedNames, asksForNames, namesForm } from "./people.js";
import { endButton } from "./playing.js";
import { classRoundButton } from "../../lesson/console/class_round.js";
import { needsMinutes, minutesOfPlay, readAloudSwitch } from "./settings.js";
import { tablePhonesHint } from "../../workshop/console/table_phones.js";
import { settleMinutes } from "../../workshop/console/minutes.js";
import { jumpButton } from "../../workshop/console/rehearsal.js";
import { ownSeat, seatAndDeal, takeSeat } from "./host_seat.js";
import { devicesChoice, rulesChoice, strengthChoice } from "./game_menus.js";

/** @typedef {import("./controls.js").Controls} Controls */

const nameDraft = draftOf("own name");
/** @type {string} */
let ownName = nameDraft.read() ?? "";

/** @param {Controls} controls */
export function lobby(controls) {
  const { settings, people, steps, room } = controls.view;
  const players = controls.players;
  // An "expected" person is on the list, and has not joined yet.
  const missing = people.filter((it) => it.status === "expected" && !players.includes(it));
  // A casual game is neither a lesson nor a workshop (which has `steps`).
  const casual = controls.isCasualGame;
  // With real cards and no names listed, the host only says how many tables there are.
  const unnamed = isUnnamed(controls);
  const isLesson = controls.view.is_lesson;
  // Children with no device of their own are only listed, so the teacher says who is away.
  const takesRegister = isLesson && !controls.way.own_devices;
  async function showGroups() {
    if (!(await sendTypedNumbers(controls))) return;
    controls.ask({ do: "seat-players", method: settings.grouping, deal: false });
  }
  async function start() {
    if (ownName.trim() && !ownSeat(controls) && !(await takeSeat(controls, ownName))) return;
    if (!(await sendTypedNumbers(controls))) return;
    if (!(await settleMinutes(controls))) return;
    if (asksForNames(controls) && !(await addTypedNames(controls))) return;
    seatAndDeal(controls, "keep", unnamedTables(controls));
  }
  return h(
    "section.panel.stack.next-step",
    { class: isLesson && "lesson-lobby" },
    h(
      "h2",
      null,
      players.length
        ? `${tn("{number} player", "{number} players", players.length)} ${controls.way.own_devices ? "here" : "listed"}`
        : unnamed
          ? "Playing with real cards"
          : asksForNames(controls)
            ? "Who is playing?"
            : "Waiting for players to join",
    ),
    isLesson && !room.rehearsal && [classChoice(controls), equipment(controls)],
    isLesson && readAloudSwitch(controls),
    !unnamed && quickSums(controls),
    takesRegister
      ? absentees(controls)
      : h(
          "ul.chips",
          null,
          (unnamed ? [] : players).map((it) =>
            h("li", { key: it.id }, h("bdi", null, nameOf(it)), it.role === "bot" && " (bot)"),
          ),
          missing.map((it) =>
            h(
              "li.missing",
              { key: it.id },
              h("bdi", null, nameOf(it)),
              h("span.visually-hidden", null, " (not here yet)"),
            ),
          ),
        ),
    asksForNames(controls)
      ? namesForm(controls, "Names, one a line")
      : controls.way.shared_device &&
          !unnamed &&
          !players.length &&
          h("p.hint", null, "Type the names under People, below."),
    missing.length > 0 &&
      h(
        "p.hint.awaited",
        null,
        `${missing.length} not here yet. They are left out, and get a seat when they join.`,
      ),
    unnamed && !isLesson && tableCount(controls),
    tablePhonesHint(controls),
    loneChildren(controls),
    h(
      "div.row.dealing",
      null,
      controls.button(".primary.big", "Seat players and deal", start, { "data-focus": true }),
      !casual &&
        !unnamed &&
        controls.button(
          "",
          controls.view.tables.length ? "Shuffle the groups" : "Show the groups first",
          showGroups,
        ),
      jumpButton(controls),
      !unnamed && quickSumsButton(controls),
      (!casual || controls.unfolded.has("all-settings")) && classRoundButton(controls),
      casual && controls.button("", "Add a bot", { do: "add-bot" }),
      endButton(controls),
    ),
    casual && controls.hasPhones && !ownSeat(controls) && seatForm(controls),
    casual &&
      players.length > 5 &&
      h(
        "div.row.ends",
        null,
        sizeChoice(controls),
        h(
          "p.hint",
          null,
          // As on the server, `stay_together` puts too few for two full tables at one, of up to 8.
          players.length >
            (settings.stay_together
              ? Math.min(2 * settings.table_size - 1, 8)
              : settings.table_size)
            ? "You will sit at more than one table."
            : "Everyone sits at one table.",
        ),
      ),
    casual && [rulesChoice(controls), strengthChoice(controls)],
    steps.length > 0 && devicesChoice(controls),
    isLesson && [devicesToSetUp(controls), needsMinutes(controls) && minutesOfPlay(controls)],
    steps.length > 0 &&
      h(
        "p",
        null,
        "Title: ",
        h("bdi", null, h("b", null, controls.view.title)),
        ". ",
        h("a", { href: roomPath("/run-sheet") }, "Edit the run sheet and the questions"),
      ),
  );
}

/** @param {Controls} controls */
function seatForm(controls) {
  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    takeSeat(controls, ownName.trim() || "Host");
  }
  /** @param {{ target: HTMLInputElement }} event */
  const oninput = ({ target }) => nameDraft.write((ownName = target.value));
  return h(
    "form.row.ends",
    { onsubmit },
    h(
      "label.field",
      null,
      "Playing too? Your name",
      h("input", { maxlength: 40, autocomplete: "nickname", value: ownName, oninput }),
    ),
    h("button", null, "Take a seat"),
  );
}
