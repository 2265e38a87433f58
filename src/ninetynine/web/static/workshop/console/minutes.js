// Asks in a workshop's lobby how many minutes there are, and says how the run sheet (its plan) was
// fitted to them.

import { h } from "../../shared/dom.js";

/** @typedef {import("../../shared/console/controls.js").Controls} Controls */

const [FEWEST, MOST] = [20, 120];
const TYPING_PAUSE_MS = 250;

/**
 * The text that the host has typed, which is shown until the room has the number.
 * @type {string | null}
 */
let typed = null;
let isUnsent = false;
let onTheirWay = 0;
let timer = 0;
let sending = Promise.resolve();

const isValid = () => /^\d+$/.test(typed ?? "") && Number(typed) >= FEWEST && Number(typed) <= MOST;

/** Sends any minutes that she has just typed. @param {Controls} controls */
function sendTypedMinutes(controls) {
  clearTimeout(timer);
  if (!isUnsent || !isValid()) return sending;
  const minutes = Number(typed);
  const send = () => controls.ask({ do: "fit-run-sheet", minutes });
  isUnsent = false;
  // One at a time, so that an earlier number cannot overtake a later one.
  sending = (onTheirWay++ ? sending.then(send) : send()).then(() => void onTheirWay--);
  return sending;
}

/**
 * Call this before play begins, after which the minutes cannot be changed. If the box holds a
 * faulty number, this goes to the box and gives false.
 * @param {Controls} controls
 */
export async function settleMinutes(controls) {
  const box = document.getElementById("minutes");
  if (box && typed !== null && !isValid()) {
    box.scrollIntoView({ block: "center" });
    return false;
  }
  await sendTypedMinutes(controls);
  return true;
}

/** @param {Controls} controls */
export function minutesChoice(controls) {
  const { timing, planned_minutes: planned } = controls.view;
  if (!isUnsent && !onTheirWay) typed = null;
  /** @param {{ target: HTMLInputElement }} event */
  function oninput({ target }) {
    [typed, isUnsent] = [target.value, true];
    clearTimeout(timer);
    timer = window.setTimeout(() => sendTypedMinutes(controls), TYPING_PAUSE_MS);
    controls.changed();
  }
  // Half a number is no fault while she is still typing it.
  const isHalf = document.activeElement?.id === "minutes" && /^(\d|1[0-2])?$/.test(typed ?? "");
  const isFaulty = typed !== null && !isValid() && !isHalf;
  return [
    h(
      "div.row.ends.minutes",
      null,
      h(
        "label.field",
        null,
        "Minutes",
        h("input", {
          id: "minutes",
          type: "number",
          inputmode: "numeric",
          min: FEWEST,
          max: MOST,
          value: typed ?? String(timing?.minutes ?? ""),
          "aria-invalid": isFaulty,
          oninput,
          onchange: () => sendTypedMinutes(controls),
          onfocus: (/** @type {{ target: HTMLInputElement }} */ { target }) => target.select(),
        }),
      ),
      h(
        "p",
        null,
        "Planned time: ",
        h("output", { "aria-label": "Planned time" }, Math.ceil(planned)),
        " minutes",
      ),
    ),
    isFaulty &&
      h("p.notice", { role: "alert" }, `Give a whole number of minutes from ${FEWEST} to ${MOST}.`),
    timing && [misfit(controls.view, timing), leftOut(controls.view, timing)],
  ];
}

/** @param {{ title: string }[]} steps */
const titles = (steps) => steps.map((it) => `“${it.title}”`).join(", ");

/** Says why the planned time is not the minutes asked for. @param {ConsoleView} view @param {Timing} timing */
function misfit({ steps, planned_minutes: planned }, { minutes }) {
  const fixed = steps.filter((it) => it.fixed);
  const endless = steps.filter((it) => ["play", "plan"].includes(it.kind) && !it.minutes);
  const because = fixed.length ? `, since you set the minutes of ${titles(fixed)}` : "";
  const lines = [
    planned > minutes &&
      `This run sheet needs at least ${Math.ceil(planned)} minutes${because}. Edit it, or allow more.`,
    planned + 1 <= minutes &&
      `This run sheet fills only ${Math.ceil(planned)} minutes${because}. Edit it to add more.`,
    endless.length > 0 && `Not counted, for want of a time limit: ${titles(endless)}.`,
  ].filter(Boolean);
  return lines.length > 0 && h("p.notice", null, lines.join(" "));
}

/** Lists what there is no time for. @param {ConsoleView} view @param {Timing} timing */
function leftOut({ steps }, { slides }) {
  const spare = slides.filter((it) => !it.minutes);
  const questions = spare.filter((it) => it.id.startsWith("question-"));
  // Two steps may have one title, so each is given with its number.
  const kinds = Object.entries({
    Steps: steps.flatMap((it, at) => (it.left_out ? `${it.title} (step ${at + 1})` : [])),
    Figures: spare.filter((it) => !questions.includes(it)).map((it) => it.name),
    Questions: questions.map((it) => it.name),
  }).filter(([, names]) => names.length);
  if (!kinds.length) return h("p.hint", null, "Nothing is left out.");
  const still = spare.length > 0 && " (you can still show any slide from the debrief’s list)";
  return h(
    "div.hint.cuts",
    null,
    h("p", null, h("b", null, "Left out"), still, ":"),
    h(
      "ul",
      null,
      kinds.map(([kind, names]) => h("li", null, h("b", null, `${kind}: `), names.join(" · "))),
    ),
  );
}
