// The words that a child gets after a wrong answer, before her second try. The server chooses which
// hint fits her mistake, and this file has each hint's text.

import { t } from "../../shared/page.js";

/** @param {SecondTry} secondTry */
export function secondTryWords({ call, hint }) {
  const hints = {
    "check-the-tens": t("Check the tens."),
    "up-or-down": t("Does the count go up or down?"),
    "tens-first": t("Type the tens first, then the ones."),
    "count-the-jumps": t("Count the jumps with care."),
    "read-the-card": t("Look at what this card does."),
    "by-way-of-ten": t("Go to the next ten first."),
    "only-the-tens": t("Only the tens change."),
    "ones-first": t("Start with the ones."),
    "mind-the-limit": t("Too high to add, so take it away."),
    "mind-the-floor": t("How low can the count go?"),
  };
  return `${t("Not {call}. Have another try!", { call })} ${hints[hint]}`;
}
