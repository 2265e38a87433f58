// How one's own game went, once play is over.

import { h } from "../../shared/dom.js";
import { Fetched, filled } from "../../shared/fetched.js";
import { icon } from "../../shared/icon.js";
import { language, roomPage, roomPath, t } from "../../shared/page.js";
import { speakPrompt } from "./sound.js";

const account = new Fetched();
let spoken = "";

/** @param {PlayerView} view @param {() => void} changed */
export function ownAccount(view, changed) {
  if (!view.has_own_game) {
    account.text = account.wanted = "";
    return null;
  }
  const path = roomPage.isWorkshop ? "/own-game" : "/own-lesson";
  const query = `as=${view.person}&language=${language}`;
  account.follow(`${path}?${query}`, `${view.person} ${view.name}`, changed);
  if (!account.text) return null;
  const told = filled(account.text);
  if (spoken !== account.text) {
    const lines = Array.from(told.querySelectorAll("h3, p > :last-child"), (it) => it.textContent);
    speakPrompt([t("Thanks for playing!"), ...lines].join(". "), view.options);
  }
  spoken = account.text;
  return h("div.panel", null, told);
}

/** For whoever has played alone. It leads to the lesson, if one has started. @param {string} label */
export function againButton(label = t("Play again")) {
  return h(
    "form",
    { method: "post", action: roomPath("/again") },
    h("button.primary.big", null, icon("go"), label),
  );
}
