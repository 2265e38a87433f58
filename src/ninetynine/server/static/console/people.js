// The list of people, and everything about who sits where.

import { h } from "../dom.js";
import { counted, nameOf } from "./desk.js";
import { seatAndDeal } from "./seats.js";

/** @typedef {import("./desk.js").Desk} Desk */

const STATUS = { here: "", expected: "not here yet", absent: "absent", removed: "removed" };

let method = "random";
const pair = ["", ""];

/** @param {Desk} desk */
export function people(desk) {
  const listed = desk.view.people.filter((it) => it.name || it.status !== "removed");
  return desk.fold("people", `People (${desk.players.length})`, () => h("div.stack", null,
    h("ul.people", null, listed.map((it) => personRow(desk, it))),
    h("div.row", null,
      desk.button("", "Add a bot", { do: "add-bot" }),
      desk.toggle(`Lock the room: nobody new can join${desk.view.class_id ? " without a personal card" : ""}`, desk.view.locked, (locked) => desk.ask({ do: "lock", locked }))),
    desk.view.settings.devices !== "own" && namesForm(desk)));
}

/** @param {Desk} desk @param {PersonRow} row */
function personRow(desk, row) {
  const [name, person] = [nameOf(row), row.id];
  const { settings, steps, tables } = desk.view;
  const playing = desk.players.includes(row);
  const human = row.role !== "bot";
  /** @param {string} action */
  const named = (action) => ({ "aria-label": `${action}: ${name}` });
  /** @param {string} label @param {"experienced" | "remote" | "automatic_draws"} mark */
  const marking = (label, mark) => desk.toggle(label, row[mark], (on) => desk.ask({ do: "mark", person, [mark]: on }), named(label));
  /** @type {[string | number, string][]} */
  const places = tables.map((table) => [table.number, `Table ${table.number}`]);
  function rename() {
    const typed = prompt(desk.view.class_id ? "New name, for this lesson only" : "New name", row.name);
    if (typed) desk.ask({ do: "rename", person, name: typed });
  }
  return h(
    "li",
    { key: person },
    h("span.person", null, h("bdi", null, name), !human && " (bot)",
      !playing && h("span.badge", null, STATUS[row.status]),
      settings.teaching && row.calls > 0 && h("small", null, `${row.right}/${row.calls} right`)),
    playing && desk.select(`Table for ${name}`, [...(row.table ? [] : [/** @type {[string, string]} */ (["", "No table"])]), ...places, ["new", "A new table"]],
      row.table ?? "", (to) => to && desk.ask({ do: "place", person, table: Number(to) || null }), true),
    playing && human && [
      marking("Knows the game", "experienced"),
      steps.length > 0 && marking("Remote", "remote"),
      settings.draws === "remembered" && marking("Automatic draws", "automatic_draws"),
    ],
    h("span.row.tight", null,
      human && desk.button(".quiet", "Rename", rename, named("Rename")),
      playing && human && desk.button(".quiet", "Absent", { do: "remove", person, absent: true }, named("Absent")),
      playing && desk.button(".quiet", "Remove", { do: "remove", person }, named("Remove")),
      !playing && row.status !== "expected" && desk.button(".quiet", "Readmit", { do: "readmit", person }, named("Readmit"))),
  );
}

/** @param {Desk} desk */
function namesForm(desk) {
  /** @param {SubmitEvent & { target: HTMLFormElement }} event */
  async function onsubmit(event) {
    event.preventDefault();
    const form = event.target;
    const names = String(new FormData(form).get("names")).split(/[\n,;]/).map((it) => it.trim()).filter(Boolean);
    for (let at = 0; at < names.length; at += 30) {
      if (!(await desk.ask({ do: "add-names", names: names.slice(at, at + 30).map((it) => it.slice(0, 41)) }))) return;
    }
    form.reset();
  }
  return h("form.row.ends", { onsubmit },
    h("label.field", null, "Add people who have no device, one name a line", h("textarea", { name: "names", rows: 4 })),
    h("button", null, "Add names"));
}

/** @param {Desk} desk */
export function sizeChoice(desk) {
  return desk.select("People at a table", [2, 3, 4, 5, 6, 7, 8].map((size) => [size, counted(size, "person", "people")]),
    desk.view.settings.table_size, (size) => desk.configure({ table_size: Number(size) }));
}

/** @param {Desk} desk */
export function groups(desk) {
  return desk.fold("groups", "Groups", () => {
    const { apart, room, settings } = desk.view;
    const names = new Map(desk.view.people.filter((it) => it.role !== "bot" && it.name).map((it) => [it.id, nameOf(it)]));
    /** @type {[string | number, string][]} */
    const choices = [["", "Choose…"], ...names];
    const playing = room.stage === "playing";
    const regroup = () => (playing
      ? confirm("Break off the rounds in play and make new groups?") && seatAndDeal(desk, method)
      : desk.ask({ do: "seat-players", method, deal: false }));
    /** @param {string} action */
    const onPair = (action) => () => pair[0] && pair[1] && desk.ask({ do: action, pair: pair.map(Number) });
    return h("div.stack", null,
      h("div.row.ends", null,
        desk.select("Make groups", [
          ["random", "At random"], ["experienced", "Around those who know the game"],
          ["mixed", "By results: mixed tables"], ["alike", "By results: like with like"],
        ], method, (value) => (method = value)),
        sizeChoice(desk),
        desk.button("", playing ? "Regroup and deal" : "Make the groups", regroup),
        playing && settings.devices !== "none" && desk.button("", "Deal again at every table", { do: "redeal" })),
      h("p.hint", null, "To move one person, use the list of people. They play at the new table from its next deal."),
      h("div.row.ends", null,
        desk.select("One person", choices, pair[0], (id) => (pair[0] = id)),
        desk.select("Another person", choices, pair[1], (id) => (pair[1] = id)),
        desk.button("", "Keep apart", onPair("keep-apart")),
        desk.button("", "Swap their names", onPair("swap-names"))),
      apart.map((two) => h("p.row", { key: two.join() }, `Kept apart: ${two.map((id) => names.get(id) ?? "someone").join(" and ")}`,
        desk.button(".quiet", "Undo", { do: "keep-apart", pair: two, apart: false }))));
  });
}
