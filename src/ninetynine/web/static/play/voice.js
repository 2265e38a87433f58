// Reads text aloud with the device's own speech synthesis, for children who cannot read yet. It
// uses only a voice of the page's language.

import { plain } from "../shared/dom.js";
import { language, t } from "../shared/page.js";

const synthesis = window.speechSynthesis;
let isUnlocked = false;

// Some browsers begin to load their voices only when first asked.
synthesis?.getVoices();

// WebKit drops all speech, with no error, until a page has spoken inside a tap. A tap on the page's
// background gives it no click, and a touch that scrolled is no tap, so only a click or a key is
// sure to have unlocked speech.
for (const kind of ["touchend", "click", "keydown"]) {
  addEventListener(
    kind,
    () => {
      if (!isUnlocked && !synthesis?.speaking) utter("");
      isUnlocked ||= kind !== "touchend";
    },
    { capture: true },
  );
}

/**
 * The best voice on the device for the page's language. Voices that are services on the internet
 * are never used.
 */
function ownVoice() {
  /** @param {SpeechSynthesisVoice} voice */
  const tagOf = (voice) => voice.lang.toLowerCase().replace("_", "-");
  const fitting = synthesis
    .getVoices()
    .filter((it) => it.localService && tagOf(it).split("-")[0] === language);
  const local = fitting.filter((it) => tagOf(it) === navigator.language.toLowerCase());
  const best = local.length ? local : fitting;
  return best.find((it) => it.default) ?? best[0];
}

/**
 * The text with the signs of its sums written as words. Some voices read a sign in English, or leave
 * it out.
 * @param {string} text
 */
function inWords(text) {
  /** @type {Record<string, string>} */
  const words = {
    "+": t("plus"),
    "−": t("minus"),
    "=": t("equals"),
    "→": t("makes"),
    "□": t("what number"),
  };
  return text
    .replace(/(^|[^\p{L}\d])-(?=\d)/gu, "$1−")
    .replace(/([+−=→]) *\?/g, "$1□")
    .replace(/[+−=→□]/g, (sign) => ` ${words[sign]} `)
    .replace(/ +/g, " ")
    .trim();
}

/** @param {string} text */
export function utter(text) {
  if (!synthesis) return;
  const voice = ownVoice();
  // A device that lists no voices is left to find one by the language.
  if (text && !voice && synthesis.getVoices().length) return;
  const words = new SpeechSynthesisUtterance(inWords(plain(text)));
  words.lang = voice?.lang.replace("_", "-") ?? language;
  if (voice) words.voice = voice;
  synthesis.speak(words);
}

export function stopSpeaking() {
  if (synthesis?.speaking || synthesis?.pending) synthesis.cancel();
}
