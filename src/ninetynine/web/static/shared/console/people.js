// The People section of the console, which is the host's page for running a room. It lists
// everyone, and lets her move, rename or remove each, add bots, and type in players who have no
// device.

import { h } from "../dom.js";
import { draftOf } from "../draft.js";
import { consolePage } from "../page.js";
import { nameOf } from "./controls.js";
import { clearButton } from "./newcomers.js";
import { rename } from "./renaming.js";
import { supports } from "../../lesson/console/supports.js";

/** @typedef {import("./controls.js").Controls} Controls */

const STATUS = { here: "", expected: "not here yet", absent: "absent", removed: "removed" };

/** @param {Controls} controls */
export function people(controls) {
  // A removed person with no name has nothing to show. A teacher may sit in at a table, but is
  // never seated with the pupils, so these controls do not apply to her.
  const listed = controls.view.people.filter(
    (it) => (it.name || it.status !== "removed") && !controls.isTeacher(it),
  );
  return controls.fold("people", `People (${controls.players.length})`, () =>
    h(
      "div.stack",
      null,
      h(
        "div.row",
        null,
        !controls.way.real_cards && controls.button("", "Add a bot", { do: "add-bot" }),
        // In the version that runs wholly in one browser, no other device can join anyway.
        !consolePage.oneDevice &&
          (controls.view.settings.device_count !== 0 || controls.view.locked) &&
          controls.toggle(
            `Lock the room: nobody new can join${controls.view.class_id ? " without a personal card" : ""}`,
            controls.view.locked,
            (locked) => controls.ask({ do: "lock", locked }),
          ),
        clearButton(controls),
      ),
      h(
        "ul.people",
        null,
        listed.map((it) => personRow(controls, it)),
      ),
      !consolePage.isPrivate &&
        controls.view.is_lesson &&
        h(
          "p.hint",
          null,
          "This connection is not encrypted, so full names, levels and supports stay on the computer that runs Ninety-Nine.",
        ),
      !controls.way.own_devices &&
        !asksForNames(controls) &&
        namesForm(controls, "Add people who have no device, one name a line"),
    ),
  );
}

/** @param {Controls} controls @param {PersonRow} row */
function personRow(controls, row) {
  const [name, person] = [nameOf(row), row.id];
  const { steps, tables } = controls.view;
  const playing = controls.players.includes(row);
  const human = row.role !== "bot";
  const haveLevels = controls.view.people.some((it) => it.level);
  const level = human && haveLevels ? (row.level ?? controls.view.class_level) : null;
  /** @param {string} action */
  const named = (action) => ({ "aria-label": `${action}: ${name}` });
  /**
   * @param {string} label
   * @param {keyof MarkCommand & ("experienced" | "remote")} mark
   */
  const marking = (label, mark) =>
    controls.toggle(
      label,
      row[mark],
      (on) => controls.ask({ do: "mark", person, [mark]: on }),
      named(label),
    );
  /** @type {[string | number, string][]} */
  const places = tables.map((table) => [table.number, `Table ${table.number}`]);
  if (!row.table) places.unshift(["", "No table"]);
  if (controls.mayOpenATable) places.push(["new", "A new table"]);
  return h(
    "li",
    { key: person },
    h(
      "span.person",
      null,
      h("bdi", null, name),
      !human && " (bot)",
      !playing && h("span.badge", null, STATUS[row.status]),
      level && h("small", null, consolePage.levels[level]),
      controls.view.is_lesson &&
        row.calls > 0 &&
        h("small", null, `${row.right}/${row.calls} right`),
    ),
    playing &&
      controls.select(
        `Table for ${name}`,
        places,
        row.table ?? "",
        (to) => to && controls.ask({ do: "place", person, table: Number(to) || null }),
        // This hides the menu's label.
        true,
      ),
    playing &&
      human &&
      !controls.isCasualGame && [
        // Both marks guide the seating. "Remote" is only for a workshop, which has `steps`.
        marking("Knows the game", "experienced"),
        steps.length > 0 && controls.hasPhones && marking("Remote", "remote"),
      ],
    h(
      "span.row.tight",
      null,
      human && controls.button(".quiet", "Rename", () => rename(controls, person), named("Rename")),
      playing &&
        human &&
        controls.button(
          ".quiet",
          "Absent",
          { do: "remove", person, absent: true },
          named("Absent"),
        ),
      playing && controls.button(".quiet", "Remove", { do: "remove", person }, named("Remove")),
      !playing &&
        row.status !== "expected" &&
        controls.button(".quiet", "Readmit", { do: "readmit", person }, named("Readmit")),
    ),
    // Supports are one child's adjustments, such as spoken prompts. The server sends them only over
    // a private connection.
    human && row.status !== "removed" && consolePage.isPrivate && supports(controls, row),
  );
}

/**
 * True if typing the players' names is the next step, so that the form is not folded away.
 * @param {Controls} controls
 */
export function asksForNames({ view, way, isPassedRound }) {
  const cannotJoin = isPassedRound || (view.is_lesson && !way.own_devices);
  return cannotJoin && view.room.stage === "lobby" && !view.class_id;
}

const namesDraft = draftOf("names");

/** @param {Controls} controls @param {string} label */
export function namesForm(controls, label) {
  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    addTypedNames(controls);
  }
  /** @param {{ target: HTMLTextAreaElement }} event */
  const oninput = ({ target }) => namesDraft.write(target.value);
  return h(
    "form.row.ends",
    { onsubmit, id: "names", key: "names" },
    h(
      "label.field",
      null,
      label,
      h("textarea", { name: "names", rows: 4, value: namesDraft.read() ?? "", oninput }),
    ),
    h("button", null, "Add names"),
  );
}

/**
 * Adds the names that the host has typed. If the server refuses any, it returns false and leaves
 * those that were not added in the form, for her to correct.
 * @param {Controls} controls
 */
export async function addTypedNames(controls) {
  const form = document.forms.namedItem("names");
  if (!form) return true;
  const box = /** @type {HTMLTextAreaElement} */ (form.elements.namedItem("names"));
  const typed = box.value
    .split(/[\n,;]/)
    .map((it) => it.trim())
    .filter(Boolean);
  // Batches of 30 keep each command within the server's limit of 8 KB for a message.
  while (typed.length > 0) {
    // A name may have 40 characters. One more is kept, so that the server refuses a longer name.
    const names = typed.splice(0, 30).map((it) => it.slice(0, 41));
    if (!(await controls.ask({ do: "add-names", names }))) return false;
    namesDraft.write((box.value = typed.join("\n")));
  }
  namesDraft.write(null);
  form.reset();
  return true;
}
