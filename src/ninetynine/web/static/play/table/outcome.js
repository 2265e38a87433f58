// Draws the end of a round on a player's page: who won and why, the last plays, the score of the
// match so far, and the button for the next deal.

import { boldFace, playedName } from "../cards.js";
import { h, icon } from "../../shared/dom.js";
import { nameAt, outcomeLines } from "../narration.js";
import { waitForHost } from "../../shared/notices.js";
import { numeral, roomPage, signed, t } from "../../shared/page.js";
import { avatar, winningSeat } from "../seats.js";
import { finishButton } from "./own_options.js";

/**
 * The most stars or tokens that fit across the panel. With more, each player's score is given as a
 * number.
 */
const MOST_MARKS = 18;

/**
 * @param {PlayerView} view @param {TableView} table @param {OutcomeView} end @param {Reminder}
 *   rules
 */
export function outcome(view, table, end, rules) {
  // A device that the whole table shares addresses nobody as "you".
  const me = view.shared ? undefined : view.seat;
  const [headline, ...reasons] = outcomeLines(table, rules, me);
  const winner = winningSeat(table);
  return h(
    "section.outcome",
    {
      tabindex: -1,
      "data-focus": true,
      "aria-labelledby": "outcome",
      "data-won": winner !== null && (winner === me || view.shared === true),
    },
    h(
      "header",
      null,
      winner !== null && avatar(table.seats[winner], true),
      h("div", null, h("h2", { id: "outcome" }, headline), h("p", null, reasons.join(" "))),
    ),
    end.last_plays.length > 0 && lastPlays(table, end),
    // A table that plays together, as a team, keeps no scores.
    !table.together && matchSoFar(table, end),
  );
}

/** @param {TableView} table @param {OutcomeView} end */
function lastPlays(table, end) {
  return h(
    "ol.last-plays",
    { "aria-label": t("The last plays"), dir: "ltr", translate: "no" },
    end.last_plays.map(({ seat, card, count, choice, next }) =>
      h(
        "li",
        null,
        card &&
          h(
            "span",
            { role: "img", "aria-label": playedName(card, choice) },
            boldFace(card, choice === null ? "" : signed(choice)),
          ),
        h("b", null, numeral(count ?? 0)),
        h("bdi", null, nameAt(table, seat), next !== null && ` → ${nameAt(table, next)}`),
      ),
    ),
  );
}

/**
 * Everyone's score, in the order of the seats, so that it is not a ranking.
 * @param {TableView} table @param {OutcomeView} end
 */
function matchSoFar(table, end) {
  const hasWins = table.seats.some((it) => it.wins > 0);
  const mostMarks = Math.min(5, MOST_MARKS / table.seats.length);
  return h(
    "ul.match",
    { "aria-label": t("The match so far"), class: table.seats.length > 4 && "crowded" },
    table.seats.map((player, seat) =>
      h(
        "li",
        { key: player.person },
        avatar(player),
        h("bdi", null, nameAt(table, seat)),
        scoreOf(player, { hasWins, mostMarks, hasLostAToken: end.lost_token === seat }),
      ),
    ),
  );
}

/**
 * A player's score: her tokens (lives) if the rules use them, or else her wins, or her losses if
 * nobody has won yet.
 * @param {SeatView} player @param {{ hasWins: boolean, mostMarks: number, hasLostAToken: boolean }}
 *   match
 */
function scoreOf({ tokens, wins, losses = 0 }, { hasWins, mostMarks, hasLostAToken }) {
  /** @param {string} mark @param {number} number @param {string} words */
  const tally = (mark, number, words) => [
    h(
      "span.tally",
      { "aria-hidden": true, translate: "no" },
      number > mostMarks ? `${mark}${number}` : mark.repeat(number),
      hasLostAToken ? h("i.lost", null, "○") : number === 0 && "·",
    ),
    h("span.visually-hidden", null, words),
  ];
  if (tokens !== undefined) return tally("●", tokens, t("Tokens: {number}", { number: tokens }));
  if (hasWins) return tally("★", wins, t("Wins: {number}", { number: wins }));
  return tally("▼", losses, t("Losses: {number}", { number: losses }));
}

/**
 * The Deal button and the time until the next deal, which take the hand's place.
 * @param {PlayerView} view @param {TableView} table @param {OutcomeView} end
 * @param {import("./turn.js").PlayerConnection} connection
 */
export function nextDeal(view, table, end, connection) {
  const { person, room } = view;
  const deal = () =>
    person !== undefined && connection.send({ do: "deal-next", person, round: table.round });
  return h(
    "div.hand-row.next-deal",
    null,
    view.may_deal &&
      !room.paused &&
      h("button.primary.big", { type: "button", onclick: deal }, icon("deal"), t("Deal")),
    h("p", null, whenItIsDealt(view, end, connection.age)),
    !roomPage.isPractice && finishButton(view, connection),
  );
}

/**
 * @param {PlayerView} view @param {OutcomeView} end @param {number} age The milliseconds since the
 *   view arrived.
 */
function whenItIsDealt({ room, may_deal: mayDeal, seating }, { deal_in_ms: left }, age) {
  if (room.paused) return t("The game is paused.");
  const hasAHost = !roomPage.isPractice && !roomPage.onATicket;
  if (left === null) return !mayDeal && !seating?.is_due && hasAHost && waitForHost(room);
  return t("Next deal in {seconds}…", { seconds: Math.max(1, Math.ceil((left - age) / 1000)) });
}
