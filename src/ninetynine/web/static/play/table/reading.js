// Reads aloud what a page shows apart from its prompts: the rules, and any warning or refusal.

import { speakPrompt } from "./sound.js";

let lastAlerts = "";

/** The reminder card as sentences, with each line's ranks kept apart. @param {Element} card */
export const linesOf = (card) =>
  Array.from(card.querySelectorAll(".rank, dd, li"), (it) => it.textContent).join(", ");

/** Speaks the alerts that are on the page, if they are new. @param {Options} options */
export function readAlerts(options) {
  const shown = Array.from(document.querySelectorAll("[role=alert]"), (it) => it.textContent);
  const alerts = shown.join(" ").trim();
  if (alerts !== lastAlerts) speakPrompt(alerts, options);
  lastAlerts = alerts;
}
