// The pages for joining: any keyboard's digits, a change of language, and hearing what they ask.

import { typeDigit } from "../shared/digits.js";
import { leaveNamesUntranslated } from "../shared/dom.js";
import { stored } from "../shared/page.js";
import { hush, utter } from "./voice.js";

const typed = stored("sessionStorage", "typed at the door");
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
  hush();
  utter(Array.from(parts, (it) => it.textContent?.trim()).join(". "));
});
