// The buttons with which a table that plays a workshop on a ticket follows the host from step to
// step, since its phone cannot hear her. Only such a page has their markup.

import { connection } from "../play/table/main.js";
import { byId, h, patch } from "../shared/dom.js";
import { roomClock } from "../shared/notices.js";
import { t } from "../shared/page.js";

/** A press can be taken back for this long. It would break off the round, and show new rules. */
const GRACE_MS = 3000;

/** The press that is about to take effect. @type {{ to: "next" | "back", at: number } | null} */
let pressed = null;

/** @param {TakeStepCommand["to"]} to */
function send(to) {
  const { table, ticket_step: step } = connection.view ?? {};
  if (table && step)
    connection.send({ do: "take-step", table: table.number, step: step.number, to });
}

/** @param {"next" | "back" | null} to */
function press(to) {
  pressed = to && { to, at: performance.now() };
  drawSteps();
}

function drawSteps() {
  const { view } = connection;
  const step = view?.ticket_step;
  if (!view || !step) return;
  if (pressed && performance.now() - pressed.at > GRACE_MS) {
    send(pressed.to);
    pressed = null;
  }
  const isOnItsWay = connection.isAwaiting((it) => it.do === "take-step");
  const { words, handIn } = { words: byId("steps").dataset, handIn: byId("hand-in") };
  /** @param {string | undefined} label @param {() => void} onclick @param {string} [kind] */
  const button = (label, onclick, kind = "") =>
    h(`button${kind}`, { type: "button", key: label, disabled: isOnItsWay, onclick }, label);
  // The people must be known first, or the phone could not tell whose rules have changed.
  const isSeated = !view.seating?.is_due;
  patch(
    byId("steps"),
    pressed
      ? [
          h("b", { role: "status" }, words[pressed.to]),
          button(words.stay, () => press(null), ".stay"),
        ]
      : [
          h(
            "b",
            null,
            h("span", { dir: "auto" }, t(step.title)),
            view.room.stage !== "stopped" && roomClock(connection),
          ),
          view.room.stage === "stopped" && button(words.more, () => send("more")),
          step.is_last
            ? h("a.button", { href: handIn.getAttribute("href") }, handIn.textContent)
            : isSeated && button(words.onward, () => press("next"), ".onward"),
        ],
  );
  byId("step-back").hidden = !step.may_go_back;
}

if (document.getElementById("steps")) {
  byId("step-back").onclick = () => press("back");
  setInterval(drawSteps, 250);
}
