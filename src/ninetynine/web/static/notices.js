// What every live page says about its connection, its room and its clock.

import { h } from "./dom.js";
import { minutesAndSeconds, t } from "./page.js";

/** @typedef {import("./connection.js").Connection<{ room: RoomView }>} AnyConnection */

/** @param {AnyConnection} connection */
export function connectionNotice(connection) {
  const lost =
    !connection.online && (connection.failures > 0 || performance.now() - connection.viewAt > 2000);
  const text = lost && connection.drops > 0 ? t("No connection. Trying again…") : "";
  return h("div.connection-notice", { role: "alert" }, text && h("p", null, text));
}

/** @param {RoomView} room */
export function rehearsalBadge(room) {
  return room.rehearsal && h("span.badge.rehearsal", null, t("Rehearsal"));
}

/** @param {AnyConnection} connection */
export function roomClock(connection) {
  const clock = connection.view?.room.clock;
  if (!clock) return null;
  const passed = clock.running && connection.online ? connection.age : 0;
  const ms = clock.counts === "down" ? clock.ms - passed : clock.ms + passed;
  const label = clock.counts === "down" ? t("Time left") : t("Time played");
  return h(
    "span.clock",
    { role: "timer", "aria-label": label, translate: "no" },
    minutesAndSeconds(ms),
  );
}
