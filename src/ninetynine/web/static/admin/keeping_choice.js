// Goes on to save a class once the browser promises to keep it, or its user chooses backups.

import { byId } from "../shared/dom.js";
import { page, request } from "../shared/page.js";

/** The site's first page, which is the one that a browser installs. */
const shell = window.parent;
const form = /** @type {HTMLFormElement} */ (byId("go-on"));
let isGoingOn = false;

/** @param {"browser" | "backups"} by */
async function goOn(by) {
  if (isGoingOn) return;
  isGoingOn = true;
  try {
    await request(`${page.prefix}/host/keeping`, new URLSearchParams({ by }));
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
    // An offer can be taken up only once.
    Reflect.deleteProperty(shell, "installOffer");
    offer?.prompt();
    showWaysToInstall();
  };
}

byId("by-backups").onclick = () => goOn("backups");
addEventListener("installation", () => {
  showWaysToInstall();
  askTheBrowser();
});
// The browser may bring the page back just as it was left.
addEventListener("pageshow", () => (isGoingOn = false));
showWaysToInstall();
askTheBrowser();
