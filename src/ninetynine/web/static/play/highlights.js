// The moments that are staged over the table: a King, a reverse, a bounce and the like.

import { h } from "../shared/dom.js";
import { icon } from "../shared/icon.js";
import { stuntOf } from "./narration.js";

/** @typedef {import("./narration.js").Stunt} Stunt */

const ON_SHOW_MS = 2000;

/** @type {number | null} */
let newest = null;
/** @type {{ stunt: Stunt, round: number, until: number } | null} */
let onShow = null;

/** The latest, for a moment. What happened before the page was opened is not staged.
 * @param {TableView} table */
export function stuntOnShow(table) {
  const fresh = table.happenings.filter((it) => newest !== null && it.n > newest);
  newest = Math.max(newest ?? 0, ...table.happenings.map((it) => it.n));
  for (const it of fresh) {
    const stunt = stuntOf(table, it);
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
