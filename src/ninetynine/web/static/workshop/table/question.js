// The form in which a workshop's participant answers a discussion question on her phone. The answer
// goes by an ordinary request, and not over her connection as a player, so that it is stored
// without her name.

import { h } from "../../shared/dom.js";
import { randomId, request, roomPath, t } from "../../shared/page.js";

/**
 * The answer being written. Its random `id` lets the server store it once, even if it is sent
 * twice.
 */
let draft = { question: -1, id: "", text: "", note: "" };

/** @param {QuestionView} question @param {() => void} changed */
export function questionForm(question, changed) {
  if (draft.question !== question.number)
    draft = { question: question.number, id: randomId(), text: "", note: "" };

  /** @param {Event} event */
  async function send(event) {
    event.preventDefault();
    const sent = draft;
    /** @type {NewAnswer} */
    const answer = { id: sent.id, question: sent.question, text: sent.text };
    try {
      await request(roomPath("/answers"), JSON.stringify(answer));
      Object.assign(sent, { id: randomId(), text: "", note: t("Sent. Thank you!") });
    } catch (error) {
      sent.note = /** @type {Error} */ (error).message;
    }
    changed();
  }

  return h(
    "form.panel.stack",
    { onsubmit: send },
    h("h2", null, h("label", { for: "answer", dir: "auto" }, t(question.text))),
    h("textarea", {
      id: "answer",
      rows: 5,
      maxlength: 280,
      required: true,
      dir: "auto",
      "data-focus": true,
      value: draft.text,
      /** @param {{ target: HTMLTextAreaElement }} event */
      oninput({ target }) {
        Object.assign(draft, { text: target.value, note: "" });
        changed();
      },
    }),
    h("p.hint", null, t("Your name is not kept with your answer.")),
    h("button.primary.big", null, t("Send")),
    h("p", { role: "status" }, draft.note),
  );
}
