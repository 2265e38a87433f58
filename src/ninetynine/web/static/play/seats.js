// Draws one player's seat on the picture of the card table (`felt.js`): her avatar, name, cards and
// score, and a speech bubble with her last call, which is the count that she announced.

import { creature } from "../lesson/creature.js";
import { h, icon, svg } from "../shared/dom.js";
import { bubbleWords, nameAt } from "./narration.js";
import { numeral, t } from "../shared/page.js";

/** The seat that has just won the match or, failing that, the round. @param {TableView} table */
export const winningSeat = ({ outcome }) => outcome?.champion ?? outcome?.winner ?? null;

/**
 * The CSS variables that put something at an angle on the ring of seats. `across` and `down` scale
 * the ring.
 * @param {number} angle @param {number} across @param {number} down
 */
export function place(angle, across, down) {
  // The ring is between an ellipse and a rectangle, which leaves the middle clear on a phone.
  /** @param {number} part */
  const out = (part) => Math.sign(part) * Math.abs(part) ** 0.8;
  return {
    "--x": (across * out(Math.cos(angle))).toFixed(3),
    "--y": (down * out(Math.sin(angle))).toFixed(3),
  };
}

/**
 * @param {TableView} table
 * @param {number} seat
 * @param {number} angle
 * @param {import("./felt.js").FeltOptions} options
 */
export function seatElement(table, seat, angle, options) {
  const player = table.seats[seat];
  const name = nameAt(table, seat);
  const won = winningSeat(table) === seat;
  const many = table.seats.length;
  const placesAfterMe = (seat - (options.me ?? -1) - 1 + many) % many;
  /** @param {string} kind @param {string} label @param {import("../shared/dom.js").Child} shown */
  const mark = (kind, label, shown) =>
    h(`span.${kind}`, { role: "img", "aria-label": label, translate: "no" }, shown);
  return h(
    "li.seat",
    {
      key: player.person,
      "data-seat": seat,
      "aria-current": table.seat === seat,
      class: [
        table.seat === seat && "on-turn",
        player.out && "out",
        won && "winner",
        sideOf(angle),
      ],
      style: { ...place(angle, 1, 1), "--order": placesAfterMe },
    },
    avatar(player, won),
    nameTag(name),
    h(
      "span.seat-marks",
      null,
      player.out && h("span.tag", null, t("Out")),
      // `stand_in` means that a bot is playing for someone who is away.
      player.stand_in && !player.out && h("span.tag", null, t("Away")),
      !options.realCards &&
        !player.out &&
        !player.stand_in &&
        mark(
          "backs",
          t("Cards: {number}", { number: player.cards }),
          Array.from({ length: player.cards }, () => h("i")),
        ),
      player.wins > 0 &&
        mark("score", t("Wins: {number}", { number: player.wins }), `★${player.wins}`),
      player.tokens !== undefined &&
        mark("score", t("Tokens: {number}", { number: player.tokens }), `●${player.tokens}`),
      // Losses are shown only if there is no other score.
      !player.wins &&
        player.tokens === undefined &&
        player.losses &&
        mark("score", t("Losses: {number}", { number: player.losses }), `▼${player.losses}`),
    ),
    bubble(table, seat),
  );
}

/**
 * A player's name. A long one is shortened before the initial or number that tells two players
 * apart, so that this stays in view.
 * @param {string} name
 */
function nameTag(name) {
  const at = name.search(/ \S{1,3}$/);
  return h(
    "bdi.name",
    null,
    h("span", null, at < 0 ? name : name.slice(0, at)),
    at >= 0 && name.slice(at),
  );
}

/**
 * The class that places a seat's bubble. A seat level with the piles has it above, so as not to
 * cover them.
 * @param {number} angle
 */
function sideOf(angle) {
  return Math.abs(Math.cos(angle)) > 0.92 ? "level" : Math.cos(angle) > 0.3 && "east";
}

/** @param {SeatView} player @param {boolean} [isCrowned] */
export function avatar(player, isCrowned) {
  const isRobot = player.bot || player.stand_in;
  // Stepping the hue by 67 degrees gives neighbouring ids colours that are far apart.
  return h(
    "span.avatar",
    { "aria-hidden": true, translate: "no", style: { "--hue": (player.person * 67) % 360 } },
    isRobot ? robot() : creature(player.creature) || Array.from(player.name)[0] || "?",
    isCrowned && icon("crown"),
  );
}

function robot() {
  return svg(
    "svg.robot",
    { viewBox: "0 0 24 24" },
    svg("path", {
      d: "M11 2h2v4h4a3 3 0 0 1 3 3v8a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3V9a3 3 0 0 1 3-3h4zM7 10v3h3v-3zm7 0v3h3v-3zm-6 5.5v1.5h8v-1.5z",
      "fill-rule": "evenodd",
    }),
  );
}

/**
 * The speech bubble with a seat's last call, or what last happened to it. A corrected call or a
 * missed draw stays up for longer.
 * @param {TableView} table @param {number} seat
 */
function bubble(table, seat) {
  // `happenings` is the server's list of the table's recent events.
  const plays = table.happenings.filter((it) => it.count !== undefined);
  // `n` numbers the things that happen at a table, in order.
  const latest = plays[plays.length - 1]?.n ?? 0;
  const own = table.happenings.filter(
    (it) => it.seat === seat && (it.n >= latest || it.kind === "forfeit" || it.wrong !== undefined),
  );
  const parts = own
    .map((it) => {
      if (it.count !== undefined) {
        return h(
          "span",
          { translate: "no" },
          it.wrong !== undefined && [h("s", null, numeral(it.wrong)), h("small", null, " → ")],
          it.before !== undefined && h("small", null, `${numeral(it.before)} → `),
          numeral(it.count),
        );
      }
      const words = bubbleWords(it);
      return words && h("small", null, words);
    })
    .filter(Boolean);
  return parts.length > 0 && h("span.bubble", { "aria-hidden": true, key: own[0].n }, parts);
}
