// Challenges, on a player's page. In some of a workshop's rounds the app does not check the counts
// that players call. Anyone may challenge the last call with a count of her own, and the table then
// votes between the two. This file draws the button and the vote, and sends their commands.

import { h, icon } from "../../shared/dom.js";
import { numeral, t } from "../../shared/page.js";
import { nameAt } from "../../play/narration.js";
import { sumOf } from "../../play/sum.js";

/** @typedef {import("../../play/table/turn.js").Turn} Turn */

/**
 * New buttons take no tap for this long, since they may appear under a finger that was busy with
 * something else.
 */
const SETTLE_MS = 400;

let settling = 0;

/** Challenges the last call. With no `count` it only stops the table, and the count follows.
 * @param {Turn} turn @param {number} person @param {number} [count] */
export function challenge(turn, person, count) {
  const call = turn.connection.view?.table?.call;
  if (call) turn.move({ do: "challenge", person, turn: call.turn, count });
}

/** @param {Turn} turn */
export function withdrawChallenge(turn) {
  const { person, table } = turn.connection.view ?? {};
  if (person !== undefined && table?.call)
    turn.move({ do: "withdraw-challenge", person, turn: table.call.turn });
}

/** @param {Turn} turn @param {number} count */
function vote(turn, count) {
  const { person, table } = turn.connection.view ?? {};
  if (person !== undefined && table?.call)
    turn.move({ do: "vote", person, turn: table.call.turn, count });
}

/** @param {PlayerView} view @param {TableView} table @param {Turn} turn */
export function challengeButton(view, table, turn) {
  const isOpen = table.call?.challenger === undefined && !view.room.paused && !turn.sending;
  // `challengers` are the seats for which this device may challenge: several, if it is shared.
  const seats = isOpen ? (view.challengers ?? []) : [];
  // A shared device stops the table in anyone's name, and then asks whose challenge it is.
  const onclick = () => challenge(turn, table.seats[seats[0]].person);
  return h(
    "button.challenge",
    { type: "button", disabled: !seats.length, "aria-keyshortcuts": "C", onclick },
    icon("challenge"),
    t("Challenge"),
  );
}

/**
 * The panel for an open challenge. It takes the hand's place, and during a vote the keypad's too.
 * @param {PlayerView} view @param {TableView} table @param {Turn} turn
 */
export function challengePanel(view, table, turn) {
  const { call } = table;
  if (!call) return null;
  if (turn.asksWho) return whoChallenges(view, table, turn);
  // While a shared device is `covered`, it is being passed to the player who must act next.
  if (call.challenger === undefined || (turn.covered && view.task)) return null;
  const unsettled = turn.clock.beganAt + SETTLE_MS - performance.now();
  const ready = unsettled <= 0;
  clearTimeout(settling);
  if (!ready && turn.task) settling = setTimeout(turn.changed, unsettled + 1);
  if (view.task === "challenge")
    return h(
      "div.hand-row.challenging",
      null,
      theCall(table, call),
      h(
        "button",
        { type: "button", disabled: !turn.task || !ready, onclick: () => withdrawChallenge(turn) },
        t("Never mind"),
      ),
    );
  /** @param {number} seat @param {number | undefined} count */
  const choice = (seat, count) =>
    h(
      "button",
      {
        type: "button",
        disabled: turn.task !== "vote" || !ready,
        onclick: () => count !== undefined && vote(turn, count),
      },
      h("b", { translate: "no" }, count === undefined ? "…" : numeral(count)),
      " ",
      h("bdi", null, nameAt(table, seat)),
    );
  return h(
    "section.vote",
    { role: "group", "aria-label": t("The vote"), tabindex: -1, "data-focus": true },
    h(
      "p.question",
      { dir: "ltr", translate: "no" },
      sumOf({ count: call.before, card: call.card, amount: call.choice, sign: "→" }),
      " ?",
    ),
    h("div", null, choice(call.seat, call.call), choice(call.challenger, call.count)),
  );
}

/** @param {TableView} table @param {CallView} call */
function theCall(table, call) {
  return h(
    "p",
    null,
    t("{name} called {count}.", { name: nameAt(table, call.seat), count: call.call }),
  );
}

/** @param {PlayerView} view @param {TableView} table @param {Turn} turn */
function whoChallenges(view, table, turn) {
  /** @param {number} seat */
  const choose = (seat) => () => {
    turn.cover.challenger = table.seats[seat].person;
    challenge(turn, turn.cover.challenger);
  };
  return h(
    "section.vote.who-challenges",
    { role: "group", "aria-label": t("Who challenges?") },
    h(
      "div",
      null,
      view.challengers?.map((seat) =>
        h("button", { type: "button", onclick: choose(seat) }, h("bdi", null, nameAt(table, seat))),
      ),
      h(
        "button.quiet",
        { type: "button", onclick: () => withdrawChallenge(turn) },
        t("Never mind"),
      ),
    ),
  );
}

/** @param {TableView} table @param {Turn} turn */
export function challengeClock({ call }, turn) {
  if (call?.left_ms === undefined || turn.connection.view?.room.paused) return null;
  const seconds = Math.max(0, Math.ceil((call.left_ms - turn.connection.age) / 1000));
  return h("b.turn-clock", { role: "timer", translate: "no" }, seconds);
}
