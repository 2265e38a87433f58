// Tells a child who is practising alone that her class's lesson has begun, and offers to join it.
// The lesson is another room, so her page has to ask the server about it every few seconds.

import { h } from "../../shared/dom.js";
import { request, roomPath, t } from "../../shared/page.js";
import { againButton } from "../../play/table/own_results.js";
import { speakPrompt } from "../../play/table/sound.js";

const LOOK_FOR_A_LESSON_MS = 10000;

let isLessonOn = false;
let wasToldOfLesson = false;

/** @param {() => void} changed */
export function watchForALesson(changed) {
  setInterval(async () => {
    const answer = await request(roomPath("/lesson-on")).catch(() => null);
    if (answer) isLessonOn = await answer.json();
    changed();
  }, LOOK_FOR_A_LESSON_MS);
}

/** @param {PlayerView | null} view */
export function lessonNotice(view) {
  if (!isLessonOn || !view) return null;
  const words = t("Your lesson is on. Join it!");
  if (!wasToldOfLesson) speakPrompt(words, view.options);
  wasToldOfLesson = true;
  // This is the Play again button, relabelled. The server answers it by sending her to her class's
  // or her personal link, which leads to the lesson while one is on.
  return h("div.lesson-on", null, againButton(words));
}
