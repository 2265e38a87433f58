// Draws the panel for an own sum, which is an extra sum that a child does while she waits for her
// turn. It takes the keypad's place on her page. After a wrong answer it shows a hint, and then
// breaks the sum into steps. `own_sum_state.js` holds what she has typed.

import { cardFace } from "../../play/cards.js";
import { h, icon } from "../../shared/dom.js";
import { numeral, t } from "../../shared/page.js";
import { signFor, sumInWords, sumOf } from "../../play/sum.js";
import { crossedOut, hintPicture } from "./hint_pictures.js";
import { secondTryWords } from "./hints.js";
import { keys, numberBox, questionRow } from "../../play/table/keypad.js";
import { stepLine, stepQuestion, stepWords } from "./steps.js";

/**
 * @param {OwnSumView} sum @param {import("./own_sum_state.js").OwnSumState} own @param {Reminder}
 *   rules @param {string} [caption]
 */
export function ownSum(sum, own, rules, caption = t("Your own sum")) {
  const { solved, guideStep } = own;
  const { count, card, step, second_try: secondTry } = sum;
  const whole = wholeOf(sum, rules);
  const words = solved ? h("b.right", null, `✓ ${t("Right!")}`) : own.refusal || wordsFor(sum);
  const [beforeBox, afterBox] = solved ? [sumOf(whole), ""] : questionOf(sum, rules);
  const typing = solved ? { digits: numeral(solved.answer), type() {} } : own;
  const isAgain = !solved && (own.refusal || secondTry || step?.wrong !== undefined);
  // The card is shown beside a first try, unless the question already has it in place of a number.
  const showsCard = !step && !secondTry && !sum.hides_card && typeof beforeBox === "string";
  return h(
    "div.own-sum",
    {
      role: "group",
      dir: "ltr",
      "aria-label": solved ? t("Right!") : t("Your own sum"),
      class: solved ? "solved" : step && "in-steps",
    },
    step && !solved && h("p.whole-sum", { translate: "no" }, sumOf(whole), " ?"),
    secondTry && !solved && hintPicture(secondTry, whole, rules, own.turn.look),
    questionRow(
      h("p.question", { id: "own-question" }, beforeBox),
      numberBox(typing, {
        readonly: Boolean(solved),
        "aria-label": solved ? t("Right!") : t("Answer"),
        "aria-describedby": "own-question own-words",
        placeholder: step?.told === undefined ? "?" : numeral(step.told),
      }),
      afterBox && h("p.question.after-box", null, afterBox),
    ),
    h(
      "div.about-it",
      null,
      showsCard &&
        h(
          "div.board",
          { key: sum.number, "aria-hidden": true, translate: "no" },
          cardFace(card.card, own.turn.look, amountOf(sum)),
        ),
      !solved && step?.wrong !== undefined && crossedOut(step.wrong),
      h(
        "p.own-words",
        {
          id: "own-words",
          dir: document.dir,
          class: isAgain && "again",
        },
        words || caption,
      ),
      sum.may_ask_for_steps &&
        h(
          "button.help",
          { type: "button", onclick: () => own.askForSteps() },
          icon("help"),
          t("Help me"),
        ),
    ),
    step && !solved && stepLine(count, amountOf(sum) ?? 0, step),
    keys(own, rules, {
      step: guideStep,
      send: h(
        "button.send",
        {
          type: "button",
          disabled: !own.ready,
          class: guideStep === "send" && "pointed",
          onclick: () => own.answer(),
        },
        icon("yes"),
        t("OK"),
      ),
    }),
  );
}

/** All that the panel says, for a screen reader. @param {OwnSumView} sum @param {Reminder} rules */
export function ownSumInWords(sum, rules) {
  const [beforeBox, afterBox] = questionOf(sum, rules);
  const question = sum.step ? `${beforeBox} ? ${afterBox}` : sumInWords(wholeOf(sum, rules));
  const lead = wordsFor(sum) || `${t("Your own sum")}:`;
  return `${lead} ${question}`.trim();
}

/** @param {OwnSumView} sum */
const amountOf = (sum) => sum.card.amounts?.[0];

/** @param {OwnSumView} sum @param {Reminder} rules @returns {import("../../play/sum.js").Sum} */
function wholeOf(sum, rules) {
  return {
    count: sum.count,
    card: sum.card.card,
    amount: amountOf(sum),
    sign: signFor(sum.equals ?? false, rules),
  };
}

/**
 * @param {OwnSumView} sum @param {Reminder} rules @returns {[beforeBox: ReturnType<typeof sumOf>,
 *   afterBox: string]}
 */
export function questionOf(sum, rules) {
  if (sum.step) return stepQuestion(sum.count, amountOf(sum) ?? 0, sum.step);
  return [sumOf(wholeOf(sum, rules)), ""];
}

/** @param {OwnSumView} sum */
function wordsFor({ step, second_try: secondTry }) {
  if (step) return stepWords(step);
  return secondTry ? secondTryWords(secondTry) : "";
}
