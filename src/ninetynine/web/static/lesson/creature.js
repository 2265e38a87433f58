// Draws a child's creature, which is the avatar that she has picked. Her name always stands beside
// it, so it is hidden from screen readers.

import { h } from "../shared/dom.js";
import { page, roomPage, roomPath } from "../shared/page.js";

/** @param {string | null | undefined} name */
export function creature(name) {
  return (
    name && h("img.creature", { key: name, src: `${page.static}creatures/${name}.svg`, alt: "" })
  );
}

/**
 * The player's own creature. Where her screen may show its prizes, the server draws it with them.
 * @param {PlayerView} view
 */
export function ownCreature({ creature: hers, has_prizes: hasPrizes, person, name, room, table }) {
  if (!hers || !hasPrizes) return creature(hers);
  // The address changes whenever the prizes may have. In practice that is after any round.
  const version = [hers, name, room.stage, roomPage.isPractice && table?.round];
  const src = roomPath(`/own-creature?as=${person}&v=${encodeURIComponent(version.join())}`);
  return h("img.creature", { key: hers, src, alt: "" });
}
