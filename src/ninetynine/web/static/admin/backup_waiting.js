// Follows a backup, a check or a restore that is taking a while, and then opens its answer.

import { byId } from "../shared/dom.js";
import { request } from "../shared/page.js";

const ASK_EVERY_MS = 500;

/** @param {string} words @param {number | null} share */
function show(words, share) {
  const [stage, bar] = [byId("stage"), byId("share")];
  // A screen reader would read the same words out again.
  if (stage.textContent !== words) stage.textContent = words;
  if (share === null) bar.removeAttribute("value");
  else bar.setAttribute("value", String(share));
}

async function follow() {
  try {
    const progress = await (await request(`${location.pathname}/progress`)).json();
    if (progress === null) {
      // A download leaves this page on the screen, so only then does it have an ending.
      const finished = document.getElementById("finished");
      if (finished) [byId("working").hidden, finished.hidden] = [true, false];
      location.replace(`${location.pathname}/answer`);
      return;
    }
    show(`${progress[0]}…`, progress[1]);
  } catch {
    show("No connection. Trying again…", null);
  }
  setTimeout(follow, ASK_EVERY_MS);
}

follow();
