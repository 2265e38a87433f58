// The console's boxes for each table's longest round together, where no device counted the cards.
// A number goes to the scoreboard, the slide and the handout when the host leaves its box.

import { inWesternDigits } from "../../shared/digits.js";
import { h } from "../../shared/dom.js";

/** @typedef {import("../../shared/console/controls.js").Controls} Controls */

/**
 * What is being typed for each table, and the number that its box held when she began.
 * @type {Map<number, { text: string, was: number }>}
 */
const typing = new Map();
/** Why the last number was not taken, and its table. */
let fault = { table: 0, text: "" };

/** @param {Controls} controls */
export function longestRounds(controls) {
  const { steps, step, tables, typed_longest: typed, longest, started } = controls.view;
  const hasBegun = steps.some((it, at) => it.together && at <= step);
  if (!started || !(hasBegun || Object.keys(longest).length)) return null;
  const uncounted = tables.filter((it) => !it.way.records_calls || it.way.by_ticket);
  const known = Object.keys(typed).map(Number);
  const numbers = [...new Set([...uncounted.map((it) => it.number), ...known])];
  if (!numbers.length) return null;
  return h(
    "section.panel.stack",
    { key: "longest", role: "group", "aria-label": "Longest rounds" },
    h("h2", null, "Longest rounds"),
    h("p.hint", null, "Ask each table how many cards it played in its longest round together."),
    h(
      "div.longest-boxes",
      null,
      numbers.sort((one, other) => one - other).map((number) => box(controls, number)),
    ),
    h("p", { role: "alert", class: fault.text && "notice" }, fault.text),
  );
}

/** @param {Controls} controls @param {number} table */
function box(controls, table) {
  const typed = controls.view.typed_longest[table] ?? 0;
  const counted = controls.view.longest[table] ?? 0;
  /** @param {{ target: HTMLInputElement }} event */
  const oninput = ({ target }) =>
    typing.set(table, { text: target.value, was: typing.get(table)?.was ?? typed });
  return h(
    "label.field",
    { key: table },
    `Table ${table}`,
    h("input", {
      inputmode: "numeric",
      autocomplete: "off",
      value: typing.get(table)?.text ?? String(typed || ""),
      "aria-label": `Longest round: table ${table}`,
      "aria-invalid": fault.table === table,
      oninput,
      onchange: () => send(controls, table),
    }),
    counted > typed && h("small", null, `A device counted ${counted}`),
  );
}

/** @param {Controls} controls @param {number} table */
async function send(controls, table) {
  const draft = typing.get(table);
  if (!draft) return;
  const digits = inWesternDigits(draft.text).trim();
  if (/^\d{0,3}$/.test(digits)) {
    const plays = Number(digits);
    const reply = await controls.connection.send({
      do: "type-longest",
      table,
      plays,
      was: draft.was,
    });
    const now = typing.get(table);
    if (now === draft) typing.delete(table);
    else if (now && !reply.refused) now.was = plays;
    if (reply.refused || fault.table === table)
      fault = { table: reply.refused ? table : 0, text: reply.reason ?? "" };
  } else fault = { table, text: `Table ${table}: type a whole number of cards, up to 999.` };
  controls.changed();
}
