// Runs the page on which a teacher imports a class list, from a file or pasted text. The server
// keeps nothing until she saves. So the list stays in the browser, and is sent again with her
// choices and edits each time that the preview must be renewed.

import { byId, h } from "../shared/dom.js";
import { draftOf } from "../shared/draft.js";
import { request } from "../shared/page.js";

const MOST_BYTES = 5 * 1024 * 1024;
const TYPING_MS = 300;

const form = /** @type {HTMLFormElement} */ (byId("import"));
const file = /** @type {HTMLInputElement} */ (byId("file"));
const pasted = /** @type {HTMLTextAreaElement} */ (byId("pasted"));
const name = /** @type {HTMLInputElement | null} */ (document.getElementById("name"));
const preview = byId("preview");

/** The teacher's choices of alphabet, sheet, class and columns. */
let choices = new URLSearchParams();
let edits = noEdits();
/**
 * The part of the preview that is out of date: none, the outcome of saving, or all of it.
 * @type {"none" | "outcome" | "all"}
 */
let stale = "none";
let latestRequest = 0;
let typing = 0;
let isSaving = false;
/** Her choices and edits, with the pasted list that they are for. A file cannot be kept. */
const draft = draftOf("edits");

function noEdits() {
  return {
    /** The names to leave out, by their places in the list. @type {Set<string>} */
    unticked: new Set(),
    /**
     * The corrected names, by place: each as it was read, and as it should be.
     * @type {Record<string, { read: string, name: string }>}
     */
    mended: {},
    /** True to turn every name round, for a list that puts surnames first. */
    turned: false,
    /** The pupils who are not to be renamed. @type {Set<string>} */
    refused: new Set(),
    /** The pupils who are missing from the list because they have left. @type {Set<string>} */
    left: new Set(),
  };
}

/** @param {string} path @param {Record<string, string>} [more] */
async function send(path, more = {}) {
  const list = file.files?.[0] ?? new Blob([pasted.value]);
  if (list.size > MOST_BYTES)
    throw new Error("The list is larger than 5 MB. Export one class, or copy the names alone.");
  const { unticked, mended, turned, refused, left } = edits;
  // The body is her edits as JSON and then the list itself. `edits` says where the first part ends.
  const head = new Blob([JSON.stringify({ unticked: [...unticked], mended, turned })]);
  const query = new URLSearchParams({
    ...Object.fromEntries(choices),
    ...more,
    "not-renamed": [...refused].join(),
    left: [...left].join(),
    edits: String(head.size),
  });
  return request(`${location.pathname}${path}?${query}`, new Blob([head, list]));
}

/** @param {unknown} error */
function showFault(error) {
  preview.querySelector(".notice.failed")?.remove();
  const notice = h("p.notice.failed", { role: "alert" }, /** @type {Error} */ (error).message);
  const save = preview.querySelector("button");
  if (save) save.before(notice);
  else preview.prepend(notice);
}

/** @param {string} called */
function control(called) {
  const named = form.elements.namedItem(called);
  const found =
    named instanceof RadioNodeList ? preview.querySelector("[type=radio]:checked") : named;
  return found instanceof HTMLInputElement || found instanceof HTMLSelectElement ? found : null;
}

/** @param {string} html */
function show(html) {
  const focused = preview.querySelector(":focus")?.getAttribute("name");
  const fresh = document.createElement("template");
  fresh.innerHTML = html;
  if (stale === "all") preview.replaceChildren(fresh.content);
  else preview.querySelector(".notice.failed")?.remove();
  // After an edit, only the parts marked `data-follows` are replaced, so typing is not disturbed.
  for (const part of fresh.content.querySelectorAll("[data-follows]")) {
    const old = document.getElementById(part.id);
    if (old && old.innerHTML !== part.innerHTML) old.replaceChildren(...part.childNodes);
  }
  if (focused) control(focused)?.focus({ preventScroll: true });
  // A file may hold several classes. The name box follows the one chosen, until she types in it.
  const chosen = control("class")?.value;
  if (name && !name.dataset.typed && (chosen || name.value === name.dataset.ofClass))
    name.value = name.dataset.ofClass = (chosen ?? "").slice(0, 40);
}

async function refresh() {
  clearTimeout(typing);
  const thisRequest = (latestRequest += 1);
  try {
    const hasList = file.files?.length || pasted.value.trim();
    const html = hasList ? await (await send("/preview")).text() : "";
    if (thisRequest !== latestRequest) return;
    show(html);
    stale = "none";
  } catch (error) {
    if (thisRequest !== latestRequest) return;
    if (stale === "all") preview.replaceChildren();
    showFault(error);
  }
}

/**
 * Disables the controls that match a selector, until the next preview replaces them.
 * @param {string} controls
 */
function disable(controls) {
  for (const found of preview.querySelectorAll(controls)) found.setAttribute("disabled", "");
}

