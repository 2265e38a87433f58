// Decides whether the hand is hidden on a device that a table's players pass round. A hand stays
// covered until its owner says that she has the device, so that nobody sees another's cards.

import { roomPage } from "../../shared/page.js";

export class Cover {
  /** The `situation` in which the cover was lifted, or nothing if it has not been. */
  liftedIn = "";
  /** The person who has said that the open challenge of a call is hers.
   * @type {number | undefined} */
  challenger = undefined;

  /** @param {import("./turn.js").PlayerConnection} connection */
  constructor(connection) {
    this.connection = connection;
  }

  /** A text that changes whenever the device may have been passed on, or put down in full view. */
  get situation() {
    const { person, table, room } = this.connection.view ?? {};
    const round = [table?.number, table?.round, table?.phase === "over"];
    // When a ticket's time is up, whoever has the device plays on.
    const stage = roomPage.onATicket || room?.stage;
    return [person, ...round, stage, room?.paused, document.hidden].join();
  }

  get isOn() {
    const {
      shared,
      table_device: device,
      own_sum: own,
      table,
      quick_sums,
    } = this.connection.view ?? {};
    // A lesson's child who plays only with bots has nobody to pass the device to.
    const isAlone = roomPage.sharesDevices && table?.seats.filter((it) => !it.bot).length === 1;
    // Real cards need no hiding. An own sum between rounds does, until its child has the device.
    const hides = device
      ? own && (table?.outcome || table?.phase === "waiting")
      : shared && !quick_sums && !isAlone;
    return Boolean(hides && this.situation !== this.liftedIn);
  }

  lift() {
    this.liftedIn = this.situation;
  }

  /** Updates the cover from the server's latest view. @param {PlayerView} view */
  follow(view) {
    // Forgetting the old situation keeps the hand covered even if that situation comes back.
    if (this.situation !== this.liftedIn) this.liftedIn = "";
    // Anyone may challenge a call (dispute a count that was announced), so the device first asks
    // who did. Her answer lifts the cover, once the server has named her too.
    if (view.task !== "challenge") this.challenger = undefined;
    else this.liftedIn = view.person === this.challenger ? this.situation : "";
  }
}
