// A move is accepted in place, so that the teacher keeps her place in the list.

import { request } from "../shared/page.js";

/** @param {SubmitEvent} event */
async function onsubmit(event) {
  const { target: form, submitter: button } = event;
  if (!(form instanceof HTMLFormElement && button instanceof HTMLButtonElement)) return;
  if (!form.matches(".moving form")) return;
  event.preventDefault();
  const fields = new URLSearchParams({ moves: button.value, had: form.had.value });
  const row = button.closest("li")?.id;
  try {
    // After a refusal too, the list is brought up to date.
    await request(form.action, fields).catch((error) => alert(error.message));
    const page = await (await request(location.href)).text();
    const fresh = new DOMParser().parseFromString(page, "text/html").querySelector(".moving form");
    form.replaceChildren(...(fresh?.childNodes ?? []));
    const next = row && document.querySelector(`#${row} button`);
    if (next instanceof HTMLElement) next.focus({ preventScroll: true });
  } catch (error) {
    alert(/** @type {Error} */ (error).message);
  }
}

addEventListener("submit", onsubmit);
