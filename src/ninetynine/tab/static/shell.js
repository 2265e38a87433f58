// Starts the site, which is the version of Ninety-Nine that runs wholly in one browser, with no
// server. It installs the service worker, starts the worker that runs the app in Python, and opens
// the frame that shows the app's pages. A Web Lock ensures that only one tab uses the saved data.

import { FirstPage } from "./first_page.js";
import { Frame } from "./frame.js";
import { install } from "./installing.js";

const SITE = new URL(".", location.href).href;
const LOCK = `tab ${SITE}`;
/** The time to wait for the lock. A page that is being reloaded takes a moment to release it. */
const LOCK_PATIENCE_MS = 1500;

const first = new FirstPage();
const frame = new Frame(SITE, first);
/** @type {Worker | null} */
let worker = null;
/**
 * The number of times that this tab has stopped the app. A start gives up if the number changes
 * meanwhile.
 */
let stops = 0;

/**
 * Takes the lock on the saved data, which one tab holds at a time, and then runs the app.
 * @param {LockOptions} how
 */
function lockAndRun(how) {
  first.loading("Loading…");
  navigator.locks.request(LOCK, how, run).catch(({ name }) => {
    if (name === "AbortError" || name === "TimeoutError") isElsewhere();
    else fail("This browser is blocking the site’s data. Allow cookies for this address.");
  });
}

/**
 * Starts the app. The promise stays pending while the app runs, since the lock is held until it
 * settles.
 */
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
  worker.onmessage = ({ data }) => receive(data);
  await new Promise(() => {});
}

/** @param {WorkerMessage} message */
function receive(message) {
  if (message.is === "ready") frame.open();
  else if (message.is === "saving") first.saving(message.works);
  else if (message.is === "elsewhere") isElsewhere();
  else fail(message.why);
}

function stop() {
  stops += 1;
  worker?.terminate();
  frame.close();
}

function isElsewhere() {
  stop();
  first.trouble("Ninety-Nine is already open in another tab or window.", "Use it here", () =>
    lockAndRun({ steal: true }),
  );
}

/** @param {string} why */
function fail(why) {
  stop();
  first.trouble(why, "Try again", () => location.reload());
}

// Only this outer page is offered installation. It passes the offer to `admin/keeping_choice.js`,
// in the frame.
for (const kind of ["beforeinstallprompt", "appinstalled"]) {
  addEventListener(kind, (event) => {
    Reflect.set(window, "installOffer", "prompt" in event ? event : undefined);
    frame.window.dispatchEvent(new Event("installation"));
  });
}
// The window's name is cleared. If it was the projector's window, the link to the projector must
// now open another.
window.name = "";
// A page that the browser puts aside for Back must not keep the data from other tabs.
addEventListener("pagehide", () => worker?.terminate());
addEventListener("pageshow", (event) => event.persisted && location.reload());
lockAndRun({ signal: AbortSignal.timeout(LOCK_PATIENCE_MS) });
