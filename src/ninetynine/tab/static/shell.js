// The page that holds Python's worker, and the frame in which the app's pages are shown.

import { FirstPage } from "./first_page.js";
import { Frame } from "./frame.js";
import { install } from "./installing.js";

const SITE = new URL(".", location.href).href;
const LOCK = `tab ${SITE}`;
/** A page that is being reloaded takes a moment to let go. */
const LOCK_PATIENCE_MS = 1500;

const first = new FirstPage();
const frame = new Frame(SITE, first);
/** @type {Worker | null} */
let worker = null;
/** Counts this tab's stops, so that a start which one has overtaken goes no further. */
let stops = 0;

/** One tab at a time has the data. @param {LockOptions} how */
function takeTheData(how) {
  first.loading("Loading…");
  navigator.locks.request(LOCK, how, run).catch(({ name }) => {
    if (name === "AbortError" || name === "TimeoutError") isElsewhere();
    else fail("This browser is blocking the site’s data. Allow cookies for this address.");
  });
}

/** The lock is held for as long as this has not settled. */
async function run() {
  const stopsBefore = stops;
  const isWanted = () => stops === stopsBefore;
  try {
    await install((share) => isWanted() && first.loading("Downloading, this once…", share));
  } catch (error) {
    if (isWanted()) fail(/** @type {Error} */ (error).message);
    return;
  }
  if (!isWanted()) return;
  first.loading("Starting…");
  worker = new Worker("worker.js", { type: "module" });
  worker.onerror = () => fail("Ninety-Nine could not start in this browser.");
  worker.onmessage = ({ data }) => hear(data);
  await new Promise(() => {});
}

/** @param {WorkerNews} news */
function hear(news) {
  if (news.is === "ready") frame.open();
  else if (news.is === "saving") first.saving(news.works);
  else if (news.is === "elsewhere") isElsewhere();
  else fail(news.why);
}

function stop() {
  stops += 1;
  worker?.terminate();
  frame.close();
}

function isElsewhere() {
  stop();
  first.trouble("Ninety-Nine is already open in another tab or window.", "Use it here", () =>
    takeTheData({ steal: true }),
  );
}

/** @param {string} why */
function fail(why) {
  stop();
  first.trouble(why, "Try again", () => location.reload());
}

// Only this page is offered installation. The app's page that asks how to keep a class uses it.
for (const kind of ["beforeinstallprompt", "appinstalled"]) {
  addEventListener(kind, (event) => {
    Reflect.set(window, "installOffer", "prompt" in event ? event : undefined);
    frame.window.dispatchEvent(new Event("installation"));
  });
}
// This may have been the projector's window, and the link to that must now open another.
window.name = "";
// A page that the browser puts aside for Back must not keep the data from other tabs.
addEventListener("pagehide", () => worker?.terminate());
addEventListener("pageshow", (event) => event.persisted && location.reload());
takeTheData({ signal: AbortSignal.timeout(LOCK_PATIENCE_MS) });
