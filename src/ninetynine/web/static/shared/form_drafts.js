// Keeps a draft of every form that a host's page arrives with, until the form has been saved. A
// part marked `data-no-draft` is left out, and a link marked `data-discards` drops its form's draft.
// A draft is put back unasked only if the form shows what it did when the host began typing, or if
// it is marked `data-saves-nothing`, as one that only opens a room is.

import { h } from "./dom.js";
import { draftOf } from "./draft.js";

/** @typedef {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} FormField */
/** @typedef {Record<string, string>} FormValues */
/**
 * `shown` is what the form held before she began, and `typed` has the fields that now differ.
 * @typedef {{ shown: FormValues, typed: FormValues, isSent?: boolean }} FormDraft
 */

const LEFT_OUT = "[type=password], [type=file], [readonly], [data-no-draft] *";
const TICKED = "[type=checkbox], [type=radio]";

/** The keys of this tab's drafts, on all pages. */
function allKeys() {
  try {
    return Object.keys(sessionStorage).filter((key) => key.startsWith("draft "));
  } catch {
    return [];
  }
}

/** @param {FormField} field */
const nameOf = (field) =>
  (field.name || field.id) + (field.matches(TICKED) ? `=${field.value}` : "");

/** @param {HTMLFormElement} form */
function fieldsOf(form) {
  /** @type {NodeListOf<FormField>} */
  const all = form.querySelectorAll("input, textarea, select");
  return [...all].filter((it) => (it.name || it.id) && !it.matches(LEFT_OUT));
}

/** The value with which a field arrived. A browser may have put another in since. @param {FormField} field */
function shownIn(field) {
  if (field instanceof HTMLSelectElement)
    return ([...field.options].find((it) => it.defaultSelected) ?? field.options[0])?.value ?? "";
  if (field instanceof HTMLInputElement && field.matches(TICKED))
    return field.defaultChecked ? "on" : "";
  return field.defaultValue;
}

/** @param {FormField} field */
const typedIn = (field) =>
  field.matches(TICKED) ? (field.matches(":checked") ? "on" : "") : field.value;

/** @param {HTMLFormElement} form @param {(field: FormField) => string} read @returns {FormValues} */
const valuesOf = (form, read) =>
  Object.fromEntries(fieldsOf(form).map((it) => [nameOf(it), read(it)]));

/**
 * What must be typed over `old` to get `values`. A field that either lacks counts as empty.
 * @param {FormValues} old @param {FormValues} values @returns {FormValues}
 */
function changesFrom(old, values) {
  const names = Object.keys({ ...old, ...values });
  const changed = names.filter((it) => (values[it] ?? "") !== (old[it] ?? ""));
  return Object.fromEntries(changed.map((it) => [it, values[it] ?? ""]));
}

/** @param {FormValues} values */
const isEmpty = (values) => !Object.keys(values).length;

/**
 * Fills the fields in as if she had typed, and returns the entries for which the form has none.
 * @param {HTMLFormElement} form @param {FormValues} typed
 */
function fillIn(form, typed) {
  return Object.entries(typed).filter(([name, value]) => {
    // The page's own script may add a row as the last is filled.
    const field = fieldsOf(form).find((it) => nameOf(it) === name);
    if (!field) return Boolean(value);
    if (field instanceof HTMLInputElement && field.matches(TICKED)) field.checked = Boolean(value);
    else field.value = value;
    for (
      let fold = field.closest("details");
      fold;
      fold = fold.parentElement?.closest("details") ?? null
    )
      fold.open = true;
    for (const kind of ["input", "change"]) field.dispatchEvent(new Event(kind, { bubbles: true }));
    return false;
  });
}

/**
 * Puts a draft into its form. If it has rows that the form lacks, the form's button marked
 * `data-redraws` has the server show them.
 * @param {HTMLFormElement} form @param {FormValues} typed
 */
function putBack(form, typed) {
  const missing = fillIn(form, typed);
  const redraws = form.querySelector("[data-redraws]");
  if (!missing.length || !(redraws instanceof HTMLElement)) return;
  for (const [key, text] of missing) {
    const [name, value = text] = key.split("=");
    form.append(h("input", { type: "hidden", name, value }));
  }
  redraws.click();
}

