// Handles the card that a player must remember to draw after she has played. The server offers the
// draw for a short grace period. This device confirms that the offer is on screen and times the
// period itself, so that a stalled network cannot cost her the card.

import { roomPage } from "../../shared/page.js";

export class Drawing {
  /**
   * The offer that is on screen, until the server withdraws it. `decided` is true once she has
   * drawn, or her time has run out. `drops` is how often the connection had been lost by then.
   */
  offer = { turn: 0, shownAt: 0, drops: 0, confirmed: false, decided: false };

  /** @param {import("./turn.js").Turn} turn */
  constructor(turn) {
    this.turn = turn;
  }

  /**
   * Starts, restarts or ends the grace period, given the server's latest view.
   * @param {PlayerView} view
   */
  follow({ draw, room, person }) {
    const { connection, covered, clock } = this.turn;
    const isShown = !document.hidden && !room.paused && !covered && connection.online;
    // Time counts only while the player herself can see the offer. It starts afresh afterwards.
    if (!draw || person === undefined || !isShown || roomPage.screen !== "player") {
      this.offer.turn = 0;
      return;
    }
    // If the server no longer counts the offer as confirmed, it must be confirmed and timed again.
    const isTakenBack = this.offer.confirmed && !draw.confirmed;
    if (this.offer.turn !== draw.turn || this.offer.drops !== connection.drops || isTakenBack)
      return this.begin(draw, person);
    this.offer.confirmed = draw.confirmed;
    const isOver = draw.grace_ms > 0 && performance.now() - this.offer.shownAt >= draw.grace_ms;
    if (isOver && draw.confirmed && !this.offer.decided) {
      this.offer.decided = true;
      // This tells the server that she has forgotten to draw.
      connection.send({ do: "leave-draw", person, turn: draw.turn, seen_ms: clock.seenMs });
    }
  }

  /** @param {DrawOffer} draw @param {number} person */
  begin({ turn, confirmed, grace_ms: graceMs }, person) {
    const { connection, changed } = this.turn;
    const decided = connection.isAwaiting((ask) => ask.do === "draw-card" && ask.turn === turn);
    this.offer = { turn, shownAt: performance.now(), drops: connection.drops, confirmed, decided };
    if (graceMs) setTimeout(changed, graceMs + 1);
    if (!confirmed) connection.send({ do: "confirm-offer", person, turn });
  }

  take() {
    const { connection, covered, clock } = this.turn;
    const { person, draw } = connection.view ?? {};
    if (person === undefined || !draw || covered) return;
    this.offer.decided = true;
    connection.send({ do: "draw-card", person, turn: draw.turn, seen_ms: clock.seenMs });
  }
}
