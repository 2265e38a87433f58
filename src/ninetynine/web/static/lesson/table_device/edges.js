// The frame of a table device, which lies flat among the players. Each edge shows the count and
// whose turn it is, the right way up for whoever sits there. A tap on an edge turns the middle of
// the screen to face it, and the device then turns that way by itself for the same child.

import { byId, h, icon } from "../../shared/dom.js";
import { numeral, roomPage, stored, t } from "../../shared/page.js";
import { nearnessStyle } from "../../play/nearness.js";
import { creature } from "../creature.js";

/** The least width and height, in pixels, of a screen that has room for all four edges. */
const ROOM_FOR_EDGES = 470;
/** The shape from which the middle is laid out in two columns. */
const WIDE_FROM = 1.2;

const storage = stored("sessionStorage", `sides ${roomPage.code}`);
/**
 * The side at which each child sits, in quarter turns clockwise from the bottom, and the seating
 * for which that is known.
 * @type {{ seating: string, sides: Record<number, number> }}
 */
let known = storage.read() ?? { seating: "", sides: {} };

/**
 * @typedef {object} Shown
 * @property {Face | undefined} child Whoever is to use the device now.
 * @property {number | string | null} count
 * @property {number} nearness
 */

/**
 * The whole screen, with `middle` inside its edges.
 * @param {TableView} table @param {Shown} shown @param {() => void} changed
 * @param {string} kind The class that lays `middle` out.
 * @param {...import("../../shared/dom.js").Child} middle
 */
export function framed(table, shown, changed, kind, ...middle) {
  const { clientWidth: width, clientHeight: height } = byId("main");
  const least = Math.min(width, height);
  const sides = least >= ROOM_FOR_EDGES ? [0, 1, 2, 3] : height > width ? [2] : [];
  const edge = Math.round(Math.min(72, Math.max(40, least / 12)));
  // Sides are forgotten when other children sit here, or the tablet is turned on its end.
  const seating = `${width > height} ${table.seats.map((it) => it.person)}`;
  if (seating !== known.seating) known = { seating, sides: {} };
  const hers = known.sides[shown.child?.person ?? 0] ?? 0;
  const facing = sides.includes(hers) ? hers : 0;
  const across = width - edge * sides.filter((side) => side % 2).length;
  const down = height - edge * sides.filter((side) => side % 2 === 0).length;
  const [wide, tall] = facing % 2 ? [down, across] : [across, down];
  /** @param {number} side */
  function face(side) {
    known.sides[shown.child?.person ?? 0] = side === facing && sides.length === 1 ? 0 : side;
    storage.write(known);
    changed();
  }
  /** @param {number} pixels */
  const px = (pixels) => `${pixels}px`;
  return h(
    "div.game.table-device",
    {
      "data-edges": sides.length,
      style: { "--rim": px(edge), ...nearnessStyle(shown.nearness) },
    },
    h(
      "div.middle",
      {
        class: [kind, wide > WIDE_FROM * tall && "wide", Math.min(wide, tall) < 400 && "small"],
        style: { "--wide": px(wide), "--tall": px(tall), "--side": facing },
      },
      middle,
    ),
    sides.map((side) => {
      const [length, reach] = side % 2 ? [down, width] : [across, height];
      const style = { "--side": side, "--length": px(length), "--reach": px((reach - edge) / 2) };
      return h(
        "div.edge",
        { key: side, style },
        onAnEdge(shown, side !== facing, () => face(side)),
      );
    }),
  );
}

/** @param {Shown} shown @param {boolean} wouldTurn @param {() => void} onclick */
function onAnEdge({ child, count }, wouldTurn, onclick) {
  const label = t("Turn the screen this way");
  return [
    h(
      "span",
      { "aria-hidden": true, translate: "no" },
      child?.name &&
        h("span.whose-turn", null, creature(child.creature), h("bdi", null, child.name)),
      count !== null && h("b", { dir: "ltr" }, typeof count === "number" ? numeral(count) : count),
      wouldTurn && icon("turn"),
    ),
    h("button.cover", { type: "button", "aria-label": label, title: label, onclick }),
  ];
}
