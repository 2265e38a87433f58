// Importing a class list: it stays in the browser, and is sent again with each choice.

import { byId, h } from "../dom.js";
import { request } from "../page.js";

const MOST_BYTES = 5 * 1024 * 1024;

const form = /** @type {HTMLFormElement} */ (byId("import"));
const file = /** @type {HTMLInputElement} */ (byId("file"));
const pasted = /** @type {HTMLTextAreaElement} */ (byId("pasted"));
const name = /** @type {HTMLInputElement | null} */ (document.getElementById("name"));
const preview = byId("preview");
let asked = 0;
let typing = 0;

/** @param {string} path @param {boolean} [afresh] Without the choices made for another list. */
async function send(path, afresh = false) {
  const list = file.files?.[0] ?? new Blob([pasted.value]);
  if (list.size > MOST_BYTES)
    throw new Error("The list is larger than 5 MB. Export one class, or copy the names alone.");
  const choices = new URLSearchParams(name ? { name: name.value } : {});
  for (const choice of afresh ? [] : preview.querySelectorAll("select"))
    choices.set(choice.name, choice.value);
  /** @type {NodeListOf<HTMLInputElement>} */
  const refused = preview.querySelectorAll("[name^=rename-]:not(:checked)");
  if (!afresh) choices.set("not-renamed", Array.from(refused, (box) => box.value).join());
  return request(`${location.pathname}${path}?${choices}`, list);
}

/** @param {unknown} error */
function showFault(error) {
  preview.querySelector(".notice.failed")?.remove();
  preview.prepend(h("p.notice.failed", { role: "alert" }, /** @type {Error} */ (error).message));
}

/** @param {boolean} afresh */
async function showPreview(afresh) {
  const turn = (asked += 1);
  const focused = document.activeElement?.getAttribute("name");
  try {
    const html =
      file.files?.length || pasted.value.trim()
        ? await (await send("/preview", afresh)).text()
        : "";
    if (turn !== asked) return;
    preview.innerHTML = html;
    [...preview.querySelectorAll("select"), ...preview.querySelectorAll("input")]
      .find((it) => it.name === focused)
      ?.focus();
    const chosen = /** @type {HTMLSelectElement | null} */ (preview.querySelector("[name=class]"));
    if (name && chosen?.value && !name.dataset.typed) name.value = chosen.value;
  } catch (error) {
    preview.replaceChildren();
    showFault(error);
  }
}

file.onchange = () => {
  pasted.value = "";
  if (name && !name.value)
    name.value = (file.files?.[0]?.name ?? "").replace(/\.\w+$/, "").slice(0, 40);
  showPreview(true);
};
pasted.oninput = () => {
  file.value = "";
  clearTimeout(typing);
  typing = setTimeout(() => showPreview(true), 300);
};
name?.addEventListener("input", () => (name.dataset.typed = "yes"));
preview.onchange = ({ target }) => {
  // Another sheet or encoding has other columns.
  if (target instanceof HTMLSelectElement && ["sheet", "encoding"].includes(target.name)) {
    preview.querySelectorAll("select[name^=use-]").forEach((choice) => choice.remove());
  }
  showPreview(false);
};
form.onsubmit = async (event) => {
  event.preventDefault();
  const save = preview.querySelector("button");
  if (!save || save.disabled) return;
  save.disabled = true;
  try {
    location.assign(await (await send("")).json());
  } catch (error) {
    save.disabled = false;
    showFault(error);
  }
};
