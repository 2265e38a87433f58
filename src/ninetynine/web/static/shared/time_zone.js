// Tells the server this browser's time zone, so that a host's lessons are dated in it. A page that
// showed dates in another zone is then reloaded.

import { page } from "./page.js";

/**
 * Holds the zone that the server has stored, and is marked `data-dated` if the page shows dates.
 */
const known = document.querySelector("meta[name=zone]");
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;

let isTouched = false;
for (const kind of ["pointerdown", "keydown", "click", "input"]) {
  addEventListener(kind, () => (isTouched = true), { capture: true, once: true });
}

async function tell() {
  const body = new URLSearchParams({ zone });
  const answer = await fetch(`${page.prefix}/host/zone`, { method: "POST", body, keepalive: true });
  const timesDiffer = answer.ok && (await answer.json());
  // A page that the host has touched is not reloaded, which would undo whatever she has begun.
  if (timesDiffer && known?.hasAttribute("data-dated") && !isTouched) location.reload();
}

// If the request does not get through, the next page tries again.
if (zone && zone !== known?.getAttribute("content")) tell().catch(() => {});
