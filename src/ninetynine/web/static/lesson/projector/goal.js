// Draws a class's shared goal on the projector. Everyone's right sums fill a jar, and a picture
// gains a piece each time that the class reaches a goal.

import { h } from "../../shared/dom.js";
import { t, tn } from "../../shared/page.js";
import { goalJar } from "../goal_jar.js";

/** @param {ProjectorView} view */
export function goal({ goal, right_sums: right, room }) {
  if (!goal) return null;
  const reached = right >= goal;
  return h(
    "section.goal",
    { class: reached && "reached" },
    goalJar(room.goal_percent ?? 0, `${right} / ${goal}`),
    h(
      "h2",
      null,
      reached
        ? t("We did it! Right sums: {number}", { number: right })
        : tn("Our goal: {number} right sum", "Our goal: {number} right sums", goal),
      !reached && h("b", { translate: "no", "aria-hidden": true }, right),
    ),
  );
}

/**
 * The class's picture. The page holds all of it in a template, and pieces not yet earned are
 * removed.
 * @param {ProjectorView} view
 */
export function picture({ pieces, goal, right_sums: right }) {
  const whole = document.querySelector("template#picture");
  if (pieces === null || !(whole instanceof HTMLTemplateElement)) return null;
  const frame = h("div.picture", {
    key: pieces,
    "data-filled": true,
    role: "img",
    "aria-label": t("Our picture. Goals reached: {number}", { number: pieces }),
  });
  frame.append(whole.content.cloneNode(true));
  for (const piece of frame.querySelectorAll("[data-piece]")) {
    const number = Number(piece.getAttribute("data-piece"));
    if (number > pieces) piece.remove();
    else if (number === pieces && right >= goal) piece.classList.add("new");
  }
  return frame;
}
