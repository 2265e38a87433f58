// Saves a host's comment on a page for parents, or on a summary for a client, as she types it. It
// also copies the comment into the text that is printed.

const PAUSE_MS = 500;
const RETRY_MS = 3000;
const CLASH = 409;
/** The boxes whose text is not stored yet. @type {Set<HTMLTextAreaElement>} */
const unsaved = new Set();

/** @param {HTMLTextAreaElement} box */
function keepSaving(box) {
  const section = /** @type {HTMLElement} */ (box.closest(".comment"));
  const status = /** @type {HTMLElement} */ (section.querySelector("[role=status]"));
  const printed = /** @type {HTMLElement} */ (section.querySelector(".printed p"));
  let stored = box.defaultValue;
  let timer = 0;
  let saving = Promise.resolve();

  /** @param {number} ms */
  function saveAfter(ms) {
    clearTimeout(timer);
    timer = window.setTimeout(() => (saving = saving.then(save)), ms);
  }

  async function save() {
    if (!unsaved.has(box)) return;
    const comment = box.value;
    // `had` holds what the page showed, so that the server notices someone else's comment.
    const body = new URLSearchParams({ comment, had: JSON.stringify({ comment: stored }) });
    const response = await fetch(`${box.dataset.address}`, { method: "POST", body }).catch(
      () => {},
    );
    const answer = await response?.text().catch(() => {});
    if (!response || response.status >= 500 || answer === undefined) {
      status.textContent = "Not saved yet: there is no connection. Trying again…";
      saveAfter(RETRY_MS);
    } else if (response.status === CLASH) {
      stored = answer;
      status.textContent = `Not saved, since someone else has written “${answer}”. Type again to replace that.`;
    } else if (!response.ok) {
      status.textContent = `Not saved. ${answer}`;
    } else {
      stored = comment;
      if (box.value === comment && unsaved.delete(box)) status.textContent = "Saved";
    }
  }

  function onInput() {
    printed.textContent = box.value.trim().replace(/\s*\n\s*/g, "\n");
    section.classList.toggle("is-empty", !box.value.trim());
    status.textContent = "";
    unsaved.add(box);
    saveAfter(PAUSE_MS);
  }

  box.addEventListener("input", onInput);
  box.addEventListener("change", () => saveAfter(0));
  // She may have begun before this script loaded, or the browser may have put her text back.
  if (box.value !== stored) onInput();
}

document.querySelectorAll("textarea").forEach(keepSaving);
addEventListener("beforeunload", (event) => unsaved.size && event.preventDefault());
