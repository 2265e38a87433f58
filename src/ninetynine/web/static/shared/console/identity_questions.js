// Asks the host who is who, wherever two children could be meant: for example, when two devices
// claim one name. The app never guesses, since the answer decides whose results are whose. The
// server lists the open questions, and the console (the host's page for running a room) shows each
// as a panel that one tap answers.

import { h } from "../dom.js";
import { tn } from "../page.js";
import { nameOf } from "./controls.js";
import { dealingAccepts, newcomers, waitingDevices } from "./newcomers.js";

/** @typedef {import("./controls.js").Controls} Controls */

/** @typedef {ConsoleView["asked"][number]} Question */

/**
 * With more likely children than this, only the menu is offered. At the start of a lesson, most of
 * the class is likely.
 */
const MOST_BUTTONS = 8;

/** @param {Controls} controls */
export function questions(controls) {
  const { asked, returning } = controls.view;
  // `returning` lists people who seem only to be back on a new device. Several share one panel.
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

/**
 * The person whose seat a second device may be claiming, or 0 if the question is of another kind.
 * @param {Question} question
 */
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

/**
 * The answers to "Who was it?": a button for each likely child, and a menu of everyone else.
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
    // This makes the menu anew, so that it shows no choice.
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

/**
 * Asks who made some calls (answers in the game) on a device that has since lost its name.
 * @param {Controls} controls @param {DisputedCalls} question
 */
function disputedCalls(controls, question) {
  const { dispute, person, calls, by_a_guest: byAGuest } = question;
  const name = controls.nameOf(person);
  const itWasHer = controls.view.tickets ? `It was ${name}` : `It was ${name}, on another device`;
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
      controls.button("", byAGuest ? "It was a visitor to the class" : itWasHer, {
        do: "settle-dispute",
        dispute,
        person,
      }),
    ),
  );
}

/**
 * Asks whether someone who has joined with a name already in use is the same person.
 * @param {Controls} controls @param {Namesakes} question
 */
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
