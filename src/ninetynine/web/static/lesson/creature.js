// A child's creature. Her name always stands beside it, so a screen reader passes over it.

import { h } from "../shared/dom.js";
import { page } from "../shared/page.js";

/** @param {string | null | undefined} name */
export function creature(name) {
  return (
    name && h("img.creature", { key: name, src: `${page.static}creatures/${name}.svg`, alt: "" })
  );
}
