// The on-screen keypad with which a player types an answer: the sum, its answer box and the number
// keys. `keypad` puts them together for her turn. The panel for the extra sums that she does while
// she waits (`lesson/table/own_sum.js`) uses the same parts.

import { inWesternDigits } from "../../shared/digits.js";
import { focusOn, h, icon } from "../../shared/dom.js";
import { numeral, t } from "../../shared/page.js";
import { sumOf } from "../sum.js";

/** @typedef {import("./turn.js").Turn} Turn */
/**
 * The owner of the typed digits.
 * @typedef {{ digits: string, type: (text: string) => void }} Typing
 */

/**
 * The box in which an input method (IME) is composing text. Writing to that box would make the IME
 * type everything again.
 * @type {{ box: Element, valueBefore: string } | null}
 */
let composing = null;
let lastValue = "";

addEventListener("compositionstart", ({ target }) => {
  if (target instanceof Element) composing = { box: target, valueBefore: lastValue };
});
addEventListener("compositionend", ({ target }) => {
  composing = null;
  if (target instanceof Element && target.matches(".number-box"))
    target.dispatchEvent(new Event("input"));
});

export const isComposing = () => composing !== null;

/**
 * The number in typed text: up to four digits, and a minus if the rules allow one.
 * @param {string} text @param {Reminder | null} rules
 */
export function digitsIn(text, rules) {
  const western = inWesternDigits(text);
  const minus = /[-−ー]/.test(western) && rules?.negative ? "-" : "";
  return minus + western.replace(/\D/g, "").slice(0, 4);
}

/** @param {Typing} typing @param {import("../../shared/dom.js").Props} props */
export function numberBox(typing, props) {
  if (!composing?.box.isConnected) composing = null;
  lastValue = composing?.valueBefore ?? typing.digits;
  return h("input.number-box", {
    "data-focus": true,
    // The page has its own keys, so a phone must not open its keyboard.
    inputmode: "none",
    autocomplete: "off",
    value: lastValue,
    /** @param {{ target: HTMLInputElement }} event */
    oninput({ target }) {
      typing.type(target.value);
      if (!composing && target.value !== typing.digits) target.value = typing.digits;
    },
    ...props,
  });
}

/**
 * The row that holds a sum and its box, in type as large as its length allows.
 * @param {...import("../../shared/dom.js").Child} parts
 */
export function questionRow(...parts) {
  const letters = parts.map((it) => (it instanceof Element ? it.textContent : "")).join("");
  const hasCard = parts.some((it) => it instanceof Element && it.querySelector(".in-sum"));
  // The row's rough width: the box, and either a sum with a card in it or half an em a letter.
  const ems = 2.6 + (hasCard ? 3.9 : letters.length / 2);
  return h("div.question-row", { translate: "no", style: { "--ems": ems } }, parts);
}

/**
 * The number keys. `step` is what the guide points at, if anything.
 * @param {Typing} typing
 * @param {Reminder} rules
 * @param {{ send: Element, disabled?: boolean, step?: import("./guide.js").GuideStep }} how
 */
export function keys(typing, rules, { send, disabled, step }) {
  /**
   * @param {import("../../shared/dom.js").Child} label
   * @param {(digits: string) => string} typed
   * @param {import("../../shared/dom.js").Props} [props]
   */
  const key = (label, typed, props) =>
    h(
      "button.key",
      {
        type: "button",
        translate: "no",
        disabled,
        /** @param {MouseEvent} event */
        onclick(event) {
          typing.type(typed(typing.digits));
          // The focus goes back to the box after a tap, so that Enter answers and does not press
          // the key again.
          if (event.detail) focusOn(".number-box");
        },
        ...props,
      },
      label,
    );
  return h(
    "div.keys",
    { dir: "ltr" },
    h(
      "div.digits",
      // The digits stay lit while the hand is on the green key, since she may have more to type.
      { class: step === "count" ? "pointed" : step === "send" && "glowing" },
      Array.from("1234567890", (digit) => key(digit, (digits) => digits + digit)),
    ),
    h(
      "div.edit-keys",
      null,
      rules.negative &&
        key("±", (digits) => (digits.startsWith("-") ? digits.slice(1) : `-${digits}`), {
          "aria-label": t("Minus"),
        }),
      key(icon("rub-out"), (digits) => digits.slice(0, -1), { "aria-label": t("Rub out") }),
    ),
    send,
  );
}

/** @param {Turn} turn @param {Reminder} rules */
export function keypad(turn, rules) {
  const { sum, task, changeover } = turn;
  const { step } = turn.guide;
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
        // To point at the box is to have seen its question.
        onpointerdown: () => open && changeover.end(),
      }),
      changeover.holdsAnswer &&
        h("p.unfinished-sum", null, changeover.missed?.written(changeover.digits)),
    ),
    keys(turn, rules, {
      disabled: !task || turn.needsChoice,
      step,
      send: h(
        "button.send",
        {
          disabled: !turn.ready && !changeover.holdsAnswer,
          class: step === "send" && "pointed",
        },
        changeover.holdsAnswer ? [icon("yes"), t("OK")] : [icon("call"), t("Call")],
      ),
    }),
  );
}
