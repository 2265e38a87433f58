// How long a sum has been on screen, unless something has broken into it.

const LONGEST_TIMED_MS = 3600000;

export class Stopwatch {
  /** @type {number | null} */
  startedAt = null;
  heldAt = 0;
  drops = 0;

  /** @param {import("./turn.js").PlayerConnection} connection */
  constructor(connection) {
    this.connection = connection;
  }

  start() {
    this.startedAt = performance.now();
    this.drops = this.connection.drops;
  }

  /** Time does not count from now until `goOn`. */
  hold() {
    this.heldAt = performance.now();
  }

  goOn() {
    if (this.startedAt !== null) this.startedAt += performance.now() - this.heldAt;
  }

  spoil() {
    this.startedAt = null;
  }

  /** A pause, a hidden page or a lost connection makes the time meaningless. */
  watch() {
    const { view, drops } = this.connection;
    if (view?.room.paused || document.hidden || this.drops !== drops) this.spoil();
  }

  get ms() {
    const ms = this.startedAt === null ? null : Math.round(performance.now() - this.startedAt);
    return ms !== null && ms < LONGEST_TIMED_MS ? ms : null;
  }
}
