// A page's live connection to its room on the server. It receives frames, which carry the latest
// view (a snapshot of all that this page may show) and replies to commands. It reconnects by
// itself, falls back from a WebSocket to polling, and sends each command again until it is
// answered. That is safe because the server carries out a command's id only once.

import { language, randomId, roomPage, stored } from "./page.js";
import { polling, socket } from "./transports.js";

/** A new socket that brings nothing for this long is taken to be blocked. */
const FIRST_FRAME_MS = 4000;
/** The server pings every five seconds, so this much silence means that the connection is dead. */
const SILENCE_MS = 12000;
const RESEND_MS = 1500;
/** The refusals after which the same command may succeed if it is sent again. */
const TRY_AGAIN = ["wait", "busy", "unsaved"];

/**
 * The words for a player whose command was refused. There are none if the game has only moved on.
 * @param {Reply} reply
 */
export function refusalOf({ refused, reason = "" }) {
  return refused === "stale" ? "" : reason;
}

/**
 * Reloads the page if the room or the child now has another language.
 * @param {{ room: RoomView, options?: Options }} view
 */
function followLanguage({ room, options }) {
  // A teacher can give one child a language of her own, which outranks the room's.
  const own = roomPage.followsChild && options?.language;
  const wanted = own || (roomPage.followsRoom && (room.language ?? roomPage.devicesLanguage));
  if (wanted && wanted in roomPage.languages && wanted !== language) location.reload();
}

/** Handles the loss of this page's permission, by loading a page on which the server says why. */
function askWhy() {
  if (roomPage.permission) location.replace(`${location.pathname}?was=${roomPage.permission}`);
  else location.reload();
}

/** @template {{ room: RoomView }} View */
export class Connection {
  /** @type {View | null} */
  view = null;
  /**
   * The summary of the game's rules, which the server sends only when it changes.
   * @type {Reminder | null}
   */
  rules = null;
  /** The time when the view arrived, on the device's own steady clock. */
  viewAt = 0;
  online = false;
  /** The number of times that the connection has been lost. */
  drops = 0;
  /** The server's reason for keeping this page out, if it has given one. */
  whyOffline = "";
  polls = false;
  /** The server's reason for holding up the oldest unanswered command. */
  retryReason = "";
  /** @type {Map<string, { ask: Command, sentAt: number, resolve?: (reply: Reply) => void }>} */
  unanswered = new Map();
  /** @type {import("./transports.js").Transport | null} */
  transport = null;
  receivedAt = 0;
  /** The number of the newest view. A view with a lower one has arrived late, and is dropped. */
  number = 0;
  /** The number of attempts in a row that have failed to connect. */
  failures = 0;
  socketWorked = false;

  /**
   * @param {() => void} changed Called whenever there is something new to draw.
   * @param {RoomPage["screen"]} [screen] The kind of view wanted, if not the page's own.
   */
  constructor(changed, screen = roomPage.screen) {
    this.changed = changed;
    this.screen = screen;
    this.storage = stored(
      "sessionStorage",
      `unanswered ${roomPage.code} ${screen} ${roomPage.for}`,
    );
    // A player's move survives a reload of the page, and so does a setting that a host has typed.
    for (const [id, ask] of this.storage.read() ?? [])
      if (screen === "player" || ask.do === "configure")
        this.unanswered.set(id, { ask, sentAt: 0 });
    setTimeout(() => this.open());
    setInterval(() => this.watch(), 500);
  }

  /** @param {Command} ask @returns {Promise<Reply>} */
  send(ask) {
    return new Promise((resolve) => {
      this.unanswered.set(randomId(), { ask, sentAt: -Infinity, resolve });
      this.remember();
      this.flush(RESEND_MS * 3);
      this.changed();
    });
  }

  /** True if a command that passes the test has been sent, and has no reply yet.
   * @param {(ask: Command) => boolean} test */
  isAwaiting(test) {
    return Array.from(this.unanswered.values()).some(({ ask }) => test(ask));
  }

  /** The milliseconds since the view arrived. */
  get age() {
    return performance.now() - this.viewAt;
  }

  open() {
    const query = `screen=${this.screen}&for=${roomPage.for ?? ""}&language=${language}`;
    // One failure is enough to switch to polling, unless a socket has worked before.
    const tries = this.socketWorked ? 3 : 2;
    this.polls = roomPage.oneDevice || this.failures % tries === tries - 1;
    this.receivedAt = performance.now();
    this.number = 0;
    try {
      this.transport = (this.polls ? polling : socket)(query, {
        frame: (text) => this.receive(JSON.parse(text)),
        lost: (refused, why) => {
          this.whyOffline = why ?? this.whyOffline;
          if (refused) askWhy();
          else this.reconnect();
        },
      });
    } catch {
      this.reconnect();
    }
  }

  reconnect() {
    this.transport?.close();
    this.transport = null;
    this.failures = this.online ? 0 : this.failures + 1;
    this.drops += 1;
    this.online = false;
    // The delay is random, so that a whole school does not reconnect in the same instant.
    setTimeout(() => this.open(), Math.min(2000, 250 * this.failures) * (0.5 + Math.random()));
    this.changed();
  }

  watch() {
    const silent = performance.now() - this.receivedAt;
    const patience = this.online || this.polls ? SILENCE_MS : FIRST_FRAME_MS;
    if (this.transport && silent > patience) this.reconnect();
    else this.flush(this.retryReason ? RESEND_MS : RESEND_MS * 3);
  }

  /** @param {Frame & { view?: View }} frame */
  receive(frame) {
    const returning = !this.online;
    [this.online, this.whyOffline] = [true, ""];
    if (returning && this.polls && this.socketWorked) {
      // A socket worked before, so the server was probably away, and sockets deserve one more try.
      this.socketWorked = false;
      this.reconnect();
      return;
    }
    this.socketWorked ||= !this.polls;
    this.receivedAt = performance.now();
    if (frame.ping && !this.polls) this.transport?.send("{}");
    if (frame.rules) this.rules = frame.rules;
    const moved = (frame.n ?? 0) > this.number;
    if (frame.view && (frame.n ?? 0) >= this.number) {
      [this.view, this.number, this.viewAt] = [frame.view, frame.n ?? 0, this.receivedAt];
      followLanguage(frame.view);
    }
    // A command that was held up may succeed now that the room has changed.
    if (returning || (moved && this.retryReason)) this.flush(0);
    frame.answers?.forEach((reply) => this.settle(reply));
    this.changed();
  }

  /** @param {Reply} reply */
  settle(reply) {
    const waiting = this.unanswered.get(reply.id ?? "");
    if (!waiting) return;
    this.retryReason = TRY_AGAIN.includes(reply.refused ?? "") ? (reply.reason ?? "") : "";
    if (this.retryReason) return;
    this.unanswered.delete(reply.id ?? "");
    this.remember();
    waiting.resolve?.(reply);
  }

  /**
   * Sends the unanswered commands that were last sent over `olderThan` milliseconds ago.
   * @param {number} olderThan
   */
  flush(olderThan) {
    if (!this.online) return;
    for (const [id, waiting] of this.unanswered) {
      if (performance.now() - waiting.sentAt < olderThan) continue;
      waiting.sentAt = performance.now();
      this.transport?.send(JSON.stringify({ id, ask: waiting.ask }));
    }
  }

  remember() {
    this.storage.write(Array.from(this.unanswered, ([id, { ask }]) => [id, ask]));
  }
}
