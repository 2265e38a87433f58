// Shows a teacher which children need help with the same kind of sum, and lets her begin a
// whole-class round with one of their sums. It is part of the console, her page for running a
// lesson.

import { h } from "../../shared/dom.js";
import { startClassRound } from "./class_round.js";

/** @typedef {import("../../shared/console/controls.js").Controls} Controls */

/** @param {Controls} controls */
export function needs(controls) {
  const { needs: groups } = controls.view;
  return (
    groups.length > 0 &&
    h(
      "section.panel.shared-needs",
      { "aria-labelledby": "needs" },
      h("h2", { id: "needs" }, "Who needs what"),
      h(
        "ul",
        null,
        groups.map((group) => groupRow(controls, group)),
      ),
    )
  );
}

/** @param {Controls} controls @param {NeedRow} group */
function groupRow(controls, { topic, title, teach, people, has_example }) {
  const isShown = controls.view.class_round?.lean === topic;
  const show = () => startClassRound(controls, { lean: topic, as_example: true });
  return h(
    "li",
    { key: topic },
    h(
      "p",
      null,
      h("b", null, `${title}: `),
      people.map((person, at) => [at > 0 && ", ", h("bdi", null, controls.nameOf(person))]),
      (isShown || !has_example) && h("small", null, teach),
    ),
    has_example &&
      controls.button("", "Show an example", show, { "aria-label": `Show an example: ${title}` }),
  );
}
