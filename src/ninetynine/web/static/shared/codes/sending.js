// Makes each `button[data-send]` pass on its links: by the device's share sheet, or else by the
// clipboard, or else by showing them to be copied. The macro `send_button` of
// `templates/shared/sending.html` makes such a button, with its words in the page's language.

import { h, patch } from "../dom.js";

/** Whether the share sheet opened, even if the user then closed it. @param {string} text */
async function offerToShare(text) {
  try {
    await navigator.share({ text });
    return true;
  } catch (error) {
    // The second is a further press while the sheet is open.
    return ["AbortError", "InvalidStateError"].includes(/** @type {Error} */ (error).name);
  }
}

/** @param {string} text */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

/** @param {HTMLButtonElement} button */
function enhance(button) {
  const { copied = "Copied. Paste it into a message.", byHand = "Copy this into a message." } =
    button.dataset;
  const status = h("p.sending", { role: "status" });
  const box = /** @type {HTMLTextAreaElement} */ (
    h("textarea.sending", { readonly: true, hidden: true, dir: "ltr", "aria-label": byHand })
  );
  button.after(status, box);
  button.addEventListener("click", async (event) => {
    event.preventDefault();
    const text = button.dataset.send || button.value;
    patch(status);
    box.hidden = true;
    // A browser does not say whether a shared text was sent, so the page does not either.
    if (await offerToShare(text)) return;
    if (await copy(text)) return patch(status, copied);
    patch(status, byHand);
    Object.assign(box, { hidden: false, value: text, rows: 3 });
    box.focus();
    box.select();
  });
}

for (const button of document.querySelectorAll("button"))
  if ("send" in button.dataset) enhance(button);
