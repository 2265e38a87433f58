// What happens at a table, in sentences.

import { cardName } from "./cards.js";
import { t } from "../shared/page.js";
import { nameAt } from "./seats.js";

/** @param {TableView} table @param {Happening} it @param {Reminder} rules */
export function sentence(table, it, rules) {
  const said = {
    name: nameAt(table, it.seat),
    card: it.card ? cardName(it.card) : "",
    count: it.count ?? 0,
  };
  switch (it.kind) {
    case "deal":
      return t("{name} deals.", said);
    case "new-rules":
      return t("New rules: {title}", { title: rules.title });
    case "opening":
    case "play":
      if (it.wrong !== undefined) {
        return t("{name}: {card}. Called {wrong}, but it is {count}.", {
          ...said,
          wrong: it.wrong,
        });
      }
      if (it.before !== undefined)
        return t("{name}: {card} on {before}. Called {count}.", { ...said, before: it.before });
      return t("{name}: {card}. The count is {count}.", said);
    case "upheld":
      return t("The table keeps {count}.", said);
    case "overturned":
      return t("The table says {count}.", said);
    case "skip":
      return t("{name} is skipped.", said);
    case "chosen":
      return t("{name} is chosen to go next.", said);
    case "reverse":
      return t("Play turns round.");
    case "handed":
      return t("Here is your card, {name}. Remember to draw!", said);
    case "forfeit":
      return t("{name} forgot to draw, and is a card short.", said);
    case "out":
      return t("{name} can't play.", said);
    case "over":
      return outcomeLines(table, rules).join(" ");
    case "draw":
      return "";
  }
}

/** The headline first, and the win before the loss.
 * @param {TableView} table @param {Reminder} rules @param {number} [me] */
export function outcomeLines(table, rules, me) {
  const outcome = table.outcome;
  if (!outcome) return [];
  if (table.together) return togetherLines(table.together);
  const { limit } = rules;
  const lines = [];
  if (outcome.champion !== null) {
    lines.push(
      outcome.champion === me
        ? t("You win the match!")
        : t("{name} wins the match!", { name: nameAt(table, outcome.champion) }),
    );
  } else if (outcome.winner !== null) {
    lines.push(
      outcome.winner === me
        ? t("You win!")
        : t("{name} wins!", { name: nameAt(table, outcome.winner) }),
    );
    if (outcome.won_by === "first-at-limit")
      lines.push(t("First to make exactly {limit}.", { limit }));
    else if (outcome.won_by === "last-at-limit") lines.push(t("Last to make {limit}.", { limit }));
    else lines.push(t("The last one still in."));
  } else {
    lines.push(t("The round is over."));
  }
  const voted = table.happenings.filter((it) => it.kind === "overturned").pop()?.count ?? 0;
  if (voted > limit)
    lines.push(t("The table said {count}, which is past {limit}.", { count: voted, limit }));
  if (outcome.lost_token !== null) {
    lines.push(
      outcome.lost_token === me
        ? t("You could not play, and lose a token.")
        : t("{name} could not play, and loses a token.", {
            name: nameAt(table, outcome.lost_token),
          }),
    );
  } else if (outcome.loser !== null) {
    lines.push(
      outcome.loser === me
        ? t("You could not play, and lose the round.")
        : t("{name} could not play, and loses the round.", { name: nameAt(table, outcome.loser) }),
    );
  }
  return lines;
}

/** @param {TogetherView} together */
function togetherLines({ plays, longest, best }) {
  const standing =
    plays < longest
      ? t("Your longest so far: {number}", { number: longest })
      : plays < best
        ? t("That is your longest so far.")
        : t("No table has had a longer round!");
  return [t("Plays in this round: {number}", { number: plays }), standing];
}
