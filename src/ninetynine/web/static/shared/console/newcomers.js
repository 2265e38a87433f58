// The panels of the console (the host's page for running a room) about people and devices that the
// room does not know yet. The host lets a device see the class's names, and accepts a typed name
// before it may appear on the projector.

import { h } from "../dom.js";
import { rename } from "./renaming.js";

/** @typedef {import("./controls.js").Controls} Controls */

/** The most names to list at once: few if the room has a class list, and more if it has none. */
const MOST_NEWCOMERS = 6;
const MOST_TO_READ_BEFORE_DEALING = 40;

/**
 * True if dealing will accept all the typed names, as in a lobby with no class. They are then
 * listed below the button that deals.
 * @param {Controls} controls
 */
export const dealingAccepts = ({ view }) => !view.class_id && view.room.stage === "lobby";

/** @param {Controls} controls */
export function waitingDevices(controls) {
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

/**
 * The button that sends away everyone unexpected at once, if there is more than one.
 * @param {Controls} controls
 */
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
 * The panel of typed names that await the host. `likely` are the pupils whom each might be.
 * @param {Controls} controls
 */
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
