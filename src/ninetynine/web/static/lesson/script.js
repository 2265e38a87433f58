// Steps through a teaching group's script, by its buttons, a clicker or the space bar. Each slide is
// shown twice: without its answers, and then with them.

import { byId } from "../shared/dom.js";
import { ignoreDoubleTaps } from "../shared/double_tap.js";
import { onClicker } from "../shared/clicker_keys.js";

const slides = [...document.querySelectorAll("main > section")];
const last = 2 * slides.length - 1;
let step = 0;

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

ignoreDoubleTaps();
byId("next").addEventListener("click", () => show(step + 1));
byId("back").addEventListener("click", () => show(step - 1));
for (const id of ["next", "back"]) byId(id).dataset.clicker = "true";
onClicker(
  () => true,
  (back) => show(step + (back ? -1 : 1)),
);
show(Number(location.hash.slice(1)) || 0);
