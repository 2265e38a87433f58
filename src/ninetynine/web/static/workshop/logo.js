// Uploads or removes the logo that a host puts on her workshops' handouts. The browser converts
// whatever picture she chooses to a small PNG, so that the server need read no other format.

import { byId } from "../shared/dom.js";
import { request } from "../shared/page.js";

const WIDEST = 900;
const TALLEST = 300;

/** @param {File} file @returns {Promise<Blob | null>} */
async function asPng(file) {
  const reader = new FileReader();
  await new Promise((done) => {
    reader.onloadend = done;
    reader.readAsDataURL(file);
  });
  const image = new Image();
  image.src = String(reader.result);
  await image.decode();
  // An SVG may have no size of its own.
  const [width, height] = [image.naturalWidth || WIDEST, image.naturalHeight || TALLEST];
  const scale = Math.min(WIDEST / width, TALLEST / height);
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [Math.ceil(width * scale), Math.ceil(height * scale)];
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((done) => canvas.toBlob(done, "image/png"));
}

/** @param {HTMLElement} panel */
function wire(panel) {
  const input = /** @type {HTMLInputElement} */ (panel.querySelector("input"));
  const remove = /** @type {HTMLButtonElement} */ (panel.querySelector("button"));
  const status = /** @type {HTMLElement} */ (panel.querySelector("[role=status]"));
  /** @param {Blob | ""} png */
  async function send(png) {
    try {
      await request(panel.dataset.url ?? "", png);
      remove.hidden = !png;
      status.textContent = png ? "Your logo is on all your handouts." : "The logo is off.";
    } catch (error) {
      status.textContent = /** @type {Error} */ (error).message;
    }
    input.value = "";
  }
  input.onchange = async () => {
    const file = input.files?.[0];
    if (!file) return;
    const png = await asPng(file).catch(() => null);
    if (png) send(png);
    else status.textContent = `“${file.name}” is not a picture. Use a PNG, JPEG or SVG file.`;
  };
  remove.onclick = () => send("");
}

// A co-host's page has no logo panel, since the logo is the host's.
if (document.getElementById("logo")) wire(byId("logo"));
