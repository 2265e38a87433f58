// Keeps a child's own sums (the extra sums that she does while she waits) off her screen for a
// moment when the card game deserves her eyes: after her right call, at a King, when the count
// reaches the limit, and at the end of a round.

import { highlightOf } from "../../play/narration.js";

/** The pause after a right answer, whether to the table's sum or her own. */
export const RIGHT_MS = 1000;
/** The pause at a King or the limit, which is as long as a banner is shown. */
const HIGHLIGHT_MS = 2000;
/** The pause at a round's end, which outlasts the confetti. */
const ENDING_MS = 4000;
/** The pause for the round's winner, which is the usual wait for the next deal. */
const WINNERS_MS = 10000;

export class Pauses {
  /** When each pause ends, by the moment that began it. @type {Map<string, number>} */
  ends = new Map();

  /** @param {() => void} changed */
  constructor(changed) {
    this.changed = changed;
  }

  /**
   * Updates the pauses from the server's latest view, and returns whether one is running. A pause
   * ends early when the game moves on from its moment.
   * @param {PlayerView} view @param {Reminder | null} rules
   */
  follow(view, rules) {
    const now = performance.now();
    const before = this.ends;
    this.ends = new Map();
    for (const [moment, ms] of momentsIn(view, rules)) {
      if (!before.has(moment)) setTimeout(this.changed, ms + 1);
      this.ends.set(moment, before.get(moment) ?? now + ms);
    }
    return now < Math.max(...this.ends.values());
  }
}

/**
 * The moments that the view shows, each with its pause.
 * @param {PlayerView} view @param {Reminder | null} rules @returns {[moment: string, ms: number][]}
 */
function momentsIn({ table, seat, feedback, own_sum: own, table_device: device }, rules) {
  // A table device gives a sum only when its child has tapped to say that she is ready.
  if (!table || device) return [];
  if (table.outcome)
    return [[`end ${table.round}`, table.outcome.winner === seat ? WINNERS_MS : ENDING_MS]];
  // She cannot see a count that is the answer to her sum, and a pause would give it away.
  if (own?.covers_count) return [];
  /** @type {[string, number][]} */
  const moments = [];
  if (feedback && feedback.call === feedback.result)
    moments.push([`right ${feedback.turn}`, RIGHT_MS]);
  if (table.count === rules?.limit) moments.push([`limit ${table.round}`, HIGHLIGHT_MS]);
  const last = table.happenings.filter((it) => it.count !== undefined).pop();
  const kind = last && highlightOf(table, last)?.kind;
  if (kind === "crown" || kind === "jump") moments.push([`card ${last?.n}`, HIGHLIGHT_MS]);
  return moments;
}
