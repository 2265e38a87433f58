// Takes a device that plays by ticket from its table to its results, once its station has seen
// everyone, or its time is up and the children have finished what they had begun. Only such a page
// loads this.

import { connection } from "../play/table/main.js";
import { isOn } from "../play/table/sound.js";
import { utter } from "../play/voice.js";
import { byId } from "../shared/dom.js";
import { keepAwake } from "../shared/projector/awake.js";

/** The time that children are left to see who has won, or that their sums are done. */
const ENDING_SHOWN_MS = 5000;

/** When this page first saw that time was up with nothing left to do. @type {number | null} */
let doneAt = null;
/** True once a station has had someone to see, so that Play on does not lead straight back. */
let hasHadCallers = false;
let isLeaving = false;

/** @param {PlayerView} view */
const isInARound = ({ table }) => Boolean(table && table.phase !== "waiting" && !table.outcome);

/** @param {PlayerView} view */
const isBusy = (view) =>
  isInARound(view) || Boolean(view.own_sum || document.querySelector(".correction"));

/** @param {PlayerView} view */
function isOver(view) {
  const { room, table, quick_sums: quick } = view;
  // Play is paused only while the results are shown, so this page was reached by going back.
  if (room.paused) return true;
  // A workshop's table waits for the host to say what is next.
  if (view.ticket_step && !view.ticket_step.is_last) return false;
  if (quick?.names) {
    const isAwaitingSomeone = quick.names.some((it) => !it.has_been);
    hasHadCallers ||= isAwaitingSomeone;
    return room.stage === "stopped" || (hasHadCallers && !isAwaitingSomeone);
  }
  doneAt = room.stage === "stopped" && !isBusy(view) ? (doneAt ?? performance.now()) : null;
  if (doneAt === null) return false;
  return table?.phase === "waiting" || performance.now() - doneAt > ENDING_SHOWN_MS;
}

/**
 * Says that time is up, except to a child at her own sum, whom it would hurry.
 * @param {PlayerView} view
 */
function sayThatTimeIsUp(view) {
  const notice = byId("time-up");
  const { inARound = "", after = "" } = notice.dataset;
  const words =
    view.room.stage !== "stopped" ? "" : isInARound(view) ? inARound : view.own_sum ? "" : after;
  if (words === notice.textContent) return;
  notice.textContent = words;
  if (words && isOn("spoken", view.options)) utter(words);
}

setInterval(() => {
  if (isLeaving || !connection.view) return;
  sayThatTimeIsUp(connection.view);
  isLeaving = isOver(connection.view);
  if (isLeaving) location.replace(/** @type {HTMLAnchorElement} */ (byId("hand-in")).href);
}, 250);

keepAwake();
