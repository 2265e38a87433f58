// Tells a teacher, on her console, of a child who alone would bring a table down to a lower level,
// and offers other ways to seat that child.

import { h } from "../../shared/dom.js";
import { consolePage, tn } from "../../shared/page.js";

/** @typedef {import("../../shared/console/controls.js").Controls} Controls */

/** @param {Controls} controls */
export function loneChildren(controls) {
  if (controls.view.hides_a_lone_child && controls.view.room.stage === "lobby")
    return h(
      "section.lone-child.undecided",
      { "aria-label": "Alone at a level" },
      "One child alone will bring a table down to easier sums. To see who, and other ways to " +
        "seat that child, use the computer that runs Ninety-Nine.",
    );
  const rows = controls.view.lone_children.map((it) => loneChild(controls, it));
  if (!rows.length) return null;
  // During play the teacher has other things to watch, and has already been told.
  if (controls.view.room.stage !== "lobby")
    return controls.fold("lone", `Alone at a level (${rows.length})`, () => rows);
  return h("section.stack", { "aria-label": "Alone at a level" }, rows);
}

/** @param {Controls} controls @param {LoneChildRow} row */
function loneChild(controls, { person, level, others, their_level: theirLevel, plan }) {
  const { way, view } = controls;
  const name = controls.nameOf(person);
  const hers = consolePage.levels[level];
  const theirs = theirLevel ? consolePage.levels[theirLevel] : "the table’s level";
  const rest =
    others === null ? "the others" : tn("{number} other child", "{number} other children", others);
  const partner = way.real_cards ? "you" : "a bot";
  const hasOwnSums =
    way.own_devices &&
    view.settings.own_sums &&
    !view.people.find((it) => it.id === person)?.no_own_sums;
  const ownSums = hasOwnSums ? `, with own sums at ${hers}` : "";
  /** @param {string} label @param {LoneChildRow["plan"]} to */
  const choice = (label, to) =>
    controls.button("", label, { do: "plan-for-lone-child", person, plan: to });
  const words = {
    down:
      `${name} is alone at ${hers}, so ${rest} at that table will play ${hers}` +
      (theirLevel ? ` in place of ${theirs}.` : " too."),
    up: `${name} plays ${theirs}${theirLevel ? " with the table" : ""}${ownSums}.`,
    apart: others
      ? `${name} has a separate table, with ${rest}.`
      : `${name} plays ${hers} at a separate table, with ${partner}.`,
  };
  return h(
    "div.lone-child",
    { key: person, class: plan === "down" && "undecided" },
    h("p", null, words[plan]),
    h(
      "div.row",
      null,
      plan === "down"
        ? [
            choice(`${name} plays ${theirs}${ownSums}`, "up"),
            controls.mayOpenATable && choice(`${name} plays ${hers} with ${partner}`, "apart"),
          ]
        : choice("Undo", "down"),
    ),
  );
}
