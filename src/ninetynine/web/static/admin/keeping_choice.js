// Runs the page that stands before saving a class on the site, which is the version of Ninety-Nine
// that runs wholly in one browser. A browser may clear a site's data unannounced. So the page goes
// on only once the browser grants persistent storage, which installing the site encourages, or once
// the host chooses to rely on backups.

import { byId } from "../shared/dom.js";
import { page, request } from "../shared/page.js";

/** The site's outer page, whose frame holds this one. It is the page that a browser installs. */
const shell = window.parent;
const form = /** @type {HTMLFormElement} */ (byId("go-on"));
let isGoingOn = false;

/** @param {"browser" | "backups"} by */
async function goOn(by) {
  if (isGoingOn) return;
  isGoingOn = true;
  try {
    await request(`${page.prefix}/host/keeping`, new URLSearchParams({ by }));
    // This repeats the request that the page interrupted, whose fields are hidden in the form.
    if (form.method === "get") location.reload();
    else form.submit();
  } catch (error) {
    isGoingOn = false;
    byId("said").textContent = /** @type {Error} */ (error).message;
  }
}

async function askTheBrowser() {
  if (await shell.navigator.storage?.persist?.()) goOn("browser");
}

function showWaysToInstall() {
  /** @type {{ prompt: () => Promise<unknown> } | undefined} */
  const offer = Reflect.get(shell, "installOffer");
  byId("installing").hidden = shell.matchMedia("(display-mode: standalone)").matches;
  byId("offered").hidden = !offer;
  byId("by-hand").hidden = Boolean(offer);
  byId("install").onclick = () => {
    // The browser's offer to install can be used only once.
    Reflect.deleteProperty(shell, "installOffer");
    offer?.prompt();
    showWaysToInstall();
  };
}

byId("by-backups").onclick = () => goOn("backups");
// The outer page (`tab/static/shell.js`) sends this event when it updates `installOffer`.
addEventListener("installation", () => {
  showWaysToInstall();
  askTheBrowser();
});
// Back may restore the page just as it was left.
addEventListener("pageshow", () => (isGoingOn = false));
showWaysToInstall();
askTheBrowser();
