// Draws playing cards in SVG, and names them in words. A card is a text such as "10H" or "AS": its
// rank, then its suit. A real card is known by its rank alone. A card's face can show its effect,
// such as "+10", which the server supplies.

import { svg } from "../shared/dom.js";
import { signed, t } from "../shared/page.js";

/** The largest amount that fits the two ten-frames for which a card has room. */
const MOST_FRAMED = 20;

/**
 * The SVG path of each suit's symbol, which fits a square from -10 to 10.
 * @type {Record<string, string>}
 */
const SUITS = {
  H: "M0 10C-4 5-10 1-10-4a5.2 5.2 0 0 1 10-2.2A5.2 5.2 0 0 1 10-4C10 1 4 5 0 10Z",
  D: "M0-10.5Q3.5-4.5 8 0Q3.5 4.5 0 10.5Q-3.5 4.5-8 0Q-3.5-4.5 0-10.5Z",
  S: "M0-10C4-5 9.5-2 9.5 2.5A4.4 4.4 0 0 1 1.2 4.5Q1.5 8 4 10H-4Q-1.5 8-1.2 4.5A4.4 4.4 0 0 1-9.5 2.5C-9.5-2-4-5 0-10Z",
  C: "M-3.3-2A4.7 4.7 0 1 1 3.3-2A4.7 4.7 0 1 1 1.2 4Q1.5 8 4 10H-4Q-1.5 8-1.2 4A4.7 4.7 0 1 1-3.3-2Z",
};
/**
 * The number of pips in each row of a rank, in patterns that a child can count.
 * @type {Record<string, number[]>}
 */
const ROWS = {
  2: [1, 1],
  3: [1, 1, 1],
  4: [2, 2],
  5: [2, 1, 2],
  6: [2, 2, 2],
  7: [2, 3, 2],
  8: [3, 2, 3],
  9: [3, 3, 3],
  10: [3, 4, 3],
};
/** The SVG path of each court card's crown or cap. @type {Record<string, string>} */
const HATS = {
  K: "M-19-8-23-31-11-20 0-34 11-20 23-31 19-8Z",
  Q: "M-17-9-21-25-13-19-8-29 0-20 8-29 13-19 21-25 17-9Z",
  J: "M-21-8Q-18-28 6-25L24-33 15-20Q21-15 21-8Z",
};

/** @param {string} card */
export const rankOf = (card) => card.replace(/[CDHS]$/, "");

/** @param {string} card */
export function cardName(card) {
  /** @type {Record<string, string>} */
  const courts = { A: t("Ace"), J: t("Jack"), Q: t("Queen"), K: t("King") };
  const rank = courts[rankOf(card)] ?? rankOf(card);
  return (
    {
      C: t("{rank} of clubs", { rank }),
      D: t("{rank} of diamonds", { rank }),
      H: t("{rank} of hearts", { rank }),
      S: t("{rank} of spades", { rank }),
    }[card.slice(-1)] ?? rank
  );
}

/**
 * The name of a card that has been played, with the amount that its player chose, if she had to.
 * @param {string} card @param {number | null} [choice]
 */
export const playedName = (card, choice) =>
  typeof choice === "number" ? `${cardName(card)} (${signed(choice)})` : cardName(card);

/**
 * The options for how a room's cards are drawn.
 * @typedef {object} CardLook
 * @property {Pick<Reminder, "labels" | "amounts">} [rules] The rules whose effects are printed on
 *   the cards, if any are.
 * @property {boolean} [tenFrames] True to show ten-frames (grids of ten counters) in place of pips,
 *   which a child would count one by one.
 */

/** @param {string} card @param {CardLook} look */
export const effectOf = (card, { rules }) =>
  rules?.labels[card] ?? rules?.labels[rankOf(card)] ?? "";

/**
 * A card's face. `amount` is what its player has chosen that it adds.
 * @param {string} card @param {CardLook} [look] @param {number} [amount]
 */
export function cardFace(card, look = {}, amount) {
  const [rank, suit] = [rankOf(card), card.slice(-1)];
  const effect = amount === undefined ? effectOf(card, look) : signed(amount);
  const amounts =
    amount === undefined
      ? (look.rules?.amounts[card] ?? look.rules?.amounts[rank] ?? [])
      : [amount];
  // A card is 100 by 140 units. Its picture moves up if a band at the foot shows the effect.
  const middle = effect ? 73 : 86;
  const isFramed = look.tenFrames && amounts.length === 1 && Math.abs(amounts[0]) <= MOST_FRAMED;
  // A real card has no suit to draw, so its rank fills it, to be matched with the one in her hand.
  if (rank === card) return rankFace(rank, effect);
  let picture;
  if (isFramed) picture = tenFrames(amounts[0], rank);
  else if (rank in HATS)
    picture = portrait(rank, `translate(50 ${middle + 3}) scale(${effect ? 0.95 : 1.2})`);
  else if (rank === "A" || look.tenFrames) picture = pip(suit, 50, middle, effect ? 2.3 : 2.9);
  else picture = pips(card, middle, Boolean(effect));
  return blankFace(card, picture, effect && band(effect));
}

/** @param {string} rank @param {string} effect */
function rankFace(rank, effect) {
  return svg(
    "svg.card",
    { viewBox: "0 0 100 140", "aria-hidden": true, key: rank },
    svg("rect.face", { x: 1, y: 1, width: 98, height: 138, rx: 10 }),
    svg("text.whole-rank", { x: 50, y: effect ? 82 : 96 }, rank),
    effect && band(effect),
  );
}

