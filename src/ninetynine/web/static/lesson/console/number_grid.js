// A hundred grid on which a teacher gives a number with one tap, with a box for any other number.

import { h } from "../../shared/dom.js";

/** @typedef {import("../../shared/console/controls.js").Controls} Controls */

const LARGEST = 99_999;

/**
 * @param {Controls} controls
 * @param {{ label: string, upTo: number, marked?: number, isTyping: boolean }} grid
 * @param {(number: number) => unknown} give
 */
export function numberGrid(controls, { label, upTo, marked, isTyping }, give) {
  if (isTyping) return numberForm(label, give);
  return h(
    "div.number-grid",
    { role: "group", "aria-label": label, key: label },
    Array.from({ length: Math.min(upTo, 99) + 1 }, (_, number) =>
      controls.button("", number, () => give(number), { class: number === marked && "marked" }),
    ),
  );
}

/** @param {string} label @param {(number: number) => unknown} give */
function numberForm(label, give) {
  /** @param {SubmitEvent & { target: HTMLFormElement }} event */
  function onsubmit(event) {
    event.preventDefault();
    give(Number(new FormData(event.target).get("number")));
  }
  const box = { type: "number", name: "number", min: -LARGEST, max: LARGEST, required: true };
  return h(
    "form.row.ends.typed-number",
    { onsubmit, key: label },
    h("label.field", null, label, h("input", box)),
    h("button.primary", null, "OK"),
  );
}
