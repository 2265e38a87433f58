// Typing a number: the box and the keys, for a call and for an own sum alike.

import { h } from "../dom.js";
import { t } from "../page.js";

/** @typedef {{ digits: string, type: (text: string) => void }} Typing */

/** Any script's keyboard will do. @param {string} text @param {Reminder | null} rules */
export function digitsIn(text, rules) {
  const western = text
    .normalize("NFKC")
    .replace(/[٠-٩۰-۹]/g, (digit) => String(digit.charCodeAt(0) % 16));
  const minus = /[-−]/.test(western) && rules?.negative ? "-" : "";
  return minus + western.replace(/\D/g, "").slice(0, 4);
}

/** @param {Typing} typing @param {import("../dom.js").Props} props */
export function numberBox(typing, props) {
  return h("input.number-box", {
    "data-focus": true,
    inputmode: "none",
    autocomplete: "off",
    value: typing.digits,
    /** @param {{ target: HTMLInputElement }} event */
    oninput({ target }) {
      typing.type(target.value);
      target.value = typing.digits;
    },
    ...props,
  });
}

/**
 * @param {Typing} typing @param {Reminder} rules
 * @param {{ disabled?: boolean, pointed?: boolean }} [how]
 */
export function keys(typing, rules, { disabled, pointed } = {}) {
  /**
   * @param {string} label
   * @param {(digits: string) => string} typed
   * @param {import("../dom.js").Props} props
   */
  const key = (label, typed, props) =>
    h(
      "button.key",
      {
        type: "button",
        disabled,
        /** @param {MouseEvent} event */
        onclick(event) {
          typing.type(typed(typing.digits));
          // After a tap, Enter should answer, and not press the key again.
          const box = document.querySelector(".number-box");
          if (event.detail && box instanceof HTMLElement) box.focus({ preventScroll: true });
        },
        ...props,
      },
      label,
    );
  return h(
    "div.keys",
    { class: pointed && "pointed", dir: "ltr" },
    Array.from("1234567890", (digit) =>
      key(digit, (digits) => digits + digit, { class: `digit-${digit}` }),
    ),
    key("⌫", (digits) => digits.slice(0, -1), {
      class: ["rub-out", !rules.negative && "wide"],
      "aria-label": t("Rub out"),
    }),
    rules.negative &&
      key("±", (digits) => (digits.startsWith("-") ? digits.slice(1) : `-${digits}`), {
        class: "minus",
        "aria-label": t("Minus"),
      }),
  );
}
