// Makes the QR codes in each `.codes` element take turns in one place, for a camera to read.

import { h } from "../dom.js";
import { keepAwake } from "../projector/awake.js";

/**
 * The shortest turn, in which a camera that takes five pictures a second still sees each code. A
 * flash is two changes, so this is under the three flashes a second that WCAG 2.3.1 allows.
 */
const LEAST_MS = 225;
/**
 * Turns differ in length by up to this much, so that a slow camera does not miss the same codes on
 * every lap. The order stays fixed, so that one lap from any moment shows them all.
 */
const SPREAD_MS = 40;
/** Multiples of the golden ratio spread evenly between whole numbers, and never repeat. */
const GOLDEN = (Math.sqrt(5) - 1) / 2;

/** @param {Element} codes */
function cycle(codes) {
  const figures = [...codes.querySelectorAll("figure")];
  if (figures.length < 2) return;
  const dots = figures.map(() => h("i"));
  codes.append(h("div.code-dots", { "aria-hidden": true }, dots));
  codes.classList.add("is-cycling");
  /** @param {number} turn */
  const show = (turn) => {
    for (const list of [figures, dots])
      list.forEach((it, at) => it.classList.toggle("is-on", at === turn % figures.length));
    if (codes.isConnected) setTimeout(show, LEAST_MS + SPREAD_MS * ((turn * GOLDEN) % 1), turn + 1);
  };
  show(0);
}

/** Starts any `.codes` that has not been started, such as one that a script has just added. */
export function cycleCodes() {
  document.querySelectorAll(".codes:not(.is-cycling)").forEach(cycle);
}

cycleCodes();
keepAwake();
