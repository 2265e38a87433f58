// Remembers what a camera has lately seen, so that a code that is held still is dealt with once.

/** A code has left once the camera has looked for this long without seeing it. */
const GONE_MS = 2000;
/** A longer gap between pictures is a busy or hidden page, and no sign that anything has left. */
const MOST_MS_A_PICTURE = 200;

export class InView {
  /** How long the camera has looked in vain for each key. @type {Map<string, number>} */
  unseenMs = new Map();
  lastPictureAt = 0;

  /** Call this once for each picture, before noting what is in it. @param {number} now */
  nextPicture(now) {
    const passed = Math.min(now - this.lastPictureAt, MOST_MS_A_PICTURE);
    this.lastPictureAt = now;
    for (const [key, ms] of this.unseenMs) {
      if (ms + passed > GONE_MS) this.unseenMs.delete(key);
      else this.unseenMs.set(key, ms + passed);
    }
  }

  /** @param {string} key */
  note(key) {
    this.unseenMs.set(key, 0);
  }

  /** @param {string} key */
  has(key) {
    return this.unseenMs.has(key);
  }

  /** Whether `key` was noted and has not left. If so, it is noted again. @param {string} key */
  stays(key) {
    const isKnown = this.has(key);
    if (isKnown) this.note(key);
    return isKnown;
  }
}
