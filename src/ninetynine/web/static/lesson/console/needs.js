// Children who share a need, and a worked example of it for the projector.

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
function groupRow(controls, { topic, title, teach, people }) {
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
      isShown && h("small", null, teach),
    ),
    controls.button("", label, () => showExample(controls, isShown ? null : slide), {
      "aria-label": `${label}: ${title}`,
    }),
  );
}

/** @param {Controls} controls */
export const isShowingAnExample = ({ view }) => Boolean(view.slide?.startsWith("slip"));

/**
 * The commonest slip stands in until a need shows, and any example can be taken down.
 * @param {Controls} controls
 */
export function exampleButton(controls) {
  const { slide, needs: groups } = controls.view;
  if (groups.some(({ topic }) => slide === `slip:${topic}`)) return null;
  if (isShowingAnExample(controls))
    return controls.button("", "Hide the slip", () => showExample(controls, null));
  return (
    groups.length === 0 &&
    controls.button("", "Show the commonest slip", () => showExample(controls, "slip"))
  );
}

/** Play pauses while the class looks. @param {Controls} controls @param {string | null} slide */
function showExample(controls, slide) {
  controls.ask({ do: "show", slide });
  if (controls.view.room.stage === "playing") controls.ask({ do: "pause", paused: slide !== null });
}
