// Keeps the screen on while the projector's page is open, since with real cards nobody touches the
// laptop. Only the browser-only version needs this: the installed program keeps the laptop awake
// itself.

import { page } from "../page.js";

/**
 * Asks for a wake lock. The browser releases it whenever the page is hidden, and may refuse in
 * order to save its battery.
 */
const hold = () => navigator.wakeLock?.request("screen").catch(() => null);

export function keepAwake() {
  if (!page.oneDevice) return;
  hold();
  document.addEventListener("visibilitychange", hold);
}
