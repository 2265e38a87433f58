// Puts the events at a table into words: a sentence for each, a banner for a notable one, and the
// lines on how a round ended. The server sends each event as a `Happening`, which holds all the
// facts. This file only chooses the words, since each device translates them into its own language.
// The count is the game's running total, and a call is the count as a player announces it.

import { playedName, rankOf } from "./cards.js";
import { t } from "../shared/page.js";

/** @param {TableView} table @param {number | null | undefined} seat */
export function nameAt(table, seat) {
  return table.seats[seat ?? -1]?.name || t("Someone");
}

/** The sentence for one happening. A draw has none.
 * @param {TableView} table @param {Happening} happening
 * @param {Reminder} rules The summary of the rules that players are shown. */
export function sentence(table, happening, rules) {
  const values = {
    name: nameAt(table, happening.seat),
    card: happening.card ? playedName(happening.card, happening.choice) : "",
    count: happening.count ?? 0,
  };
  switch (happening.kind) {
    case "deal":
      return t("{name} deals.", values);
    case "new-rules":
      return t("New rules: {title}", { title: rules.title });
    case "opening":
    case "play":
      if (happening.wrong !== undefined) {
        return t("{name}: {card}. Called {wrong}, but it is {count}.", {
          ...values,
          wrong: happening.wrong,
        });
      }
      // `before` comes only where the players judge the calls, and so need the whole sum.
      if (happening.before !== undefined)
        return t("{name}: {card} on {before}. Called {count}.", {
          ...values,
          before: happening.before,
        });
      return t("{name}: {card}. The count is {count}.", values);
    // This and the next are the results of a vote on a call that another player has challenged.
    case "upheld":
      return t("The table keeps {count}.", values);
    case "overturned":
      return t("The table says {count}.", values);
    case "skip":
      return t("{name} is skipped.", values);
    case "chosen":
      return t("{name} is chosen to go next.", values);
    case "reverse":
      return t("Play turns round.");
    // This and the next follow a forgotten draw: the card is given anyway, or lost.
    case "handed":
      return t("Here is your card, {name}. Remember to draw!", values);
    case "forfeit":
      return t("{name} forgot to draw, and is a card short.", values);
    case "out":
      return t("{name} can't play.", values);
    case "over":
      return outcomeLines(table, rules).join(" ");
    case "draw":
      return "";
  }
}

/**
 * The sentence for a happening that is shown alone, and then whom its player named to go next.
 * @param {TableView} table @param {Happening} it @param {Reminder} rules
 */
export function withWhoIsNext(table, it, rules) {
  const named =
    it.next !== undefined && sentence(table, { n: 0, kind: "chosen", seat: it.next }, rules);
  return [sentence(table, it, rules), named].filter(Boolean).join(" ");
}

/**
 * @typedef {"crown" | "jump" | "bounce" | "reverse" | "skip" | "person" | "stuck" | "token"}
 *   HighlightKind
 */
/**
 * A banner for a notable play. Its kind names its icon and its tune.
 * @typedef {{ kind: HighlightKind, words: string }} Highlight
 */

/**
 * The banner for a happening, or null if it is an ordinary one.
 * @param {TableView} table @param {Happening} it @returns {Highlight | null}
 */
export function highlightOf(table, it) {
  const said = { name: nameAt(table, it.seat), count: it.count ?? 0 };
  const isKing = rankOf(it.card ?? "") === "K";
  // `reached_limit` is for rounds in which the app checks no calls, and all that anyone knows is
  // the count that was called.
  // A `twist` is what a card did other than add: it set the count, or bounced back off the limit.
  if (isKing && (it.twist === "set" || it.reached_limit))
    return { kind: "crown", words: t("King! {count}", said) };
  if (it.twist === "set") return { kind: "jump", words: t("Straight to {count}!", said) };
  if (it.twist === "bounce") return { kind: "bounce", words: t("Bounce!") };
  if (it.kind === "reverse") return { kind: "reverse", words: t("Reverse!") };
  if (it.kind === "skip") return { kind: "skip", words: t("{name} is skipped.", said) };
  if (it.kind === "chosen") return { kind: "person", words: t("Over to {name}!", said) };
  if (it.kind === "out") return { kind: "stuck", words: t("{name} can't play.", said) };
  const loser = table.outcome?.lost_token ?? null;
  if (it.kind === "over" && loser !== null)
    return { kind: "token", words: t("{name} loses a token.", { name: nameAt(table, loser) }) };
  return null;
}

/** The word or two for a happening in its seat's speech bubble, if it has any.
 * @param {Happening} happening */
export function bubbleWords({ kind }) {
  /** @type {Partial<Record<Happening["kind"], string>>} */
  const words = { skip: t("Skipped"), reverse: t("Reverse!"), forfeit: t("No draw") };
  return words[kind];
}

/** The lines on how the round ended: the headline first, and the win before the loss.
 * `me` is the reader's seat, whose player is addressed as "you".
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
  const vote = table.happenings.filter((each) => each.kind === "overturned").pop();
  if (vote?.past_limit)
    lines.push(
      t("The table said {count}, which is past {limit}.", { count: vote.count ?? 0, limit }),
    );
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

/** The closing lines for a table that plays together, to make the longest round.
 * @param {TogetherView} together */
function togetherLines({ plays, longest, best }) {
  const standing =
    plays < longest
      ? t("Your longest so far: {number}", { number: longest })
      : plays < best
        ? t("That is your longest so far.")
        : t("No table has had a longer round!");
  return [t("Plays in this round: {number}", { number: plays }), standing];
}
