// Keeps the QR code and the address for joining a room up to date, on the host's page and the
// projector. The server is often a laptop, whose address changes when it moves to another network.

import { request, roomPath } from "./page.js";

const LOOK_EVERY_MS = 4000;
const NEW_FOR_MS = 120000;

let changedAt = -Infinity;

/** True for two minutes after the address has changed, since everyone has to scan it again. */
export const isAddressNew = () => performance.now() - changedAt < NEW_FOR_MS;

/** @param {string} name */
const partsCalled = (name) => document.querySelectorAll(`[data-invitation="${name}"]`);

async function look() {
  const query = new URLSearchParams({ shown: partsCalled("address")[0]?.textContent ?? "" });
  const response = await request(roomPath(`/invitation?${query}`));
  // The server answers 204 while the address shown is still right.
  if (response.status === 204) return;
  changedAt = performance.now();
  for (const [name, html] of Object.entries(await response.json()))
    partsCalled(name).forEach((part) => (part.innerHTML = html));
}

// The mark is left out if the server has a fixed public address.
if (document.querySelector("[data-may-move]"))
  setInterval(() => look().catch(() => null), LOOK_EVERY_MS);
