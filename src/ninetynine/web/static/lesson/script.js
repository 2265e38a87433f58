// Steps through a teaching group's script, by its buttons, a clicker or the space bar. Each slide is
// shown twice: without its answers, and then with them.

import { byId } from "../shared/dom.js";

const ONWARD = [" ", "PageDown", "ArrowRight", "ArrowDown"];
const BACKWARD = ["PageUp", "ArrowLeft", "ArrowUp"];
/** A second press within this time is a double tap, which would give the answer away. */
const DOUBLE_TAP_MS = 400;

const slides = [...document.querySelectorAll("main > section")];
const last = 2 * slides.length - 1;
let step = 0;
let steppedOnAt = -Infinity;

/** @param {number} to */
function show(to) {
  step = Math.max(0, Math.min(last, to));
  for (const [at, slide] of slides.entries()) {
    slide.classList.toggle("is-up", at === step >> 1);
    slide.classList.toggle("is-answered", step % 2 === 1);
  }
  byId("back").toggleAttribute("disabled", step === 0);
  byId("next").toggleAttribute("disabled", step === last);
  history.replaceState(null, "", `#${step}`);
}

/** @param {Event} event */
function stepOn({ timeStamp }) {
  if (timeStamp - steppedOnAt < DOUBLE_TAP_MS) return;
  steppedOnAt = timeStamp;
  show(step + 1);
}

byId("next").addEventListener("click", stepOn);
byId("back").addEventListener("click", () => show(step - 1));
addEventListener("keydown", (event) => {
  const isOnward = ONWARD.includes(event.key);
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (!isOnward && !BACKWARD.includes(event.key)) return;
  event.preventDefault();
  // Firefox would also press a focused button as the space bar comes up.
  if (event.key === " " && event.target instanceof HTMLButtonElement) event.target.blur();
  if (event.repeat) return;
  if (isOnward) stepOn(event);
  else show(step - 1);
});
show(Number(location.hash.slice(1)) || 0);
