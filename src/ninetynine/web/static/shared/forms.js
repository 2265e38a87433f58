// Runs on every page for a host (a teacher or facilitator). It ignores double taps, asks before a
// form marked `data-confirm` is sent, keeps drafts of forms, and makes the Print button work.

import { leaveNamesUntranslated } from "./dom.js";
import { DOUBLE_TAP_MS, ignoreDoubleTaps } from "./double_tap.js";
import { keepFormDrafts } from "./form_drafts.js";

ignoreDoubleTaps();
leaveNamesUntranslated(document);
addEventListener("DOMContentLoaded", keepFormDrafts);

// A form's answer can load between the two taps, and put Undo under the finger. An event's time is
// counted from the sending of that form, which was the first tap.
const [arrival] = performance.getEntriesByType("navigation");
if (/** @type {PerformanceNavigationTiming | undefined} */ (arrival)?.redirectCount) {
  let isSecondTap = false;
  addEventListener("pointerdown", ({ pointerType, timeStamp }) => {
    isSecondTap = pointerType !== "mouse" && timeStamp < DOUBLE_TAP_MS;
  });
  addEventListener("click", (event) => {
    if (isSecondTap) event.preventDefault();
    isSecondTap = false;
  });
}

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
