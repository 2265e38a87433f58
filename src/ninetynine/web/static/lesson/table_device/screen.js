// Puts together the screen of a table device, which keeps the count for children who hold real
// cards. On her turn a child puts a card down, taps which it was, and types the count. Between
// rounds the device gives own sums and says how to deal. The panels are those of any player's page.

import { h, icon } from "../../shared/dom.js";
import { roomPage, t } from "../../shared/page.js";
import { cardBack, cardFace, cardName } from "../../play/cards.js";
import { confetti } from "../../play/confetti.js";
import { felt } from "../../play/felt.js";
import { nameAt, withWhoIsNext } from "../../play/narration.js";
import { nearnessOf } from "../../play/nearness.js";
import { winningSeat } from "../../play/seats.js";
import { announce, announceCorrection, announceOwnSum } from "../../play/table/announcer.js";
import { amountChoices, focusOnNextStep, whoGoesNext } from "../../play/table/choices.js";
import { correctionPanel } from "../../play/table/correction.js";
import { besideHand } from "../../play/table/hand.js";
import { keypad } from "../../play/table/keypad.js";
import { outcome } from "../../play/table/outcome.js";
import { prompt } from "../../play/table/prompt.js";
import { secondTryPicture, tableNotes, withoutCalls } from "../../play/table/screen.js";
import { waitForHost } from "../../shared/notices.js";
import { challengeButton, challengeClock } from "../../workshop/table/challenge.js";
import { inOrder } from "../../workshop/table_device/chairs.js";
import { hundredChart } from "../table/hundred_chart.js";
import { ownSum } from "../table/own_sum.js";
import { cardKeys } from "./card_keys.js";
import { dealInWords, dealSteps, turningUp } from "./dealing.js";
import { framed } from "./edges.js";
import { isCheering, skipButton, takeTheDevice } from "./own_sums.js";
import { changeSeatsButton } from "./seating.js";
import { sendForTable } from "./sending.js";
import { setCountButton } from "./set_count.js";

/** @typedef {import("../../play/table/turn.js").Turn} Turn */
/** @typedef {import("../table/own_sum_state.js").OwnSumState} OwnSumState */
/** @typedef {[text: string, tone: "act" | "wait" | "again"]} Prompt */

/** The latest round after which a sum was shown, which puts an end to its confetti. */
let roundWithASum = 0;

/**
 * @param {PlayerView} view @param {TableView} whole @param {TableDeviceView} device
 * @param {Reminder} rules @param {OwnSumState} own
 */
export function tableDeviceScreen(view, whole, device, rules, own) {
  const { turn } = own;
  const coversCount = Boolean(view.own_sum?.covers_count);
  const table = view.own_sum ? waitingFor(view, coversCount ? withoutCalls(whole) : whole) : whole;
  const isBetweenRounds = table.phase === "waiting" || table.phase === "over";
  // No question ever takes another's place here unless a child has answered or skipped it.
  turn.changeover.end();
  const [text, tone] = promptFor(view, table, device, rules, turn);
  const told =
    device.deal && !view.own_sum
      ? dealInWords(device.deal)
      : `${drawInWords(view, table, turn)} ${text}`.trim();
  const spoken = tone === "act" ? told : text;
  announce(view, table, rules, [spoken, tone], turn);
  announceCorrection(turn.correction.unread, tone === "act" ? text : "", view.options);
  announceOwnSum(own, rules, view.options);
  const { person, name = "", creature } = view;
  const inHand = person === undefined ? undefined : { person, name, creature };
  const shown = {
    child: (!view.own_sum && device.deal?.dealer) || inHand,
    count: isBetweenRounds ? null : coversCount ? "?" : table.count,
    nearness: isBetweenRounds || coversCount ? 0 : nearnessOf(table.count, rules.limit),
  };
  if (own.shown && table.outcome) roundWithASum = table.round;
  const hasGivenASum = table.round === roundWithASum;
  const isRight = isCheering(device) && !own.shown && !turn.sum;
  const promptRow = h(
    "div.prompt-row",
    null,
    h(
      "p.prompt",
      { class: tone },
      isRight && h("b.right", null, `✓ ${t("Right!")}`),
      text,
      challengeClock(table, turn),
    ),
    amountChoices(turn),
    table.decides && !isBetweenRounds && challengeButton(view, table, turn),
  );
  const [kind, parts] = isBetweenRounds
    ? ["between-rounds", betweenRounds(view, table, device, rules, own)]
    : ["in-a-round", inARound(view, table, device, rules, own)];
  const hasPicture = own.shown?.step || own.shown?.second_try;
  const looks = [own.shown && "with-a-sum", hasPicture && "with-a-picture"].filter(Boolean);
  return [
    framed(table, shown, turn.changed, [kind, ...looks].join(" "), promptRow, parts),
    winningSeat(table) !== null && !hasGivenASum && confetti(table.round),
  ];
}

