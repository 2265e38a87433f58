// The bar along the top of a player's page, and the two drawers that it opens: one for the rules,
// and one for her options, such as sound. The markup is in `templates/play/play.html`.

import { ownCreature } from "../../lesson/creature.js";
import { goalJar } from "../../lesson/goal_jar.js";
import { byId, h, icon, patch } from "../../shared/dom.js";
import { rehearsalBadge, roomClock } from "../../shared/notices.js";
import { roomPage, roomPath, t } from "../../shared/page.js";
import { reminderCard } from "../reminder.js";
import { linesOf } from "./reading.js";
import { ownOptions } from "./own_options.js";
import { choose, isLoud, isOn, mute, readsAloud, sayItAgain, speakPrompt } from "./sound.js";

/** @param {import("./turn.js").PlayerConnection} connection @param {() => void} changed */
export function wireBar(connection, changed) {
  const buttons = Array.from(document.querySelectorAll("[aria-controls]"));
  /** @param {Element | null} wanted */
  function show(wanted) {
    for (const button of buttons) {
      const open = button === wanted && button.getAttribute("aria-expanded") !== "true";
      const drawer = byId(button.getAttribute("aria-controls") ?? "");
      if (!open && drawer.contains(document.activeElement) && button instanceof HTMLElement)
        button.focus();
      button.setAttribute("aria-expanded", String(open));
      drawer.hidden = !open;
      if (open) drawer.focus();
      if (open && drawer.id === "rules" && connection.view)
        speakPrompt(linesOf(byId("rules-card")), connection.view.options);
    }
  }
  for (const button of buttons) button.addEventListener("click", () => show(button));
  for (const closer of document.querySelectorAll(".drawer .close"))
    closer.addEventListener("click", () => show(null));
  addEventListener("keydown", (event) => event.key === "Escape" && show(null));
  byId("main").addEventListener("focusin", () => show(null));
  byId("own-options").addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest(".finish, .show-me")) show(null);
  });
  byId("mute").onclick = () => {
    if (connection.view) mute(isLoud(connection.view.options));
    changed();
  };
  byId("again").onclick = sayItAgain;
  const otherRules = document.getElementById("other-rules");
  otherRules?.addEventListener("submit", (event) => {
    if (!confirm(otherRules.dataset.confirm)) event.preventDefault();
  });
  document.getElementById("leave")?.addEventListener("click", async () => {
    await connection.send({ do: "leave-seat" });
    location.assign(roomPath("/console"));
  });
}

/**
 * @param {PlayerView} view
 * @param {Reminder} rules
 * @param {import("./turn.js").Turn} turn
 * @param {() => void} changed
 */
export function drawBar(view, rules, { connection, guide }, changed) {
  const [loud, percent] = [isLoud(view.options), view.room.goal_percent];
  patch(
    byId("whereabouts"),
    // A creature is a child's avatar. A device that a table shares shows nobody's.
    !view.shared && ownCreature(view),
    h("span.who", null, whoIsPlaying(view), whereTheyAre(view)),
    rehearsalBadge(view.room),
    typeof percent === "number" &&
      goalJar(percent, t("Our goal: {number}% full", { number: percent })),
    // A clock that counts up would only hurry a child, so it is shown only with real cards. So
    // would the minutes of a ticket.
    (view.room.clock?.counts === "down" || !view.way.records_calls) &&
      !roomPage.onATicket &&
      roomClock(connection),
  );
  byId("again").hidden = !readsAloud(view.options);
  byId("mute").setAttribute("aria-pressed", String(!loud));
  patch(byId("mute"), icon(loud ? "loud" : "muted"));
  patch(byId("rules-card"), reminderCard(rules));
  patch(byId("own-options"), ownOptions(view, connection, guide));
  /** @param {import("./sound.js").Kind} kind @param {string} picture @param {string} label */
  const option = (kind, picture, label) =>
    h(
      "label.switch",
      null,
      h("input", {
        type: "checkbox",
        checked: isOn(kind, view.options),
        /** @param {{ target: HTMLInputElement }} event */
        onchange({ target }) {
          choose({ [kind]: target.checked });
          if (kind === "spoken" && target.checked) sayItAgain();
          changed();
        },
      }),
      icon(picture),
      label,
    );
  patch(
    byId("sound-options"),
    option("sound", "loud", t("Sounds")),
    option("speech", "call", t("Speak the calls")),
    option("spoken", "hear", t("Read everything to me")),
  );
}

/** @param {PlayerView} view */
function whoIsPlaying({ shared, name = "" }) {
  // On an "assist" screen, the host is playing a turn together with this child.
  if (roomPage.screen === "assist") return h("span", null, t("With {name}", { name }));
  return h("bdi", null, !shared && name);
}

/**
 * The room code or the table's number. A host who is playing sees the code, since latecomers ask
 * her for it.
 * @param {PlayerView} view
 */
function whereTheyAre({ table, room }) {
  if (roomPage.showsCode && room.stage !== "ended")
    return h(
      "span",
      null,
      h("small.if-room", { "aria-hidden": true }, t("Room code"), " "),
      h("output.code", { "aria-label": t("Room code"), translate: "no" }, roomPage.code),
    );
  return (
    table && !roomPage.playsAlone && h("small", null, t("Table {number}", { number: table.number }))
  );
}
