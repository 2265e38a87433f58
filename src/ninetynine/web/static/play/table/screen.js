// Puts together a player's screen during a round, from her view (the server's snapshot of the
// game). It has the felt (the picture of the table), a prompt, her hand, and her current work: the
// keypad for her turn, a correction, or an own sum (an extra sum to do while she waits).

import { confetti } from "../confetti.js";
import { h, icon } from "../../shared/dom.js";
import { felt } from "../felt.js";
import { sentence } from "../narration.js";
import { roomPage, t } from "../../shared/page.js";
import { reminderCard, reminderStrip } from "../reminder.js";
import { winningSeat } from "../seats.js";
import { announce, announceCorrection, announceOwnSum } from "./announcer.js";
import { challengeButton, challengeClock, challengePanel } from "../../workshop/table/challenge.js";
import { amountChoices, whoGoesNext } from "./choices.js";
import { correctionPanel } from "./correction.js";
import { hand } from "./hand.js";
import { hintPicture } from "../../lesson/table/hint_pictures.js";
import { hundredChart } from "../../lesson/table/hundred_chart.js";
import { keypad } from "./keypad.js";
import { nextDeal, outcome } from "./outcome.js";
import { ownSum } from "../../lesson/table/own_sum.js";
import { prompt } from "./prompt.js";
import { whichSum } from "./which_sum.js";

/** @typedef {import("./turn.js").Turn} Turn */
/** @typedef {import("../../lesson/table/own_sum_state.js").OwnSumState} OwnSumState */

/**
 * @param {PlayerView} view @param {TableView} whole @param {Reminder} rules @param {OwnSumState}
 *   own
 */
export function tableScreen(view, whole, rules, own) {
  const { turn } = own;
  // The count (the running total) is hidden while it is the answer to a sum that she must still do.
  const coversCount = Boolean(view.own_sum?.covers_count || view.draw?.covers_count);
  const table = coversCount ? withoutCalls(whole) : whole;
  const [text, tone] = prompt(view, table, turn, rules);
  announce(view, table, rules, [text, tone], turn);
  announceCorrection(turn.correction.unread, tone === "act" ? text : "", view.options);
  announceOwnSum(own, rules, view.options);
  // A "watch" screen is the host looking on.
  const isPlaying = roomPage.screen !== "watch";
  // Where the players judge each other's counts (`table.decides`), one may challenge another's.
  const panel = isPlaying ? challengePanel(view, table, turn) : null;
  const vote = panel?.matches(".vote") ? panel : null;
  const work = isPlaying && (vote ?? currentWork(view, rules, own));
  const winner = winningSeat(table);
  const { unread, isLarge } = turn.correction;
  return h(
    "div.game",
    {
      class: [
        work && "working",
        turn.wantsKeys && "on-a-turn",
        turn.nudging && "nudging",
        turn.changeover.unclear && "asking-which",
        table.outcome && "over",
        view.options.reminder_on_screen && "reminding",
        table.decides && "no-referee",
        (own.shown?.step || own.shown?.second_try) && "with-picture",
      ],
    },
    stage(view, withLandedCard(table, turn), rules, { turn, coversCount }),
    whoGoesNext(table, turn) ??
      secondTryPicture(view, turn, rules) ??
      (unread && !isLarge
        ? correctionPanel(unread, turn)
        : reminderPanel(view, table, rules, turn)),
    table.outcome
      ? [
          outcome(view, table, table.outcome, rules),
          nextDeal(view, table, table.outcome, turn.connection),
        ]
      : [
          h(
            "div.prompt-row",
            null,
            promptLine(view, table, [text, tone], own),
            amountChoices(turn),
            table.decides && isPlaying && challengeButton(view, table, turn),
          ),
          isPlaying && !vote && (panel || hand(view, turn)),
        ],
    work,
    whichSum(own),
    winner !== null && (winner === view.seat || view.shared) && confetti(table.round),
  );
}

/**
 * The panel that the player is to work on. Between turns there may be none, and the felt takes its
 * space.
 * @param {PlayerView} view @param {Reminder} rules @param {OwnSumState} own
 */
function currentWork(view, rules, own) {
  const { turn } = own;
  const { unread, isLarge } = turn.correction;
  if (unread && isLarge) return correctionPanel(unread, turn);
  if (own.shown) return ownSum(own.shown, own, rules);
  return turn.wantsKeys && keypad(turn, rules);
}

