// Runs on every page for a host (a teacher or facilitator). It ignores double taps, asks before a
// form marked `data-confirm` is sent, and makes the Print button work.

import { leaveNamesUntranslated } from "./dom.js";
import { ignoreDoubleTaps } from "./double_tap.js";

ignoreDoubleTaps();
leaveNamesUntranslated(document);

for (const form of document.querySelectorAll("form[data-confirm]")) {
  form.addEventListener("submit", (event) => {
    if (!confirm(form.getAttribute("data-confirm") ?? "")) event.preventDefault();
  });
}

// A reload must not send the form again, which would replace the link that has just been copied.
const shownOnce = document.querySelector("[data-reload-as]");
if (shownOnce) history.replaceState(null, "", shownOnce.getAttribute("data-reload-as"));

document.getElementById("print")?.addEventListener("click", () => print());
if (document.querySelector("#print[data-at-once]"))
  addEventListener("load", () => setTimeout(print));
