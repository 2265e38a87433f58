// Stepping through the slides, with speaker's notes, and choosing which answers are shown.

import { h } from "../dom.js";
import { minutesAndSeconds, request, roomPath, tn } from "../page.js";
import { endButton } from "./playing.js";

/** @typedef {import("./controls.js").Controls} Controls */

const ANSWERS_EVERY_MS = 2000;

/** @type {Slide[]} */
let slides = [];
/** @type {Answer[]} */
let answers = [];
let asked = { at: -Infinity, lookedFor: "", outlineFor: "" };
let current = { id: "", since: 0 };

/** @param {Controls} controls */
async function refresh(controls) {
  const { step, sheet_edits: edits, settings } = controls.view;
  const state = `${step} ${edits} ${settings.devices}`;
  if (asked.lookedFor === state && performance.now() - asked.at < ANSWERS_EVERY_MS) return;
  asked = { ...asked, at: performance.now(), lookedFor: state };
  try {
    if (asked.outlineFor !== state) {
      const outline = await (await request(roomPath("/debrief"))).json();
      if (asked.lookedFor === state) [slides, asked.outlineFor] = [outline, state];
    }
    answers = await (await request(roomPath("/answers"))).json();
    controls.changed();
  } catch {
    // The connection's own notice says that the server is away, and this is tried again.
  }
}

/** @param {Controls} controls */
export function debrief(controls) {
  refresh(controls);
  const at = slides.findIndex((it) => it.id === controls.view.slide);
  const slide = slides[at];
  if (current.id !== (slide?.id ?? "")) current = { id: slide?.id ?? "", since: performance.now() };
  /** @param {number} to @returns {ShowCommand} */
  const go = (to) => ({ do: "show", slide: slides[to]?.id ?? null });
  const minutes = slides.reduce((sum, it) => sum + it.minutes, 0);
  return h(
    "section.panel.stack.next-step",
    null,
    h(
      "p.hint",
      null,
      slide
        ? `Slide ${at + 1} of ${slides.length} · allow ${slide.minutes} min · shown for ${minutesAndSeconds(performance.now() - current.since)}`
        : `${tn("{number} slide", "{number} slides", slides.length)}, about ${minutes} minutes. They show on the projector page.`,
    ),
    h("h2", null, slide?.title ?? "The debrief"),
    slide && h("p.speaker-notes", null, slide.notes),
    h(
      "div.row",
      null,
      controls.button("", "Back", go(at - 1), { disabled: !slide, "aria-keyshortcuts": "PageUp" }),
      controls.button(
        ".primary.big",
        !slide
          ? "Show the first slide"
          : at + 1 < slides.length
            ? "Next slide"
            : "Close the slides",
        go(at + 1),
        { disabled: !slides.length, "data-focus": true, "aria-keyshortcuts": "PageDown" },
      ),
      slide?.answered &&
        controls.toggle("Open on phones", controls.view.question !== null, (on) =>
          controls.ask({ do: "show", slide: slide.id, question: on ? slide.question : null }),
        ),
    ),
    slide && answerList(controls, slide),
    h(
      "div.row",
      null,
      h("a.button", { href: roomPath("/slides") }, "See all slides"),
      h("a.button", { href: roomPath("/handout") }, "Handout"),
      h("a.button", { href: roomPath("/run-sheet") }, "Edit the questions"),
      controls.view.room.stage !== "ended" && endButton(controls),
    ),
  );
}

/** @param {Controls} controls @param {Slide} slide */
function answerList(controls, slide) {
  const given = answers.filter((it) => it.question === slide.question);
  /** @param {Answer} answer @param {boolean} shown */
  async function choose(answer, shown) {
    /** @type {AnswerToShow} */
    const choice = { id: answer.id, shown };
    try {
      await request(roomPath("/answers/show"), JSON.stringify(choice));
      await controls.ask({ do: "show", slide: slide.id, question: controls.view.question });
    } catch (error) {
      controls.refusal = /** @type {Error} */ (error).message;
      controls.attempt += 1;
    }
  }
  return (
    given.length > 0 &&
    h(
      "fieldset",
      null,
      h(
        "legend",
        null,
        `${tn("{number} answer", "{number} answers", given.length)}. Tick those to show and to print.`,
      ),
      given.map((it) =>
        h(
          "div",
          { key: it.id },
          controls.toggle(h("bdi", null, it.text), it.shown, (on) => choose(it, on)),
        ),
      ),
    )
  );
}

// A presenter's clicker sends these keys.
addEventListener("keydown", (event) => {
  const button =
    /^Page(Up|Down)$/.test(event.key) &&
    document.querySelector(`[aria-keyshortcuts="${event.key}"]`);
  if (!(button instanceof HTMLButtonElement)) return;
  event.preventDefault();
  // Not by a click, or quick presses would be taken for a double tap.
  if (!button.disabled) button.onclick?.(new PointerEvent("click"));
});
