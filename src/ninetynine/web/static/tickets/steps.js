// The buttons with which a table that plays a workshop on a ticket follows the host from step to
// step, since its phone cannot hear her. Only such a page has their markup.

import { connection } from "../play/table/main.js";
import { byId, focusOn, h, patch } from "../shared/dom.js";
import { ignoreDoubleTaps } from "../shared/double_tap.js";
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

/** @param {PlayerView} view @param {TicketStepView} step */
function buttons(view, step) {
  const [words, handIn] = [byId("steps").dataset, byId("hand-in")];
  const disabled = connection.isAwaiting((it) => it.do === "take-step");
  /** @param {string | undefined} label @param {() => void} onclick @param {boolean} [isDue] */
  const button = (label, onclick, isDue) =>
    h("button", { type: "button", key: label, class: isDue && "is-due", disabled, onclick }, label);
  if (pressed)
    return [
      h("p", { role: "status" }, words[pressed.to]),
      button(words.stay, () => press(null), true),
    ];
  const isUp = view.room.stage === "stopped";
  const isIdle = isUp && (view.table?.phase === "waiting" || Boolean(view.table?.outcome));
  return [
    h(
      "p",
      null,
      !isIdle && h("span.title", null, h("bdi", null, t(step.title))),
      isUp ? h("span.is-up", null, byId("time-up").textContent) : roomClock(connection),
    ),
    isIdle && button(words.more, () => send("more")),
    step.is_last
      ? h("a.button", { href: handIn.getAttribute("href") }, handIn.textContent)
      : // The people must be known first, or the phone could not tell whose rules have changed.
        !view.seating?.is_due && button(words.onward, () => press("next")),
  ];
}

function drawSteps() {
  const { view } = connection;
  if (!view?.ticket_step) return;
  if (pressed && performance.now() - pressed.at > GRACE_MS) {
    send(pressed.to);
    pressed = null;
  }
  const hadFocus = byId("steps").contains(document.activeElement);
  patch(byId("steps"), buttons(view, view.ticket_step));
  if (hadFocus && pressed) focusOn("#steps button");
  byId("step-back").hidden = !view.ticket_step.may_go_back;
}

if (document.getElementById("steps")) {
  byId("step-back").onclick = () => press("back");
  // The second tap of a double tap would fall on the button that takes the first back.
  ignoreDoubleTaps("#steps button");
  setInterval(drawSteps, 250);
}
