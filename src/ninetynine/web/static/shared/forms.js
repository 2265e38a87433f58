// What every host's page needs beyond HTML: one act for a double tap, asking first, and printing.

import { leaveNamesUntranslated } from "./dom.js";
import { ignoreDoubleTaps } from "./double_tap.js";

ignoreDoubleTaps();
leaveNamesUntranslated(document);

for (const form of document.querySelectorAll("form[data-confirm]")) {
  form.addEventListener("submit", (event) => {
    if (!confirm(form.getAttribute("data-confirm") ?? "")) event.preventDefault();
  });
}

// Sending the form again would replace the link that has just been copied.
const shownOnce = document.querySelector("[data-reload-as]");
if (shownOnce) history.replaceState(null, "", shownOnce.getAttribute("data-reload-as"));

document.getElementById("print")?.addEventListener("click", () => print());
