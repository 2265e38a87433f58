// The entry point of the projector's page, which the whole room watches. It connects to the room,
// and redraws from each view (the server's snapshot of what may be shown). It shows how to join,
// then the rules, the play at every table and a finale, unless the host has put up a slide or a
// whole-class round.

import { confetti } from "../../play/confetti.js";
import { Connection } from "../connection.js";
import { byId, h, patch } from "../dom.js";
import { isAddressNew } from "../invitation.js";
import { connectionNotice, rehearsalBadge, roomClock } from "../notices.js";
import { page, roomPage, t } from "../page.js";
import { reminderCard } from "../../play/reminder.js";
import { keepAwake } from "./awake.js";
import { finale } from "./finale.js";
import { calledRow } from "../../lesson/projector/called.js";
import { goal, picture } from "../../lesson/projector/goal.js";
import { Clicker } from "../../lesson/clicker.js";
import { classRound } from "../../lesson/projector/class_round.js";
import { classRoundButtons } from "../../lesson/projector/class_round_buttons.js";
import { howToStart, rulesInPictures } from "../../lesson/projector/how_to_start.js";
import { followSlide } from "../../workshop/projector/slide.js";
import { turnSlidesByClicker } from "../../workshop/turning.js";
import { fitTables, latestWins, nameItems, tables } from "./tables.js";
import {
  awaitsTablePhones,
  longestRounds,
  planning,
  rotation,
  tablePhones,
} from "../../workshop/projector/teamwork.js";

const LAST_MINUTE_MS = 60000;

/** @type {Connection<ProjectorView>} */
const connection = new Connection(draw);
const clicker = new Clicker(send);

/** Sends a command, unless one is still unanswered. @param {Command} ask */
async function send(ask) {
  if (!connection.isAwaiting(() => true)) await connection.send(ask);
}

function draw() {
  const { view, rules } = connection;
  patch(byId("notices"), connectionNotice(connection));
  if (!view || !rules) return;
  const show = currentScene(view);
  document.body.dataset.show = show;
  if (!page.oneDevice)
    byId("small-join").hidden = !isOpen(view) || show === "join" || show === "class-round";
  patch(byId("heading"), t(heading(view)) || "Ninety-Nine");
  patch(byId("state"), rehearsalBadge(view.room), stateBadge(view), clock(view));
  clicker.follow(view.class_round);
  patch(byId("class-round-buttons"), classRoundButtons(view, clicker, send));
  followSlide(view);
  const live = byId("live");
  patch(live, !view.slide && scene(view, rules));
  fitTables(live);
  shrinkToFit(live);
}

/** True if people can still join on their own devices. @param {ProjectorView} view */
function isOpen({ locked, room, way }) {
  if (page.oneDevice) return false;
  return !locked && room.stage !== "ended" && room.stage !== "debrief" && way.uses_devices;
}

/** @param {ProjectorView} view */
const isAwaitingArrivals = (view) =>
  view.room.stage === "lobby" && (!view.tables.length || awaitsTablePhones(view)) && isOpen(view);

/** @param {ProjectorView} view */
function currentScene(view) {
  if (view.slide) return "slide";
  if (view.class_round) return "class-round";
  return isAwaitingArrivals(view) || (isAddressNew() && isOpen(view)) ? "join" : "room";
}

/** @param {ProjectorView} view @param {Reminder} rules */
function scene(view, rules) {
  if (view.class_round) return classRound(view.class_round, clicker);
  if (view.room.stage === "ended") return finale(view);
  if (view.room.stage === "debrief")
    return h("section.closing", null, h("h2", null, t("Time to talk")), goal(view));
  // In a workshop, tables may be making a plan, or sending people on to other tables.
  if (!isAwaitingArrivals(view)) return planning(view) || rotation(view) || overview(view, rules);
  // A workshop's first step shows the rules. A lesson shows its picture, of which the class earns
  // one of the `pieces` with each goal that it reaches.
  const here = awaitsTablePhones(view) ? tablePhones(view) : arrivals(view);
  if (view.step) return h("div.briefing", null, rulesPanel(view, rules), here);
  return h("div.gathering", null, here, view.pieces ? picture(view) : null);
}

