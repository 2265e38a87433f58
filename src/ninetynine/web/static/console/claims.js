// Two devices and one name: each way to put it right is one tap.

import { h } from "../dom.js";
import { nameOf } from "./controls.js";

/** @typedef {import("./controls.js").Controls} Controls */

/** @type {Set<number>} */
const different = new Set();

/** @param {Controls} controls */
export function claims(controls) {
  const { people, room } = controls.view;
  const open = room.stage !== "ended";
  return h(
    "div.claims",
    { "aria-live": "polite" },
    open && people.filter((it) => it.claimed).map((it) => claim(controls, it)),
    open && namesakes(controls),
  );
}

/** @param {Controls} controls @param {PersonRow} person */
function claim(controls, person) {
  const name = nameOf(person);
  /** @type {Omit<ResolveClaimCommand, "how">} */
  const ask = { do: "resolve-claim", person: person.id };
  const free = controls.view.people.filter(
    (it) => it.role === "player" && it.name && (it.status === "expected" || it.status === "absent"),
  );
  function unlisted() {
    const real = prompt(`Who has been playing as ${name}?`);
    if (real) controls.ask({ ...ask, how: "someone-else", name: real });
  }
  return h(
    "section.panel.stack.notice",
    { key: person.id },
    h("h2", null, `Two children say they are ${name}`),
    h(
      "p",
      null,
      `Who has been playing as ${name}${person.table ? ` at table ${person.table}` : ""}? They keep their seat and results under the right name.`,
    ),
    h(
      "div.row",
      null,
      free.map((it) =>
        controls.button("", nameOf(it), { ...ask, how: "someone-else", other: it.id }),
      ),
      controls.button("", "Someone not listed", unlisted),
    ),
    h(
      "div.row",
      null,
      controls.button("", `It is ${name}, on a new device`, { ...ask, how: "new-device" }),
      controls.button("", "Turn the second device away", { ...ask, how: "turn-away" }),
    ),
  );
}

/**
 * A wiped browser joins again as a newcomer with the name of someone who is offline.
 * @param {Controls} controls
 */
function namesakes(controls) {
  const here = controls.view.people.filter((it) => it.role === "player" && it.status === "here");
  const lost = new Map(here.filter((it) => it.offline).map((it) => [it.name.toLowerCase(), it]));
  return here.map((newcomer) => {
    const earlier = lost.get(newcomer.name.toLowerCase());
    if (
      !earlier ||
      earlier.id > newcomer.id ||
      newcomer.offline ||
      newcomer.calls ||
      different.has(newcomer.id)
    )
      return null;
    return h(
      "section.panel.row.notice",
      { key: `same ${newcomer.id}` },
      h("p", null, `${nameOf(earlier)} is offline, and someone of that name has just joined.`),
      controls.button(".primary", "Same person: give back the seat", {
        do: "same-person",
        newcomer: newcomer.id,
        earlier: earlier.id,
      }),
      controls.button("", "Two people", () => different.add(newcomer.id)),
    );
  });
}
