// Listen in: the screen on which a teacher, with her phone in one hand, notes the calls of a table
// that has real cards and no device. It takes the place of the rest of her console while it is open.

import { focusOn, h } from "../../shared/dom.js";
import { numeral } from "../../shared/page.js";
import { Listening } from "./listening.js";
import { numberGrid } from "./number_grid.js";

/** @typedef {import("../../shared/console/controls.js").Controls} Controls */
/** @typedef {import("../../shared/dom.js").Child} Child */

/** @type {Record<string, string>} */
const RANK_NAMES = { A: "Ace", J: "Jack", Q: "Queen", K: "King" };
/** @type {Record<string, string>} */
const SUIT_SIGNS = { C: "♣", D: "♦", H: "♥", S: "♠" };

/** @type {Listening | null} */
let stop = null;

/** @param {Controls} controls @param {number} number */
export function startListening(controls, number) {
  const table = controls.view.tables.find((it) => it.number === number);
  stop = table?.listening ? new Listening(controls, table) : null;
  controls.changed();
  focusOn("#listening h1");
}

/** The screen, or null unless she is listening in. @param {Controls} controls */
export function listenIn(controls) {
  const table = controls.view.tables.find((it) => it.number === stop?.table.number);
  if (!table?.listening) stop = null;
  if (!stop || !table) return null;
  const now = stop;
  now.follow(table);
  function leave() {
    stop = null;
    controls.changed();
    focusOn(`[aria-label="Listen in: table ${now.table.number}"]`);
  }
  const { paused } = controls.view.room;
  const { online } = controls.connection;
  const screens = { order, count, person, card, call };
  return h(
    "section.listen-in",
    { "aria-label": "Listen in" },
    h(
      "div.row.tight.spread",
      null,
      h("h1", { tabindex: -1, "data-focus": true }, `Table ${table.number}`),
      tap(now, ".quiet", now.timesRounds ? "Round finished" : "New round", () => now.finishRound()),
      controls.button("", "Done", leave),
    ),
    !online &&
      h(
        "p.notice",
        null,
        `Waiting for the connection.${now.isSaving ? " Your last tap is saved when it is back." : ""}`,
      ),
    paused
      ? [
          h("p.notice", null, "The game is paused."),
          controls.button(".primary.big", "Resume", { do: "pause", paused: false }),
        ]
      : h("fieldset", { disabled: now.isSaving || !online }, screens[now.question](now)),
  );
}

/**
 * A button that changes what she has tapped, and draws the screen again.
 * @param {Listening} now @param {string} kind @param {Child} label @param {() => unknown} change
 * @param {import("../../shared/dom.js").Props} [props]
 */
function tap({ controls }, kind, label, change, props) {
  function onclick() {
    change();
    controls.changed();
    focusOn(".typed-number input");
  }
  return controls.button(kind, label, onclick, props);
}

/** @param {Listening} now @param {number} id */
const nameOf = (now, id) => h("bdi", null, now.controls.shortNameOf(id));

/** @param {Listening} now */
function order(now) {
  const tapped = now.tapped ?? [];
  return [
    h("h2", null, "Tap the children in the order they play, clockwise"),
    h(
      "div.children",
      { role: "group", "aria-label": "The order they sit in", key: "order" },
      now.children.map((id) =>
        tap(
          now,
          "",
          [tapped.includes(id) && h("span.badge", null, tapped.indexOf(id) + 1), nameOf(now, id)],
          () => now.tapInOrder(id),
          { key: id, disabled: tapped.includes(id) },
        ),
      ),
    ),
    h(
      "div.pair",
      null,
      tap(now, "", "Start again", () => (now.tapped = []), { disabled: !tapped.length }),
      tap(now, "", "Nobody else is here", () => now.finishOrder(), { disabled: !tapped.length }),
    ),
  ];
}

/** @param {Listening} now */
function count(now) {
  const isCorrection = now.changing === "count";
  const grid = { label: "The count now", upTo: now.view.limit ?? 99, isTyping: now.isTyping };
  return [
    warning(now),
    now.hasCount && !isCorrection && lastNote(now),
    h("h2", null, "What is the count now?"),
    numberGrid(now.controls, grid, (it) => {
      now.giveCount(it, isCorrection);
      now.controls.changed();
    }),
    h(
      "div.pair",
      null,
      typingSwitch(now),
      isCorrection && tap(now, "", "Back", () => ([now.changing, now.isTyping] = [null, false])),
    ),
  ];
}

/** @param {Listening} now */
const typingSwitch = (now) =>
  tap(
    now,
    "",
    now.isTyping ? "Show the grid" : "Another number",
    () => (now.isTyping = !now.isTyping),
  );

/** @param {Listening} now */
function person(now) {
  const direction = now.direction ?? now.view.direction;
  const start = now.newCount ?? now.view.count ?? 0;
  return [
    h("h2", null, `Whose turn is it, on ${numeral(start)}?`),
    direction !== undefined &&
      now.controls.toggle("Play is going the other way round", direction < 0, (on) => {
        now.direction = on ? -1 : 1;
      }),
    h(
      "div.children",
      { role: "group", "aria-label": "Whose turn is it?", key: "turn" },
      now.order.map((id) => tap(now, "", nameOf(now, id), () => now.givePerson(id), { key: id })),
    ),
    h(
      "div.pair",
      null,
      tap(now, "", "Change the order", () => (now.tapped = [])),
      tap(now, "", "Back", () => (now.changing ? (now.changing = null) : now.startAgain())),
    ),
  ];
}

