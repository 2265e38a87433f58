// Lets a teacher mark who is away with one tap each, on her console. Children who have no device of
// their own never join, so the room takes everyone on the list to be there until she says.

import { h } from "../../shared/dom.js";

/** @typedef {import("../../shared/console/controls.js").Controls} Controls */

/** @param {Controls} controls */
export function absentees(controls) {
  const { people, is_lesson: isLesson } = controls.view;
  const children = people.filter((it) => it.role === "player" && it.status !== "removed");
  if (!isLesson || controls.way.own_devices || !children.length) return null;
  const nameOf = (/** @type {PersonRow} */ it) => controls.shortNameOf(it.id);
  children.sort((one, other) => nameOf(one).localeCompare(nameOf(other)));
  const away = children.filter((it) => it.status === "absent");
  const title = away.length ? `Away: ${away.map(nameOf).join(", ")}` : "Is anyone away?";
  // The title keeps to one line, so that the names below it stay under her finger.
  return controls.fold("absentees", h("span.one-line", null, title), () => [
    h("p.hint", null, "Tap each child who is away. Tap again if the child comes."),
    h(
      "div.register.absentees",
      { role: "group", "aria-label": "Who is away" },
      children.map((it) =>
        controls.button(
          "",
          h("bdi", null, nameOf(it)),
          away.includes(it)
            ? { do: "readmit", person: it.id }
            : { do: "remove", person: it.id, absent: true },
          { key: it.id, "aria-pressed": away.includes(it) },
        ),
      ),
    ),
  ]);
}
