// Shows the debrief, the slides and discussion that close a workshop, on a participant's phone. It
// has the current slide, and a form for whatever the host asks of the room: an answer, a guess or a
// vote.

import { inWesternDigits, typeDigit } from "../../shared/digits.js";
import { h } from "../../shared/dom.js";
import { Fetched, serverHtml } from "../../shared/fetched.js";
import { Outbox } from "../../shared/outbox.js";
import { roomPage, stored, t } from "../../shared/page.js";
import { giveBack, questionForm } from "./question.js";

const slide = new Fetched();
const storage = stored("sessionStorage", `said ${roomPage.code}`);
/**
 * The guess and vote that this phone has given for the current slide.
 * @type {{ slide: string, guess: string, vote: string }}
 */
let said = storage.read() ?? { slide: "", guess: "", vote: "" };
let redraw = () => {};

const outbox = new Outbox("phone", ({ topic, body }, refusal) => {
  if (refusal && "text" in body) giveBack(body.text);
  if (!refusal && "key" in body && topic === said.slide)
    storage.write(Object.assign(said, { vote: body.key }));
  redraw();
});

/**
 * The whole screen, or null if no slide or question is up.
 * @param {PlayerView} view @param {() => void} changed
 */
export function debriefScreen(view, changed) {
  if (roomPage.screen !== "player" || !(view.slide || view.question)) return null;
  redraw = changed;
  const id = view.slide?.id ?? "";
  if (said.slide !== id) {
    said = { slide: id, guess: "", vote: "" };
    outbox.clearNote();
  }
  // `showings` is a counter that changes whenever the slide must be fetched again.
  if (view.slide) slide.follow("/phone-slide", `${id} ${view.slide.showings}`, changed);
  /** @type {PhoneSlide} */
  const { html, guess, ballot } = slide.version.startsWith(`${id} `) ? JSON.parse(slide.text) : {};
  // Beside the form for a question, the slide is worth showing only once it has people's answers.
  const isAnswered = html?.includes('class="answers"');
  const noteWithoutForm = !(view.question || guess || ballot) && outbox.note("no form");
  return h(
    "section.on-phone",
    null,
    view.table_device &&
      (view.question || guess || ballot) &&
      h(
        "p",
        null,
        view.question
          ? t("Pass the phone round: everyone may send an answer.")
          : t("This phone speaks for the whole table, so agree first."),
      ),
    view.question && questionForm(view.question, outbox, changed),
    guess && guessForm(guess),
    ballot && ballotForm(ballot),
    noteWithoutForm && h("p.notice", { role: "status" }, noteWithoutForm),
    html && (!view.question || isAnswered) && serverHtml(html),
  );
}

/** @param {string} path @param {NewGuess | NewVote} body */
function send(path, body) {
  outbox.send({ topic: said.slide, path, body });
  redraw();
}

/** @param {GuessWanted} wanted */
function guessForm(wanted) {
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    send("/guesses", { slide: wanted.slide, value: Number(inWesternDigits(said.guess)) });
  }
  return h(
    "form.panel.stack",
    { onsubmit, key: wanted.slide },
    h("h2", null, wanted.question),
    h(
      "label.guess",
      null,
      t("Your guess"),
      h("input", {
        inputmode: "numeric",
        autocomplete: "off",
        pattern: "\\s*\\p{Nd}{1,3}\\s*",
        title: "0–100",
        required: true,
        value: said.guess,
        "data-focus": true,
        /** @param {KeyboardEvent & { target: HTMLInputElement }} event */
        onkeydown: (event) => typeDigit(event, event.target),
        /** @param {{ target: HTMLInputElement }} event */
        oninput({ target }) {
          storage.write(Object.assign(said, { guess: target.value }));
          outbox.clearNote();
          redraw();
        },
      }),
      wanted.unit,
    ),
    h("button.primary.big", null, t("Send")),
    h("p", { role: "status" }, outbox.note(said.slide)),
  );
}

/** @param {Ballot} ballot */
function ballotForm({ question, title, answers }) {
  return h(
    "div.panel.stack.ballot",
    { role: "group", "aria-labelledby": "ballot" },
    h("h2", { id: "ballot", dir: "auto" }, title),
    h("p", { role: "status" }, outbox.note(said.slide) || t("Vote for one.")),
    answers.map(({ key, text }) =>
      h(
        "button",
        {
          key,
          type: "button",
          dir: "auto",
          "aria-pressed": key === said.vote,
          onclick: () => send("/votes", { question, key }),
        },
        text,
      ),
    ),
  );
}
