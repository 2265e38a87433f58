// The question, the box for the new count, and the keys.

import { h } from "../dom.js";
import { signed } from "../number_line.js";
import { t } from "../page.js";
import { sumOf } from "../sum.js";

/** @typedef {import("./turn.js").Turn} Turn */

/** @param {PlayerView} view @param {Turn} turn @param {Reminder} rules */
export function keypad(view, turn, rules) {
  const { card, task } = turn;
  const amounts = card?.amounts ?? [];
  const open = Boolean(task && card && !turn.needsChoice);
  /**
   * @param {string} label
   * @param {() => string} typed
   * @param {import("../dom.js").Props} [props]
   */
  const key = (label, typed, props) =>
    h(
      "button.key",
      {
        type: "button",
        disabled: !task || turn.needsChoice,
        onclick: () => turn.type(typed()),
        ...props,
      },
      label,
    );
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
            card && sumOf(view.table?.count ?? 0, card.card, turn.choice ?? amounts[0]),
          ),
      h("input", {
        id: "new-count",
        "aria-label": t("New count"),
        "aria-describedby": turn.needsChoice ? null : "question",
        "data-focus": true,
        inputmode: "none",
        autocomplete: "off",
        placeholder: open ? "?" : "",
        value: turn.digits,
        /** @param {{ target: HTMLInputElement }} event */
        oninput({ target }) {
          turn.type(target.value);
          target.value = turn.digits;
        },
      }),
      h(
        "button.call.primary",
        { disabled: !turn.ready, class: view.first_turn && turn.ready && "pointed" },
        t("Call"),
      ),
    ),
    h(
      "div.keys",
      { class: view.first_turn && open && !turn.digits && "pointed" },
      Array.from("1234567890", (digit) =>
        key(digit, () => turn.digits + digit, { class: `digit-${digit}` }),
      ),
      key("⌫", () => turn.digits.slice(0, -1), {
        class: ["rub-out", !rules.negative && "wide"],
        "aria-label": t("Rub out"),
      }),
      rules.negative &&
        key("±", () => (turn.digits.startsWith("-") ? turn.digits.slice(1) : `-${turn.digits}`), {
          class: "minus",
          "aria-label": t("Minus"),
        }),
    ),
  );
}

/** Arrows choose a card, digits go to the box from anywhere, and Enter calls or draws.
 * @param {KeyboardEvent} event @param {Turn} turn */
export function onKey(event, turn) {
  const target = /** @type {HTMLElement} */ (event.target);
  const box = document.getElementById("new-count");
  if (
    !box ||
    event.ctrlKey ||
    event.metaKey ||
    event.altKey ||
    target.closest("select, textarea, .drawer")
  )
    return;
  const cards = turn.connection.view?.hand?.length ?? 0;
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (step && cards && turn.task === "choose") {
    turn.choose(
      turn.chosen === null ? (step > 0 ? 0 : cards - 1) : (turn.chosen + step + cards) % cards,
    );
    const next = document.querySelector(".choices button") ?? box;
    if (next instanceof HTMLElement) next.focus();
    event.preventDefault();
  } else if (/^[\d-]$|^Backspace$/.test(event.key) && target !== box) {
    box.focus();
  } else if (event.key === "Enter" && !event.repeat && !target.closest("button, a")) {
    event.preventDefault();
    if (turn.ready) turn.call();
    else turn.draw();
  }
}