/** @param {HTMLFormElement} form @param {string} text @param {Record<string, () => void>} choices */
function say(form, text, choices) {
  const buttons = Object.entries(choices).map(([label, choose]) =>
    h("button", { type: "button", onclick: () => (notice.remove(), choose()) }, label),
  );
  const notice = h("p.notice.row.no-print", { role: "status" }, text, buttons);
  form.prepend(notice);
}

/**
 * @param {HTMLFormElement} form @param {string} name
 * @param {{ isUnsaved: boolean, isRevisited: boolean }} arrival
 */
function keepDraft(form, name, { isUnsaved, isRevisited }) {
  const draft = draftOf(name);
  /** @type {FormDraft | null} */
  const earlier = draft.read();
  const arrived = valuesOf(form, shownIn);
  // The server may send a form back with her text in it, to show a fault or a new row.
  const isSentBack = isUnsaved && new URL(form.action).pathname === location.pathname;
  const shown = isSentBack ? (earlier?.shown ?? {}) : arrived;
  const isGet = form.getAttribute("method") !== "post" && form.hasAttribute("action");

  function keep(isSent = false) {
    const typed = changesFrom(shown, valuesOf(form, typedIn));
    draft.write(isSent || !isEmpty(typed) ? { shown, typed, isSent } : null);
  }
  const discard = () => draft.write(null);
  form.addEventListener("input", () => keep());
  // A form that only leads to another page saves nothing, so Back finds it as she left it.
  form.addEventListener("submit", () => keep(!isGet));
  form.querySelector("[data-discards]")?.addEventListener("click", discard);

  // A reload of such a form shows it as it was sent, without what she has typed since.
  if (isSentBack && !(isRevisited && earlier)) return keep();
  const missing = changesFrom(arrived, { ...shown, ...earlier?.typed });
  if (!earlier || isEmpty(missing)) return isSentBack ? keep() : discard();
  const restore = () => putBack(form, missing);
  if (form.hasAttribute("data-saves-nothing")) return restore();
  const isOutdated = !isEmpty(changesFrom(earlier.shown, shown));
  const lacksRows = Object.keys(missing).some((it) => !(it in arrived));
  if (isOutdated || (lacksRows && form.querySelector("[data-redraws]"))) {
    const since = isOutdated && !isEmpty(earlier.shown) ? " What is saved has changed since." : "";
    return say(form, `You made changes here and did not save them.${since}`, {
      "Put my changes back": restore,
      "Discard them": discard,
    });
  }
  restore();
  // Text in a box that was empty cannot be taken for what is saved.
  if (!isGet && fieldsOf(form).some((it) => it.type !== "hidden" && shownIn(it)))
    say(form, "Your changes are back, and are not saved yet.", {
      "Discard them": () => (discard(), location.reload()),
    });
}

/** Drops the drafts of forms that were sent if they were saved, and otherwise goes on keeping them. @param {boolean} areSaved */
function settleSent(areSaved) {
  for (const key of allKeys()) {
    const draft = JSON.parse(sessionStorage.getItem(key) ?? "null");
    if (!draft?.isSent) continue;
    if (areSaved) sessionStorage.removeItem(key);
    else sessionStorage.setItem(key, JSON.stringify({ ...draft, isSent: false }));
  }
}

/** Call this once the page's own scripts have run, so that they hear of what is put back. */
export function keepFormDrafts() {
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  // A form that is saved leads on to another page. One that is not is answered in place.
  const isUnsaved = Boolean(
    document.querySelector("meta[name=answers-a-form]") &&
    !document.querySelector("[data-reload-as]"),
  );
  const isRevisited = arrival?.type !== "navigate";
  settleSent(!isUnsaved && !isRevisited);
  // If she can still follow a link, her form led nowhere.
  addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest("a[href]")) settleSent(false);
  });

  /** @type {Record<string, number>} */
  const seen = {};
  for (const form of [...document.forms]) {
    const action = form.getAttribute("action") ?? "";
    // The next host to use this tab must not find her drafts.
    if (action.endsWith("/host/sign-out"))
      form.addEventListener("submit", () =>
        allKeys().forEach((it) => sessionStorage.removeItem(it)),
      );
    if (!fieldsOf(form).some((it) => it.type !== "hidden") || form.closest("[data-no-draft]"))
      continue;
    seen[action] = (seen[action] ?? 0) + 1;
    keepDraft(form, `${location.search} ${action} ${seen[action]}`, { isUnsaved, isRevisited });
  }
}
