// Shows, as a lesson ends, who did sums and who on the class's list did none. A child who was away
// but has sums was played by someone else, so each name leads to putting that right. A phone stops
// running the room when it ends, so there the names are also shown before the end.

import { h } from "../../shared/dom.js";
import { consolePage, roomPath, tn } from "../../shared/page.js";
import { nameOf } from "../../shared/console/controls.js";

/** @typedef {import("../../shared/console/controls.js").Controls} Controls */

const FOLD = "who-is-here";

/** The person whose sums the teacher is giving to another, on a device that has no reports. */
let doubted = 0;

/** @param {PersonRow} person */
const sumsOf = ({ calls, quick_sums: quick = 0 }) => calls + quick;

/** The children of a lesson in order of name, and those with and without sums.
 * @param {ConsoleView} view */
function register({ people, is_lesson: isLesson, class_id: klass }) {
  const children = people
    .filter((it) => isLesson && it.role === "player" && it.name)
    .sort((one, other) => shortName(one).localeCompare(shortName(other)));
  const present = children.filter((it) => sumsOf(it) > 0);
  const without = children.filter((it) => sumsOf(it) === 0 && klass && !it.unlisted);
  return { children, present, without };
}

/** @param {Controls} controls */
export function whoWasHere(controls) {
  if (register(controls.view).present.length === 0) return null;
  if (controls.view.room.stage === "ended") return names(controls, ".panel");
  return !consolePage.hasReports && controls.fold(FOLD, "Who is here", () => names(controls, ""));
}

/**
 * Asks whether to end the lesson. On a device that has no reports the question lists the names,
 * and they are on screen to be tapped if she cancels.
 * @param {Controls} controls @param {string} question
 */
export function confirmEnd(controls, question) {
  const { present, without } = register(controls.view);
  if (consolePage.hasReports || present.length === 0) return confirm(question);
  const lines = [
    question,
    `Did sums: ${present.map(shortName).join(", ")}.`,
    without.length > 0 && `No sums: ${without.map(shortName).join(", ")}.`,
    "If a child who was away has sums, cancel, and tap the name.",
  ];
  if (confirm(lines.filter(Boolean).join("\n\n"))) return true;
  controls.unfolded.add(FOLD);
  controls.changed();
  document.querySelector(".who-was-here")?.scrollIntoView({ block: "center" });
  return false;
}

/** @param {Controls} controls @param {string} classes */
function names(controls, classes) {
  const { children, present, without } = register(controls.view);
  const asked = present.find((it) => it.id === doubted);
  return h(
    `section.stack.who-was-here${classes}`,
    { key: "who-was-here", "aria-label": "Who was here" },
    asked
      ? whoDidThem(controls, asked, children)
      : [
          h("h2", null, `${tn("{number} child", "{number} children", present.length)} did sums`),
          h("p.hint", null, "Was one away? Tap the name, and say who it was."),
          h(
            "div.register",
            { key: "present" },
            present.map((it) => presentChild(controls, it)),
          ),
          without.length > 0 &&
            h(
              "p",
              null,
              h("b", null, "No sums: "),
              without.map((it, at) => [at > 0 && ", ", h("bdi", null, shortName(it))]),
            ),
        ],
  );
}

/** @param {PersonRow} person */
const shortName = (person) => person.short || nameOf(person);

/** @param {Controls} controls @param {PersonRow} person */
function presentChild(controls, person) {
  const [key, name] = [person.id, h("bdi", null, shortName(person))];
  return consolePage.hasReports
    ? h("a.button", { key, href: roomPath(`/who?person=${person.id}`) }, name)
    : controls.button("", name, () => ask(controls, person.id), { key });
}

/** @param {Controls} controls @param {number} person */
function ask(controls, person) {
  doubted = person;
  controls.changed();
  document.querySelector(".who-was-here")?.scrollIntoView({ block: "nearest" });
}

/** @param {Controls} controls @param {PersonRow} person @param {PersonRow[]} children */
function whoDidThem(controls, person, children) {
  // A child who is still playing gets her own name, so that her next sums count for her too.
  // Sums done only on a device that is passed round say nothing about who is in the seat.
  const isPlaying =
    controls.view.room.stage !== "ended" &&
    person.status === "here" &&
    !person.offline &&
    (controls.way.own_devices || person.calls > 0);
  /** @param {{ to?: number, name?: string }} who */
  async function give({ to, name }) {
    const isDone = await controls.ask({
      do: "give-calls",
      person: person.id,
      to,
      name,
      is_playing: isPlaying,
    });
    if (isDone) ask(controls, 0);
  }
  /** @param {string} value */
  function choose(value) {
    const name = value === "new" && prompt(`Who was playing as ${shortName(person)}?`);
    if (name) give({ name });
    else if (Number(value)) give({ to: Number(value) });
    // This makes the menu anew, so that it shows no choice.
    controls.attempt += 1;
  }
  const likely = children.filter((it) => sumsOf(it) === 0);
  /** @type {[number, string][]} */
  const others = children
    .filter((it) => sumsOf(it) > 0 && it !== person)
    .map((it) => [it.id, shortName(it)]);
  const sums = tn("{number} sum", "{number} sums", sumsOf(person));
  return [
    h("h2", null, `Who did ${sums} as `, h("bdi", null, shortName(person)), "?"),
    h(
      "div.register",
      { key: "likely" },
      likely.map((it) =>
        controls.button("", h("bdi", null, shortName(it)), () => give({ to: it.id })),
      ),
    ),
    h(
      "div.row",
      null,
      controls.select(
        "Someone else",
        [["", "Someone else…"], ...others, ["new", "Someone not listed"]],
        "",
        choose,
        true,
      ),
      controls.button("", "Cancel", () => ask(controls, 0), { "data-focus": true }),
    ),
    !isPlaying &&
      h(
        "p.hint",
        null,
        "You can undo this from the report, on the computer that runs Ninety-Nine.",
      ),
  ];
}
