// Plays the sound that tells a teacher, without her looking, that a table has handed in.

const NOTES_IN_HERTZ = [659, 784, 1047];
const NOTE_SECONDS = 0.09;
const RING_SECONDS = 0.5;

/** @type {AudioContext | undefined} */
let audio;

function wake() {
  audio ??= window.AudioContext && new AudioContext();
  return audio?.resume().catch(() => null);
}

// Some browsers allow sound only after a touch or a key.
for (const kind of ["pointerup", "keydown"]) addEventListener(kind, wake);

/** Plays three rising notes, or nothing if the browser does not yet allow sound. */
export async function chime() {
  // A browser that withholds sound leaves `resume` waiting, and a late chime would mislead.
  await Promise.race([wake(), new Promise((resolve) => setTimeout(resolve, 500))]);
  if (audio?.state !== "running") return;
  for (const [at, pitch] of NOTES_IN_HERTZ.entries()) {
    const [tone, gain] = [audio.createOscillator(), audio.createGain()];
    const start = audio.currentTime + at * NOTE_SECONDS;
    tone.type = "triangle";
    tone.frequency.value = pitch;
    gain.gain.setValueAtTime(0.2, start);
    gain.gain.exponentialRampToValueAtTime(0.001, start + RING_SECONDS);
    tone.connect(gain).connect(audio.destination);
    tone.start(start);
    tone.stop(start + RING_SECONDS);
  }
}