/** @param {"outcome" | "all"} changed @param {number} [ms] */
function refreshSoon(changed, ms = 0) {
  if (stale !== "all") stale = changed;
  if (stale === "all") disable("button");
  // Any preview that is still on its way is now out of date.
  latestRequest += 1;
  clearTimeout(typing);
  typing = setTimeout(refresh, ms);
  const sets = {
    unticked: [...edits.unticked],
    refused: [...edits.refused],
    left: [...edits.left],
  };
  draft.write(
    pasted.value ? { list: pasted.value, choices: `${choices}`, ...edits, ...sets } : null,
  );
}

/** @param {number} ms */
function startAfresh(ms) {
  const { list, choices: chosen, mended, turned, unticked, refused, left } = draft.read() ?? {};
  const isPutBack = list === pasted.value;
  choices = new URLSearchParams(isPutBack ? chosen : "");
  edits = isPutBack
    ? {
        mended,
        turned,
        unticked: new Set(unticked),
        refused: new Set(refused),
        left: new Set(left),
      }
    : noEdits();
  disable("input, select");
  refreshSoon("all", ms);
}

/** @param {HTMLSelectElement | HTMLInputElement} select A menu, or an alphabet's radio button. */
function choose(select) {
  // Each column has a menu named `use-…`, which says what the column holds.
  /** @type {NodeListOf<HTMLSelectElement>} */
  const uses = preview.querySelectorAll("select[name^=use-]");
  for (const use of uses) {
    if (select.name.startsWith("use-")) choices.set(use.name, use.value);
    // Another sheet or alphabet has other columns.
    else if (select.name !== "class") choices.delete(use.name);
  }
  if (select.name === "sheet") edits = noEdits();
  choices.set(select.name, select.value);
  disable("ol input");
  refreshSoon("all");
}

/** @param {HTMLInputElement} input */
function edit(input) {
  const { place } = input.dataset;
  if (input.name === "turned") {
    edits.turned = input.checked;
    refreshSoon("all");
  } else if (place && input.type === "text") {
    const read = input.parentElement?.querySelector("bdi")?.textContent ?? "";
    edits.mended[place] = { read, name: input.value };
    refreshSoon("outcome", TYPING_MS);
  } else if (input.name.startsWith("left-")) {
    if (input.checked) edits.left.add(input.value);
    else edits.left.delete(input.value);
    // The box then matches the next preview's, which leaves it in place for the next tick.
    input.toggleAttribute("checked", input.checked);
    refreshSoon("outcome");
  } else {
    const unticked = place ? edits.unticked : edits.refused;
    if (input.checked) unticked.delete(place ?? input.value);
    else unticked.add(place ?? input.value);
    input.closest("li")?.classList.toggle("left-out", !input.checked);
    refreshSoon("outcome");
  }
}

/**
 * Brings the preview up to date, and returns whether the class may be saved. The last edit may have
 * caused a pupil to be renamed, which the teacher must see first.
 */
async function catchUp() {
  const renames = () => document.getElementById("renames")?.textContent ?? "";
  const seen = renames();
  if (stale === "outcome") await refresh();
  if (renames() && renames() !== seen) {
    byId("renames").scrollIntoView({ block: "center" });
    return false;
  }
  return stale === "none";
}

/** Saves the class, and returns whether that worked. */
async function save() {
  // `shown` is a hash of the preview, with which the server saves only what she has seen.
  const shown = (await catchUp()) && control("shown")?.value;
  if (!shown) return false;
  try {
    const saved = await (await send("", { shown, ...(name && { name: name.value }) })).json();
    draft.write(null);
    location.assign(saved);
    return true;
  } catch (error) {
    stale = "outcome";
    await refresh();
    showFault(error);
    return false;
  }
}

file.onchange = () => {
  pasted.value = "";
  if (name && !name.value)
    name.value = (file.files?.[0]?.name ?? "").replace(/\.\w+$/, "").slice(0, 40);
  startAfresh(0);
};
pasted.oninput = () => {
  file.value = "";
  startAfresh(TYPING_MS);
};
name?.addEventListener("input", () => (name.dataset.typed = "yes"));
preview.onchange = ({ target }) => {
  if (target instanceof HTMLSelectElement) choose(target);
};
preview.oninput = ({ target }) => {
  if (!(target instanceof HTMLInputElement)) return;
  if (target.type === "radio") choose(target);
  else edit(target);
};
preview.onkeydown = (event) => {
  // Enter ends the editing of one name. It does not save the class.
  if (event.key === "Enter" && event.target instanceof HTMLInputElement) event.preventDefault();
};
form.onsubmit = async (event) => {
  event.preventDefault();
  if (isSaving) return;
  isSaving = true;
  // After a success this stays true, since the next page is loading.
  isSaving = await save();
};
// Back may restore the page just as it was left.
addEventListener("pageshow", () => (isSaving = false));
