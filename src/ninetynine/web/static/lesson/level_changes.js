// Runs the list of pupils who are ready to move to another level of rules. When the teacher accepts
// a move, the list is updated without a reload, so that she keeps her place in it.

import { request } from "../shared/page.js";

/** @param {SubmitEvent} event */
async function onsubmit(event) {
  const { target: form, submitter: button } = event;
  if (!(form instanceof HTMLFormElement && button instanceof HTMLButtonElement)) return;
  if (!form.matches(".moving form")) return;
  event.preventDefault();
  // `had` holds the values that the page showed, so that the server notices others' changes.
  const fields = new URLSearchParams({ moves: button.value, had: form.had.value });
  const row = button.closest("li")?.id;
  try {
    // The list is brought up to date even if the server refuses.
    await request(form.action, fields).catch((error) => alert(error.message));
    const page = await (await request(location.href)).text();
    const fresh = new DOMParser().parseFromString(page, "text/html").querySelector(".moving form");
    fresh?.querySelector("details")?.toggleAttribute("open", !!form.querySelector("details[open]"));
    form.replaceChildren(...(fresh?.childNodes ?? []));
    const next = row && document.querySelector(`#${row} button`);
    if (next instanceof HTMLElement) next.focus({ preventScroll: true });
  } catch (error) {
    alert(/** @type {Error} */ (error).message);
  }
}

addEventListener("submit", onsubmit);
