// Keeps what has been typed and not yet saved, so that it outlasts a reload, a print or Back. A
// draft is in the tab's own storage, and so is gone when the tab closes: it may hold names.

import { stored } from "./page.js";

/**
 * The draft of this name on this page. Write null to it once its text has been saved or sent.
 * @param {string} name
 */
export const draftOf = (name) => stored("sessionStorage", `draft ${location.pathname} ${name}`);
