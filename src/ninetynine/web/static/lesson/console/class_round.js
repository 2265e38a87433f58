// The host's controls for a whole-class round, in which the room plays one hand on the projector.
// They are part of the console, her page for running the room. A lean is the need whose sums the
// round favours.

import { cardName } from "../../play/cards.js";
import { h } from "../../shared/dom.js";
import { consolePage, numeral, roomPath, signed } from "../../shared/page.js";

/** @typedef {import("../../shared/console/controls.js").Controls} Controls */
/** @typedef {import("../clicker.js").Clicker} Clicker */

/**
 * Deals a round. Where the host has only this device, its window becomes the projector.
 * @param {Controls} controls @param {Omit<DealClassRoundCommand, "do">} [how]
 */
export async function startClassRound(controls, how) {
  const isDealt = await controls.ask({ do: "deal-class-round", ...how });
  if (isDealt && consolePage.oneDevice) location.assign(roomPath("/projector?then=console"));
  // Otherwise the space bar would press the button that dealt it again.
  else if (isDealt)
    /** @type {HTMLElement} */ (document.querySelector("[data-next-beat]"))?.focus();
}

/** @param {Controls} controls */
export function classRoundButton(controls) {
  const label = controls.view.is_lesson ? "Play with the whole class" : "Show the game";
  return controls.button("", label, () => startClassRound(controls));
}

/** @param {Controls} controls @param {ClassRoundPanel} panel @param {Clicker} clicker */
export function classRoundControls(controls, panel, clicker) {
  const { round, lean, leans } = panel;
  /** @param {Omit<DealClassRoundCommand, "do">} [how] */
  const deal = (how) =>
    controls.ask({ do: "deal-class-round", ...how }).then(() => clicker.focus());
  /** @type {[string, string][]} */
  const needs = leans.map(({ key, title, children }) => [
    key,
    children ? `${title} (${children})` : title,
  ]);
  return h(
    "section.panel.stack.next-step",
    { "aria-labelledby": "class-round" },
    h("h2", { id: "class-round" }, round.is_for_pupils ? "The whole class" : "Showing the game"),
    // These come first, so that they stay under her thumb whatever follows.
    h(
      "div.row",
      null,
      h("button", clicker.back, "Back"),
      h("button.primary.big.grow", clicker.next, nextLabel(round)),
    ),
    h("p", { role: "status" }, whatIsShown(panel)),
    round.beat === "choose" &&
      h(
        "div.row",
        { role: "group", "aria-label": "Choose a card" },
        round.hand.map((card) => cardButtons(controls, card, clicker)),
      ),
    h(
      "div.row",
      null,
      controls.select(
        "Against",
        [
          ["bot", "The robot"],
          ["host", "You"],
        ],
        round.opponent,
        (opponent) => deal({ opponent: opponent === "host" ? "host" : "bot" }),
      ),
      needs.length > 0 &&
        controls.select("Lean towards", [...needs, ["", "Nothing"]], lean, (key) =>
          deal({ lean: key }),
        ),
    ),
    h(
      "div.row",
      null,
      controls.button("", "Deal again", () => deal()),
      controls.button("", panel.resumes_play ? "Finish and resume" : "Finish", {
        do: "close-class-round",
      }),
    ),
    h(
      "p.hint",
      null,
      "It is on the ",
      h("a", { href: roomPath("/projector"), target: "projector" }, "projector page"),
      ". A clicker or the space bar works here and there. No sum counts for anyone.",
    ),
  );
}

/** @param {Controls} controls @param {OpenCard} open @param {Clicker} clicker */
function cardButtons(controls, { card, label, amounts }, clicker) {
  return (amounts.length > 1 ? amounts : [undefined]).map((choice) =>
    controls.button("", `${cardName(card)}: ${choice === undefined ? label : signed(choice)}`, () =>
      clicker.press({ card, choice }),
    ),
  );
}

/** @param {ClassRoundPanel} panel */
function whatIsShown({ round, usual_card: usual }) {
  const { beat, count, turn, sum, winner, limit } = round;
  const at = `The count is ${numeral(count)}.`;
  if (beat === "over") {
    const won = { class: "They have won.", bot: "The robot has won.", host: "You have won." };
    return `${at} ${winner ? won[winner] : "The round is over."}`;
  }
  if (!sum) {
    const whose = turn === "class" ? "It is their turn." : "It is your turn.";
    return `${at} ${whose} ${usual ? `Next plays the ${cardName(usual)}.` : "No card fits."}`;
  }
  const card = sum.amount === null ? sum.card.label : signed(sum.amount);
  if (sum.result === null) return `${at} The card is ${cardName(sum.card.card)}: ${card}.`;
  return sum.words || `${numeral(sum.result)} is past ${limit}, so the card goes back.`;
}

/** @param {ClassRoundView} round */
function nextLabel({ beat }) {
  return beat === "ask" ? "Next: jumps" : beat === "jumps" ? "Next: count" : "Next";
}
