// Runs the form that restores a backup. It uploads the chosen file in pieces, and then opens the
// page that says what restoring it would do.

import { byId, h, patch } from "../shared/dom.js";
import { page, request } from "../shared/page.js";

const form = /** @type {HTMLFormElement} */ (byId("restore"));
/** The server limits the size of a request, and says here how large a piece may be. */
const pieceBytes = Number(form.dataset.pieceBytes);
const here = `${page.prefix}/host/backup`;
let isBusy = false;

/** @param {File} file */
async function send(file) {
  const pieces = Math.max(1, Math.ceil(file.size / pieceBytes));
  for (let number = 0; number < pieces; number++) {
    byId("sent").setAttribute("value", String(number / pieces));
    const piece = file.slice(number * pieceBytes, (number + 1) * pieceBytes);
    await request(`${here}/piece?number=${number}`, await piece.arrayBuffer());
  }
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (isBusy) return;
  isBusy = true;
  patch(byId("said"), h("p", null, "Sending…"));
  byId("sent").hidden = false;
  try {
    const file = /** @type {File} */ (new FormData(form).get("backup"));
    await send(file);
    patch(byId("said"), h("p", null, "Checking…"));
    location.assign(`${here}/check?${new URLSearchParams({ name: file.name })}`);
  } catch (error) {
    patch(byId("said"), h("p.notice", null, /** @type {Error} */ (error).message));
  }
  byId("sent").hidden = true;
  isBusy = false;
});
