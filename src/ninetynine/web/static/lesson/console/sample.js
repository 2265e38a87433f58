// The teacher's controls for the sample game, in which one group plays on the projector with open
// hands to teach the class. On the console, her page for running the lesson, she chooses its
// players and then steps through its turns.

import { h } from "../../shared/dom.js";
import { roomPath } from "../../shared/page.js";
import { nameAt } from "../../play/narration.js";
import { nameOf } from "../../shared/console/controls.js";
import { seatAndDeal } from "../../shared/console/host_seat.js";

/** @typedef {import("../../shared/console/controls.js").Controls} Controls */

/** @type {Set<number>} */
const picked = new Set();

/** @param {Controls} controls */
export function sampleChooser(controls) {
  return controls.fold("sample", "Play a sample game first", () => {
    const people = controls.players.filter((it) => picked.has(it.id)).map((it) => it.id);
    /** @param {number} id @param {boolean} on */
    function pick(id, on) {
      if (on) picked.add(id);
      else picked.delete(id);
      controls.changed();
    }
    return h(
      "div.stack",
      null,
      h(
        "p",
        null,
        "One group plays on the projector with hands face up, and each sum is explained. Tick about four children, or none to let bots play.",
      ),
      h(
        "div.ticks",
        null,
        controls.players
          .filter((it) => it.role !== "bot" && it.role !== "host")
          .map((it) =>
            controls.toggle(nameOf(it), picked.has(it.id), (on) => pick(it.id, on), {
              // A table seats at most eight.
              disabled: people.length >= 8 && !picked.has(it.id),
            }),
          ),
      ),
      controls.button(".primary", "Start the sample game", { do: "start-sample", people }),
    );
  });
}

/** @param {Controls} controls @param {SampleView} sample */
export function sampleControls(controls, { table, sum }) {
  controls.unfolded.delete("sample");
  const name = nameAt(table, table.seat);
  const player = controls.view.people.find((it) => it.id === table.seats[table.seat ?? -1]?.person);
  // True if the child plays this turn on her device. The table is `held` until the teacher lets
  // her.
  const ownTurn = player?.role === "player" && !player.stand_in && !controls.way.real_cards;
  const step =
    ownTurn && !table.held
      ? `Play for ${name}`
      : ownTurn
        ? `Next: let ${name} play`
        : `Next: ${name} plays`;
  const regroup = controls.button(table.outcome ? ".primary.big" : "", "Regroup and deal", () =>
    seatAndDeal(controls, "keep"),
  );
  return h(
    "section.panel.stack.next-step",
    null,
    h("h2", null, "The sample game"),
    h(
      "p",
      { role: "status" },
      `The count is ${table.count ?? "not called yet"}. `,
      sum?.words,
      " ",
      table.outcome
        ? "The round is over."
        : ownTurn && !table.held && `${name} is choosing a card.`,
    ),
    h(
      "div.row",
      null,
      !table.outcome &&
        controls.button(
          ownTurn && !table.held ? ".big" : ".primary.big",
          step,
          { do: "step-sample", turn: table.turn },
          // A table is "settling" while it waits for a second try, or for others to check a sum.
          { disabled: table.phase === "settling", "data-focus": true },
        ),
      regroup,
      controls.button("", "Show the new groups first", {
        do: "seat-players",
        method: "experienced",
        deal: false,
      }),
      controls.button("", "Deal again", { do: "redeal" }),
    ),
    h(
      "p.hint",
      null,
      "It shows on the ",
      h("a", { href: roomPath("/projector"), target: "projector" }, "projector page"),
      ". Regrouping puts these players at different tables, to teach the others.",
    ),
  );
}
