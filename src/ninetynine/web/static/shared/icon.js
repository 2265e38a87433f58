// Draws an icon, for players who cannot read the words beside it. The page must include the sprite
// `templates/shared/icons.svg`, which defines the icons.

import { svg } from "./dom.js";

/** @param {string} name */
export function icon(name) {
  return svg("svg.icon", { "aria-hidden": true }, svg("use", { href: `#icon-${name}` }));
}
