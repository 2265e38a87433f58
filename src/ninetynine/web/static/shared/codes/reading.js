// Runs the macro `reader` of `templates/shared/reader.html`, which takes in a ticket or results by
// camera, from the page's address, by pasting or from files. Its words are in that template.

import { h, patch } from "../dom.js";
import { Camera } from "./camera.js";
import { InView } from "./in_view.js";
import { Gathering, parsePiece } from "./pieces.js";

const MOST_FILE_BYTES = 1e6;
/** Pieces have stopped coming if none has for this long. */
const STALLED_MS = 3000;

/**
 * Takes in a text. It resolves to null, or to a sentence that says why the text is refused.
 * @typedef {(text: string) => Promise<string | null>} Take
 */

/**
 * Starts a reader. `take` is called for one text at a time, and if it rejects, its error's message
 * is shown as a refusal.
 * @param {Element} element The `.reader`, or an element that holds it.
 * @param {Take} take
 */
export function startReading(element, take) {
  const root = /** @type {HTMLElement} */ (element.querySelector(".reader") ?? element);
  const reader = new Reader(root, take);
  reader.offerOtherWays();
  if (root.querySelector("video")) reader.startCamera();
  reader.readAddress();
  addEventListener("hashchange", () => reader.readAddress());
}

class Reader {
  gathering = new Gathering();
  /** The wholes that have been taken, and the codes that have been refused. */
  dealtWith = new InView();
  /** @type {string[]} */
  lastPicture = [];
  /** @type {Promise<unknown>} */
  taking = Promise.resolve();
  stallTimer = 0;
  /** The whole that `take` last refused. Its refusal is shown for as long as it is in view. */
  refused = "";

  /** @param {HTMLElement} root @param {Take} take */
  constructor(root, take) {
    this.root = root;
    this.take = take;
    this.kind = root.dataset.kind ?? "";
  }

  /** @param {string} name */
  part(name) {
    return /** @type {HTMLElement} */ (this.root.querySelector(`.reader-${name}`));
  }

  /** @param {string} name */
  words(name) {
    return this.root.querySelector(`[data-words="${name}"]`)?.textContent ?? "";
  }

  /** @param {string} sentence */
  say(sentence) {
    patch(this.part("alert"), sentence);
  }

  startCamera() {
    const video = /** @type {HTMLVideoElement} */ (this.root.querySelector("video"));
    /** @param {string} sentence */
    const showTrouble = (sentence) => {
      this.part("trouble").hidden = !sentence;
      this.part("camera").hidden = Boolean(sentence);
      patch(this.part("cause"), sentence);
    };
    const camera = new Camera(video, this.kind === "ticket" ? "environment" : "user", {
      saw: (texts) => this.readPicture(texts),
      started: (canSwitch) => {
        showTrouble("");
        this.part("switch").hidden = !canSwitch;
      },
      failed: (fault) => {
        showTrouble(this.words(fault));
        this.part("others").setAttribute("open", "");
      },
    });
    this.part("switch").onclick = () => camera.useNext();
    this.part("again").onclick = () => {
      // The cause is cleared, so that it is announced again if it still holds.
      patch(this.part("cause"));
      camera.start();
    };
    camera.start();
  }

  /** @param {string[]} texts */
  readPicture(texts) {
    this.dealtWith.nextPicture(performance.now());
    const codes = texts.map((text) => ({ text, piece: parsePiece(text, this.kind) }));
    const hasPiece = codes.some(({ piece }) => typeof piece !== "string");
    let mayTake = true;
    for (const { text, piece } of codes) {
      if (typeof piece === "string") {
        if (!hasPiece && !this.dealtWith.stays(text)) this.say(this.words(piece));
        this.dealtWith.note(text);
      } else if (!this.dealtWith.stays(piece.whole) && !this.lastPicture.includes(text)) {
        // Of several tickets on one sheet, the device is meant to run the most central.
        if (this.gather(piece, mayTake) && this.kind === "ticket") mayTake = false;
      }
    }
    this.lastPicture = texts;
  }

