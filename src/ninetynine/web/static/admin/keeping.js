// Keeps the site's line on its last backup up to date.

import { byId } from "../shared/dom.js";
import { page, request } from "../shared/page.js";

const ASK_EVERY_MS = 300;
const MOST_ASKS = 100;

const address = `${page.prefix}/host/keeping`;
const status = byId("keeping-status");
const room = status.dataset.room ?? "";
const lastBackup = () => status.querySelector("time")?.dataset.at;

async function refresh() {
  status.innerHTML = await (await request(`${address}?room=${room}`)).text();
}

/** A page is not told when its download has come, so it asks until the time has changed. */
async function followDownload() {
  const before = lastBackup();
  for (let asks = 0; asks < MOST_ASKS && lastBackup() === before; asks++) {
    await new Promise((resolve) => setTimeout(resolve, ASK_EVERY_MS));
    await refresh();
  }
  if (lastBackup() === before) return;
  byId("keeping").classList.replace("notice", "panel");
  byId("back-up").classList.remove("primary");
  document.getElementById("once-backed-up")?.removeAttribute("hidden");
}

/** The browser may have given its promise since the site started. */
async function followPromise() {
  const warning = status.querySelector("[data-may-clear]");
  if (!warning || !(await navigator.storage?.persisted())) return;
  await request(address, new URLSearchParams({ by: "browser" }));
  warning.remove();
}

/** A console's offer is written before the lesson, and shown once that has ended. */
function refreshWhenShown() {
  const watcher = new ResizeObserver(() => {
    if (!status.offsetHeight) return;
    watcher.disconnect();
    refresh().catch(() => {});
  });
  watcher.observe(status);
}

if (room) refreshWhenShown();
// If the site has stopped, its first page says so.
byId("back-up").onclick = () => void followDownload().catch(() => {});
followPromise().catch(() => {});