/** @param {ProjectorView} view @param {Reminder} rules */
function overview(view, rules) {
  const showsRules = view.shows_rules && currentScene(view) !== "join";
  const start = showsRules && view.how_to_start;
  return h(
    "div.overview",
    { class: [showsRules && "with-rules", start && "with-start", !view.is_lesson && "whole-card"] },
    start && howToStart(start),
    h(
      "div.groups",
      null,
      view.goal > 0 && h("div.goal-row", null, goal(view), picture(view)),
      longestRounds(view) ?? [tables(view), calledRow(view, connection.age) || latestWins(view)],
    ),
    showsRules && rulesPanel(view, rules),
    view.goal > 0 && view.right_sums >= view.goal && confetti("goal"),
  );
}

/**
 * The title of a workshop or of its current step, or of the `coming` step once play has stopped.
 * @param {ProjectorView} view
 */
function heading({ slide, title, coming, step, room }) {
  if (slide) return title;
  return coming && room.stage === "stopped" ? coming : step || title;
}

/** @param {ProjectorView} view */
function stateBadge({ room, finishing, asleep }) {
  const untilWoken = room.has_teacher
    ? t("This room is asleep until your teacher comes back.")
    : t("This room is asleep until its host comes back.");
  const text =
    (asleep && room.stage !== "ended" && untilWoken) ||
    (room.paused && t("The game is paused.")) ||
    (finishing && t("Finish your round")) ||
    (room.stage === "stopped" && t("Play has stopped")) ||
    (room.quiet && t("No talking"));
  return text && h("span.badge.loud", null, text);
}

/**
 * The room's clock. A time limit is shown small until its last minute. Time that counts up would
 * only hurry a child, so it is shown only if the cards are real and nothing else shows that play is
 * on.
 * @param {ProjectorView} view
 */
function clock({ room, way }) {
  const isLimit = room.clock?.counts === "down";
  if (!room.clock || (!isLimit && way.records_calls)) return null;
  const isLarge = !isLimit || room.stage === "between" || room.clock.ms < LAST_MINUTE_MS;
  return h("span.time", { class: isLarge && "large" }, roomClock(connection));
}

/** @param {ProjectorView} view */
function arrivals({ waiting, waiting_creatures: creatures }) {
  return h(
    "section.arrivals.fits",
    null,
    h("h2", null, t("Here so far: {number}", { number: waiting.length })),
    h("ul.chips", null, nameItems(waiting, creatures)),
  );
}

/** @param {ProjectorView} view @param {Reminder} rules */
function rulesPanel({ rules_tables: only, how_to_start: start, is_lesson: isLesson }, rules) {
  return h(
    "aside.panel.fits",
    { "aria-label": t("Rules") },
    only.length > 0 &&
      h("p.badge.loud", null, only.map((number) => t("Table {number}", { number })).join(", ")),
    // A workshop turns on the small print of its rules, so it keeps the whole card.
    start && isLesson ? rulesInPictures(rules) : reminderCard(rules),
  );
}

/**
 * Makes the text of each `.fits` box as large as will fit, since nobody can scroll a projector.
 * @param {Element} within
 */
function shrinkToFit(within) {
  for (const box of within.querySelectorAll(".fits")) {
    const state = `${innerWidth} ${innerHeight} ${box.clientWidth} ${box.clientHeight} ${box.textContent}`;
    if (!(box instanceof HTMLElement) || box.dataset.fitted === state) continue;
    box.dataset.fitted = state;
    for (let size = 1.4; size > 0.25; size *= 0.94) {
      box.style.fontSize = `${size}em`;
      if (box.scrollHeight <= box.clientHeight + 1) break;
    }
  }
}

// People elsewhere may watch by a projector's link, so it cannot turn the slides.
if (roomPage.isWorkshop && roomPage.permission !== "projector") turnSlidesByClicker(connection);
keepAwake();
addEventListener("resize", draw);
setInterval(draw, 500);
