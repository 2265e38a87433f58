// Where no program keeps the laptop awake, the page does: with real cards nobody touches it.

import { page } from "../page.js";

/** The browser lets go whenever the page is hidden, and may refuse to save its battery. */
const hold = () => navigator.wakeLock?.request("screen").catch(() => null);

export function keepAwake() {
  if (!page.oneDevice) return;
  hold();
  document.addEventListener("visibilitychange", hold);
}
