// Plays what a player hears, and keeps her choices about it. There are three kinds: "sound" is the
// game's tunes, "speech" is each new count read aloud, and "spoken" is every prompt read aloud for
// a child who cannot read. The host sets the defaults, which arrive as `Options`.

import { heatOf } from "../nearness.js";
import { roomPage, stored } from "../../shared/page.js";
import { stopSpeaking, utter } from "../voice.js";

/** @typedef {"sound" | "speech" | "spoken"} Kind */
/** @typedef {Partial<Record<Kind, boolean>>} Choices */

/**
 * The notes of each tune, in hertz.
 * @type {Record<import("../narration.js").HighlightKind | "turn" | "win", number[]>}
 */
const TUNES = {
  turn: [660, 880],
  win: [523, 659, 784, 1047],
  crown: [392, 392, 523, 784],
  jump: [392, 784],
  bounce: [587, 880, 587, 440],
  reverse: [698, 523, 698],
  skip: [523, 784],
  person: [523, 659],
  stuck: [392, 349, 262],
  token: [988, 740, 494, 247],
};
const NOTE_SECONDS = 0.11;
const TO_SAY_A_COUNT_MS = 1500;

const onDevice = stored("localStorage", "ninety-nine sound");
/**
 * The choice of spoken prompts is kept for this room only, since the next child on the device may
 * need them.
 */
const inRoom = stored("sessionStorage", `prompts ${roomPage.code} ${roomPage.for}`);
/** The player's own choices, which outrank the host's. @type {Choices} */
const chosen = { ...onDevice.read(), ...inRoom.read() };
/** @type {AudioContext | undefined} */
let audio;
let lastPrompt = "";
let isGuiding = false;
let countSpokenAt = -Infinity;

// Browsers allow sound only after a touch or a key.
for (const kind of ["pointerup", "keydown"]) {
  addEventListener(kind, () => {
    audio ??= window.AudioContext && new AudioContext();
    audio?.resume().catch(() => null);
  });
}

/** @param {Kind} kind @param {Options} options */
export const isOn = (kind, options) => chosen[kind] ?? options[kind];

/** @param {boolean} guiding */
export const speakWhileGuiding = (guiding) => (isGuiding = guiding);

/** True if prompts are read aloud, as they are in a guided turn unless she has muted them.
 * @param {Options} options */
export const readsAloud = (options) =>
  isOn("spoken", options) || (isGuiding && chosen.spoken !== false);

/** @param {Choices} choice */
export function choose(choice) {
  const { spoken, ...others } = Object.assign(chosen, choice);
  onDevice.write(others);
  inRoom.write({ spoken });
  stopSpeaking();
}

/** @param {Options} options */
export const isLoud = (options) =>
  isOn("sound", options) || isOn("speech", options) || readsAloud(options);

/**
 * Muting turns all three kinds off. Unmuting brings back the tunes, and the host's choice of
 * prompts.
 * @param {boolean} muted
 */
export function mute(muted) {
  choose(
    muted ? { sound: false, speech: false, spoken: false } : { sound: true, spoken: undefined },
  );
}

/** @param {number} pitch @param {number} after The delay in seconds. @param {number} loudness */
function note(pitch, after, loudness) {
  if (audio?.state !== "running") return;
  const [tone, gain] = [audio.createOscillator(), audio.createGain()];
  const start = audio.currentTime + after;
  tone.type = "triangle";
  tone.frequency.value = pitch;
  gain.gain.setValueAtTime(loudness, start);
  gain.gain.exponentialRampToValueAtTime(0.001, start + 0.35);
  tone.connect(gain).connect(audio.destination);
  tone.start(start);
  tone.stop(start + 0.35);
}

/**
 * @param {keyof typeof TUNES} name @param {Options} options @param {number} [after] The delay in
 *   seconds.
 */
export function playTune(name, options, after = 0) {
  if (!isOn("sound", options)) return;
  TUNES[name].forEach((pitch, at) => note(pitch, after + at * NOTE_SECONDS, 0.14));
}

/**
 * Plays a note that rises with the count, over a heartbeat that grows louder near the limit.
 * @param {number} nearness @param {Options} options
 */
export function soundTheCount(nearness, options) {
  if (!isOn("sound", options)) return;
  // The pitch climbs two octaves from middle C as the count goes from 0 to the limit.
  note(262 * 4 ** nearness, 0, 0.08);
  const heat = heatOf(nearness);
  if (heat > 0) [0.15, 0.33].forEach((after) => note(147, after, 0.02 + 0.3 * heat));
}

/** @param {number} count @param {Options} options */
export function speak(count, options) {
  if (!isOn("speech", options)) return;
  utter(String(count));
  countSpokenAt = performance.now();
}

/**
 * Reads a prompt aloud. It interrupts an earlier prompt, which is out of date, but not a count.
 * @param {string} text @param {Options} options
 */
export function speakPrompt(text, options) {
  lastPrompt = text || lastPrompt;
  if (!text || !readsAloud(options)) return;
  if (performance.now() - countSpokenAt > TO_SAY_A_COUNT_MS) stopSpeaking();
  utter(text);
}

export function sayItAgain() {
  stopSpeaking();
  utter(lastPrompt);
}
