// Importing a class list: it stays in the browser, and is sent again with each choice.

import { byId, h } from "../shared/dom.js";
import { request } from "../shared/page.js";

const MOST_BYTES = 5 * 1024 * 1024;
const TYPING_MS = 300;

const form = /** @type {HTMLFormElement} */ (byId("import"));
const file = /** @type {HTMLInputElement} */ (byId("file"));
const pasted = /** @type {HTMLTextAreaElement} */ (byId("pasted"));
const name = /** @type {HTMLInputElement | null} */ (document.getElementById("name"));
const preview = byId("preview");

/** Of alphabet, sheet, class and columns. */
let choices = new URLSearchParams();
let edits = noEdits();
/** How much of the preview is behind the choices and edits. @type {"none" | "outcome" | "all"} */
let stale = "none";
let asked = 0;
let typing = 0;
let isSaving = false;

function noEdits() {
  return {
    /** By place in the list. @type {Set<string>} */
    unticked: new Set(),
    /** @type {Record<string, { read: string, name: string }>} */
    mended: {},
    turned: false,
    /** The pupils who are not to be renamed. @type {Set<string>} */
    refused: new Set(),
  };
}

/** @param {string} path @param {Record<string, string>} [more] */
async function send(path, more = {}) {
  const list = file.files?.[0] ?? new Blob([pasted.value]);
  if (list.size > MOST_BYTES)
    throw new Error("The list is larger than 5 MB. Export one class, or copy the names alone.");
  const { unticked, mended, turned, refused } = edits;
  const head = new Blob([JSON.stringify({ unticked: [...unticked], mended, turned })]);
  const query = new URLSearchParams({
    ...Object.fromEntries(choices),
    ...more,
    "not-renamed": [...refused].join(),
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
  for (const part of fresh.content.querySelectorAll("[data-follows]")) {
    const old = document.getElementById(part.id);
    if (old && old.innerHTML !== part.innerHTML) old.replaceChildren(...part.childNodes);
  }
  if (focused) control(focused)?.focus({ preventScroll: true });
  const chosen = control("class")?.value;
  if (name && !name.dataset.typed && (chosen || name.value === name.dataset.ofClass))
    name.value = name.dataset.ofClass = (chosen ?? "").slice(0, 40);
}

async function refresh() {
  clearTimeout(typing);
  const turn = (asked += 1);
  try {
    const hasList = file.files?.length || pasted.value.trim();
    const html = hasList ? await (await send("/preview")).text() : "";
    if (turn !== asked) return;
    show(html);
    stale = "none";
  } catch (error) {
    if (turn !== asked) return;
    if (stale === "all") preview.replaceChildren();
    showFault(error);
  }
}

/** Until the next preview replaces them. @param {string} controls */
function disable(controls) {
  for (const found of preview.querySelectorAll(controls)) found.setAttribute("disabled", "");
}

/** @param {"outcome" | "all"} changed @param {number} [ms] */
function refreshSoon(changed, ms = 0) {
  if (stale !== "all") stale = changed;
  if (stale === "all") disable("button");
  asked += 1;
  clearTimeout(typing);
  typing = setTimeout(refresh, ms);
}

/** @param {number} ms */
function startAfresh(ms) {
  choices = new URLSearchParams();
  edits = noEdits();
  disable("input, select");
  refreshSoon("all", ms);
}

/** @param {HTMLSelectElement | HTMLInputElement} select A menu, or an alphabet's radio button. */
function choose(select) {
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
  } else {
    const left = place ? edits.unticked : edits.refused;
    if (input.checked) left.delete(place ?? input.value);
    else left.add(place ?? input.value);
    input.closest("li")?.classList.toggle("left-out", !input.checked);
    refreshSoon("outcome");
  }
}

/** The last edit may have brought a rename, which the host must see before it is saved. */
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

/** Whether the class was saved. */
async function save() {
  const shown = (await catchUp()) && control("shown")?.value;
  if (!shown) return false;
  try {
    location.assign(await (await send("", { shown, ...(name && { name: name.value }) })).json());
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
  // Enter ends the mending of one name. It does not save the class.
  if (event.key === "Enter" && event.target instanceof HTMLInputElement) event.preventDefault();
};
form.onsubmit = async (event) => {
  event.preventDefault();
  if (isSaving) return;
  isSaving = true;
  isSaving = await save();
};
// The browser may bring the page back just as it was left.
addEventListener("pageshow", () => (isSaving = false));