/** @param {string} effect */
function band(effect) {
  return [
    svg("rect.band", { x: 5, y: 108, width: 90, height: 27, rx: 7 }),
    svg("text.effect", { x: 50, y: 129, ...squeezed(effect, 6) }, effect),
  ];
}

/**
 * A card's face for small sizes, which is filled by a short effect or else by its suit.
 * @param {string} card @param {string} [effect]
 */
export function boldFace(card, effect = "") {
  const suit = card.slice(-1);
  if (!(suit in SUITS)) return rankFace(card, effect);
  if (!effect) return blankFace(card, pip(suit, 50, 88, 2.9));
  if (effect.length > 4) return blankFace(card, pip(suit, 50, 73, 2.3), band(effect));
  const bold = svg("text.effect.bold", { x: 50, y: 104, ...squeezed(effect, 3) }, effect);
  return blankFace(card, bold);
}

/**
 * The SVG attributes that narrow a text of more than `most` letters to fit the card.
 * @param {string} text @param {number} most
 */
function squeezed(text, most) {
  return text.length > most ? { textLength: 84, lengthAdjust: "spacingAndGlyphs" } : {};
}

/** @param {string} card @param {...import("../shared/dom.js").Child} picture */
function blankFace(card, ...picture) {
  const suit = card.slice(-1);
  return svg(
    "svg.card",
    { viewBox: "0 0 100 140", class: "DH".includes(suit) && "red", "aria-hidden": true, key: card },
    svg("rect.face", { x: 1, y: 1, width: 98, height: 138, rx: 10 }),
    svg("text.rank", { x: 9, y: 33 }, rankOf(card)),
    pip(suit, 79, 21, 1.1),
    picture,
  );
}

/** @param {string} suit @param {number} x @param {number} y @param {number} size */
function pip(suit, x, y, size) {
  return svg("path.pip", { d: SUITS[suit], transform: `translate(${x} ${y}) scale(${size})` });
}

/** @param {string} card @param {number} middle @param {boolean} isAboveABand */
function pips(card, middle, isAboveABand) {
  const rows = ROWS[rankOf(card)];
  const height = (isAboveABand ? 21 : 28) * (rows.length === 2 ? 1.4 : 1);
  return rows.map((many, row) =>
    Array.from({ length: many }, (_, at) => {
      const spread = many === 2 && !rows.includes(3) ? 36 : many > 3 ? 21 : 25;
      const x = 50 + (at - (many - 1) / 2) * spread;
      const y = middle + (row - (rows.length - 1) / 2) * height;
      return pip(card.slice(-1), x, y, isAboveABand || many > 3 ? 0.92 : 1.1);
    }),
  );
}

/**
 * Draws an amount as ten-frames: a counter for each one that is added, or a crossed counter for
 * each one that is taken away.
 * @param {number} amount @param {string} rank
 */
function tenFrames(amount, rank) {
  const frames = Math.abs(amount) > 10 ? 2 : 1;
  const hasHat = rank in HATS && frames === 1;
  const cell = frames === 1 ? 18 : 15.5;
  const left = 50 - 2.5 * cell;
  const top = frames === 2 ? 39 : hasHat ? 67 : 54;
  const cells = Array.from({ length: 10 * frames }, (_, at) => {
    const x = left + (at % 5) * cell;
    const y = top + Math.floor(at / 5) * cell + Math.floor(at / 10) * 4;
    const [cx, cy, r] = [x + cell / 2, y + cell / 2, cell * 0.35];
    const isFilled = at < Math.abs(amount);
    return [
      svg("rect.cell", { x, y, width: cell, height: cell }),
      isFilled && svg("circle.counter", { cx, cy, r, class: amount < 0 && "taken" }),
      isFilled &&
        amount < 0 &&
        svg("path.strike", { d: `M${cx - r} ${cy + r}l${2 * r} ${-2 * r}` }),
    ];
  });
  const hat = { d: HATS[rank], transform: "translate(50 70) scale(.9)" };
  return [hasHat && svg("path.gold", hat), svg("g.ten-frames", null, cells)];
}

/** @param {string} rank @param {string} transform */
function portrait(rank, transform) {
  return svg(
    "g",
    { transform },
    rank === "Q" && svg("path", { d: "M-17-10Q-27 10-20 19H20Q27 10 17-10Z" }),
    svg("path", { d: "M-28 31Q-26 15 0 15T28 31Z" }),
    svg("circle.skin", { r: 17, cy: 1 }),
    rank === "K" && svg("path.gold", { d: "M-9 14 0 27 9 14Q0 19-9 14Z" }),
    svg("path.gold", { d: HATS[rank] }),
    svg("path.features", { d: "M-6-1v2M6-1v2M-6 8Q0 13 6 8" }),
  );
}

export function cardBack() {
  return svg(
    "svg.card",
    { viewBox: "0 0 100 140", "aria-hidden": true },
    svg("rect.face", { x: 1, y: 1, width: 98, height: 138, rx: 10 }),
    svg("rect.back", { x: 7, y: 7, width: 86, height: 126, rx: 6 }),
    svg("path.lattice", { d: "M50 16 85 70 50 124 15 70ZM50 34 73 70 50 106 27 70Z" }),
    svg("path.gold", { d: "M50 54 60 70 50 86 40 70Z" }),
  );
}
