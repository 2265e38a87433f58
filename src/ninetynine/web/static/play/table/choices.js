// The buttons for a card that offers its player a choice: which amount it adds, or who goes next.
// They stay on screen after she has chosen, so that a wrong tap can be put right.

import { focusOn, h } from "../../shared/dom.js";
import { signed, t } from "../../shared/page.js";
import { nameAt } from "../narration.js";
import { avatar } from "../seats.js";

/** @typedef {import("./turn.js").Turn} Turn */

/**
 * Puts the focus on whatever is still to be chosen, or else on the answer box.
 * @param {Turn} turn
 */
export function focusOnNextStep({ needsAmount, needsChoice }) {
  focusOn(needsAmount ? ".choices button" : needsChoice ? ".who-next button" : ".number-box");
}

/**
 * @param {Turn} turn @param {boolean} isChosen @param {() => void} choose
 * @param {...import("../../shared/dom.js").Child} label
 */
function option(turn, isChosen, choose, ...label) {
  function onclick() {
    choose();
    focusOnNextStep(turn);
  }
  return h("button", { type: "button", "aria-pressed": isChosen, onclick }, label);
}

/** @param {Turn} turn */
export function amountChoices(turn) {
  if (!turn.choices.length || !turn.wantsKeys) return null;
  return h(
    "div.choices",
    { dir: "ltr", translate: "no", class: turn.guide.step === "amount" && "pointed" },
    turn.choices.map((amount) =>
      option(turn, amount === turn.choice, () => turn.pick(amount), signed(amount)),
    ),
  );
}

/** @param {TableView} table @param {Turn} turn */
export function whoGoesNext(table, turn) {
  if (!turn.mayGoNext.length || !turn.wantsKeys) return null;
  return h(
    "div.who-next",
    {
      role: "group",
      "aria-label": t("Choose who goes next."),
      class: turn.guide.step === "who" && "pointed",
    },
    turn.mayGoNext.map((seat) => {
      const label = [avatar(table.seats[seat]), h("bdi", null, nameAt(table, seat))];
      return option(turn, seat === turn.next, () => turn.sendTurnTo(seat), label);
    }),
  );
}
