// Wherever two children could be meant, the host is asked. Each answer is one tap.

import { h } from "../dom.js";
import { tn } from "../page.js";
import { nameOf } from "./controls.js";
import { rename } from "./renaming.js";

/** @typedef {import("./controls.js").Controls} Controls */

/** @typedef {ConsoleView["asked"][number]} Question */

const MOST_NEWCOMERS = 6;
const MOST_TO_READ_BEFORE_DEALING = 40;
/** At the start of a lesson, most of the class is likely. */
const MOST_BUTTONS = 8;

/** @param {Controls} controls */
export function questions(controls) {
  const { asked, returning } = controls.view;
  const together = asked.filter((it) => returning.length > 1 && returning.includes(seatIn(it)));
  /** @param {Question} it */
  const one = (it) =>
    (it.about === "two-devices" && twoDevices(controls, it)) ||
    (it.about === "disputed-calls" && disputedCalls(controls, it)) ||
    (it.about === "namesakes" && namesakes(controls, it));
  return h(
    "div.questions",
    { "aria-live": "polite" },
    controls.view.waiting_devices > 0 &&
      controls.view.room.stage !== "ended" &&
      waitingDevices(controls),
    together.length > 0 && allBack(controls, () => together.map(one)),
    asked.filter((it) => !together.includes(it)).map(one),
    !dealingAccepts(controls) && newcomers(controls),
  );
}

/** With no class, the names wait below the button that deals. @param {Controls} controls */
export const dealingAccepts = ({ view }) => !view.class_id && view.room.stage === "lobby";

/** @param {Controls} controls */
function waitingDevices(controls) {
  const count = controls.view.waiting_devices;
  const them = count === 1 ? "it" : "them";
  return h(
    "section.panel.stack.notice",
    { key: "waiting" },
    h("h2", null, `${count === 1 ? "1 device is" : `${count} devices are`} waiting to join`),
    h(
      "p",
      null,
      "A device that typed the room code, and is new to this class, sees no names until you let it in.",
    ),
    h(
      "div.row",
      null,
      controls.button(".primary", `Let ${them} in`, { do: "admit-waiting", let_in: true }),
      controls.button("", `Turn ${them} away`, { do: "admit-waiting", let_in: false }),
    ),
  );
}

/** The seat that a second device may be for, or else 0. @param {Question} question */
function seatIn(question) {
  if (question.about === "unlisted") return 0;
  return question.about === "namesakes" ? question.earlier : question.person;
}

/** @param {Controls} controls @param {() => import("../dom.js").Child} oneByOne */
function allBack(controls, oneByOne) {
  const people = controls.view.returning;
  return h(
    "section.panel.stack.notice",
    { key: "returning" },
    h("h2", null, `${people.length} players are back on new devices`),
    h(
      "p",
      null,
      people.map((id, at) => [at > 0 && ", ", h("bdi", null, controls.nameOf(id))]),
    ),
    h(
      "div.row",
      null,
      controls.button(".primary", "Allow them all", { do: "let-back-in", people }),
    ),
    controls.fold("returning", "Decide one by one", oneByOne),
  );
}

/** @param {Controls} controls */
export function clearButton(controls) {
  const { newcomers: count, class_id: hasClass, asked } = controls.view;
  const claims = asked.filter((it) => it.about === "two-devices").length;
  const parts = [
    count > 0 && `remove the ${count} who ${hasClass ? "are not on the list" : "have not played"}`,
    hasClass && "free the names whose devices left without playing",
    claims > 0 && "turn away the other devices that want a taken name",
  ];
  const question = `This will ${parts.filter(Boolean).join("; ")}. Go on?`;
  const clear = () => confirm(question) && controls.ask({ do: "clear-newcomers" });
  return count + claims > 1 && controls.button("", "Clear all newcomers", clear);
}

/**
 * The likely children as buttons, and then everyone else.
 * @param {Controls} controls
 * @param {TwoDevices | DisputedCalls} question
 * @param {(who: { person: number } | { name: string }) => Command} answer
 */
function whoWasIt(controls, { person, likely: all }, answer) {
  const likely = all.length > MOST_BUTTONS ? [] : all;
  const others = controls.view.people.filter(
    (it) => it.role === "player" && it.name && it.id !== person && !likely.includes(it.id),
  );
  /** @param {string} value */
  function choose(value) {
    const name = value === "new" && prompt(`Who was playing as ${controls.nameOf(person)}?`);
    if (name) controls.ask(answer({ name }));
    else if (Number(value)) controls.ask(answer({ person: Number(value) }));
    controls.attempt += 1;
  }
  /** @type {[string | number, string][]} */
  const options = others.map((it) => [it.id, nameOf(it)]);
  return h(
    "div.row",
    null,
    likely.map((id) =>
      controls.button("", controls.nameOf(id), answer({ person: id }), { key: id }),
    ),
    controls.select(
      "Someone else",
      [
        ["", likely.length ? "Someone else…" : "Choose who…"],
        ...options,
        ["new", "Someone not listed"],
      ],
      "",
      choose,
      true,
    ),
  );
}

