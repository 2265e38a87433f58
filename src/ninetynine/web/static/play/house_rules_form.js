// Runs the host's pages for house rules, which are her own variants of the game. While she edits
// the form, it fetches the server's forecast of how the rules will play. It also saves the form,
// and uploads a rule file.

import { byId } from "../shared/dom.js";
import { page, request } from "../shared/page.js";

const CARDS_IN_A_DECK = 52;

const form = /** @type {HTMLFormElement | null} */ (document.getElementById("rules"));
const file = /** @type {HTMLInputElement | null} */ (document.getElementById("rule-file"));
let latestRequest = 0;
let typing = 0;

/** @param {HTMLFormElement} form */
function fieldsOf(form) {
  return new URLSearchParams(Array.from(new FormData(form), ([name, it]) => [name, String(it)]));
}

/**
 * Saves the rules. This page's address becomes that of the saved rules, so that Back leads to them
 * and not to a new copy.
 * @param {HTMLFormElement} form
 */
async function save(form) {
  const saved = await request(`${form.action}?tell-name`, fieldsOf(form)).catch(() => null);
  // An ordinary submission comes back as a page that says what is wrong.
  if (!saved) return form.submit();
  const name = await saved.json();
  form.querySelector("[name=replaces]")?.setAttribute("value", name);
  // `had` holds the values that the form started from, so that the server can merge two people's
  // edits. It must now match what has been saved.
  const { had: _, ...shown } = Object.fromEntries(fieldsOf(form));
  form.had.value = JSON.stringify(shown);
  history.replaceState(null, "", `?${new URLSearchParams({ name })}`);
  location.assign(`${page.prefix}/host/rules`);
}

/** @param {HTMLFormElement} form */
async function showForecast(form) {
  const thisRequest = (latestRequest += 1);
  const fields = fieldsOf(form);
  const place = byId("forecast");
  try {
    const html = await (await request(`${page.prefix}/host/rules/forecast`, fields)).text();
    if (thisRequest === latestRequest) place.innerHTML = html;
  } catch (error) {
    place.textContent = /** @type {Error} */ (error).message;
  }
  const atFault = place.querySelector("[data-field]")?.getAttribute("data-field");
  for (const field of form.querySelectorAll("input, select")) {
    const name = field.getAttribute("name") ?? "";
    field.setAttribute("aria-invalid", String(name === atFault));
    // A card's amount means nothing if it keeps the count as it is, or is not in the deck.
    if (name.startsWith("amount-")) {
      field.classList.toggle(
        "unused",
        ["keep", "absent"].includes(fields.get(name.replace("amount", "does")) ?? ""),
      );
    }
  }
}

/**
 * Makes a card that sets the count to the limit, such as a King, follow a change of the limit, as
 * it does in a rule file.
 * @param {HTMLFormElement} form
 */
function followLimit(form) {
  const field = (/** @type {string} */ name) =>
    /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
  const limit = field("limit");
  limit.onfocus = () => {
    const following = Array.from(form.querySelectorAll("input")).filter(
      ({ name, value }) =>
        name.startsWith("amount-") &&
        value === limit.value &&
        field(name.replace("amount", "does")).value === "set",
    );
    limit.oninput = () => following.forEach((amount) => (amount.value = limit.value));
  };
}

/**
 * Adds a blank row for a single card's effect, once all such rows are in use.
 * @param {HTMLFormElement} form
 */
function offerAnotherCard(form) {
  const rows = Array.from(form.querySelectorAll(".single-card"));
  if (rows.length === CARDS_IN_A_DECK || rows.some((row) => !row.querySelector("select")?.value))
    return;
  const last = rows[rows.length - 1];
  const row = /** @type {Element} */ (last.cloneNode(true));
  let number = 1;
  while (form.elements.namedItem(`card-one-${number}`)) number += 1;
  for (const field of [...row.querySelectorAll("select"), ...row.querySelectorAll("input")]) {
    const label = field.getAttribute("aria-label") ?? "";
    field.setAttribute("aria-label", label.replace(/\d+/, String(rows.length + 1)));
    field.name = field.name.replace(/\d+$/, String(number));
    field.value = field instanceof HTMLSelectElement ? field.options[0].value : "";
  }
  last.after(row);
}

if (form) {
  followLimit(form);
  form.onsubmit = (event) => {
    event.preventDefault();
    save(form);
  };
  form.oninput = () => {
    offerAnotherCard(form);
    clearTimeout(typing);
    typing = setTimeout(() => showForecast(form), 300);
  };
  showForecast(form);
}

file?.addEventListener("change", async () => {
  const chosen = file.files?.[0];
  if (!chosen) return;
  try {
    const imported = await request(
      `${page.prefix}/host/rules/import?file=${encodeURIComponent(chosen.name)}`,
      // This is just over the server's limit of 64 KB, so a huge file is refused without being
      // sent.
      chosen.slice(0, 70000),
    );
    location.assign(await imported.json());
  } catch (error) {
    byId("import-fault").textContent = /** @type {Error} */ (error).message;
    file.value = "";
  }
});