/**
 * @param {PlayerView} view @param {TableView} table @param {TableDeviceView} device
 * @param {Reminder} rules @param {Turn} turn @returns {Prompt}
 */
function promptFor(view, table, device, rules, turn) {
  const name = view.name ?? "";
  if (view.room.paused || turn.sending || turn.refusal) return prompt(view, table, turn, rules);
  if (view.own_sum && turn.covered) return [t("Pass the device to {name}.", { name }), "act"];
  if (view.own_sum) return [t("{name}, this one is for you.", { name }), "wait"];
  if (device.deal?.only_these)
    return [t("Turn cards up until you get one of these. Tap it."), "act"];
  if (device.deal?.turn_up) return [t("Tap the card that you turned up."), "act"];
  if (device.deal) return [t("Press Start when you are ready."), "act"];
  const needsNoHost = view.seating?.is_due || roomPage.onATicket;
  if (table.outcome)
    return [needsNoHost ? t("The round is over.") : waitForHost(view.room), "wait"];
  if (view.task === "choose" && !turn.card && !view.rejection)
    return [t("{name}, put a card down and tap it here.", { name }), "act"];
  return prompt(view, table, turn, rules);
}

/**
 * The table with the turn still on the child who is doing her steps, though play has moved on.
 * @param {PlayerView} view @param {TableView} table @returns {TableView}
 */
const waitingFor = ({ seat }, table) => (table.outcome ? table : { ...table, seat: seat ?? null });

/**
 * @param {PlayerView} view @param {TableView} table @param {TableDeviceView} device
 * @param {Reminder} rules @param {OwnSumState} own
 */
function inARound(view, table, device, rules, own) {
  const { turn } = own;
  const { unread } = turn.correction;
  const coversCount = Boolean(view.own_sum?.covers_count);
  return [
    h(
      "div.stage",
      { class: (view.room.quiet || table.together) && "with-notes" },
      felt(table, { limit: rules.limit, look: turn.look, coversCount, realCards: true }),
      turn.chartOpen && hundredChart(table.count ?? 0),
      tableNotes(view, table),
    ),
    h(
      "div.last-turn",
      null,
      roomPage.isWorkshop ? lastCall(table, rules, turn) : toDraw(view, table, turn),
    ),
    h("div.cards", null, whoGoesNext(table, turn) ?? cards(view, table, device, rules, turn)),
    own.shown
      ? ownSum(own.shown, own, rules)
      : unread
        ? correctionPanel(unread, turn)
        : keypad(turn, rules),
    h(
      "div.tools",
      null,
      undoButton(table, device, turn),
      view.own_sum
        ? skipButton(view, table, turn)
        : [setCountButton(table, turn), besideHand(view, turn)],
    ),
  ];
}

/**
 * The keys for the cards or, once a card has been tapped and its call was wrong, that card alone.
 * @param {PlayerView} view @param {TableView} table @param {TableDeviceView} device
 * @param {Reminder} rules @param {Turn} turn
 */
