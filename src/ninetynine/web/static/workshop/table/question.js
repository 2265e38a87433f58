// The form in which a workshop's participant answers a discussion question on her phone. The answer
// goes by an ordinary request, and not over her connection as a player, so that it is stored
// without her name.

import { h } from "../../shared/dom.js";
import { draftOf } from "../../shared/draft.js";
import { randomId, t } from "../../shared/page.js";

const TOPIC = "answer";
const drafts = draftOf("answer");
/**
 * The answer being written, with its question's number and words.
 * @type {{ question: number, asked: string, text: string }}
 */
let draft = drafts.read() ?? { question: -1, asked: "", text: "" };

/** @param {Partial<typeof draft>} parts */
const change = (parts) => drafts.write((draft = { ...draft, ...parts }));

/** Puts a refused answer back in the box, unless another has been begun. @param {string} text */
export function giveBack(text) {
  change({ text: draft.text || text });
}

/**
 * @param {QuestionView} question
 * @param {import("../../shared/outbox.js").Outbox} outbox @param {() => void} changed
 */
export function questionForm(question, outbox, changed) {
  const [hasMoved, isReworded] = [
    draft.question !== question.number,
    draft.asked !== question.text,
  ];
  // The host may move or reword a question while it is open. Only with both is it another one.
  if (hasMoved || isReworded) {
    const text = hasMoved && isReworded ? "" : draft.text;
    change({ question: question.number, asked: question.text, text });
  }

  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    outbox.send({ topic: TOPIC, path: "/answers", body: { id: randomId(), ...draft } });
    change({ text: "" });
    changed();
  }

  return h(
    "form.panel.stack",
    { onsubmit },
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
        change({ text: target.value });
        outbox.clearNote();
        changed();
      },
    }),
    h("p.hint", null, t("Your name is not kept with your answer.")),
    h("button.primary.big", null, t("Send")),
    h("p", { role: "status" }, outbox.note(TOPIC)),
  );
}
