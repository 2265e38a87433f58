// Shows a teacher which children need help with the same kind of sum, and lets her put a worked
// example on the projector. It is part of the console, her page for running a lesson. A slip is a
// kind of mistake, such as being out by ten.

import { h } from "../../shared/dom.js";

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
  // The slide "slip:TOPIC" is the example for one topic, and plain "slip" is for the commonest.
  const slide = `slip:${topic}`;
  const isShown = controls.view.slide === slide;
  const label = isShown ? "Hide the example" : "Show an example";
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
      controls.button("", label, () => showExample(controls, isShown ? null : slide), {
        "aria-label": `${label}: ${title}`,
      }),
  );
}

/** @param {Controls} controls */
export const isShowingAnExample = ({ view }) => Boolean(view.slide?.startsWith("slip"));

/**
 * The general button for examples. It offers the commonest slip until some children share a need,
 * and hides any example that has no button of its own.
 * @param {Controls} controls
 */
export function exampleButton(controls) {
  const { slide, needs: groups } = controls.view;
  if (groups.some(({ topic }) => slide === `slip:${topic}`)) return null;
  if (isShowingAnExample(controls))
    return controls.button("", "Hide the slip", () => showExample(controls, null));
  return (
    (!controls.way.real_cards || controls.view.people.some((it) => it.calls > it.right)) &&
    !groups.some((group) => group.has_example) &&
    controls.button("", "Show the commonest slip", () => showExample(controls, "slip"))
  );
}

/**
 * Shows or hides an example. Play is paused while the class looks at it.
 * @param {Controls} controls @param {string | null} slide
 */
function showExample(controls, slide) {
  controls.ask({ do: "show", slide });
  if (controls.view.room.stage === "playing") controls.ask({ do: "pause", paused: slide !== null });
}
