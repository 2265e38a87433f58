// Adds conveniences to the pages on which a player joins a room. The room code takes digits from
// any keyboard, typed text survives a change of language, and a button reads the page aloud.
// In a class that is read to, the page presses that button itself.

import { typeDigit } from "../shared/digits.js";
import { leaveNamesUntranslated } from "../shared/dom.js";
import { stored } from "../shared/page.js";
import { stopSpeaking, utter } from "./voice.js";

const typed = stored("sessionStorage", "typed while joining");
const boxes = Array.from(document.querySelectorAll("input")).filter((it) => it.type === "text");

leaveNamesUntranslated(document);

for (const box of boxes) {
  box.value ||= typed.read()?.[box.name] ?? "";
  if (box.name === "code") box.onkeydown = (event) => typeDigit(event, box);
}
typed.write(null);

document.querySelector(".languages")?.addEventListener("click", () => {
  typed.write(Object.fromEntries(boxes.map((box) => [box.name, box.value])));
});

document.getElementById("hear")?.addEventListener("click", () => {
  const parts = document.querySelectorAll("main :is(h2, [role=alert], .field, .big, .panel > p)");
  stopSpeaking();
  utter(Array.from(parts, (it) => it.textContent?.trim()).join(". "));
});
// A browser may refuse to speak before it is touched, and then she has the button.
/** @type {HTMLElement | null} */ (document.querySelector("#hear[data-at-once]"))?.click();
