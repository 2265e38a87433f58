// Lets a child pick her creature (her avatar) on her own page, from those that nobody else in the
// class has.

import { h } from "../../shared/dom.js";
import { Fetched, serverHtml } from "../../shared/fetched.js";
import { language, request, roomPage, roomPath, t } from "../../shared/page.js";

const pictures = new Fetched();
/** The creatures that another child was quicker to pick. @type {Set<string>} */
const refused = new Set();
let isSending = false;
let refusal = "";

/** @param {PlayerView} view */
export const mayPick = ({ options, person, status }) =>
  options.creatures && roomPage.screen === "player" && person !== undefined && status === "here";

/**
 * True if a waiting child should be asked to pick now: she has a device of her own, and no creature
 * yet.
 * @param {PlayerView} view
 */
export const mustPickCreature = (view) => mayPick(view) && !view.creature && !view.shared;

/**
 * The grid of creatures. One that is taken meanwhile fades in its place, so that nothing moves
 * under her finger.
 * @param {PlayerView} view @param {() => void} changed
 */
export function creaturePicker(view, changed) {
  const path = `/creatures?as=${view.person}&language=${language}`;
  pictures.follow(path, `${view.person} ${view.name}`, changed);
  const choices = serverHtml(pictures.text);
  // A redraw keeps the grid that is already on the page, so its buttons are updated as well.
  for (const within of [choices, ...document.querySelectorAll(".creature-picker")]) {
    for (const button of within.querySelectorAll("button")) {
      button.disabled =
        refused.has(button.value) || view.free_creatures?.includes(button.value) === false;
    }
  }

  /** @param {{ target: Element }} event */
  async function onclick({ target }) {
    const button = target.closest("button");
    if (!button || button.disabled || isSending) return;
    isSending = true;
    try {
      await request(roomPath(path), new URLSearchParams({ creature: button.value }));
      refusal = "";
    } catch (error) {
      refusal = /** @type {Error} */ (error).message;
      if (refusal === t("Someone has just picked that one. Pick another!"))
        refused.add(button.value);
    }
    isSending = false;
    changed();
  }

  return h(
    "div.creature-picker",
    { role: "group", "aria-label": t("Pick your creature"), onclick },
    choices,
    h("p.notice", { role: "alert" }, refusal),
  );
}
