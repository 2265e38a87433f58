// The host's controls for the debrief, the slides and discussion that close a workshop. On the
// console, her page for running the room, she steps through the slides with speaker's notes. She
// can have the room guess a figure before it is shown, and open a question on people's phones.

import { h } from "../../shared/dom.js";
import { consolePage, minutesAndSeconds, request, roomPath, tn } from "../../shared/page.js";
import { answerList, sentIn } from "./answers.js";
import { endButton } from "../../shared/console/playing.js";

/** @typedef {import("../../shared/console/controls.js").Controls} Controls */

const RETRY_MS = 2000;
/** A slide's id with this prefix shows the slide's question to guess, in place of its figure. */
const GUESS = "guess:";

/** @type {Slide[]} */
let slides = [];
/** The slides that this workshop does not get, each with the reason. @type {LeftOut[]} */
let leftOut = [];
let askedFor = "";
/**
 * True once the host has had the room guess. The main button and the clicker then stop at each
 * slide's guess.
 */
let asksFirst = false;
let current = { id: "", since: 0 };

/** @param {Controls} controls */
async function refresh(controls) {
  // `revision` changes whenever the slides may have changed.
  const state = String(controls.view.revision);
  if (askedFor === state) return;
  askedFor = state;
  try {
    const found = await Promise.all(
      ["/debrief", "/left-out"].map(async (path) => (await request(roomPath(path))).json()),
    );
    if (askedFor === state) [slides, leftOut] = found;
    controls.changed();
  } catch {
    // The page already says that the server is away, so the failure needs no message.
    setTimeout(() => (askedFor = ""), RETRY_MS);
  }
}

/**
 * The label and command for going forward: from a guess to the true figure, then through any pages
 * of answers, and then to the next slide.
 * @param {Controls} controls @param {number} at @param {number} pages
 * @returns {[label: string, command: ShowCommand]}
 */
function forwardCommand({ view }, at, pages) {
  const { slide, question, page, voting } = view;
  if (slide?.startsWith(GUESS) && at >= 0)
    return ["Show what happened", { do: "show", slide: slides[at].id }];
  if (page + 1 < pages)
    return ["More answers", { do: "show", slide, question, voting, page: page + 1 }];
  const label =
    at < 0 ? "Show the first slide" : slides[at + 1] ? "Next slide" : "Close the slides";
  return [label, { do: "show", slide: slides[at + 1]?.id ?? null }];
}

/** @param {Controls} controls @param {number} at @returns {ShowCommand} */
function backCommand({ view: { slide, question, page, voting } }, at) {
  return page > 0
    ? { do: "show", slide, question, voting, page: page - 1 }
    : { do: "show", slide: slides[at - 1]?.id ?? null };
}

/** The index of the current slide, or -1 if none is up. @param {Controls} controls */
const placeOfSlide = ({ view }) =>
  slides.findIndex((it) => it.id === view.slide?.replace(GUESS, ""));

/**
 * The commands for Back and Next alone, for the projector's page, which must not show the notes.
 * @param {Controls} controls
 */
export function slideCommands(controls) {
  refresh(controls);
  const at = placeOfSlide(controls);
  const [, next] = forwardCommand(controls, at, sentIn(controls)?.pages ?? 1);
  return { back: at < 0 ? null : backCommand(controls, at), next: slides.length ? next : null };
}

/** @param {Controls} controls */
export function debrief(controls) {
  refresh(controls);
  const up = controls.view.slide ?? "";
  const guessing = up.startsWith(GUESS);
  const at = placeOfSlide(controls);
  const slide = slides[at];
  if (current.id !== up) current = { id: up, since: performance.now() };
  const sent = sentIn(controls);
  const [label, onward] = forwardCommand(controls, at, sent?.pages ?? 1);
  // The next slide, if going forward leads to it, and not to a true figure or more answers.
  const next = onward.slide === slides[at + 1]?.id ? slides[at + 1] : undefined;
  /** @param {boolean} wanted */
  const goOn = (wanted) => () => {
    asksFirst = wanted;
    controls.ask(wanted ? { do: "show", slide: GUESS + next?.id } : onward);
  };
  const guessLabel = "Let the room guess first";
  const byGuess = asksFirst && next?.guess;
  const minutes = slides.reduce((sum, it) => sum + it.minutes, 0);
  return h(
    "section.panel.stack.next-step",
    null,
    h(
      "p.hint",
      null,
      slide
        ? `Slide ${at + 1} of ${slides.length} · allow ${slide.minutes} min · shown for ${minutesAndSeconds(performance.now() - current.since)}`
        : `${tn("{number} slide", "{number} slides", slides.length)}, about ${minutes} minutes. They show on the projector page${controls.hasPhones ? " and on phones" : ""}.`,
    ),
    h("h2", null, (guessing ? slide?.guess?.question : slide?.title) ?? "The debrief"),
    slide &&
      h("p.speaker-notes", null, guessing ? `Guesses so far: ${sent?.guesses ?? 0}` : slide.notes),
    h(
      "div.row",
      null,
      controls.button("", "Back", backCommand(controls, at), {
        disabled: !slide,
        "aria-keyshortcuts": "PageUp",
      }),
      controls.button(".primary.big", byGuess ? guessLabel : label, byGuess ? goOn(true) : onward, {
        disabled: !slides.length,
        "data-focus": true,
        "aria-keyshortcuts": "PageDown",
      }),
      controls.hasPhones &&
        next?.guess &&
        controls.button("", asksFirst ? label : guessLabel, goOn(!asksFirst)),
      controls.hasPhones && slide?.answered && phoneSwitches(controls, slide, sent?.answers ?? []),
    ),
    slide && slide.question !== null && answerList(controls, slide.question, sent?.answers ?? []),
    !slide &&
      leftOut.map((it) => h("p.hint", null, "Left out: ", h("b", null, it.name), `. ${it.why}`)),
    h(
      "div.row",
      null,
      h("a.button", { href: roomPath("/slides") }, "See all slides"),
      consolePage.hasReports && h("a.button", { href: roomPath("/handout") }, "Handout"),
      consolePage.hasReports &&
        h("a.button", { href: roomPath("/summary") }, "Summary for the client"),
      h("a.button", { href: roomPath("/run-sheet") }, "Edit the questions"),
      controls.view.room.stage !== "ended" && endButton(controls),
    ),
  );
}

/**
 * The switches that let phones answer the slide's question or vote on the answers. Only one can be
 * on.
 * @param {Controls} controls @param {Slide} slide @param {Gathered[]} answers
 */
function phoneSwitches(controls, { id, question }, answers) {
  const { question: open, voting } = controls.view;
  return [
    controls.toggle("Open on phones", open !== null, (on) =>
      controls.ask({ do: "show", slide: id, question: on ? question : null }),
    ),
    (voting || answers.filter((it) => it.shown).length > 1) &&
      controls.toggle("Vote on those shown", voting, (on) =>
        controls.ask({ do: "show", slide: id, voting: on }),
      ),
  ];
}

// A presenter's clicker sends these keys.
addEventListener("keydown", (event) => {
  const button =
    /^Page(Up|Down)$/.test(event.key) &&
    document.querySelector(`[aria-keyshortcuts="${event.key}"]`);
  if (!(button instanceof HTMLButtonElement)) return;
  event.preventDefault();
  // The handler is called directly, since quick clicks would be ignored as a double tap.
  if (!button.disabled) button.onclick?.(new PointerEvent("click"));
});
