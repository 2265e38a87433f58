// Shows a banner over the card table for two seconds after a notable play, such as a King or a
// reverse. `narration.js` picks these out from the table's `happenings`, the server's list of its
// recent events.

import { h, icon } from "../shared/dom.js";
import { highlightOf } from "./narration.js";

/** @typedef {import("./narration.js").Highlight} Highlight */

const SHOWN_MS = 2000;

/** The number of the newest happening seen, or null before the first. @type {number | null} */
let newest = null;
/** @type {{ highlight: Highlight, round: number, until: number } | null} */
let showing = null;

/**
 * The banner to show now, if any. Events from before the page was opened get none.
 * @param {TableView} table
 */
export function currentHighlight(table) {
  const fresh = table.happenings.filter((it) => newest !== null && it.n > newest);
  newest = Math.max(newest ?? 0, ...table.happenings.map((it) => it.n));
  // An ordinary play, which has a count but no highlight, takes down the previous banner.
  for (const it of fresh) {
    const highlight = highlightOf(table, it);
    if (highlight) showing = { highlight, round: table.round, until: performance.now() + SHOWN_MS };
    else if (it.count !== undefined) showing = null;
  }
  return showing?.round === table.round && performance.now() < showing.until
    ? showing.highlight
    : null;
}

/**
 * The banner's element. It is hidden from screen readers, which have already been told of the play.
 * @param {Highlight} highlight
 */
export function highlightBanner({ kind, words }) {
  return h(
    "p.highlight",
    { key: showing?.until, class: kind, "aria-hidden": true, dir: document.dir },
    icon(kind),
    h("span", null, words),
  );
}
