// The screen on which a table's children tap themselves in the order in which they sit, so that
// their shared device knows whose turn comes next. Whoever is not tapped is taken to be absent.

import { h, icon, svg } from "../../shared/dom.js";
import { roomPage, t } from "../../shared/page.js";
import { tell } from "../../play/table/announcer.js";
import { creature } from "../creature.js";
import { sendForTable } from "./sending.js";

/** @typedef {import("../../play/table/turn.js").Turn} Turn */

const WIN_SHOWN_MS = 6000;

/** The people who have been tapped so far, clockwise. @type {number[]} */
let tapped = [];
/** The round after which the children asked to change seats. @type {number | null} */
let askedAfter = null;
let showsOthers = false;

/** The people whom the last view had at this table. @type {number[]} */
let wereHere = [];

/**
 * True if the children are to be asked now. A round's win and its own sums come first.
 * @param {PlayerView} view @param {TableView} table @param {SeatingView} seating
 * @param {number} age The milliseconds since the view arrived.
 */
export function isSeating(view, table, seating, age) {
  const isShowingTheWin = table.outcome && table.turn_ms + age < WIN_SHOWN_MS;
  return askedAfter === table.round || (seating.is_due && !view.own_sum && !isShowingTheWin);
}

/** @param {TableView} table @param {Turn} turn */
export function changeSeatsButton(table, turn) {
  function onclick() {
    askedAfter = table.round;
    turn.changed();
  }
  return h("button.aside.once", { type: "button", onclick }, icon("table"), t("Change seats"));
}

/** @param {PlayerView} view @param {TableView} table @param {SeatingView} seating @param {Turn} turn */
export function seatingScreen(view, table, { here, others, is_due: isDue }, turn) {
  const known = [...here, ...others];
  // Whoever has been sent to another table since she was tapped is no longer in this one's order.
  const left = wereHere.filter((person) => !here.some((it) => it.person === person));
  if (left.some((person) => tapped.includes(person))) tapped = [];
  wereHere = here.map((it) => it.person);
  tapped = tapped.filter((person) => known.some((it) => it.person === person));
  const atTable = [...here, ...others.filter((it) => tapped.includes(it.person))];
  const missing = here.filter((it) => !tapped.includes(it.person));
  const heading = t("Tap your names in turn, going round the table.");
  tell(heading, view.options);
  function close() {
    [tapped, askedAfter, showsOthers, turn.refusal] = [[], null, false, ""];
    turn.changed();
  }
  async function done() {
    if (await sendForTable(turn, { do: "sit-in-order", table: table.number, people: tapped }))
      close();
  }
  function showOthers() {
    showsOthers = !showsOthers;
    turn.changed();
  }
  const elsewhere = others.filter((it) => !tapped.includes(it.person));
  return h(
    "section.waiting.seating",
    { tabindex: -1, "data-focus": true, "aria-labelledby": "waiting" },
    goingRound(Math.max(atTable.length, 2), tapped.length),
    h("h2", { id: "waiting" }, heading),
    h(
      "div.names",
      null,
      atTable.map((it) => nameButton(it, turn)),
    ),
    h("p.notice", { role: "alert" }, turn.refusal),
    h(
      "p.not-here",
      null,
      tapped.length > 1 &&
        missing.length > 0 &&
        t("Not here: {name}", { name: missing.map((it) => it.name).join(", ") }),
    ),
    h(
      "button.big.once",
      {
        type: "button",
        class: tapped.length > 1 && !missing.length && "primary pointed",
        disabled: tapped.length < 2,
        onclick: done,
      },
      icon("yes"),
      t("That is everyone"),
    ),
    h(
      "div.row",
      null,
      roomPage.isWorkshop &&
        here.length < 8 &&
        h(
          "button.aside.once",
          {
            type: "button",
            onclick: () =>
              sendForTable(turn, {
                do: "set-chairs",
                table: table.number,
                people: here.length + 1,
              }),
          },
          icon("add"),
          t("Add a latecomer"),
        ),
      elsewhere.length > 0 &&
        h(
          "button.aside",
          { type: "button", "aria-expanded": showsOthers, onclick: showOthers },
          icon("add"),
          t("Someone else is here"),
        ),
      !isDue && h("button.aside.once", { type: "button", onclick: close }, icon("no"), t("Close")),
    ),
    showsOthers &&
      h(
        "div.names.others",
        null,
        elsewhere.map((it) => nameButton(it, turn)),
      ),
  );
}

/** A name to tap. A second tap takes it out of the order again. @param {Face} child @param {Turn} turn */
function nameButton({ person, name, creature: hers }, turn) {
  const place = tapped.indexOf(person) + 1;
  function onclick() {
    tapped = place ? tapped.filter((it) => it !== person) : [...tapped, person].slice(0, 8);
    [showsOthers, turn.refusal] = [false, ""];
    turn.changed();
  }
  return h(
    "button.button",
    { key: person, type: "button", "aria-pressed": place > 0, onclick },
    creature(hers) || icon("person"),
    h("bdi", null, name),
    place > 0 && h("b.place", { "aria-hidden": true }, place),
  );
}

/**
 * A picture of a table from above, with numbered chairs and an arrow that goes round clockwise.
 * @param {number} chairs @param {number} filled
 */
function goingRound(chairs, filled) {
  return svg(
    "svg.going-round",
    { viewBox: "-50 -50 100 100", "aria-hidden": true },
    svg("circle.top", { r: 27 }),
    svg("path", { d: "M0 15A15 15 0 1 1 15 0M8-6l7 8 7-8" }),
    Array.from({ length: chairs }, (_, at) => {
      const angle = Math.PI / 2 + (2 * Math.PI * at) / chairs;
      const [x, y] = [38 * Math.cos(angle), 38 * Math.sin(angle)].map(Math.round);
      return svg(
        "g",
        { class: [at < filled && "filled", at === filled && "next"] },
        svg("circle", { cx: x, cy: y, r: 10 }),
        svg("text", { x, y: y + 5 }, at + 1),
      );
    }),
  );
}
