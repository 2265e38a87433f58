// The question, the box for the new count, and the keys.

import { h } from "../dom.js";
import { signed } from "../number_line.js";
import { t } from "../page.js";
import { sumOf } from "../sum.js";
import { keys, numberBox } from "./keys.js";

/** @typedef {import("./turn.js").Turn} Turn */

/** @param {PlayerView} view @param {Turn} turn @param {Reminder} rules */
export function keypad(view, turn, rules) {
  const { card, task } = turn;
  const amounts = card?.amounts ?? [];
  const open = Boolean(task && card && !turn.needsChoice);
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
    h(
      "div.question-row",
      { class: turn.needsChoice && amounts.length > 3 && "many-choices" },
      turn.needsChoice
        ? h(
            "div.choices",
            { class: view.first_turn && "pointed" },
            amounts.map((amount) =>
              h("button", { type: "button", onclick: () => turn.pick(amount) }, signed(amount)),
            ),
          )
        : h(
            "p.question",
            { id: "question" },
            card && sumOf(turn.count, card.card, turn.choice ?? amounts[0]),
          ),
      numberBox(turn, {
        id: "new-count",
        "aria-label": t("New count"),
        "aria-describedby": turn.needsChoice ? null : "question",
        placeholder: open ? "?" : "",
      }),
      h(
        "button.call.primary",
        { disabled: !turn.ready, class: view.first_turn && turn.ready && "pointed" },
        t("Call"),
      ),
    ),
    keys(turn, rules, {
      disabled: !task || turn.needsChoice,
      pointed: view.first_turn && open && !turn.digits,
    }),
  );
}
