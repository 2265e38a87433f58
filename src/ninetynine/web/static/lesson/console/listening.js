// The state of a teacher's stop at one table, where she listens in and notes calls: what she is
// being asked, and what she has tapped but not yet sent. `listen_in.js` draws it.

/** @typedef {import("../../shared/console/controls.js").Controls} Controls */
/** @typedef {"order" | "count" | "person" | "card" | "call"} Question */

export class Listening {
  /** The children in the order that she has tapped so far, while she is giving one.
   * @type {number[] | null} */
  tapped = null;
  /** An order that she has finished, and that goes to the server with the count. @type {number[]} */
  newOrder = [];
  /** False until she has given the count, since play went on while she was elsewhere. */
  hasCount = false;
  /** A count that waits for her to say whose turn it is. @type {number | null} */
  newCount = null;
  /** The one thing that she has asked to change. @type {"count" | "person" | null} */
  changing = null;
  /** @type {1 | -1 | null} */
  direction = null;
  /** The card that she has tapped. @type {SumToHear | null} */
  sum = null;
  fingers = false;
  isTyping = false;
  /** What to do when a view shows the note that she has sent. @type {(() => void) | null} */
  onSaved = null;
  warning = "";

  /** @param {Controls} controls @param {TableRow} table */
  constructor(controls, table) {
    this.controls = controls;
    this.table = table;
    this.drops = controls.connection.drops;
  }

  get isSaving() {
    return this.onSaved !== null;
  }

  get view() {
    return /** @type {ListeningView} */ (this.table.listening);
  }

  /** The children at the table, whether or not she has tapped them. */
  get children() {
    const { people } = this.controls.view;
    return this.table.members.filter((id) =>
      people.some((it) => it.id === id && it.role !== "bot"),
    );
  }

  get order() {
    if (this.newOrder.length) return this.newOrder;
    return this.children.length === 1 ? this.children : this.view.order;
  }

  /** @returns {Question} */
  get question() {
    if (this.tapped || !this.order.length) return "order";
    if (this.changing) return this.changing;
    if (this.newCount !== null) return "person";
    if (!this.hasCount || this.view.count === undefined) return "count";
    if (this.view.person === undefined || this.newOrder.length) return "person";
    return this.sum ? "call" : "card";
  }

  /**
   * Takes in the table's latest row, and drops whatever she tapped that no longer fits it.
   * @param {TableRow} table
   */
  follow(table) {
    const { drops } = this.controls.connection;
    const sitters = (/** @type {TableRow} */ it) => [...it.members].sort().join();
    const hasOthers = sitters(table) !== sitters(this.table);
    const hasMoved = table.listening?.turn !== this.view.turn;
    this.table = table;
    if (hasMoved) {
      if (!this.isSaving && this.hasCount && !hasOthers)
        this.warning = "Someone else is noting this table. Check the name and the count.";
      this.onSaved?.();
      this.onSaved = null;
      this.dropCard();
    }
    if (hasOthers) [this.tapped, this.newOrder] = [null, []];
    // The children have played on meanwhile, so the name that would come next is only a guess.
    if (hasOthers || drops !== this.drops || document.hidden) this.startAgain();
    this.drops = drops;
  }

  dropCard() {
    [this.sum, this.fingers, this.isTyping] = [null, false, false];
  }

  startAgain() {
    [this.hasCount, this.newCount, this.changing] = [false, null, null];
    this.dropCard();
  }

  /** @param {number} person */
  tapInOrder(person) {
    this.tapped = [...(this.tapped ?? []), person];
    if (this.tapped.length === this.children.length) this.finishOrder();
  }

  finishOrder() {
    [this.newOrder, this.tapped, this.changing] = [this.tapped ?? [], null, null];
  }

  /** @param {number} count @param {boolean} keepsPerson False to ask whose turn it is. */
  giveCount(count, keepsPerson) {
    const { person } = this.view;
    this.dropCard();
    this.changing = null;
    if (keepsPerson && person !== undefined) this.listen(count, person);
    else this.newCount = count;
  }

  /** @param {number} person */
  givePerson(person) {
    const count = this.newCount ?? this.view.count;
    if (count === undefined) this.startAgain();
    else this.listen(count, person);
  }

  /** Passes over the child whose turn it is, for the rest of the round. */
  goOut() {
    const { count, person } = this.view;
    if (count !== undefined && person !== undefined) this.listen(count, person, true);
  }

  /** @param {number} count @param {number} person */
  async listen(count, person, isOut = false) {
    const order = this.order === this.view.order ? [] : this.order;
    const { direction } = this;
    const table = this.table.number;
    const onSaved = () => {
      [this.hasCount, this.newCount, this.changing] = [true, null, null];
      [this.newOrder, this.direction] = [[], null];
    };
    /** @type {ListenCommand} */
    const command = { do: "listen", table, count, person, order, direction, is_out: isOut };
    if (!(await this.send(command, onSaved))) this.startAgain();
  }

  /** @param {number} call */
  async hear(call) {
    if (!this.sum) return;
    const { card, choice } = this.sum;
    const [table, turn] = [this.table.number, this.view.turn];
    if (await this.send({ do: "hear", table, turn, card, choice, call, fingers: this.fingers }))
      return;
    this.warning = "That call was not noted. Check the name and the count.";
    this.dropCard();
  }

  takeBack() {
    this.send({ do: "take-back", table: this.table.number, turn: this.view.turn });
  }

  /** True if she has no other table to go to, and so sees the end of every round at this one. */
  get timesRounds() {
    return this.controls.view.tables.filter((it) => it.listening).length === 1;
  }

  async finishRound() {
    const { number: table, rounds } = this.table;
    if (!this.timesRounds || (await this.controls.ask({ do: "tap-round", table, rounds })))
      this.startAgain();
  }

  /**
   * Sends a command that moves the table's turn on, and returns false if it is refused.
   * @param {Command} command @param {() => void} [onSaved]
   */
  async send(command, onSaved = () => {}) {
    if (this.isSaving) return true;
    [this.onSaved, this.warning] = [onSaved, ""];
    const reply = await this.controls.ask(command);
    if (!reply) this.onSaved = null;
    return reply !== null;
  }
}
