// A picture from `templates/icons.svg`, for whoever cannot read the words beside it.

import { svg } from "./dom.js";

/** @param {string} name */
export function icon(name) {
  return svg("svg.icon", { "aria-hidden": true }, svg("use", { href: `#icon-${name}` }));
}
