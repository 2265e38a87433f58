// The host's controls for the debrief, the slides and discussion that close a workshop. On the
// console, her page for running the room, she steps through the slides with speaker's notes. She
// can have the room guess a figure before it is shown, and open a question on people's phones.

import { h } from "../../shared/dom.js";
import { consolePage, minutesAndSeconds, request, roomPath, tn } from "../../shared/page.js";
import { answerList, sentIn } from "./answers.js";
import { aheadOrBehind, slideMs } from "./timekeeping.js";
import { turnSlide } from "../turning.js";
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

/** @param {Controls} controls */
export function debrief(controls) {
  refresh(controls);
  const { slide: up, page, slides_shown: shown, guesses_first: guessesFirst } = controls.view;
  const guessing = Boolean(up?.startsWith(GUESS));
  const spare = leftOut.flatMap((it) => it.slide ?? []);
  const slide = [...slides, ...spare].find((it) => it.id === up?.replace(GUESS, ""));
  // A slide that was left out for time does not move her place among the others.
  const places = shown.map((id) => slides.findIndex((it) => it.id === id));
  const at = up ? (places.filter((it) => it >= 0).pop() ?? -1) : -1;
  const sent = sentIn(controls);
  const hasMore = page + 1 < (sent?.pages ?? 1);
  // The next slide, if going forward leads to it, and not to a true figure or more answers.
  const next = guessing || hasMore ? undefined : slides[at + 1];
  const toNext = slide ? (next ? "Next slide" : "Close the slides") : "Show the first slide";
  const label = guessing ? "Show what happened" : hasMore ? "More answers" : toNext;
  /** @param {Pick<SlideTurn, "back" | "guess">} how */
  const turn = (how) => () => turnSlide(controls.connection, how, controls);
  const guessLabel = "Let the room guess first";
  const minutes = slides.reduce((sum, it) => sum + it.minutes, 0);
  return h(
    "section.panel.stack.next-step",
    null,
    h(
      "p.hint",
      null,
      slide
        ? aboutSlide(controls, slide)
        : `${tn("{number} slide", "{number} slides", slides.length)}, about ${minutes} minutes. They show on the projector page${controls.hasPhones && controls.way.uses_devices ? " and on phones" : ""}.`,
    ),
    h("h2", null, (guessing ? slide?.guess?.question : slide?.title) ?? "The debrief"),
    slide &&
      h("p.speaker-notes", null, guessing ? `Guesses so far: ${sent?.guesses ?? 0}` : slide.notes),
    h(
      "div.row",
      null,
      controls.button("", "Back", turn({ back: true }), {
        disabled: !slide,
        "aria-keyshortcuts": "PageUp ArrowLeft",
      }),
      controls.button(".primary.big", guessesFirst && next?.guess ? guessLabel : label, turn({}), {
        disabled: !slides.length,
        "data-focus": true,
        "data-clicker": true,
        "aria-keyshortcuts": "PageDown ArrowRight Space",
      }),
      controls.hasPhones &&
        next?.guess &&
        controls.button("", guessesFirst ? label : guessLabel, turn({ guess: !guessesFirst })),
      controls.hasPhones && slide?.answered && phoneSwitches(controls, slide, sent?.answers ?? []),
    ),
    slide && slide.question !== null && answerList(controls, slide.question, sent?.answers ?? []),
    aheadOrBehind(controls),
    !slide &&
      leftOut.map(
        (it) => !it.slide && h("p.hint", null, "Left out: ", h("b", null, it.name), `. ${it.why}`),
      ),
    controls.fold("slides", "Go to a slide", () => [
      slideList(controls, slides, slide),
      spare.length > 0 && [h("h3", null, "Left out for time"), slideList(controls, spare, slide)],
    ]),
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

/** @param {Controls} controls @param {Slide} slide */
function aboutSlide(controls, slide) {
  const [at, ms] = [slides.indexOf(slide), slideMs(controls)];
  return [
    at < 0 ? "An extra slide" : `Slide ${at + 1} of ${slides.length}`,
    `allow ${slide.minutes} min`,
    ms !== null && `shown for ${minutesAndSeconds(ms)}`,
  ]
    .filter(Boolean)
    .join(" · ");
}

/**
 * A button for each slide. The one that is up does nothing, so that its answering stays open.
 * @param {Controls} controls @param {Slide[]} listed @param {Slide} [up]
 */
function slideList(controls, listed, up) {
  /** @param {Slide} slide */
  const button = (slide) =>
    controls.button(
      "",
      [h("bdi", null, slide.title), " ", h("small", null, `${slide.minutes} min`)],
      () => slide !== up && controls.ask({ do: "show", slide: slide.id }),
      { "aria-current": slide === up ? "true" : null },
    );
  return h(
    "ol.slide-list",
    null,
    listed.map((it) => h("li", { key: it.id }, button(it))),
  );
}
