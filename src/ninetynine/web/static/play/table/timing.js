// Measures time on a player's device: how long she takes over a sum, and how long her move has been
// awaited. The device does this itself, so that a slow network does not count against her.

/** A sum that has taken an hour was abandoned, and gets no time. */
const LONGEST_TIMED_MS = 3600000;
/** One day, which is the longest time that the server accepts in a command. */
const LONGEST_SEEN_MS = 86400000;

/** Times one sum for the teacher's reports. An interrupted sum gets no time at all. */
export class Stopwatch {
  /** @type {number | null} */
  startedAt = null;
  pausedAt = 0;
  /** How often the connection had been lost when the timing began. */
  drops = 0;

  /** @param {import("./turn.js").PlayerConnection} connection */
  constructor(connection) {
    this.connection = connection;
  }

  start() {
    this.startedAt = performance.now();
    this.drops = this.connection.drops;
  }

  /** Stops counting time until `resume` is called. */
  pause() {
    this.pausedAt = performance.now();
  }

  resume() {
    if (this.startedAt !== null) this.startedAt += performance.now() - this.pausedAt;
  }

  discard() {
    this.startedAt = null;
  }

  /**
   * Discards the time after a pause, a hidden page or a lost connection, which make it meaningless.
   */
  watch() {
    const { view, drops } = this.connection;
    if (view?.room.paused || document.hidden || this.drops !== drops) this.discard();
  }

  get ms() {
    const ms = this.startedAt === null ? null : Math.round(performance.now() - this.startedAt);
    return ms !== null && ms < LONGEST_TIMED_MS ? ms : null;
  }
}

/** Times the wait for this player's move, leaving out pauses and time spent offline. */
export class TurnClock {
  /** When the player could begin the move. The nudge that hurries her is timed from here. */
  beganAt = 0;
  /** The move that the table is waiting for, and when this device first knew of it.
   * @type {{ what: string, at: number } | null} */
  seen = null;
  /** The time of the last update, while play is paused or the device is offline.
   * @type {number | null} */
  pausedAt = null;

  /** @param {import("./turn.js").PlayerConnection} connection */
  constructor(connection) {
    this.connection = connection;
  }

  /** Updates the clock from a view, and returns when the awaited move was first seen.
   * @param {PlayerView} view @param {number} now */
  follow({ table, task, rejection, room }, now) {
    const pausedMs = this.pausedAt === null ? 0 : now - this.pausedAt;
    this.pausedAt = room.paused || !this.connection.online ? now : null;
    this.beganAt += pausedMs;
    // A second try, or a card that was refused (`rejection`), counts as a new move in the same
    // turn.
    const what = `${table?.turn} ${task === "retry"} ${rejection?.n}`;
    // Only a page that has just loaded goes by the server's timing, which includes any stall.
    if (!this.seen) this.seen = { what, at: now - (table?.turn_ms ?? 0) };
    else this.seen = { what, at: this.seen.what === what ? this.seen.at + pausedMs : now };
    return this.seen.at;
  }

  /** How long this device has known of the awaited move. The server compares this with its own
   * timing to detect a stalled network, and leaves the stall out of the table's pace. */
  get seenMs() {
    return Math.min(Math.round(performance.now() - (this.seen?.at ?? 0)), LONGEST_SEEN_MS);
  }

  /** The milliseconds until the player is nudged to move, which are negative afterwards. */
  get untilNudge() {
    const seconds = this.connection.view?.options.nudge_after ?? 0;
    return seconds * 1000 - (performance.now() - this.beganAt);
  }
}
