// The box in which a host types the answers that a room calls out in a workshop's debrief, for
// people who have no phone. What she types is shown on the slide at once.

import { h } from "../../shared/dom.js";
import { draftOf } from "../../shared/draft.js";
import { Outbox } from "../../shared/outbox.js";
import { randomId } from "../../shared/page.js";

/** @typedef {import("../../shared/console/controls.js").Controls} Controls */

const TOPIC = "typed";
const drafts = draftOf("typed answer");
/** @type {string} */
let draft = drafts.read() ?? "";
let onAdded = () => {};

/** @param {string} text */
const keep = (text) => drafts.write((draft = text));

const outbox = new Outbox("console", ({ body }, refusal) => {
  if (!refusal) onAdded();
  else if ("text" in body) keep(draft || body.text);
});

/**
 * @param {Controls} controls @param {number} question
 * @param {() => void} added Called when the server has stored an answer.
 */
export function typedAnswerForm(controls, question, added) {
  onAdded = added;
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    const body = { id: randomId(), question, text: draft };
    outbox.send({ topic: TOPIC, path: "/answers/typed", body });
    keep("");
    controls.changed();
  }
  // An answer that has been stored appears in the list, which says enough.
  const note = outbox.note("");
  return h(
    "form.row.ends",
    { onsubmit, key: TOPIC },
    h(
      "label.field.grow",
      null,
      "An answer from the room",
      h("input", {
        maxlength: 280,
        required: true,
        autocomplete: "off",
        dir: "auto",
        value: draft,
        /** @param {{ target: HTMLInputElement }} event */
        oninput({ target }) {
          keep(target.value);
          outbox.clearNote();
          controls.changed();
        },
      }),
    ),
    h("button", null, "Add to the slide"),
    h("span.hint", { role: "status" }, note),
  );
}
