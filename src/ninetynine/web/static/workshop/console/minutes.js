// Asks in a workshop's lobby how many minutes there are, and says how the run sheet (its plan) was
// fitted to them.

import { h } from "../../shared/dom.js";

/** @typedef {import("../../shared/console/controls.js").Controls} Controls */

const [FEWEST, MOST] = [20, 120];
const TYPING_PAUSE_MS = 250;

/**
 * What she has typed. It is shown until she has left the box and the room has the number.
 * @type {string | null}
 */
let typed = null;
let isUnsent = false;
let onTheirWay = 0;
let timer = 0;
let sending = Promise.resolve();

const isValid = () => /^\d+$/.test(typed ?? "") && Number(typed) >= FEWEST && Number(typed) <= MOST;

/** Sends any minutes that she has just typed. @param {Controls} controls */
export function sendTypedMinutes(controls) {
  clearTimeout(timer);
  if (!isUnsent || !isValid()) return sending;
  const minutes = Number(typed);
  const send = () => controls.ask({ do: "fit-run-sheet", minutes });
  isUnsent = false;
  // One at a time, so that an earlier number cannot overtake a later one.
  sending = (onTheirWay++ ? sending.then(send) : send()).then(() => void onTheirWay--);
  return sending;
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

/** @param {ConsoleView} view @param {Timing} timing */
function leftOut({ steps }, { slides }) {
  const spare = slides.filter((it) => !it.minutes);
  const names = [
    ...steps.filter((it) => it.left_out).map((it) => `The step “${it.title}”`),
    ...spare.map((it) => (it.id.startsWith("question-") ? `“${it.name}”` : it.name)),
  ];
  if (!names.length) return h("p.hint", null, "Nothing is left out.");
  const still = spare.length ? " You can still put any slide up from the debrief’s list." : "";
  return h(
    "p.hint.cuts",
    null,
    h("b", null, "Left out: "),
    names.join(" · "),
    still && h("br"),
    still,
  );
}
