// Chooses the one line on a player's screen that says what to do next, from her view (the server's
// snapshot of the game). Its tone sets its colour: "act" if she must move, "wait" if not, and
// "again" for a warning or another try. A call is the new count as a player announces it.

import { cardName } from "../cards.js";
import { nameAt, sentence, withWhoIsNext } from "../narration.js";
import { signed, t } from "../../shared/page.js";
import { secondTryWords } from "../../lesson/table/hints.js";

/**
 * The prompt and its tone. The cases are in order of urgency, and the first that applies wins.
 * @param {PlayerView} view
 * @param {TableView} table
 * @param {import("./turn.js").Turn} turn
 * @param {Reminder} rules
 * @returns {[text: string, tone: "act" | "wait" | "again"]}
 */
export function prompt(view, table, turn, rules) {
  const name = nameAt(table, table.seat);
  if (view.room.paused) return [t("The game is paused."), "again"];
  if (turn.sending)
    return [turn.connection.retryReason ? t(turn.connection.retryReason) : t("Sending…"), "wait"];
  if (turn.changeover.unclear) return [t("Which sum is that for?"), "again"];
  if (turn.asksWho) return [t("Who challenges?"), "act"];
  if (turn.covered && view.name && (view.task || view.draw)) {
    return [t("Pass the device to {name}.", { name: view.name }), "act"];
  }
  if (turn.refusal) return [turn.refusal, "again"];
  // `table.call` exists only where the players judge calls themselves, by challenge and vote.
  if (table.call && table.phase !== "choosing") return aboutTheCall(view, table, table.call);
  const tellsToDraw = view.draw?.prompt || turn.guide.step === "draw";
  if (tellsToDraw && !turn.card) return [t("Now draw a card from the pile."), "act"];
  if (view.second_try) return [secondTryWords(view.second_try), "again"];
  // In a check, she works out the count for another player's card.
  if (view.task === "check") return [t("Check it! What is the new count?"), "act"];
  if (view.task === "opening") return [t("You are the dealer. Call the first count."), "act"];
  if (view.task === "choose") return choosing(view, turn, rules);
  if (view.out_of_tokens) return [t("You have no tokens left. You are in the next match."), "wait"];
  if (table.phase === "waiting" || (view.seat === undefined && view.person)) {
    return [t("You are in the next deal."), "wait"];
  }
  if (table.phase === "settling") return [t("Working it out…"), "wait"];
  // A player who forgot to draw may have been handed her card anyway.
  const handed = table.happenings.find((it) => it.kind === "handed" && it.seat === view.seat);
  if (handed) return [sentence(table, handed, rules), "again"];
  // Where the players check each other's calls, a waiting player is shown the last call to check.
  const toCheck = view.challengers && table.happenings.filter((it) => it.kind === "play").pop();
  const news = toCheck || lastUnusualEvent(table);
  return [news ? withWhoIsNext(table, news, rules) : t("It is {name}’s turn.", { name }), "wait"];
}

/**
 * The prompt while play waits for a challenge of the last call, for the challenger's count, or for
 * votes.
 * @param {PlayerView} view @param {TableView} table @param {CallView} call
 * @returns {[text: string, tone: "act" | "wait" | "again"]}
 */
function aboutTheCall({ task }, table, call) {
  if (task === "challenge") return [t("What do you make it? Type your count."), "act"];
  if (task === "vote" && call.was_tied)
    return [t("A tie. Vote again: anyone may give way."), "act"];
  if (task === "vote") return [t("Which count is right? Vote."), "act"];
  if (call.count !== undefined) return [t("The table is voting."), "wait"];
  if (call.challenger !== undefined)
    return [t("{name} challenges the call.", { name: nameAt(table, call.challenger) }), "again"];
  const said = { name: nameAt(table, call.seat), count: call.call };
  return [t("{name} called {count}, which ends the round. Any challenge?", said), "again"];
}

/**
 * The first unusual event that came with the last card, such as a corrected call, a missed draw or
 * a skip.
 * @param {TableView} table
 */
function lastUnusualEvent({ happenings }) {
  const plays = happenings.filter((it) => it.count !== undefined);
  const [before, last] = [plays[plays.length - 2]?.n ?? 0, plays[plays.length - 1]?.n ?? 0];
  return happenings
    .filter(
      (it) =>
        (it.kind === "forfeit" && it.n > before) ||
        (it.n >= last &&
          (it.wrong !== undefined ||
            ["skip", "reverse", "chosen", "out", "upheld"].includes(it.kind))),
    )
    .shift();
}

/**
 * @param {PlayerView} view @param {import("./turn.js").Turn} turn @param {Reminder} rules
 * @returns {[text: string, tone: "act" | "again"]}
 */
function choosing(view, turn, rules) {
  if (!view.hand?.length) return [t("You have no cards left. Say that you can't play."), "act"];
  if (turn.needsAmount) {
    const { card, choice = null } = view.rejection ?? {};
    if (choice === null || card !== turn.card?.card) return [t("Choose what it adds."), "act"];
    const said = { amount: signed(choice), limit: rules.limit };
    return [t("{amount} would go past {limit}. Try another amount or card.", said), "again"];
  }
  if (turn.needsChoice) return [t("Choose who goes next."), "act"];
  if (turn.card) return [t("Say the new count aloud, and type it."), "act"];
  if (view.rejection?.card) {
    const said = { card: cardName(view.rejection.card), limit: rules.limit };
    return [t("{card} would go past {limit}. Try another, if you can.", said), "again"];
  }
  if (view.rejection) return [t("One of your cards fits. Look again!"), "again"];
  // Where the players judge calls, she is first told the opening count or the result of a vote.
  const last = view.table?.happenings.filter((it) => it.count !== undefined).pop();
  if (view.table && last && last.kind !== "play" && view.table.decides)
    return [`${sentence(view.table, last, rules)} ${t("Your turn! Choose a card.")}`, "act"];
  if (turn.nudging) return [t("It is still your turn, {name}.", { name: view.name ?? "" }), "act"];
  return [t("Your turn! Choose a card."), "act"];
}
