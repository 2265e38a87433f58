// Runs both ends of "Test a device", which checks that a school's network lets a device play. The
// device joins a test room and says whether it connected, and the host's page lists the devices
// that got through.

import { Connection } from "../shared/connection.js";
import { byId, h, patch } from "../shared/dom.js";
import { request, roomPage, roomPath } from "../shared/page.js";

const result = byId("result");

// This is the host's end. A device stays in her list after it has disconnected.
if (roomPage.screen === "console") {
  /** @type {Map<number, string>} */
  const seen = new Map();
  /** @type {Connection<ConsoleView>} */
  const connection = new Connection(() => {
    for (const person of connection.view?.people ?? [])
      if (!person.offline) seen.set(person.id, person.name);
    if (seen.size)
      patch(
        result,
        Array.from(seen.values(), (name) => h("p.success", null, `✓ ${name} got through.`)),
      );
  });
} else {
  // This is the device's end. The request joins it to the test room.
  request(roomPath("/test"), "").then(
    () => {
      /** @type {Connection<PlayerView>} */
      const connection = new Connection(() =>
        patch(
          result,
          connection.view
            ? [
                h("p.success", null, "✓ This device can play."),
                connection.polls &&
                  h(
                    "p",
                    null,
                    "This network blocks live connections, so it uses plain requests. That works too, a little more slowly.",
                  ),
              ]
            : h("p", null, "The page came, but the game has not connected yet…"),
        ),
      );
    },
    (error) => patch(result, h("p.notice", null, error.message)),
  );
}