/** @param {PlayerView} view @param {TableView} table @param {Reminder} rules
 * @param {{ turn: Turn, coversCount: boolean }} how */
function stage(view, table, { limit }, { turn, coversCount }) {
  const mayDraw = Boolean(view.draw) && !turn.covered && !view.room.paused;
  const pile = {
    disabled: !mayDraw,
    class: mayDraw && (view.draw?.prompt || turn.guide.step === "draw") && "pointed",
    onclick: () => turn.drawing.take(),
  };
  const me = view.shared ? undefined : view.seat;
  return h(
    "div.stage",
    { class: (view.room.quiet || table.together) && "with-notes" },
    felt(table, {
      me,
      limit,
      look: turn.look,
      pile,
      coversCount,
      pointsAtTop: turn.guide.step === "land",
    }),
    turn.chartOpen && hundredChart(table.count ?? 0),
    tableNotes(view, table),
  );
}

/** @param {PlayerView} view @param {TableView} table @param {Reminder} rules @param {Turn} turn */
function reminderPanel({ options }, table, rules, turn) {
  const newRules = table.happenings.find((it) => it.kind === "new-rules");
  // On a shared device, secret rules are covered along with the hand.
  if (!(options.reminder_on_screen || newRules) || (turn.covered && rules.secret)) return null;
  return h(
    "aside.at-hand",
    { "aria-label": t("Rules") },
    newRules && h("p.news-flash", null, sentence(table, newRules, rules)),
    reminderStrip(rules),
    reminderCard(rules),
  );
}

/**
 * @param {PlayerView} view @param {TableView} table @param {[string, string]} prompt @param
 *   {OwnSumState} own
 */
function promptLine(view, table, [text, tone], { turn, shown }) {
  const isTimed = view.options.turn_clock && view.options.nudge_after > 0 && turn.task;
  const secondsLeft = Math.max(0, Math.ceil(turn.clock.untilNudge / 1000));
  return h(
    "p.prompt",
    { class: tone },
    // Beside an own sum, the tick for her call would seem to be for that sum.
    !shown && rightMark(view, table),
    tone === "wait" && view.options.creatures && icon("wait"),
    text,
    challengeClock(table, turn),
    isTimed && h("b.turn-clock", { role: "timer", translate: "no" }, secondsLeft),
  );
}

/** @param {PlayerView} view @param {TableView} table */
export function tableNotes({ room }, { together }) {
  if (!room.quiet && !together) return null;
  return h(
    "div.table-notes",
    null,
    room.quiet && h("p.table-note", null, t("No talking")),
    together &&
      h(
        "p.table-note.plays",
        null,
        t("Plays: {number}", { number: together.plays }),
        h("small", null, t("Best in the room: {number}", { number: together.best })),
      ),
  );
}

/** The picture of the hint for her second try at the table's sum, if she has one.
 * @param {PlayerView} view @param {Turn} turn @param {Reminder} rules */
export function secondTryPicture({ second_try: secondTry }, { sum, look }, rules) {
  return secondTry && sum && hintPicture(secondTry, sum, rules, look);
}

/**
 * The table with a guided child's chosen card already on it, so that she sees what it is added to.
 * @param {TableView} table @param {Turn} turn @returns {TableView}
 */
export const withLandedCard = (table, turn) =>
  turn.guide.showsLanding
    ? { ...table, pending: turn.card, top_choice: turn.choice ?? undefined }
    : table;

/**
 * The table without the counts that were called, one of which answers the player's own sum.
 * @param {TableView} table @returns {TableView}
 */
export function withoutCalls(table) {
  return {
    ...table,
    happenings: table.happenings.filter((it) => it.count === undefined),
    outcome: table.outcome && { ...table.outcome, last_plays: [] },
  };
}

/**
 * The tick for the player's own right answer, which stays until the next card is played.
 * @param {PlayerView} view @param {TableView} table
 */
function rightMark({ feedback, task }, table) {
  const current = feedback && !task && !table.pending && feedback.card === table.top;
  return current && feedback.call === feedback.result && h("b.right", null, `✓ ${t("Right!")}`);
}
