// What every part of the console works with: the view, and ways to ask things of the room.

import { refusalOf } from "../connection.js";
import { h } from "../dom.js";
import { consolePage } from "../page.js";

/** @typedef {import("../dom.js").Child} Child */
/** @typedef {[label: string, action: Command | (() => unknown)]} Choice */

export class Controls {
  refusal = "";
  /** A question that the room has asked back. @type {{ text: string, choices: Choice[] } | null} */
  offer = null;
  /** The folds that are open. A closed one is not drawn, which matters in a room of 500. */
  unfolded = new Set();
  /** Changes after a refusal, so that controls are made anew with their true values. */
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
    return this.view.room.way;
  }

  /** @param {number} id */
  nameOf(id) {
    const person = this.view.people.find((it) => it.id === id);
    return person ? nameOf(person) : "someone";
  }

  /** Those who can be seated now. A teacher who sits in is not one of them. */
  get players() {
    const listed = !this.way.own_devices;
    return this.view.people.filter(
      (it) => (it.status === "here" || (listed && it.status === "expected")) && !this.isTeacher(it),
    );
  }

  /** There is nothing to teach and no run sheet, as in a family's game. */
  get isJustAGame() {
    return !this.view.settings.teaching && !this.view.steps.length;
  }

  /** Players can have a device each. Simulated ones always can. */
  get hasPhones() {
    return !consolePage.oneDevice || this.view.room.rehearsal;
  }

  /** The host's own device is the one that a table plays on. */
  get isPassedRound() {
    return consolePage.oneDevice && this.way.shared_device;
  }

  /** @param {PersonRow} person */
  isTeacher(person) {
    return person.role === "host" && this.view.settings.teaching;
  }

  /**
   * What is still on its way is not asked again.
   * @param {Command} ask
   * @param {(about: number | undefined) => Choice[]} [choices] For when the room asks back.
   */
  async ask(ask, choices) {
    const same = JSON.stringify(ask);
    if (this.connection.isAwaiting((it) => JSON.stringify(it) === same)) return null;
    const reply = await this.connection.send(ask);
    if (reply.refused === "confirm" && choices)
      this.offer = { text: reply.reason ?? "", choices: choices(reply.value) };
    else this.refusal = refusalOf(reply);
    if (reply.refused) this.attempt += 1;
    this.changed();
    return reply.refused ? null : reply;
  }

  /** @param {Partial<Settings>} change */
  configure(change) {
    const settings = { ...this.view.settings, ...change };
    return this.ask({ do: "configure", settings, only: Object.keys(change) });
  }

  /**
   * @param {string} kind Classes, as in `.primary`.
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
      // So that in a list which grows, a box stays with its name.
      { key: typeof label === "string" ? label : null },
      h("input", { type: "checkbox", key: this.attempt, checked: Boolean(on), onchange, ...props }),
      label,
    );
  }

  /**
   * @param {string} label @param {[value: string | number, text: string][]} options
   * @param {string | number} value
   * @param {(value: string) => unknown} set
   * @param {boolean} [bare] With the label hidden.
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

  /** @param {string} id @param {Child} title @param {() => Child} content */
  fold(id, title, content) {
    /** @param {{ target: HTMLDetailsElement }} event */
    const ontoggle = ({ target }) => {
      // Even a copy that is made only to be compared gets this event.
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

/** @param {PersonRow} person */
export const nameOf = (person) => person.told_apart || person.name || `Player ${person.id}`;
