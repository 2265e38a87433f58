// Draws the projector's last screen, once a room has ended: what everyone achieved together, and
// all their names.

import { confetti } from "../../play/confetti.js";
import { h } from "../dom.js";
import { roomPage, t, tn } from "../page.js";
import { picture } from "../../lesson/projector/goal.js";
import { nameItems } from "./tables.js";

/** @param {number} number @param {string} words */
function figure(number, words) {
  return number > 0 && h("p", null, h("b", { translate: "no" }, number), " ", words);
}

/**
 * The screen leaves out a workshop's right sums, which its closing slides reveal.
 * @param {ProjectorView} view
 */
export function finale(view) {
  const { goal, right_sums: right, rounds, tables } = view;
  const isReached = goal > 0 && right >= goal;
  const names = tables.flatMap((it) => it.names);
  const creatures = tables.flatMap((it) => it.creatures);
  return h(
    "section.finale",
    null,
    h("h2", null, t("Thanks for playing!")),
    h(
      "div.together",
      null,
      picture(view),
      h(
        "div.totals",
        null,
        isReached && h("h3", null, t("We reached our goal!")),
        !roomPage.isWorkshop && figure(right, tn("right sum", "right sums", right)),
        figure(rounds, tn("round", "rounds", rounds)),
      ),
    ),
    h("div.parade.fits", null, h("ul.chips", null, nameItems(names, creatures))),
    confetti("finale"),
  );
}
