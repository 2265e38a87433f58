// The moments that are staged over the table: a King, a reverse, a bounce and the like.

import { rankOf } from "./cards.js";
import { h } from "../shared/dom.js";
import { icon } from "../shared/icon.js";
import { t } from "../shared/page.js";
import { nameAt } from "./seats.js";

const ON_SHOW_MS = 2000;

/** @typedef {"crown" | "jump" | "bounce" | "reverse" | "skip" | "person" | "stuck" | "token"} StuntKind */
/** @typedef {{ kind: StuntKind, words: string }} Stunt Its kind names its picture. */

/** @type {number | null} */
let newest = null;
/** @type {{ stunt: Stunt, round: number, until: number } | null} */
let onShow = null;

/** @param {TableView} table @param {Happening} it @param {number} limit @returns {Stunt | null} */
export function stuntOf(table, it, limit) {
  const said = { name: nameAt(table, it.seat), count: it.count ?? 0 };
  const isKing = rankOf(it.card ?? "") === "K";
  // With no referee, all that anyone knows is what was called.
  const isCalledTheLimit = it.before !== undefined && it.before !== limit && it.count === limit;
  if (isKing && (it.twist === "set" || isCalledTheLimit))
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

/** The latest, for a moment. What happened before the page was opened is not staged.
 * @param {TableView} table @param {number} limit */
export function stuntOnShow(table, limit) {
  const fresh = table.happenings.filter((it) => newest !== null && it.n > newest);
  newest = Math.max(newest ?? 0, ...table.happenings.map((it) => it.n));
  for (const it of fresh) {
    const stunt = stuntOf(table, it, limit);
    if (stunt) onShow = { stunt, round: table.round, until: performance.now() + ON_SHOW_MS };
    else if (it.count !== undefined) onShow = null;
  }
  return onShow?.round === table.round && performance.now() < onShow.until ? onShow.stunt : null;
}

/** A screen reader has been told already. @param {Stunt} stunt */
export function stuntBanner({ kind, words }) {
  return h(
    "p.stunt",
    { key: onShow?.until, class: kind, "aria-hidden": true, dir: document.dir },
    icon(kind),
    h("span", null, words),
  );
}
