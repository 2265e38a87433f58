// Fetches parts of a room's page that the server writes as HTML, such as a slide. They come by
// ordinary requests, apart from the snapshots that the live connection brings.

import { h, leaveNamesUntranslated } from "./dom.js";
import { request, roomPath } from "./page.js";

const RETRY_MS = 2000;

/** A text from the server, which is fetched again whenever the version wanted changes. */
export class Fetched {
  text = "";
  /** The version to which `text` belongs. */
  version = "";
  /** The version that was last asked for. */
  wanted = "";

  /**
   * Fetches `path` unless this version has been asked for already. Call it on every redraw.
   * @param {string} path @param {string} version @param {() => void} changed
   */
  async follow(path, version, changed) {
    if (version === this.wanted) return;
    this.wanted = version;
    try {
      const text = await (await request(roomPath(path))).text();
      if (this.wanted === version) [this.text, this.version] = [text, version];
      changed();
    } catch {
      // Forgetting the request makes the caller's next redraw try it again.
      setTimeout(() => this.wanted === version && (this.wanted = ""), RETRY_MS);
    }
  }
}

/**
 * An element that holds HTML from the server, which has already escaped users' text.
 * @param {string} html
 */
export function serverHtml(html) {
  // `data-filled` tells `patch` in `dom.js` to leave the content alone. New HTML has a new key, and
  // so replaces the whole element.
  const element = h("div.filled", { key: html, "data-filled": true });
  element.innerHTML = html;
  leaveNamesUntranslated(element);
  return element;
}