function cards(view, table, device, rules, turn) {
  const card = table.pending?.card ?? (view.own_sum && table.top);
  if (card)
    return h(
      "div.tapped-card",
      null,
      h("span", { role: "img", "aria-label": cardName(card) }, cardFace(card, turn.look)),
      h(
        "div",
        null,
        secondTryPicture(view, turn, rules),
        device.may_undo && h("p", null, t("Not your card? Press Undo.")),
      ),
    );
  return cardKeys(view.hand ?? [], turn.look, {
    chosen: turn.chosen,
    disabled: turn.task !== "choose",
    pointed: turn.guide.step === "card",
    tap(at) {
      turn.choose(at);
      focusOnNextStep(turn);
    },
  });
}

/**
 * The reminder to draw, for whoever played last, until the next card is tapped. It does not come
 * back with that card, after Undo or a misfit, or she would draw twice.
 * @param {PlayerView} view @param {TableView} table @param {Turn} turn
 */
function drawInWords({ feedback, rejection }, table, turn) {
  const last = table.happenings.filter((it) => it.kind === "play" || it.kind === "out").pop();
  const isOver = !feedback || rejection || table.pending || table.outcome || turn.card;
  if (last?.kind !== "play" || isOver || roomPage.isWorkshop) return "";
  return t("{name}, draw a card.", { name: nameAt(table, last.seat) });
}

/** @param {PlayerView} view @param {TableView} table @param {Turn} turn */
function toDraw(view, table, turn) {
  const [{ feedback }, words] = [view, drawInWords(view, table, turn)];
  if (!feedback || !words) return null;
  return h(
    "p.to-draw",
    { key: feedback.turn },
    feedback.call === feedback.result && h("b.right", null, `✓ ${t("Right!")}`),
    h("span.picture", { dir: "ltr" }, cardBack(), cardBack()),
    words,
  );
}

/**
 * The last call in full, or what a vote made of it, for adults to check. They are not told to draw.
 * @param {TableView} table @param {Reminder} rules @param {Turn} turn
 */
function lastCall(table, rules, turn) {
  const last = table.happenings
    .filter((it) => it.count !== undefined || it.kind === "new-rules")
    .pop();
  if (!last || turn.card || turn.correction.unread) return null;
  return h("p.to-draw", { key: last.n }, withWhoIsNext(table, last, rules));
}

/** @param {TableView} table @param {TableDeviceView} device @param {Turn} turn */
function undoButton(table, device, turn) {
  function onclick() {
    turn.correction.dismiss();
    sendForTable(turn, { do: "take-back", table: table.number, turn: table.turn });
  }
  const disabled = !device.may_undo || turn.connection.view?.room.paused || turn.sending;
  return h("button.aside.once", { type: "button", disabled, onclick }, icon("undo"), t("Undo"));
}

/**
 * @param {PlayerView} view @param {TableView} table @param {TableDeviceView} device
 * @param {Reminder} rules @param {OwnSumState} own
 */
function betweenRounds(view, table, device, rules, own) {
  const { turn } = own;
  const { deal } = device;
  return [
    h(
      "div.stage",
      null,
      table.outcome && !own.shown && outcome(view, table, table.outcome, rules),
      deal &&
        dealSteps(
          deal,
          !view.own_sum,
          roomPage.isWorkshop && !table.outcome && inOrder(table.seats),
        ),
    ),
    own.shown
      ? ownSum(own.shown, own, rules, "")
      : view.own_sum
        ? !view.room.paused && takeTheDevice(view, turn)
        : deal && turningUp(table, deal, turn, view.room.paused),
    h(
      "div.tools",
      null,
      device.may_undo && (!own.sum || own.sum.step) && undoButton(table, device, turn),
      view.own_sum ? skipButton(view, table, turn) : changeSeatsButton(table, turn),
    ),
  ];
}
