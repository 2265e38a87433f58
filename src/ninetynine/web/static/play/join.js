// Adds conveniences to the pages on which a player joins a room. The room code takes digits from
// any keyboard, typed text is kept until it is sent, and a button reads the page aloud.
// In a class that is read to, the page presses that button itself.

import { typeDigit } from "../shared/digits.js";
import { leaveNamesUntranslated } from "../shared/dom.js";
import { draftOf } from "../shared/draft.js";
import { stopSpeaking, utter } from "./voice.js";

const typed = draftOf("joining");
const boxes = Array.from(document.querySelectorAll("input")).filter((it) => it.type === "text");

leaveNamesUntranslated(document);

for (const box of boxes) {
  box.value ||= typed.read()?.[box.name] ?? "";
  if (box.name === "code") box.onkeydown = (event) => typeDigit(event, box);
}

const keep = () => typed.write(Object.fromEntries(boxes.map((box) => [box.name, box.value])));
addEventListener("input", keep);
document.querySelector(".languages")?.addEventListener("click", keep);
// The next child to use this tab must not find another's name.
addEventListener("submit", () => typed.write(null));

document.getElementById("hear")?.addEventListener("click", () => {
  const parts = document.querySelectorAll("main :is(h2, [role=alert], .field, .big, .panel > p)");
  stopSpeaking();
  utter(Array.from(parts, (it) => it.textContent?.trim()).join(". "));
});
// A browser may refuse to speak before it is touched, and then she has the button.
/** @type {HTMLElement | null} */ (document.querySelector("#hear[data-at-once]"))?.click();
