// A challenge on a table phone. Play stops, the challenger taps who she is and types her count, and
// someone then taps in each hand that is shown. The phone never says which count is right.

import { h, icon } from "../../shared/dom.js";
import { numeral, t } from "../../shared/page.js";
import { nameAt } from "../../play/narration.js";
import { sumOf } from "../../play/sum.js";
import { tell } from "../../play/table/announcer.js";
import { digitsIn, keys, numberBox } from "../../play/table/keypad.js";
import { sendForTable } from "../../lesson/table_device/sending.js";
import { challenge } from "../table/challenge.js";

/** @typedef {import("../../play/table/turn.js").Turn} Turn */

/** Who challenges, and her count so far. @type {{ seat: number | null, digits: string }} */
let draft = { seat: null, digits: "" };

/**
 * The whole screen while the table's last call is challenged, and otherwise null.
 * @param {PlayerView} view @param {TableView} table @param {Reminder} rules @param {Turn} turn
 */
export function challengeScreen(view, table, rules, turn) {
  const { call } = table;
  if (!call || call.count !== undefined || table.phase !== "challenged")
    draft = { seat: null, digits: "" };
  if (!call || table.phase !== "challenged" || view.room.paused) return null;
  return call.count === undefined
    ? whoAndWhat(view, table, call, rules, turn)
    : showOfHands(view, table, call, call.count, turn);
}

/** @param {CallView} call @param {string} answer */
const theSum = ({ before, card, choice }, answer) =>
  h(
    "p.question",
    { dir: "ltr", translate: "no" },
    sumOf({ count: before, card, amount: choice, sign: "→" }),
    ` ${answer}`,
  );

/** @param {TableView} table @param {Turn} turn @param {string} label */
function takeBack(table, turn, label) {
  const onclick = () =>
    sendForTable(turn, { do: "take-back", table: table.number, turn: table.turn });
  return h("button.aside.once", { type: "button", onclick }, icon("undo"), label);
}

/**
 * @param {PlayerView} view @param {TableView} table @param {CallView} call @param {Reminder} rules
 * @param {Turn} turn
 */
function whoAndWhat(view, table, call, rules, turn) {
  const seats = view.challengers ?? [];
  const seat = seats.length === 1 ? seats[0] : draft.seat;
  /** @param {Partial<typeof draft>} change */
  function change(change) {
    Object.assign(draft, change);
    turn.refusal = "";
    turn.changed();
  }
  const typing = {
    digits: draft.digits,
    type: (/** @type {string} */ text) =>
      change({ digits: (typing.digits = digitsIn(text, rules)) }),
  };
  const isReady = seat !== null && /\d/.test(draft.digits) && !turn.sending;
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    if (isReady) challenge(turn, table.seats[seat].person, Number(draft.digits));
  }
  tell(t("Who challenges?"), view.options);
  return h(
    "form.waiting.set-count.challenged",
    { onsubmit },
    theSum(call, `${numeral(call.call)} ?`),
    h("h2", { id: "who" }, t("Who challenges?")),
    h(
      "div.names",
      { role: "group", "aria-labelledby": "who" },
      seats.map((it) =>
        h(
          "button.button",
          { type: "button", "aria-pressed": it === seat, onclick: () => change({ seat: it }) },
          h("bdi", null, nameAt(table, it)),
        ),
      ),
    ),
    h(
      "label.count-now",
      null,
      h("b", null, t("Your count")),
      numberBox(typing, { placeholder: "?", dir: "ltr" }),
    ),
    h("p.notice", { role: "alert" }, turn.refusal),
    keys(typing, rules, {
      send: h("button.send.once", { disabled: !isReady }, icon("yes"), t("OK")),
    }),
    takeBack(table, turn, t("Never mind")),
  );
}

/**
 * @param {PlayerView} view @param {TableView} table @param {CallView} call @param {number} other
 * @param {Turn} turn
 */
function showOfHands(view, table, call, other, turn) {
  const heading = call.was_tied ? t("A tie. Vote again: anyone may give way.") : t("Show of hands");
  const question = t("{call} or {other}? Tap each person’s vote.", { call: call.call, other });
  /** @param {[string, number | null]} hand */
  function row([seat, shown]) {
    const { person } = table.seats[Number(seat)];
    const name = nameAt(table, Number(seat));
    /** @param {number} count */
    const choice = (count) =>
      h(
        "button.once",
        {
          type: "button",
          translate: "no",
          "aria-pressed": shown === count,
          disabled: shown !== null,
          onclick: () => turn.move({ do: "vote", person, turn: call.turn, count }),
        },
        numeral(count),
      );
    return h(
      "div",
      { key: seat, role: "group", "aria-label": name },
      h("bdi", null, name),
      [call.call, other].map(choice),
    );
  }
  tell(`${heading} ${question}`, view.options);
  return h(
    "section.waiting.challenged",
    { tabindex: -1, "data-focus": true, "aria-labelledby": "hands" },
    theSum(call, "?"),
    h("h2", { id: "hands" }, heading),
    h("p", null, question),
    h("div.hands", null, Object.entries(view.table_device?.hands ?? {}).map(row)),
    h("p.notice", { role: "alert" }, turn.refusal),
    takeBack(table, turn, t("Undo")),
  );
}
