// The entry point of a player's page. It connects to the room, from which the server sends a view
// (a snapshot of all that this player may see) after every change. From the latest view it draws
// one screen: the round, a waiting screen, quick sums, or a workshop's closing discussion.

import { Connection } from "../../shared/connection.js";
import { byId, focusOn, keepingFocus, patch } from "../../shared/dom.js";
import { ignoreDoubleTaps } from "../../shared/double_tap.js";
import { fitFelt, animateLastPlay } from "../felt.js";
import { connectionNotice } from "../../shared/notices.js";
import { roomPage, t } from "../../shared/page.js";
import { tell } from "./announcer.js";
import { drawBar, wireBar } from "./bar.js";
import { debriefScreen } from "../../workshop/table/debrief.js";
import { onKey } from "./keyboard.js";
import { lessonNotice, watchForALesson } from "../../lesson/table/lesson_notice.js";
import { OwnSumState } from "../../lesson/table/own_sum_state.js";
import { quickSumsScreen, quickSumsWords } from "../../lesson/table/quick_sums.js";
import { readAlerts } from "./reading.js";
import { tableScreen, withLandedCard } from "./screen.js";
import { Turn } from "./turn.js";
import { waiting, whyWaiting } from "./waiting.js";

/** @type {Connection<PlayerView>} */
export const connection = new Connection(draw);
/** The card chosen and the digits typed for the player's turn. */
const turn = new Turn(connection, draw);
/** The sum that a child is given to do alone while she waits for her turn. */
const own = new OwnSumState(turn);
let isReloading = false;
/** Why the server refused the last thing asked on the waiting screen. */
let refusal = "";

/**
 * @typedef {(view: PlayerView, rules: Reminder, own: OwnSumState) =>
 *   import("../../shared/dom.js").Child} Screens
 */
/** The screens of a lesson's shared device, which only such a page loads. @type {Screens | null} */
let sharedScreens = null;

/** @param {Screens} screens A function that gives nothing where it has no screen for a view. */
export function addScreens(screens) {
  sharedScreens = screens;
  draw();
}

function draw() {
  const { view, rules } = connection;
  patch(byId("notices"), connectionNotice(connection), lessonNotice(connection.view));
  if (!view || !rules) return;
  if ((view.seating || view.table_device) && !sharedScreens) {
    // The room has come to share its devices since this page was sent.
    if (!roomPage.sharesDevices && !isReloading) location.reload();
    isReloading = true;
    return;
  }
  // Each piece of the page's own state catches up with the view before anything is drawn.
  turn.correction.follow(view);
  const typed = (own.sum ? own : turn).digits;
  const wasChecking = turn.asked === "check";
  own.follow(view);
  turn.follow(view);
  const isSameSum = wasChecking && Boolean(own.sum?.was_a_check);
  turn.changeover.follow(own.question ?? turn.question, typed, isSameSum);
  // Away from a table the keys leave the screen, which she cannot miss.
  if (!own.sum && (view.quick_sums || !view.table)) turn.changeover.end();
  // Nor can she miss the tick that says that her own sum is done.
  if (own.solved) turn.changeover.end();
  // While a shared device is being passed on, the bar must not show anyone's secret rules.
  drawBar(view, turn.covered && rules.secret ? { ...rules, cards: [] } : rules, turn, draw);
  // If there is no round to show, this is a heading and a line of detail that say why.
  const quick = view.quick_sums;
  const debrief = debriefScreen(view, draw);
  const shared = view.room.stage !== "ended" && sharedScreens?.(view, rules, own);
  const why = shared
    ? null
    : quick
      ? quickSumsWords(view, quick, connection.age)
      : whyWaiting(view);
  const main = byId("main");
  keepingFocus(() => {
    if (debrief || shared) patch(main, debrief || shared);
    else if (quick) patch(main, quickSumsScreen(view, quick, rules, own));
    else if (why)
      patch(
        main,
        waiting(view, [why[0], refusal || why[1]], rules, connection, (text) => (refusal = text)),
      );
    else if (view.table) patch(main, tableScreen(view, view.table, rules, own));
  });
  const heading = view.question ? t(view.question.text) : (why?.join(" ") ?? "");
  const isPicking = !quick && main.querySelector(".creature-picker");
  const passOn = quick?.at_station && quick.sums_done !== undefined ? ` ${t("Pass it on")}` : "";
  if (!shared) tell(heading, view.options, isPicking ? t("Pick your creature") : heading + passOn);
  readAlerts(view.options);
  if (!why && !debrief && (view.table || quick)) {
    if (own.sum) turn.guide.speak(own.guideStep, own.key);
    else turn.guide.speak(turn.guide.step, turn.key);
    // An input method (IME) can type only into a focused element, so the focus is never left
    // adrift.
    const hasNoFocus = document.activeElement === document.body || document.activeElement === main;
    if (hasNoFocus) [".which-sum", ".vote", ".number-box", ".outcome"].some(focusOn);
  }
  if (!why && !debrief && !quick && view.table) {
    fitFelt(main);
    if (!shared) animateLastPlay(withLandedCard(view.table, turn));
  }
}

wireBar(connection, draw);
// Only these buttons are guarded, since a number such as 44 needs two quick taps on one key.
ignoreDoubleTaps(".uncover, .stuck, .got-it, .pass-on, .not-me, .names button");
// A child who is practising alone is told when her class's lesson starts.
if (roomPage.isPractice && !roomPage.onATicket) watchForALesson(draw);
addEventListener("keydown", (event) => onKey(event, turn, own));
addEventListener("resize", draw);
document.addEventListener("visibilitychange", draw);
// Clocks and countdowns move on between views.
setInterval(draw, 500);
