// Parts of a page that the server makes, fetched apart from the room's views.

import { h, leaveNamesUntranslated } from "./dom.js";
import { request, roomPath } from "./page.js";

const RETRY_MS = 2000;

/** Something from the server, fetched again whenever its version changes. */
export class Fetched {
  text = "";
  /** That of the text. */
  version = "";
  wanted = "";

  /** @param {string} path @param {string} version @param {() => void} changed */
  async follow(path, version, changed) {
    if (version === this.wanted) return;
    this.wanted = version;
    try {
      const text = await (await request(roomPath(path))).text();
      if (this.wanted === version) [this.text, this.version] = [text, version];
      changed();
    } catch {
      setTimeout(() => this.wanted === version && (this.wanted = ""), RETRY_MS);
    }
  }
}

/** The server has escaped users' text. @param {string} html */
export function filled(html) {
  const element = h("div.filled", { key: html, "data-filled": true });
  element.innerHTML = html;
  leaveNamesUntranslated(element);
  return element;
}
