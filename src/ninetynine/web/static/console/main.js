// The console: leads with the next step for the room's stage, and folds the rest away.

import { Connection } from "../connection.js";
import { byId, h, keepingFocus, patch } from "../dom.js";
import { lineNotice, rehearsalBadge, roomClock } from "../notices.js";
import { claims } from "./claims.js";
import { debrief } from "./debrief.js";
import { Desk } from "./desk.js";
import { groups } from "./groups.js";
import { wireLinks } from "./links.js";
import { lobby } from "./lobby.js";
import { people } from "./people.js";
import { ended, playControls } from "./playing.js";
import { runSheet } from "./run_sheet.js";
import { sampleControls } from "./sample.js";
import { settings } from "./settings.js";
import { tables, troubleBadge } from "./tables.js";

/** @type {Connection<ConsoleView>} */
const line = new Connection(draw);
const desk = new Desk(line, draw);

function nextStep() {
  const { room, sample, steps } = desk.view;
  if (sample) return sampleControls(desk, sample);
  if (room.stage === "lobby") return lobby(desk);
  if (room.stage === "debrief") return debrief(desk);
  if (room.stage === "ended") return [ended(desk), steps.length > 0 && debrief(desk)];
  return playControls(desk);
}

function draw() {
  const trouble = line.delay || desk.refusal;
  patch(byId("notices"), lineNotice(line), h("div.line-notice", { role: "alert", key: "refusal" }, trouble && h("p", null, trouble,
    !line.delay && desk.button(".quiet", "OK", () => (desk.refusal = "")))));
  if (!line.view) return;
  const { room, steps, locked, settings: now, right_sums: right } = line.view;
  const open = room.stage !== "ended";
  document.body.dataset.stage = room.stage === "lobby" && now.devices === "none" ? "playing" : room.stage;
  keepingFocus(() => {
    patch(byId("state"), rehearsalBadge(room),
      locked && open && h("span.badge", null, "Locked"),
      room.paused && h("span.badge.warn", null, "Paused"),
      now.goal > 0 && right > 0 && h("span.badge", null, `${right} of ${now.goal} right sums`),
      roomClock(line),
      room.stage === "playing" && troubleBadge(desk));
    patch(byId("next"), claims(desk), open && steps.length > 0 && runSheet(desk), nextStep());
    patch(byId("room"), open && [
      !["sample", "debrief"].includes(room.stage) && tables(desk), people(desk), groups(desk), settings(desk),
    ]);
  });
}

wireLinks();
setInterval(draw, 500);
