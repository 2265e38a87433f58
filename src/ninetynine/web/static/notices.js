// What every live page says about its line, its room and its clock.

import { h } from "./dom.js";
import { minutesAndSeconds, t } from "./page.js";

/** @typedef {import("./connection.js").Connection<{ room: RoomView }>} AnyConnection */

/** @param {AnyConnection} line */
export function lineNotice(line) {
  const lost = !line.online && (line.failures > 0 || performance.now() - line.viewAt > 2000);
  const text = lost && line.drops > 0 ? t("No connection. Trying again…") : "";
  return h("div.line-notice", { role: "alert" }, text && h("p", null, text));
}

/** @param {RoomView} room */
export function rehearsalBadge(room) {
  return room.rehearsal && h("span.badge.rehearsal", null, t("Rehearsal"));
}

/** @param {AnyConnection} line */
export function roomClock(line) {
  const clock = line.view?.room.clock;
  if (!clock) return null;
  const passed = clock.running && line.online ? line.age : 0;
  const ms = clock.counts === "down" ? clock.ms - passed : clock.ms + passed;
  const label = clock.counts === "down" ? t("Time left") : t("Time played");
  return h("span.clock", { role: "timer", "aria-label": label }, minutesAndSeconds(ms));
}