/** @param {Controls} controls @param {TwoDevices} question */
function twoDevices(controls, question) {
  const { person } = question;
  const name = controls.nameOf(person);
  const table = controls.view.people.find((it) => it.id === person)?.table;
  /** @type {Omit<ResolveClaimCommand, "how">} */
  const ask = { do: "resolve-claim", person };
  function namesake() {
    const typed = prompt("The name of the child on the second device", name.split(" ")[0]);
    if (typed) controls.ask({ ...ask, how: "namesake", name: typed });
  }
  return h(
    "section.panel.stack.notice",
    { key: `two ${person}` },
    h("h2", null, `Two children say they are ${name}`),
    h(
      "p",
      null,
      `Who has been playing as ${name}${table ? ` at table ${table}` : ""}? Their results go to the right name.`,
    ),
    whoWasIt(controls, question, (who) => ({
      ...ask,
      how: "someone-else",
      ...("person" in who ? { other: who.person } : who),
    })),
    h(
      "div.row",
      null,
      controls.button("", `It is ${name}, on a new device`, { ...ask, how: "new-device" }),
      controls.button("", "The second is a different child", namesake),
      controls.button("", "Turn the second device away", { ...ask, how: "turn-away" }),
    ),
  );
}

/** @param {Controls} controls @param {DisputedCalls} question */
function disputedCalls(controls, question) {
  const { dispute, person, calls } = question;
  const name = controls.nameOf(person);
  return h(
    "section.panel.stack.notice",
    { key: `dispute ${dispute}` },
    h("h2", null, `Who played as ${name}?`),
    h(
      "p",
      null,
      `Someone made ${tn("{number} call", "{number} calls", calls)} as ${name} earlier. Tap who it was, and they count for that child.`,
    ),
    whoWasIt(controls, question, (who) => ({ do: "settle-dispute", dispute, ...who })),
    h(
      "div.row",
      null,
      controls.button("", `It was ${name}, on another device`, {
        do: "settle-dispute",
        dispute,
        person,
      }),
    ),
  );
}

/** @param {Controls} controls @param {Namesakes} question */
function namesakes(controls, { newcomer, earlier }) {
  return h(
    "section.panel.row.notice",
    { key: `same ${newcomer} ${earlier}` },
    h(
      "p",
      null,
      `Is ${controls.nameOf(newcomer)} the same person as ${controls.nameOf(earlier)}, on another device?`,
    ),
    controls.button(".primary", "Same person: give back the seat", {
      do: "same-person",
      newcomer,
      earlier,
    }),
    controls.button("", "Two people", { do: "tell-apart", pair: [newcomer, earlier] }),
  );
}

/** @param {Controls} controls */
export function newcomers(controls) {
  const { asked, class_id: hasClass } = controls.view;
  const unlisted = asked.filter((it) => it.about === "unlisted");
  if (!unlisted.length) return null;
  const people = unlisted.map((it) => it.person);
  /** @param {Unlisted} question */
  function row({ person, likely }) {
    const name = controls.nameOf(person);
    /** @param {string} label @param {Command | (() => unknown)} action */
    const button = (label, action) =>
      controls.button("", label, action, { "aria-label": `${label}: ${name}` });
    return h(
      "li",
      { key: person },
      h("b", null, h("bdi", null, name)),
      h(
        "span.row",
        null,
        button(likely.length ? "Accept as a different child" : "Accept", {
          do: "accept-names",
          people: [person],
        }),
        likely.map((other) =>
          button(`It is ${controls.nameOf(other)}`, { do: "really-is", person, other }),
        ),
        button("Rename", () => rename(controls, person)),
        button("Remove", { do: "remove", person }),
      ),
    );
  }
  const most = hasClass ? MOST_NEWCOMERS : MOST_TO_READ_BEFORE_DEALING;
  return h(
    "section.panel.notice",
    { key: "unlisted" },
    h("h2", null, hasClass ? "Not on the list" : "Names for the projector"),
    h(
      "p.hint",
      null,
      `They can play. The projector says “Guest” until you accept the name${dealingAccepts(controls) ? ", which dealing does for all" : ""}.`,
    ),
    h("ul.listing", null, unlisted.slice(0, most).map(row)),
    h(
      "div.row",
      null,
      unlisted.length > most && h("p", null, `And ${unlisted.length - most} more.`),
      !hasClass &&
        people.length > 1 &&
        controls.button("", "Accept all", { do: "accept-names", people }),
      hasClass && clearButton(controls),
    ),
  );
}
