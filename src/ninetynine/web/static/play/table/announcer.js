// Tells a player what is going on without her having to see it: through a screen reader's live log,
// spoken prompts and sounds. The page is redrawn twice a second from the latest view (the server's
// snapshot of the game), so this file remembers what it has announced, and says each thing once.
// The count is the game's running total, and happenings are the table's recent events, numbered by
// `n`.

import { cardName } from "../cards.js";
import { byId, h } from "../../shared/dom.js";
import { nearnessOf } from "../nearness.js";
import { nameAt, outcomeLines, sentence, highlightOf, withWhoIsNext } from "../narration.js";
import { t } from "../../shared/page.js";
import { winningSeat } from "../seats.js";
import { sumInWords } from "../sum.js";
import { correctionInWords } from "./correction.js";
import { ownSumInWords } from "../../lesson/table/own_sum.js";
import { playTune, soundTheCount, speak, speakPrompt } from "./sound.js";

const LOG_LINES = 8;
/** The delay that keeps a tune from sounding over the note for the new count. */
const AFTER_THE_COUNT_SECONDS = 0.5;

/**
 * The number of the newest happening announced, or null before the first view.
 * @type {number | null}
 */
let lastAnnounced = null;
let lastHeading = "";
let lastSpokenHeading = "";
let lastPrompt = "";
let lastTask = "";
let lastSum = "";
let lastOwnSum = 0;
let lastFeedback = 0;
let lastCorrection = 0;

/** Adds a line to the log that screen readers read out. @param {string} text */
export function say(text) {
  if (!text) return;
  const log = byId("news");
  log.append(h("p", null, text));
  while (log.childElementCount > LOG_LINES) log.firstElementChild?.remove();
}

/**
 * Announces the heading of a screen that has no round on it, if that is new.
 * @param {string} heading @param {Options} options @param {string} [spoken] What is read aloud.
 */
export function tell(heading, options, spoken = heading) {
  if (heading !== lastHeading) say(heading);
  if (spoken !== lastSpokenHeading) speakPrompt(spoken, options);
  [lastHeading, lastSpokenHeading] = [heading, spoken];
}

/** @param {PlayerView} view @param {TableView} table @param {Reminder} rules */
function announceHappenings({ options, seat: own, shared, may_deal: mayDeal }, table, rules) {
  // A device that the whole table shares addresses nobody as "you", and cheers any winner.
  const seat = shared ? undefined : own;
  // After a reload, past events are not announced, unless the round has only just been dealt.
  const dealing = table.happenings.some((it) => it.kind === "deal");
  for (const it of table.happenings.filter((it) =>
    lastAnnounced === null ? dealing : it.n > lastAnnounced,
  )) {
    say(sentence(table, it, rules));
    const highlight = highlightOf(table, it);
    if (highlight) playTune(highlight.kind, options);
    else if (it.count !== undefined) soundTheCount(nearnessOf(it.count, rules.limit), options);
    if (it.count !== undefined) speak(it.count, options);
    if (it.kind === "over") {
      const next = mayDeal ? ` ${t("You may press Deal.")}` : "";
      speakPrompt(outcomeLines(table, rules, seat)[0] + next, options);
    }
    if (
      it.kind === "over" &&
      winningSeat(table) !== null &&
      (shared || winningSeat(table) === seat)
    )
      playTune("win", options, AFTER_THE_COUNT_SECONDS);
  }
  lastAnnounced = Math.max(lastAnnounced ?? 0, ...table.happenings.map((it) => it.n));
}

/**
 * The words for what comes next. A prompt that repeats an event has been announced already, so it
 * is replaced by whose turn it is.
 * @param {PlayerView} view @param {TableView} table @param {Reminder} rules
 * @param {string} prompt @param {boolean} nudging
 */
function whatIsNext(view, table, rules, prompt, nudging) {
  if (view.table_device && !view.task) return prompt;
  if (table.outcome) return view.may_deal ? t("You may press Deal.") : "";
  if (nudging) return t("It is still your turn, {name}.", { name: view.name ?? "" });
  const isNews = table.happenings.some((it) => withWhoIsNext(table, it, rules) === prompt);
  return isNews ? t("It is {name}’s turn.", { name: nameAt(table, table.seat) }) : prompt;
}

/**
 * Announces whatever is new: the table's events, the sum that she is asked, and the prompt.
 * @param {PlayerView} view
 * @param {TableView} table
 * @param {Reminder} rules
 * @param {[text: string, tone: string]} prompt
 * @param {import("./turn.js").Turn} turn
 */
export function announce(view, table, rules, [prompt, tone], { sum, needsChoice, nudging }) {
  const { feedback, options } = view;
  announceHappenings(view, table, rules);
  const asked = sum && !needsChoice ? `${view.task} ${sum.card} ${sumInWords(sum)}` : "";
  const isNewSum = sum && asked && asked !== lastSum;
  if (isNewSum)
    say(
      t("{card} on {count}. What is the new count?", {
        card: cardName(sum.card),
        count: sum.count,
      }),
    );
  const next = whatIsNext(view, table, rules, prompt, nudging);
  if (next !== lastPrompt && next !== t("Sending…")) say(next);
  const isFreshAndRight =
    feedback && feedback.turn !== lastFeedback && feedback.call === feedback.result;
  const praise = isFreshAndRight ? `${t("Right!")} ` : "";
  lastFeedback = feedback?.turn ?? 0;
  const isLatecomer = view.seat === undefined && view.person !== undefined && !view.shared;
  const isForHer = (tone !== "wait" || isLatecomer) && (!table.outcome || view.table_device);
  if (isNewSum) {
    // If she has just chosen the card herself, the sum needs no introduction.
    const lead = view.task === "choose" ? "" : `${prompt} `;
    speakPrompt(lead + sumInWords(sum), options);
  } else if (isForHer && next !== lastPrompt) speakPrompt(`${praise}${next}`, options);
  else if (praise) speakPrompt(praise, options);
  const task = view.task ? `${table.turn} ${view.task}` : "";
  if (task && task !== lastTask) playTune("turn", options, AFTER_THE_COUNT_SECONDS);
  [lastPrompt, lastTask, lastSum] = [next, task, asked];
}

/**
 * Announces the right working after a wrong answer, and then the `next` thing to do.
 * @param {FeedbackView | null} correction @param {string} next @param {Options} options
 */
export function announceCorrection(correction, next, options) {
  if (!correction || correction.turn === lastCorrection) return;
  lastCorrection = correction.turn;
  say(correctionInWords(correction));
  speakPrompt(`${correctionInWords(correction)} ${next}`, options);
}

/**
 * Announces a new own sum, which is an extra sum that a child does while she waits.
 * @param {import("../../lesson/table/own_sum_state.js").OwnSumState} own
 * @param {Reminder} rules
 * @param {Options} options
 */
export function announceOwnSum({ shown: sum, solved }, rules, options) {
  // A solved sum has the negative of its number, so that it is announced again, as right.
  const number = (sum?.number ?? 0) * (solved ? -1 : 1);
  if (sum && number !== lastOwnSum) {
    const words = solved ? t("Right!") : ownSumInWords(sum, rules);
    say(words);
    speakPrompt(words, options);
  }
  lastOwnSum = number;
}
