// Warns the host when the house rules that her room is playing have been edited or erased on
// another page. A room plays its own copy of them, so the console (her page for running the room)
// asks the server every few seconds, and offers to update the copy.

import { h } from "../dom.js";
import { consolePage, request, roomPath } from "../page.js";

/** @typedef {import("./controls.js").Controls} Controls */

const LOOK_EVERY_MS = 5000;

/** The warning that the host has dismissed. A different one is shown again. */
let dismissed = "";

/**
 * Fetches the rule sets on offer, and whether the room's copy is out of date.
 * @param {Controls} controls
 */
export async function refreshRules(controls) {
  try {
    consolePage.rules = await (await request(roomPath("/on-offer"))).json();
    controls.changed();
  } catch {
    // The page already says that the server is away, and this request is made again later.
  }
}

/** @param {Controls} controls */
export function watchRules(controls) {
  const look = () => controls.connection.online && !document.hidden && refreshRules(controls);
  setInterval(look, LOOK_EVERY_MS);
  document.addEventListener("visibilitychange", look);
}

/** @param {Controls} controls */
export function outdatedRules(controls) {
  const { edited, erased } = consolePage.rules;
  const state = JSON.stringify([edited, erased]);
  if (state === dismissed || !(edited.length || erased.length)) return null;
  /** @param {string[]} titles */
  const quoted = (titles) => titles.map((it) => `“${it}”`).join(" and ");
  async function update() {
    await controls.ask({ do: "update-rules" });
    refreshRules(controls);
  }
  return h(
    "section.panel.row.notice",
    { key: "outdated", "aria-label": "House rules" },
    edited.length > 0 && [
      h(
        "p",
        null,
        `This room plays ${quoted(edited)} as it was before the last edit. Printed cards show the edit.`,
      ),
      controls.button(
        ".primary",
        controls.view.room.stage === "playing" ? "Update, and deal afresh" : "Update",
        update,
      ),
    ],
    erased.length > 0 &&
      h("p", null, `${quoted(erased)} has been erased. This room plays on with its own copy.`),
    controls.button("", edited.length ? "Keep as it is" : "OK", () => (dismissed = state)),
  );
}
