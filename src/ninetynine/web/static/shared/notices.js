// Small parts that the player's page, the host's page and the projector all show: the warning that
// the connection is lost, the badge for a rehearsal with simulated players, and the room's clock.

import { h } from "./dom.js";
import { minutesAndSeconds, page, t } from "./page.js";

/** @typedef {import("./connection.js").Connection<{ room: RoomView }>} AnyConnection */

/** @param {AnyConnection} connection */
export function connectionNotice(connection) {
  // A brief drop is not reported: only a failed reconnection, or a view over two seconds old.
  const lost =
    !connection.online && (connection.failures > 0 || performance.now() - connection.viewAt > 2000);
  return h(
    "div.connection-notice",
    { role: "alert" },
    lost && connection.drops > 0 && whyLost(connection),
  );
}

/** @param {AnyConnection} connection */
function whyLost({ whyOffline }) {
  if (whyOffline) return h("p", null, t(whyOffline));
  // In the browser-only version, a second window depends on the first, which runs the app.
  const isSecondWindow = page.oneDevice && window.top === window;
  if (!isSecondWindow) return h("p", null, t("No connection. Trying again…"));
  return h(
    "p",
    { lang: "en" },
    "The first window has been closed. ",
    h("button", { type: "button", onclick: () => location.reload() }, "Go on in this one"),
  );
}

/** @param {RoomView} room */
export function rehearsalBadge(room) {
  return room.rehearsal && h("span.badge.rehearsal", null, t("Rehearsal"));
}

/** @param {AnyConnection} connection */
export function roomClock(connection) {
  const clock = connection.view?.room.clock;
  if (!clock) return null;
  // The server's time was true when its snapshot arrived, which was `age` milliseconds ago.
  const passed = clock.running && connection.online ? connection.age : 0;
  const ms = clock.counts === "down" ? clock.ms - passed : clock.ms + passed;
  const label = clock.counts === "down" ? t("Time left") : t("Time played");
  return h(
    "span.clock",
    { role: "timer", "aria-label": label, translate: "no" },
    minutesAndSeconds(ms),
  );
}

/** Tells a player to wait for whoever runs her room. @param {RoomView} room */
export const waitForHost = (room) =>
  room.has_teacher ? t("Wait for your teacher.") : t("Wait for the host.");
