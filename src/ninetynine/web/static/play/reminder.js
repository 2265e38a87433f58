// Draws the reminder card, which is the summary of the rules that players keep at hand. The server
// (`game/reminder.py`) decides all that it says, in full and as a short strip for a phone.

import { h } from "../shared/dom.js";

/** U+FE0E keeps a phone from drawing a sign as an emoji. @type {Record<string, string>} */
const SUIT_SIGNS = { C: "♣\ufe0e", D: "♦\ufe0e", H: "♥\ufe0e", S: "♠\ufe0e" };

/**
 * A small tile for each rank, such as "K", or single card, such as "AS".
 * @param {string[]} ranks
 */
function rankChips(ranks) {
  /** @param {string} rank */
  const shown = (rank) => rank.replace(/[CDHS]/, (suit) => SUIT_SIGNS[suit]);
  return ranks.map((rank) => h("span.rank", { translate: "no", dir: "ltr" }, shown(rank)));
}

/** @param {Reminder} rules */
export function reminderCard(rules) {
  return h(
    "div.reminder",
    null,
    h("h2", { dir: "auto" }, rules.title),
    rules.cards.length > 0 &&
      h(
        "dl.card-lines",
        null,
        rules.cards.map((line) =>
          h("div", null, h("dt", null, rankChips(line.ranks)), h("dd", null, line.text)),
        ),
      ),
    h(
      "ul.rule-lines",
      null,
      rules.lines.map((line) => h("li", null, line)),
    ),
  );
}

/** The short form of the card, which lists only the special cards. @param {Reminder} rules */
export function reminderStrip({ strip }) {
  return h(
    "div.reminder-strip",
    null,
    h(
      "p.specials",
      null,
      strip.cards.map(({ ranks, text }) =>
        h("span", null, rankChips(ranks), h("span", { dir: "auto" }, text)),
      ),
    ),
    h("p.aim", null, strip.text),
  );
}
