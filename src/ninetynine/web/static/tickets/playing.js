// Takes a device that plays by ticket from its table to its results, once its time is up or its
// station has seen everyone. Only such a page loads this.

import { connection } from "../play/table/main.js";
import { byId } from "../shared/dom.js";
import { keepAwake } from "../shared/projector/awake.js";

/** The time that a child is left to finish her turn, or to see who has won. */
const LAST_TURN_MS = 15000;
const WIN_SHOWN_MS = 4000;

/** When this page first saw that time was up, and the turn then. @type {[number, unknown] | null} */
let timeUp = null;
/** True once a station has had someone to see, so that Play on does not lead straight back. */
let hasHadCallers = false;
let isLeaving = false;

/** @param {PlayerView} view */
function isOver({ room, table, quick_sums: quick }) {
  // Play is paused only while the results are shown, so this page was reached by going back.
  if (room.paused) return true;
  if (quick?.names) {
    const isAwaitingSomeone = quick.names.some((it) => !it.has_been);
    hasHadCallers ||= isAwaitingSomeone;
    return hasHadCallers && !isAwaitingSomeone;
  }
  if (room.stage !== "stopped") return false;
  const [since, turn] = (timeUp ??= [performance.now(), table?.turn]);
  const waited = performance.now() - since;
  if (!table || table.phase === "waiting") return true;
  if (table.outcome) return table.turn_ms + connection.age > WIN_SHOWN_MS;
  return table.turn !== turn || waited > LAST_TURN_MS;
}

setInterval(() => {
  if (isLeaving || !connection.view || !isOver(connection.view)) return;
  isLeaving = true;
  location.replace(/** @type {HTMLAnchorElement} */ (byId("hand-in")).href);
}, 250);

keepAwake();
