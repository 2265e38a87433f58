// Draws quick sums, which a child does with no card table so that her level can be found. Each is
// an own sum, in the same panel. A station is a device that is passed on: it shows the names to
// tap, then one child's sums, and then tells her to pass it on.

import { refusalOf } from "../../shared/connection.js";
import { h, icon } from "../../shared/dom.js";
import { t, tn } from "../../shared/page.js";
import { confetti } from "../../play/confetti.js";
import { announceOwnSum } from "../../play/table/announcer.js";
import { whenToCome } from "../called.js";
import { creature, ownCreature } from "../creature.js";
import { creaturePicker, mayPick } from "./creatures.js";
import { ownSum } from "./own_sum.js";

/** @typedef {import("./own_sum_state.js").OwnSumState} OwnSumState */

let refusal = "";

/**
 * The heading and the line below it, which are also read aloud. There are none during a sum.
 * @param {PlayerView} view @param {QuickSumsView} quick
 * @param {number} age The milliseconds since the view arrived. @returns {[string, string] | null}
 */
export function quickSumsWords({ room, table, name = "" }, quick, age) {
  const { names, called, sums_done: done, at_station } = quick;
  if (called) return [whenToCome(called, age), ""];
  if (names)
    return [names.every((it) => it.has_been) ? t("Everyone has been!") : t("Tap your name"), ""];
  if (done === undefined) return room.paused ? [t("The game is paused."), ""] : null;
  const sums = `${done} ${tn("sum done", "sums done", done)}.`;
  const next = table ? t("Table {number}", { number: table.number }) : t("Wait for your teacher.");
  return [t("All done, {name}!", { name }), at_station ? sums : `${sums} ${next}`];
}

/** @param {PlayerView} view @param {QuickSumsView} quick @param {Reminder} rules
 * @param {OwnSumState} own */
export function quickSumsScreen(view, quick, rules, own) {
  const { connection } = own;
  const { person = 0, name = "" } = view;
  /** @param {Command} command */
  const sending = (command) => async () => {
    if (connection.isAwaiting((it) => it.do === command.do)) return;
    refusal = t(refusalOf(await connection.send(command)));
    connection.changed();
  };
  const notMe =
    quick.at_station &&
    h(
      "button.not-me",
      { type: "button", onclick: sending({ do: "leave-station", person, not_me: true }) },
      icon("no"),
      t("I am not {name}", { name }),
    );
  announceOwnSum(own, rules, view.options);
  if (own.shown)
    return h(
      "div.game.quick-sums",
      null,
      h("div.whose", null, quick.at_station && h("h2", null, h("bdi", null, name)), notMe),
      stones(view, quick),
      ownSum(own.shown, own, rules, t("Quick sums")),
    );
  const [heading, text] = quickSumsWords(view, quick, connection.age) ?? [];
  /** @param {StationName} child */
  const toTap = (child) => nameButton(child, sending({ do: "take-station", person: child.person }));
  /** @param {StationName} child */
  const isCalled = (child) => quick.called?.children.some((it) => it.person === child.person);
  const isDone = quick.sums_done !== undefined;
  return h(
    "section.waiting.between-sums",
    {
      tabindex: -1,
      "data-focus": true,
      "aria-labelledby": "waiting",
      class: quick.names && "wide",
    },
    ownCreature(view),
    h("h2", { id: "waiting" }, heading),
    isDone && stones(view, quick),
    text && h("p", null, text),
    quick.names && [
      h("p.notice", { role: "alert" }, refusal),
      quick.called && [
        h("div.names.called", null, quick.called.children.map(toTap)),
        h("h3", null, t("Tap your name")),
      ],
      h("div.names", null, quick.names.filter((it) => !isCalled(it)).map(toTap)),
    ],
    isDone && [
      quick.at_station &&
        h(
          "button.primary.big.pass-on",
          { type: "button", onclick: sending({ do: "leave-station", person }) },
          icon("go"),
          t("Pass it on"),
        ),
      !view.creature &&
        mayPick(view) &&
        h(
          "div.panel.stack",
          null,
          h("h3", null, t("Pick your creature")),
          creaturePicker(view, connection.changed),
        ),
      notMe,
      confetti(person),
    ],
  );
}

/** @param {StationName} child @param {() => unknown} onclick */
function nameButton({ person, name, creature: hers, has_been: hasBeen }, onclick) {
  return h(
    "button.button",
    {
      key: person,
      type: "button",
      disabled: Boolean(hasBeen),
      "aria-label": hasBeen ? t("{name} has been", { name }) : null,
      onclick,
    },
    creature(hers) || icon("person"),
    h("bdi", null, name),
    hasBeen && h("b.been", null, "✓"),
  );
}

/**
 * The stepping stones to a star, with her creature on the one that she has reached. She moves on
 * whether she was right or wrong.
 * @param {PlayerView} view @param {QuickSumsView} quick
 */
function stones(view, { stones: many = 0, stones_passed: passed = 0 }) {
  return h(
    "div.stones",
    {
      role: "progressbar",
      "aria-label": t("How far you have got"),
      "aria-valuemax": many,
      "aria-valuenow": passed,
    },
    Array.from({ length: many }, (_, n) =>
      h(
        "i",
        { class: [n < passed && "passed", n === passed && "here"] },
        n === passed && (creature(view.creature) || icon("person")),
      ),
    ),
    h("b", null, "★"),
  );
}
