// Shows the run sheet, which is a workshop's list of steps, on the console (the host's page for
// running the room). It marks the current step, says how far it has got and what to announce next,
// and has the button that goes on. A call is the running total as a player announces it, and a
// reminder is her card of the rules. A `silent` step starts unannounced, to see who notices its new
// rules. In a `quiet` step, players may not talk.

import { h } from "../../shared/dom.js";
import { minutesAndSeconds, roomPath, tn } from "../../shared/page.js";
import { jumpButton } from "./rehearsal.js";
import { sheetWarnings } from "./themes.js";
import { aheadOrBehind, startClockButton } from "./timekeeping.js";

/** @typedef {import("../../shared/console/controls.js").Controls} Controls */

/** @param {StepRow} step */
function detail(step) {
  if (step.left_out) return "left out";
  const minutes = step.minutes > 0 && `${step.minutes} min`;
  const tables =
    step.tables.length > 0 &&
    `${tn("table", "tables", step.tables.length)} ${step.tables.join(", ")}`;
  // `secret_sets` counts the different rule sets that tables are taught without knowing it.
  const rules = step.secret_sets ? `${step.secret_sets} sets of rules` : step.rules;
  return [rules, minutes, tables, step.silent && "silent"].filter(Boolean).join(" · ");
}

/**
 * The words that the host should say to the room before a step.
 * @param {StepRow} step @param {StepRow} [before]
 */
function toSay(step, before) {
  const lines = [
    // With `table_decides`, players judge the calls in place of the app. This is said only once: a
    // "move" step, in which people change tables, normally comes between two such steps.
    step.table_decides &&
      !before?.table_decides &&
      before?.kind !== "move" &&
      "There is no referee. If you doubt a call, challenge it before the next card, and your table votes.",
    step.kind === "plan" && "Next, your table has one goal: its longest round. Make a plan.",
    step.together && "Nobody wins or loses. Which table can play the longest round?",
    step.kind === "move" && "Some of you move on now. Take your reminder with you.",
    step.quiet && "No talking, except to call the count.",
  ].filter(Boolean);
  return (
    lines.length > 0 && h("p.speaker-notes", null, `Before “${step.title}”, say: `, lines.join(" "))
  );
}

/** A sentence on how far the current step has got. @param {Controls} controls */
function progress(controls) {
  const { steps, step: at, room, tables, moves, step_left_ms: left } = controls.view;
  if (room.stage === "stopped") {
    const busy = tables.filter((table) => !["waiting", "over"].includes(table.phase)).length;
    return `Time is up.${busy ? ` Tables finishing their round: ${busy}.` : ""}`;
  }
  // `between` is the kind of the current step, if that is a break in play.
  if (room.between === "move")
    return moves.length
      ? `The projector ${controls.hasPhones ? "and the phones say" : "says"} who moves. Go on once they have sat down.`
      : tables.length < 2
        ? "Nobody can move: it takes two tables."
        : "Nobody is to move on from the groups as they now are. Go on once everyone has sat down.";
  // A "practice" step is one round at each table to learn the game, with no time limit.
  if (steps[at].kind === "practice") {
    if (controls.way.by_ticket) return "Go on once the tables have each played a round.";
    const done = tables.filter((table) => table.rounds_in_step > 0).length;
    return `${done} of ${tables.length} tables have finished their practice round.`;
  }
  if (left === null) return "";
  // `left` was true when the server's snapshot arrived, which was `age` milliseconds ago.
  const ticking = room.clock?.running ? controls.connection.age : 0;
  const silently = steps[at + 1]?.silent ? " The next begins by itself, unannounced." : "";
  return `${minutesAndSeconds(left - ticking)} left in this step.${silently}`;
}

/** @param {Controls} controls */
export function runSheet(controls) {
  const { steps, step: at, room, tables, step_left_ms: left, next_step: nextAt } = controls.view;
  const next = nextAt === null ? null : steps[nextAt];
  const missing = steps
    .slice(at)
    .flatMap((step) => step.tables)
    .filter((it) => tables.length && !tables.some((table) => table.number === it));
  const started = room.stage !== "lobby";
  return h(
    "section.panel.stack.run-sheet",
    { "aria-label": "Run sheet" },
    h(
      "ol.steps",
      null,
      steps.map((step, number) =>
        h(
          "li",
          null,
          controls.button(
            "",
            [h("b", null, step.title), h("small", null, detail(step))],
            () =>
              number !== at &&
              confirm(`Go to “${step.title}” now?`) &&
              controls.ask({ do: "go-to-step", step: number }),
            { "aria-current": number === at ? "step" : null, class: step.left_out && "left-out" },
          ),
        ),
      ),
    ),
    sheetWarnings(controls),
    next && room.stage !== "debrief" && toSay(next, steps[at]),
    missing.length > 0 &&
      h(
        "p.notice",
        null,
        `The run sheet names a table that this room does not have: ${missing.join(", ")}.`,
      ),
    started &&
      room.stage !== "debrief" &&
      h(
        "div.row",
        null,
        next &&
          controls.button(
            ".primary.big",
            `Next: ${next.title}`,
            { do: "go-to-step", step: nextAt ?? at },
            // `double_tap.js` ignores a quick second press of this button, which would skip a step.
            { "data-focus": true, "data-never-twice": true },
          ),
        left !== null && controls.button("", "Add a minute", { do: "add-time", seconds: 60 }),
        h("p", null, progress(controls)),
        controls.way.real_cards &&
          steps[at].silent &&
          steps[at].rules &&
          room.stage === "playing" &&
          h(
            "p.notice",
            null,
            `The silent change is due: swap the tables’ reminder cards for “${steps[at].rules}”.`,
          ),
        jumpButton(controls),
        h("a", { href: roomPath("/run-sheet") }, "Edit the run sheet"),
      ),
    room.stage !== "debrief" && aheadOrBehind(controls),
    startClockButton(controls),
  );
}
