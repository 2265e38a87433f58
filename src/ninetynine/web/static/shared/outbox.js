// Sends what someone types or picks in a workshop's debrief, and keeps at it until the server has
// answered. It is for things that go outside the room's connection, so as to be stored with no
// name. The server stores each only once, however often it is sent.

import { roomPage, roomPath, stored, t } from "./page.js";

const RETRY_MS = 1500;
const PATIENCE_MS = 8000;
const TOO_FAST = 429;

/** @typedef {NewAnswer | NewVote | NewGuess} Sendable */
/**
 * `topic` says which form a letter came from. It is `delayed` once a try has failed.
 * @typedef {{ topic: string, path: string, body: Sendable, delayed?: boolean }} Letter
 */

export class Outbox {
  /** The letter that the server answered last, and the reason if it refused it. */
  settled = { letter: /** @type {Letter | null} */ (null), refusal: "" };
  isSending = false;

  /**
   * @param {string} name A name under which the unsent letters survive a reload of the page.
   * @param {(letter: Letter, refusal: string) => void} onSettled
   */
  constructor(name, onSettled) {
    this.storage = stored("sessionStorage", `unsent ${name} ${roomPage.code}`);
    this.onSettled = onSettled;
    /** @type {Letter[]} */
    this.unsent = (this.storage.read() ?? []).map(delayed);
    this.flush();
  }

  /** @param {Letter} letter */
  send(letter) {
    this.unsent.push(this.isDelayed ? delayed(letter) : letter);
    this.storage.write(this.unsent);
    this.flush();
  }

  get isDelayed() {
    return this.unsent.some((it) => it.delayed);
  }

  /** What to tell the user beside the form with this topic. @param {string} topic */
  note(topic) {
    if (this.unsent.length)
      return this.isDelayed ? t("Not sent yet. Trying again…") : t("Sending…");
    const { letter, refusal } = this.settled;
    return refusal || (letter?.topic === topic ? t("Sent. Thank you!") : "");
  }

  clearNote() {
    this.settled = { letter: null, refusal: "" };
  }

  /** Sends the letters one by one, so that a later vote is the one that stands. */
  async flush() {
    if (this.isSending) return;
    this.isSending = true;
    while (this.unsent.length) {
      const [letter] = this.unsent;
      const refusal = await post(letter);
      if (refusal === null) {
        this.unsent = this.unsent.map(delayed);
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      } else {
        this.unsent.shift();
        this.storage.write(this.unsent);
        this.settled = { letter, refusal };
        this.onSettled(letter, refusal);
      }
    }
    this.isSending = false;
  }
}

/** @param {Letter} letter @returns {Letter} */
function delayed(letter) {
  return { ...letter, delayed: true };
}

/**
 * Returns "" if the letter was taken, the reason if it was refused, or null to try again.
 * @param {Letter} letter
 */
async function post({ path, body, delayed }) {
  // A request over a network that has just dropped may hang for minutes.
  const ending = new AbortController();
  const timer = setTimeout(() => ending.abort(), PATIENCE_MS);
  try {
    const response = await fetch(roomPath(path), {
      method: "POST",
      body: JSON.stringify({ ...body, delayed }),
      signal: ending.signal,
    });
    if (response.status >= 500 || response.status === TOO_FAST) return null;
    const text = (await response.text()).slice(0, 400);
    // A hotel's network may answer with its own sign-in page.
    if (response.ok) return text === "true" ? "" : null;
    return `${t("Not sent.")} ${t(text)}`;
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}
