// The entry point of the console, the page from which a host runs a room. It connects to the room,
// and redraws from each view (the server's snapshot of the room). The page leads with the next step
// for the room's stage, and folds the rest away.

import { Connection } from "../connection.js";
import { byId, h, keepingFocus, patch } from "../dom.js";
import { connectionNotice, rehearsalBadge, roomClock } from "../notices.js";
import { consolePage } from "../page.js";
import { breakoutRooms } from "../../workshop/console/breakouts.js";
import { debrief } from "../../workshop/console/debrief.js";
import { Controls } from "./controls.js";
import { groups } from "./groups.js";
import { outdatedRules, watchRules } from "./outdated_rules.js";
import { sendTypingOnLeaving } from "./leaving.js";
import { wireLinks } from "./links.js";
import { lobby } from "./lobby.js";
import { absentees } from "../../lesson/console/absentees.js";
import { devicesInPlay } from "../../lesson/console/devices.js";
import { listenIn } from "../../lesson/console/listen_in.js";
import { loneChildren } from "../../lesson/console/lone_children.js";
import { quickSums } from "../../lesson/console/quick_sums.js";
import { needs } from "../../lesson/console/needs.js";
import { ticketsPanel } from "../../lesson/console/tickets.js";
import { whoWasHere } from "../../lesson/console/present.js";
import { drawConfirmation } from "./confirmation.js";
import { people } from "./people.js";
import { ended, playControls } from "./playing.js";
import { dealingAccepts, newcomers } from "./newcomers.js";
import { questions } from "./identity_questions.js";
import { runSheet } from "../../workshop/console/run_sheet.js";
import { Clicker } from "../../lesson/clicker.js";
import { classRoundControls } from "../../lesson/console/class_round.js";
import { settings } from "./settings.js";
import { areTablesRows, tables, troubleBadge } from "./tables.js";
import { longestRounds } from "../../workshop/console/longest_rounds.js";
import { themeChoice } from "../../workshop/console/themes.js";
import { turnSlidesByClicker } from "../../workshop/turning.js";

/** @type {Connection<ConsoleView>} */
const connection = new Connection(draw);
const controls = new Controls(connection, draw);
const clicker = new Clicker((ask) => controls.ask(ask));

/** The panel with what the host is most likely to do next. */
function nextStep() {
  const { room, class_round: classRound, steps } = controls.view;
  if (classRound) return classRoundControls(controls, classRound, clicker);
  if (room.stage === "lobby") return lobby(controls);
  if (room.stage === "debrief") return debrief(controls);
  if (room.stage === "ended") return [ended(controls), steps.length > 0 && debrief(controls)];
  // Between a workshop's steps of play, the panel of its run sheet (its plan) has the controls.
  if (room.stage === "between") return null;
  return playControls(controls);
}

function draw() {
  const trouble = connection.retryReason || controls.refusal;
  patch(
    byId("notices"),
    connectionNotice(connection),
    h(
      "div.connection-notice",
      { role: "alert", key: "refusal" },
      trouble &&
        h(
          "p",
          null,
          trouble,
          !connection.retryReason && controls.button(".quiet", "OK", () => (controls.refusal = "")),
        ),
    ),
  );
  if (!connection.view) return;
  const { room, steps, locked, goal, right_sums: right } = connection.view;
  const open = room.stage !== "ended";
  // The style sheet shows the room's code large in the lobby, which is no use if nobody joins.
  const isJoined = controls.way.uses_devices || connection.view.quick_sums?.are_on;
  document.body.dataset.stage = room.stage === "lobby" && !isJoined ? "playing" : room.stage;
  // A casual game has a simpler page, until its host asks for all the settings.
  const isForFamily = controls.isCasualGame && !controls.unfolded.has("all-settings");
  document.body.classList.toggle("for-family", isForFamily);
  const sheet = open && steps.length > 0 && runSheet(controls);
  document.body.classList.toggle("tables-first", areTablesRows(controls));
  clicker.follow(connection.view.class_round?.round ?? null);
  keepingFocus(() => {
    const listening = listenIn(controls);
    document.body.classList.toggle("is-listening", Boolean(listening));
    patch(byId("listening"), listening);
    patch(
      byId("state"),
      rehearsalBadge(room),
      locked && open && h("span.badge", null, "Locked"),
      connection.view?.asleep && h("span.badge.warn", null, "Asleep: tap to let players in"),
      room.paused && h("span.badge.warn", null, "Paused"),
      goal > 0 && right > 0 && h("span.badge", null, `${right} of ${goal} right sums`),
      roomClock(connection),
      room.stage === "playing" && troubleBadge(controls),
    );
    patch(
      byId("next"),
      questions(controls),
      open && outdatedRules(controls),
      room.stage === "lobby" && themeChoice(controls),
      ticketsPanel(controls),
      ["lobby", "debrief"].includes(room.stage) ? [nextStep(), sheet] : [sheet, nextStep()],
      longestRounds(controls),
      // The typed names that will be accepted when the host deals.
      dealingAccepts(controls) && newcomers(controls),
      // Who did sums, so that sums under an absent child's name are caught.
      whoWasHere(controls),
      // The children who need help with the same thing.
      needs(controls),
    );
    patch(
      byId("room"),
      open && [
        room.stage !== "debrief" && tables(controls),
        // In the lobby, these are part of the next step.
        room.stage !== "lobby" && [
          devicesInPlay(controls),
          absentees(controls),
          loneChildren(controls),
          quickSums(controls),
        ],
        (!isForFamily || connection.view?.people.length !== 0) && people(controls),
        (!isForFamily || room.stage !== "lobby") && groups(controls),
        breakoutRooms(controls),
        settings(controls),
      ],
    );
  });
  drawConfirmation(controls);
}

// A room that is unused for hours falls asleep and lets nobody in. Any sign of its host wakes it.
for (const sign of ["pointermove", "pointerdown", "keydown"])
  addEventListener(sign, () => connection.view?.asleep && controls.ask({ do: "wake" }));
sendTypingOnLeaving();
if (consolePage.isWorkshop) turnSlidesByClicker(connection, controls);
wireLinks();
watchRules(controls);
// Clocks move on between views.
setInterval(draw, 500);
