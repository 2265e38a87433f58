// Renames a person from the console, the host's page for running a room. In a lesson with a class
// list, a new name may mean that another child has been in the seat, so the server has the host say
// which she means.

/** @typedef {import("./controls.js").Controls} Controls */
/** @typedef {import("./controls.js").Choice} Choice */

/** @param {Controls} controls @param {number} person */
export function rename(controls, person) {
  const { class_id: klass, people } = controls.view;
  const now = people.find((it) => it.id === person)?.name;
  const name = prompt(klass ? "New name, for this lesson only" : "New name", now);
  if (!name || name === now) return;
  /** @type {Choice} */
  const different = ["No: a different child, not on the list", { do: "really-is", person, name }];
  // The function gives the answers to offer if the server asks. `other` is the listed child who
  // already has the new name, if there is one. "really-is" says who has really been in the seat.
  controls.ask({ do: "rename", person, name }, (other) =>
    other === undefined
      ? [["Yes: change only the name", { do: "rename", person, name, same_child: true }], different]
      : [...waysToSwap(controls, person, other), different],
  );
}

/** @param {Controls} controls @param {number} person @param {number} other @returns {Choice[]} */
function waysToSwap(controls, person, other) {
  /** @type {Command} */
  const takeTheName = { do: "really-is", person, other };
  if (!controls.players.some((it) => it.id === other))
    return [["Yes: swap their names", takeTheName]];
  /** @type {Choice} */
  const swap = ["Yes: swap their names", { do: "swap-names", pair: [person, other] }];
  // Both children are playing. If each has a device, the other device may be a third child's.
  if (!controls.way.own_devices) return [swap];
  return [swap, [`Yes, but the other device is not ${controls.nameOf(person)}`, takeTheName]];
}
