// The projector's row of the children who are to go to a station next, for their quick sums.

import { h } from "../../shared/dom.js";
import { whenToCome } from "../called.js";
import { creature } from "../creature.js";

/** @param {ProjectorView} view @param {number} age The milliseconds since the view arrived. */
export function calledRow({ called }, age) {
  return (
    called &&
    h(
      "section.called",
      null,
      h("h2", null, whenToCome(called, age)),
      called.children.map((it) =>
        h("p", { key: it.person }, creature(it.creature), h("bdi", null, it.name)),
      ),
    )
  );
}
