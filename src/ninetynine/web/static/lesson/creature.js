// Draws a child's creature, which is the avatar that she has picked. Her name always stands beside
// it, so it is hidden from screen readers.

import { h } from "../shared/dom.js";
import { page } from "../shared/page.js";

/** @param {string | null | undefined} name */
export function creature(name) {
  return (
    name && h("img.creature", { key: name, src: `${page.static}creatures/${name}.svg`, alt: "" })
  );
}
