// Shows a player how her own game went, once play is over. The server writes the summary as HTML,
// and this file fetches it and has it read aloud.

import { h, icon } from "../../shared/dom.js";
import { Fetched, serverHtml } from "../../shared/fetched.js";
import { language, roomPage, roomPath, t } from "../../shared/page.js";
import { speakPrompt } from "./sound.js";

const results = new Fetched();
let spoken = "";

/** @param {PlayerView} view @param {() => void} changed */
export function ownResults(view, changed) {
  if (!view.has_own_game) {
    // Forgetting the summary means that it is fetched afresh when there is one again.
    results.text = results.wanted = "";
    return null;
  }
  const path = roomPage.isWorkshop ? "/own-game" : "/own-lesson";
  const query = `as=${view.person}&language=${language}`;
  results.follow(`${path}?${query}`, `${view.person} ${view.name}`, changed);
  if (!results.text) return null;
  const told = serverHtml(results.text);
  if (spoken !== results.text) {
    const lines = Array.from(told.querySelectorAll("h3, p > :last-child"), (it) => it.textContent);
    speakPrompt([t("Thanks for playing!"), ...lines].join(". "), view.options);
  }
  spoken = results.text;
  return h("div.panel", null, told);
}

/**
 * The Play again button for someone who has played alone. It leads to her class's lesson, if one
 * has started.
 * @param {string} label
 * @param {boolean} [isForAnother] True to hand the device on to another child instead.
 */
export function againButton(label = t("Play again"), isForAnother) {
  return h(
    "form",
    { method: "post", action: roomPath("/again") },
    isForAnother
      ? h("button.big", { name: "another" }, icon("person"), label)
      : h("button.primary.big", null, icon("go"), label),
  );
}
