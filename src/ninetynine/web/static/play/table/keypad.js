// A turn's sum, the box for the new count, and the keys.

import { h } from "../../shared/dom.js";
import { icon } from "../../shared/icon.js";
import { numeral, t } from "../../shared/page.js";
import { sumOf } from "../sum.js";
import { keys, numberBox, questionRow } from "./keys.js";

/** @typedef {import("./turn.js").Turn} Turn */

/** @param {PlayerView} view @param {Turn} turn @param {Reminder} rules */
export function keypad(view, turn, rules) {
  const { sum, task } = turn;
  const open = Boolean(task && sum && !turn.needsChoice);
  const awaitingACard = [numeral(turn.count), h("span.in-sum.empty"), "→"];
  return h(
    "form.answer",
    {
      dir: "ltr",
      class: open && "open",
      /** @param {Event} event */
      onsubmit(event) {
        event.preventDefault();
        turn.call();
      },
    },
    questionRow(
      h("p.question", { id: "question" }, sum ? sumOf(sum) : awaitingACard),
      numberBox(turn, {
        id: "new-count",
        "aria-label": t("New count"),
        "aria-describedby": open ? "question" : null,
        placeholder: open ? "?" : "",
      }),
    ),
    keys(turn, rules, {
      disabled: !task || turn.needsChoice,
      pointed: view.first_turn && open && !turn.digits,
      send: h(
        "button.send",
        { disabled: !turn.ready, class: view.first_turn && turn.ready && "pointed" },
        icon("call"),
        t("Call"),
      ),
    }),
  );
}
