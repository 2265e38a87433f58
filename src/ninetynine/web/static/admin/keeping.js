// Keeps the notice about the last backup up to date on the site, which is the version of
// Ninety-Nine that runs wholly in one browser. That browser may clear its data unless it has
// granted persistent storage, so the notice urges the host to download backups.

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

/**
 * Refreshes the notice until the time of the last backup changes, since a page is not told when its
 * download has finished.
 */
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

/** Removes the warning if the browser has granted persistent storage since the site started. */
async function checkPersistence() {
  const warning = status.querySelector("[data-may-clear]");
  if (!warning || !(await navigator.storage?.persisted())) return;
  await request(address, new URLSearchParams({ by: "browser" }));
  warning.remove();
}

/**
 * Refreshes the notice when it first becomes visible. On a room's page it is written before the
 * lesson, but shown only once that has ended.
 */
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
checkPersistence().catch(() => {});
