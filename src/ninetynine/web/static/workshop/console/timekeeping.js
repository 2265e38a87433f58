// Shows on the console whether a workshop is ahead of its time or behind, and offers what to drop.
// The server works both out, so that a co-host is told the same.

import { h } from "../../shared/dom.js";
import { request, roomPath } from "../../shared/page.js";

/** @typedef {import("../../shared/console/controls.js").Controls} Controls */

const EVERY_MS = 3000;

/** @type {Timekeeping | null} */
let latest = null;
let known = { at: 0, slide: /** @type {string | null} */ (null) };
let asked = { at: -Infinity, state: "" };

/** @param {Controls} controls */
async function refresh(controls) {
  const { timing, step, slide, planned_minutes: planned, room } = controls.view;
  const state = `${room.stage} ${step} ${slide} ${planned}`;
  if (!timing || (state === asked.state && performance.now() - asked.at < EVERY_MS)) return;
  const asking = (asked = { at: performance.now(), state });
  try {
    const found = await (await request(roomPath("/timekeeping"))).json();
    if (asking.at > known.at) [latest, known] = [found, { at: asking.at, slide }];
    controls.changed();
  } catch {
    // The page already says that the server is away, and this request is made again later.
  }
}

/** How long the slide has been up, or null if that is not known. @param {Controls} controls */
export const slideMs = ({ view }) =>
  latest && known.slide === view.slide ? latest.slide_ms + performance.now() - known.at : null;

/** @param {Controls} controls */
export function aheadOrBehind(controls) {
  refresh(controls);
  if (!latest || !controls.view.timing) return null;
  const { behind, left_ms: leftMs, offer } = latest;
  const left = Math.round(leftMs / 60_000);
  const standing = behind
    ? `${Math.abs(behind)} min ${behind > 0 ? "behind" : "ahead"}`
    : "On time";
  const whole = controls.view.timing.minutes;
  return [
    h(
      "p",
      { role: "status", "aria-label": "Ahead or behind", "aria-live": "off" },
      h("span.badge", { class: behind > 0 && "warn" }, standing),
      left < 0 ? ` ${-left} min over your ${whole}` : ` ${left} of your ${whole} minutes left`,
    ),
    offer && catchUp(controls, offer),
  ];
}

/** @param {Controls} controls @param {CatchUpOffer} offer */
function catchUp(controls, { wanted, left_out: dropped, shortened, minutes }) {
  async function take() {
    controls.refusal = await request(roomPath("/catch-up"), JSON.stringify(wanted)).then(
      () => "",
      (error) => error.message,
    );
    asked.at = -Infinity;
    controls.changed();
  }
  /** @param {string} verb @param {string[]} names */
  const sentence = (verb, names) =>
    names.length > 0 && `${verb} ${names.map((it) => `“${inBrief(it)}”`).join(", ")}. `;
  const parts = controls.view.room.stage === "debrief" ? "slides" : "steps and slides";
  const cuts =
    shortened.length > 2 ? `Shorten ${shortened.length} ${parts}.` : sentence("Shorten", shortened);
  return h(
    "div.row.catch-up",
    null,
    h("p.hint", null, sentence("Drop", dropped), cuts),
    controls.button("", `${dropped.length ? "Drop" : "Shorten"} to save ${minutes} min`, take, {
      "data-never-twice": true,
    }),
  );
}

/** The first few words of a long question. @param {string} text */
function inBrief(text) {
  const words = text.split(" ");
  return words.length > 7 ? `${words.slice(0, 6).join(" ")}…` : text;
}

/**
 * Lets the host time her briefing too. Without it, the briefing is taken to have kept to its minutes.
 * @param {Controls} controls
 */
export function startClockButton(controls) {
  const { timing, started, step, steps } = controls.view;
  if (!timing || started || step !== 0 || steps[0].kind !== "briefing") return null;
  async function start() {
    await controls.ask({ do: "go-to-step", step: 0 });
    asked.at = -Infinity;
  }
  return h(
    "div.row",
    null,
    controls.button("", latest ? "Start the clock again" : "Start the clock", start),
    !latest && h("span.hint", null, "as you begin. Otherwise it starts with the deal."),
  );
}