  /** Reads a code from the page's fragment, and takes it out of the browser's history. */
  readAddress() {
    const piece = parsePiece(location.hash, this.kind);
    if (piece === "foreign") return;
    history.replaceState(history.state, "", location.pathname + location.search);
    if (typeof piece === "string") this.say(this.words(piece));
    else this.gather(piece, true);
  }

  /**
   * Adds a piece to those read, and returns whether that made a whole.
   * @param {import("./pieces.js").Piece} piece @param {boolean} mayTake
   */
  gather(piece, mayTake) {
    const found = this.gathering.add(piece);
    if (found === "too-large" || found.data) this.dealtWith.note(piece.whole);
    if (!mayTake) return false;
    clearTimeout(this.stallTimer);
    this.showProgress(found === "too-large" ? [] : found.read);
    if (found === "too-large") {
      this.say(this.words(found));
      return false;
    }
    if (!this.dealtWith.has(this.refused)) this.say("");
    if (found.data) this.takeWhole(piece.whole, found.data);
    else this.stallTimer = setTimeout(() => this.sayStalled(found.read), STALLED_MS);
    return Boolean(found.data);
  }

  /** @param {string} whole @param {string} data */
  async takeWhole(whole, data) {
    const refusal = await this.takeInTurn(`${this.kind}=${data}`);
    this.refused = refusal ? whole : "";
    this.say(refusal ?? "");
    // The next device may be part way through by now.
    if (this.part("progress").matches(".is-whole")) this.showProgress([]);
  }

  /** @param {string} text */
  takeInTurn(text) {
    const answer = this.taking
      .then(() => this.take(text))
      .catch((error) => String(error?.message || error));
    this.taking = answer;
    return answer;
  }

  /** @param {boolean[]} read */
  showProgress(read) {
    const [number, total] = [read.filter(Boolean).length, read.length];
    const progress = this.part("progress");
    progress.hidden = total === 0;
    progress.classList.toggle("is-whole", number === total);
    Object.assign(progress.querySelector("progress") ?? {}, { max: total || 1, value: number });
    patch(this.part("dots"), total > 1 && read.map((it) => h("i", { class: it && "is-on" })));
  }

  /** @param {boolean[]} read */
  sayStalled(read) {
    const number = String(read.filter(Boolean).length);
    const sentence = this.words("stalled");
    this.say(sentence.replace("{number}", number).replace("{total}", String(read.length)));
  }

  offerOtherWays() {
    const form = /** @type {HTMLFormElement} */ (this.part("paste"));
    const box = /** @type {HTMLTextAreaElement} */ (form.querySelector("textarea"));
    let isTaking = false;
    form.onsubmit = async (event) => {
      event.preventDefault();
      if (isTaking) return;
      isTaking = true;
      this.startAnotherWay();
      const text = box.value;
      const refusal = await this.takeInTurn(text);
      isTaking = false;
      if (refusal) this.say(refusal);
      else if (box.value === text) box.value = "";
    };
    const chooser = /** @type {HTMLInputElement} */ (this.root.querySelector("[type=file]"));
    chooser.onchange = () => {
      this.takeFiles([...(chooser.files ?? [])]);
      // Otherwise choosing the same file again would do nothing.
      chooser.value = "";
    };
  }

  startAnotherWay() {
    clearTimeout(this.stallTimer);
    this.showProgress([]);
    this.say("");
  }

  /** @param {File[]} files */
  async takeFiles(files) {
    this.startAnotherWay();
    const refusals = [];
    for (const file of files) {
      const refusal = await this.takeFile(file);
      if (!refusal) continue;
      refusals.push(files.length > 1 ? `${file.name}: ${refusal}` : refusal);
      this.say(refusals.join("\n"));
    }
  }

  /** @param {File} file */
  async takeFile(file) {
    if (file.size > MOST_FILE_BYTES) return this.words("large-file");
    const text = await file.text().catch(() => null);
    return text === null ? this.words("unreadable-file") : this.takeInTurn(text);
  }
}
