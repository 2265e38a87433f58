// Draws the felt, which is the picture of a card table: the seats round it, the direction of play,
// the two piles, and the count (the game's running total). A player's page draws it from
// the server's description of a table.

import { cardBack, cardFace, playedName } from "./cards.js";
import { h, svg } from "../shared/dom.js";
import { nearnessOf, nearnessStyle, track } from "./nearness.js";
import { numeral, t } from "../shared/page.js";
import { seatElement, place } from "./seats.js";
import { highlightBanner, currentHighlight } from "./highlights.js";

/**
 * The smallest font size, in pixels, at which names can be read round the table. Below it, the
 * seats stand in a row.
 */
const LEAST_ROUND_UNIT = 13;

/**
 * @typedef {object} FeltOptions
 * @property {number} [me] The seat to draw at the bottom, nearest the reader.
 * @property {number} limit
 * @property {import("./cards.js").CardLook} look
 * @property {boolean} [coversCount] True to hide the count, because it is the answer to a sum that
 *   the player is still doing.
 * @property {boolean} [pointsAtTop] True if the guide points at the top card.
 * @property {boolean} [realCards] True if the players hold the cards, so that none are drawn.
 * @property {import("../shared/dom.js").Props} [pile] The attributes that make the draw pile a
 *   button.
 */

/** @param {TableView} table @param {FeltOptions} options */
export function felt(table, options) {
  const many = table.seats.length;
  const highlight = currentHighlight(table);
  // Angles run clockwise from the right, so a quarter turn puts the reader's seat at the bottom.
  /** @param {number} seat */
  const angle = (seat) => Math.PI / 2 + (2 * Math.PI * (seat - (options.me ?? 0))) / many;
  return h(
    "div.felt",
    {
      dir: "ltr",
      class: [many > 5 && "crowded", table.direction < 0 && "reversed"],
      "data-highlight": highlight?.kind,
      style: nearnessStyle(options.coversCount ? 0 : nearnessOf(table.count, options.limit)),
    },
    h("div.cloth"),
    table.phase !== "waiting" &&
      table.seats.map((_, seat) => arrow(angle(seat + 0.5), table.direction)),
    h(
      "p.visually-hidden",
      null,
      table.direction > 0 ? t("Play goes clockwise.") : t("Play goes anticlockwise."),
    ),
    centre(table, options),
    h(
      "ul.seats",
      { "aria-label": t("Players") },
      table.seats.map((_, seat) => seatElement(table, seat, angle(seat), options)),
    ),
    highlight && highlightBanner(highlight),
  );
}

/** @param {TableView} table @param {FeltOptions} options */
function centre(table, { coversCount, pile, look, limit, pointsAtTop }) {
  // `pending` is a card that is face up while its new count is still being worked out.
  const top = table.pending?.card ?? table.top;
  const choice = table.top_choice;
  const shown = table.count === null ? "" : numeral(table.count);
  const count = coversCount ? "?" : shown;
  return h(
    "div.centre",
    { translate: "no" },
    pile
      ? h("button.pile", { type: "button", "aria-label": t("Draw a card"), ...pile }, cardBack())
      : h("div.pile", null, cardBack()),
    h(
      "output.count",
      { "aria-label": t("Count"), "aria-live": "off", class: count.length > 2 && "long" },
      h("span", { key: count }, count),
    ),
    h(
      "div.discard",
      top
        ? { role: "img", "aria-label": playedName(top, choice), class: pointsAtTop && "pointed" }
        : null,
      top && cardFace(top, look, choice),
    ),
    track(limit),
  );
}

/** @param {number} angle @param {number} direction */
function arrow(angle, direction) {
  // The arrow follows the tangent of an ellipse that is 0.7 times as tall as it is wide.
  const heading = Math.atan2(Math.cos(angle) * 0.7 * direction, -Math.sin(angle) * direction);
  return svg(
    "svg.arrow",
    {
      viewBox: "-10 -10 20 20",
      "aria-hidden": true,
      style: { ...place(angle, 0.86, 0.86), "--turn": `${heading}rad` },
    },
    svg("path", { d: "M-7-6-1 0-7 6M1-6 7 0 1 6" }),
  );
}

/**
 * Fits the felt to its container by setting its font size, in which everything on it is measured.
 * It needs 22 by 15.5 ems.
 * @param {Element} within
 */
export function fitFelt(within) {
  const cloth = within.querySelector(".felt");
  if (!(cloth instanceof HTMLElement) || !cloth.parentElement) return;
  const { clientWidth: width, clientHeight: height } = cloth.parentElement;
  const unit = Math.min(width / 22, height / 15.5);
  const isRound = unit >= LEAST_ROUND_UNIT;
  const unitInARow = Math.max(11, Math.min(width / 14, height / 9.8));
  cloth.dataset.shape = isRound ? "round" : "row";
  cloth.style.fontSize = `${(isRound ? unit : unitInARow).toFixed(1)}px`;
}

let lastAnimated = "";

/**
 * Animates a newly played card from her hand, or its player's seat, to the discard pile.
 * @param {TableView} table
 */
export function animateLastPlay(table) {
  // `happenings` is the server's list of the table's recent events.
  const plays = table.happenings.filter((it) => it.kind === "play");
  const seat = table.pending ? table.seat : plays[plays.length - 1]?.seat;
  const now = `${table.round} ${table.pending?.card ?? table.top}`;
  const held = table.pending && document.querySelector(".held.chosen");
  const from = (
    held || document.querySelector(`.seat[data-seat="${seat}"]`)
  )?.getBoundingClientRect();
  const card = document.querySelector(".discard .card");
  const fresh = lastAnimated !== "" && lastAnimated !== now;
  lastAnimated = now;
  if (!fresh || !from || !card || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const to = card.getBoundingClientRect();
  const start = `translate(${from.x - to.x}px, ${from.y - to.y}px) rotate(-40deg) scale(.6)`;
  card.animate({ transform: [start, "none"] }, { duration: held ? 700 : 380, easing: "ease-out" });
}
