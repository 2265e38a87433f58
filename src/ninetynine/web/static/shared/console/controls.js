// The object that every part of the console is given. The console is the page from which a host
// runs a room. `Controls` holds the latest view (the server's snapshot of the room), sends the
// host's commands, and makes the buttons, switches and menus that send them.

import { refusalOf } from "../connection.js";
import { h } from "../dom.js";
import { consolePage } from "../page.js";

/** @typedef {import("../dom.js").Child} Child */
/** @typedef {[label: string, action: Command | (() => unknown)]} Choice */

export class Controls {
  refusal = "";
  /**
   * The question to show if the server wants a command confirmed.
   * @type {{ text: string, choices: Choice[] } | null}
   */
  confirmation = null;
  /**
   * The ids of the folding sections that are open. A closed one is not drawn, which matters in a
   * room of 500.
   */
  unfolded = new Set();
  /**
   * A number that changes after a refusal, so that controls are made anew with their true values.
   */
  attempt = 0;

  /**
   * @param {import("../connection.js").Connection<ConsoleView>} connection
   * @param {() => void} changed
   */
  constructor(connection, changed) {
    this.connection = connection;
    this.changed = changed;
  }

  get view() {
    return /** @type {ConsoleView} */ (this.connection.view);
  }

  /** The room's way of playing: who holds the cards, and which devices a table has. */
  get way() {
    return this.view.way;
  }

  /** @param {number} id */
  nameOf(id) {
    const person = this.view.people.find((it) => it.id === id);
    return person ? nameOf(person) : "someone";
  }

  /** The name by which the other players know a person. @param {number} id */
  shortNameOf(id) {
    return this.view.people.find((it) => it.id === id)?.short || this.nameOf(id);
  }

  /** The people who can be seated now. A teacher who joins a table is not one of them. */
  get players() {
    // An "expected" person is on the list but has not joined, which she need not do if players have
    // no devices of their own.
    const listed = !this.way.own_devices;
    return this.view.people.filter(
      (it) => (it.status === "here" || (listed && it.status === "expected")) && !this.isTeacher(it),
    );
  }

  /**
   * True if the room is neither a lesson nor a workshop (which has `steps`), as in a
   * family's game.
   */
  get isCasualGame() {
    return !this.view.is_lesson && !this.view.steps.length;
  }

  /**
   * True if players can have a device each. They cannot in the version that runs wholly in one
   * browser (`oneDevice`), except for the simulated players of a rehearsal.
   */
  get hasPhones() {
    return !consolePage.oneDevice || this.view.room.rehearsal;
  }

  /** True if the children can have devices other than the host's, connected or by ticket. */
  get hasDevices() {
    return this.hasPhones || this.view.tickets !== null;
  }

  /** True if a table plays on the host's own device, passing it round. */
  get isPassedRound() {
    return consolePage.oneDevice && this.way.shared_device;
  }

  /** True if the app holds the cards at any table, now or once the players are seated. */
  get hasCardsOnScreens() {
    return !this.way.real_cards || Boolean(this.view.plan?.passed_round);
  }

  /** Opens the folded part that has this name, or folds it away again. @param {string} name */
  foldOrUnfold(name) {
    if (!this.unfolded.delete(name)) this.unfolded.add(name);
    this.changed();
  }

  /** False if there is no deck or device for another table. */
  get mayOpenATable() {
    return this.view.tables.length < (this.view.most_tables ?? Infinity);
  }

  /** @param {PersonRow} person */
  isTeacher(person) {
    return person.role === "host" && this.view.is_lesson;
  }

  /**
   * Sends a command, unless the same one is still unanswered. Returns the reply, or null if the
   * command was refused or not sent.
   * @param {Command} ask
   * @param {(about: number | undefined) => Choice[]} [choices] The answers to offer if the server
   *   wants the command confirmed.
   */
  async ask(ask, choices) {
    const same = JSON.stringify(ask);
    if (this.connection.isAwaiting((it) => JSON.stringify(it) === same)) return null;
    const reply = await this.connection.send(ask);
    if (reply.refused === "confirm" && choices)
      this.confirmation = { text: reply.reason ?? "", choices: choices(reply.value) };
    else this.refusal = refusalOf(reply);
    if (reply.refused) this.attempt += 1;
    this.changed();
    return reply.refused ? null : reply;
  }

  /**
   * Changes some settings. `only` names them, so that a co-host's changes to others are kept.
   * @param {Partial<Settings>} change
   */
  configure(change) {
    const settings = { ...this.view.settings, ...change };
    return this.ask({ do: "configure", settings, only: Object.keys(change) });
  }

  /**
   * @param {string} kind The button's CSS classes, as in `.primary`.
   * @param {Child} label
   * @param {Command | (() => unknown)} action
   * @param {import("../dom.js").Props} [props]
   */
  button(kind, label, action, props) {
    const onclick = typeof action === "function" ? action : () => this.ask(action);
    return h(`button${kind}`, { type: "button", onclick, ...props }, label);
  }

  /**
   * @param {Child} label
   * @param {boolean | undefined} on
   * @param {(on: boolean) => unknown} set
   * @param {import("../dom.js").Props} [props]
   */
  toggle(label, on, set, props) {
    /** @param {{ target: HTMLInputElement }} event */
    const onchange = ({ target }) => set(target.checked);
    return h(
      "label.switch",
      // The key keeps a checkbox with its name in a list that grows.
      { key: typeof label === "string" ? label : null },
      h("input", { type: "checkbox", key: this.attempt, checked: Boolean(on), onchange, ...props }),
      label,
    );
  }

  /**
   * @param {string} label @param {[value: string | number, text: string][]} options
   * @param {string | number} value
   * @param {(value: string) => unknown} set
   * @param {boolean} [bare] True to hide the label.
   */
  select(label, options, value, set, bare = false) {
    /** @param {{ target: HTMLSelectElement }} event */
    const onchange = ({ target }) => set(target.value);
    const list = h(
      "select",
      { key: this.attempt, value: String(value), onchange, "aria-label": label },
      options.map(([id, text]) => h("option", { key: id, value: String(id) }, text)),
    );
    return bare ? list : h("label.field", null, label, list);
  }

  /**
   * A folding section, whose content is made only while it is open.
   * @param {string} id @param {Child} title @param {() => Child} content
   */
  fold(id, title, content) {
    /** @param {{ target: HTMLDetailsElement }} event */
    const ontoggle = ({ target }) => {
      // This event also reaches the detached copy that `patch` makes only for comparing.
      if (!target.isConnected) return;
      if (target.open) this.unfolded.add(id);
      else this.unfolded.delete(id);
      this.changed();
    };
    const open = this.unfolded.has(id);
    return h(
      "details.panel",
      { key: id, ontoggle, open },
      h("summary", null, title),
      open && content(),
    );
  }
}

/**
 * A person's name, with a number added (`told_apart`) if someone else has the same one.
 * @param {PersonRow} person
 */
export const nameOf = (person) => person.told_apart || person.name || `Player ${person.id}`;
