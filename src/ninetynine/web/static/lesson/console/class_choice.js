// Lets a teacher choose which of her saved classes a lesson is for, before the first deal. The
// choice is part of the console, which is her page for running the room.

import { h } from "../../shared/dom.js";
import { consolePage, request } from "../../shared/page.js";
import { refreshRules } from "../../shared/console/outdated_rules.js";

/** @typedef {import("../../shared/console/controls.js").Controls} Controls */

let changingClass = false;

/** @param {Controls} controls */
export function classChoice(controls) {
  const { class_id: chosen } = controls.view;
  const { classes } = consolePage;
  /** @param {number | null} id */
  async function choose(id) {
    /** @type {Command} */
    const command = { do: "choose-class", class_id: id };
    /** @param {number | undefined} code */
    async function endTheOther(code) {
      await request(`${consolePage.prefix}/r/${code}/end`, "");
      choose(id);
    }
    /** @param {number | undefined} code */
    async function goToTheOther(code) {
      if (!controls.players.length) await controls.ask({ do: "end" });
      location.assign(`${consolePage.prefix}/r/${code}/console`);
    }
    changingClass = false;
    // If the class already has a lesson open, the server gives that room's code, and she chooses.
    await controls.ask(command, (code) => [
      ["Go back to it", () => goToTheOther(code)],
      ["End it, and use this room", () => endTheOther(code)],
    ]);
    refreshRules(controls);
  }
  const name = classes.find((it) => it.id === chosen)?.name;
  if (chosen && !changingClass)
    return h(
      "p.row.class-choice",
      null,
      h("span", null, name && ["Class: ", h("b", null, name), ". "], `${howItStarts(controls)}.`),
      consolePage.mayChooseClass &&
        controls.button(".quiet", "Change the class", () => (changingClass = true)),
    );
  if (!classes.length)
    return (
      controls.way.own_devices &&
      h("p.hint", null, "Children type their names. You can save them as a class afterwards.")
    );
  return h(
    "div.row",
    { role: "group", "aria-label": "Choose a class" },
    h("b", null, "Which class?"),
    classes.map((it) => controls.button("", it.name, () => choose(it.id))),
    chosen
      ? controls.button("", "No class", () => choose(null))
      : controls.way.own_devices && h("span.hint", null, "Or none: children type their names."),
  );
}

/**
 * A few words on the rules that the class will start with, as remembered from its last lesson.
 * @param {Controls} controls
 */
function howItStarts({ view }) {
  // A level is the set of rules that suits a pupil. Some may differ from their class's.
  const ownLevels = view.people.some((it) => it.level && it.level !== view.class_level);
  const rules = consolePage.rules.choices.find((it) => it.name === view.rules)?.title;
  const isByLevel = view.class_level && view.settings.by_level && ownLevels;
  return isByLevel ? "Tables play by level" : `Playing ${rules ?? "its last rules"}`;
}