/** Whose call is being noted, and the count. A tap changes either. @param {Listening} now */
function whereItStands(now) {
  const { person: id = 0, count: total = 0 } = now.view;
  /** @param {"person" | "count"} what */
  const change = (what) => () => {
    now.dropCard();
    now.changing = what;
  };
  return h(
    "div.pair.standing",
    null,
    tap(now, "", [h("small", null, "Turn "), nameOf(now, id)], change("person")),
    tap(now, "", [h("small", null, "Count "), numeral(total)], change("count")),
  );
}

/** @param {SumToHear} sum */
function cardName({ card: name, choice }) {
  const [, rank = name, suit = ""] = /^(10|.)(.?)$/.exec(name) ?? [];
  const amount = choice === undefined || choice === null ? "" : ` as ${numeral(choice)}`;
  return `${RANK_NAMES[rank] ?? rank}${SUIT_SIGNS[suit] ?? ""}${amount}`;
}

/** @param {SumToHear} sum */
function sumInWords(sum) {
  const { count: before, amount, result } = sum;
  if (amount === null || before + amount !== result)
    return `${cardName(sum)} on ${numeral(before)}`;
  return `${numeral(before)} ${amount < 0 ? "−" : "+"} ${Math.abs(amount)}`;
}

/** The last note with its Undo, and the way to follow a table that took a wrong call for right.
 * @param {Listening} now */
function lastNote(now) {
  const { last, count: total, limit } = now.view;
  if (!last) return null;
  const isWrong = last.call !== last.sum.result;
  const mayGoOn =
    isWrong && (total ?? last.sum.result) === last.sum.result && last.call <= (limit ?? 99);
  return [
    h(
      "div.last-note",
      { class: isWrong && "wrong" },
      h(
        "p",
        { role: "status", "aria-label": "Last note" },
        nameOf(now, last.person),
        `: ${sumInWords(last.sum)}, said ${numeral(last.call)}`,
        isWrong ? `, not ${numeral(last.sum.result)}` : " ✓",
      ),
      tap(now, "", "Undo", () => now.takeBack()),
    ),
    mayGoOn &&
      tap(now, "", `They went on from ${numeral(last.call)}`, () => now.giveCount(last.call, true)),
  ];
}

/** @param {Listening} now */
const warning = (now) => now.warning && h("p.notice", { role: "alert" }, now.warning);

/** @param {Listening} now */
function card(now) {
  const { sums = [], limit, person: id = 0, passed_over: passed = [] } = now.view;
  const fits = (/** @type {SumToHear} */ sum) => sum.result <= (limit ?? Infinity);
  // The card may come back, or the table may go on from a wrong call. Only she can see which.
  function askAgain(/** @type {SumToHear} */ sum) {
    now.startAgain();
    now.warning = `${sumInWords(sum)} is too many, so nothing was noted.`;
  }
  return [
    whereItStands(now),
    passed.length > 0 &&
      h(
        "p.hint",
        null,
        "Out, or at a station: ",
        h("bdi", null, passed.map((it) => now.controls.shortNameOf(it)).join(", ")),
      ),
    warning(now),
    lastNote(now),
    h(
      "div.which-card",
      { role: "group", "aria-label": "Which card?" },
      sums.map((it) =>
        tap(now, "", cardName(it), () => (fits(it) ? (now.sum = it) : askAgain(it)), {
          key: cardName(it),
          class: !fits(it) && "too-many",
        }),
      ),
      tap(now, ".is-out", h("span", null, nameOf(now, id), " is out"), () => now.goOut(), {
        key: `out ${id}`,
      }),
    ),
  ];
}

/** @param {Listening} now */
function call(now) {
  const sum = /** @type {SumToHear} */ (now.sum);
  const { limit, person: id = 0 } = now.view;
  // A slip can take a call ten past the limit.
  const upTo = Math.floor((limit ?? 99) / 10) * 10 + 19;
  const grid = { label: "The number you heard", upTo, marked: sum.result, isTyping: now.isTyping };
  return [
    whereItStands(now),
    h(
      "h2",
      null,
      `${sumInWords(sum)} → ${numeral(sum.result)}. `,
      h("small", null, "Or tap what you heard."),
    ),
    numberGrid(now.controls, grid, (it) => now.hear(it)),
    h(
      "div.pair",
      null,
      typingSwitch(now),
      tap(
        now,
        ".fingers",
        h("span", null, nameOf(now, id), " counted on fingers"),
        () => (now.fingers = !now.fingers),
        {
          "aria-pressed": now.fingers,
        },
      ),
    ),
    h(
      "div.pair",
      null,
      tap(now, "", "Another card", () => now.dropCard()),
      tap(now, ".primary.big", "Right", () => now.hear(sum.result)),
    ),
  ];
}
