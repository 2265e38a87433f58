// A chime on one's turn, and calls spoken by the device's own voice.

import { stored } from "../page.js";

const kept = stored("localStorage", "ninety-nine sound");
/** The player's own choices, which outrank the host's. @type {{ sound?: boolean, speech?: boolean }} */
const chosen = kept.read() ?? {};
/** @type {AudioContext | undefined} */
let audio;

// Browsers allow sound only after a touch or a key.
for (const kind of ["pointerup", "keydown"]) {
  addEventListener(kind, () => {
    audio ??= window.AudioContext && new AudioContext();
    audio?.resume().catch(() => null);
  });
}

/** @param {"sound" | "speech"} kind @param {Options} options */
export const isOn = (kind, options) => chosen[kind] ?? options[kind];

/** @param {{ sound?: boolean, speech?: boolean }} choice */
export function choose(choice) {
  kept.write(Object.assign(chosen, choice));
  window.speechSynthesis?.cancel();
}

/** @param {number[]} pitches @param {Options} options */
export function chime(pitches, options) {
  if (!audio || audio.state !== "running" || !isOn("sound", options)) return;
  for (const [at, pitch] of pitches.entries()) {
    const [tone, loudness, start] = [
      audio.createOscillator(),
      audio.createGain(),
      audio.currentTime + at * 0.11,
    ];
    tone.frequency.value = pitch;
    loudness.gain.setValueAtTime(0.12, start);
    loudness.gain.exponentialRampToValueAtTime(0.001, start + 0.35);
    tone.connect(loudness).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.35);
  }
}

/** @param {number} count @param {Options} options */
export function speak(count, options) {
  if (!window.speechSynthesis || !isOn("speech", options)) return;
  const words = new SpeechSynthesisUtterance(String(count));
  words.lang = document.documentElement.lang;
  // Some voices are services on the internet. A device that lists none has only its own.
  const voices = speechSynthesis.getVoices();
  const local = voices.filter((voice) => voice.localService);
  if (voices.length && !local.length) return;
  words.voice = local.find((voice) => voice.lang.startsWith(words.lang)) ?? local[0] ?? null;
  speechSynthesis.speak(words);
}
