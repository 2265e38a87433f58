// Controls the first page (`index.html`) of the site, which is the version of Ninety-Nine that runs
// wholly in one browser. The page shows the progress of loading, any failure, and the buttons that
// enter the app. A button that is pressed before the app is ready takes effect once it is.

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

export class FirstPage {
  isReady = false;
  /**
   * The button or link that has been pressed, and is waiting for the app.
   * @type {HTMLElement | null}
   */
  chosen = null;
  /** True while a ticket or results from a link are waiting for the app. */
  hasCarried = false;
  doing = "";

  constructor() {
    for (const way of byId("ways").querySelectorAll("a, button"))
      way.addEventListener("click", (event) => this.choose(event));
  }

  /** @param {Event} event */
  choose(event) {
    if (this.isReady && !this.chosen) {
      // A browser may clear the data when its disk fills, unless the storage is persistent.
      navigator.storage.persist?.();
    } else {
      event.preventDefault();
    }
    this.mark(/** @type {HTMLElement} */ (event.currentTarget));
    if (!this.isReady) this.sayHowFar();
  }

  /** @param {HTMLElement | null} way */
  mark(way) {
    this.chosen?.removeAttribute("aria-busy");
    this.chosen = way;
    way?.setAttribute("aria-busy", "true");
  }

  /** @param {string} words @param {number} [share] */
  loading(words, share) {
    this.setReady(false);
    byId("trouble").hidden = true;
    byId("ways").hidden = false;
    this.doing = words;
    this.sayHowFar();
    if (share === undefined) byId("progress").removeAttribute("value");
    else byId("progress").setAttribute("value", String(share));
  }

  sayHowFar() {
    const isAwaited = this.chosen || this.hasCarried;
    const words = isAwaited ? `${this.doing} It will open by itself.` : this.doing;
    if (byId("status").textContent !== words) byId("status").textContent = words;
  }

  /** Says that a link's ticket or results will open, in place of any button that was pressed. */
  awaitCarried() {
    this.hasCarried = true;
    document.body.classList.add("has-carried");
    this.mark(null);
    this.sayHowFar();
  }

  /**
   * Marks the app as ready, and presses the button that has been waiting. Returns false if none
   * was.
   */
  ready() {
    const way = this.hasCarried ? null : this.chosen;
    this.hasCarried = false;
    document.body.classList.remove("has-carried");
    this.setReady(true);
    byId("status").textContent = "Ready. It now works offline too.";
    this.mark(null);
    way?.click();
    return way !== null;
  }

  /** @param {boolean} isReady */
  setReady(isReady) {
    this.isReady = isReady;
    document.body.classList.toggle("is-ready", isReady);
  }

  /**
   * Shows a failure, with one button that tries to recover from it.
   * @param {string} why @param {string} label @param {() => void} recover
   */
  trouble(why, label, recover) {
    this.setReady(false);
    this.saving(true);
    byId("ways").hidden = true;
    byId("trouble").hidden = byId("mend").hidden = false;
    byId("why").textContent = why;
    byId("mend").textContent = label;
    byId("mend").onclick = recover;
  }

  /** @param {boolean} works */
  saving(works) {
    byId("unsaved").hidden = works;
  }

  /**
   * Offers a link back to the room's page where the user left off, if there is one.
   * @param {string | null} address
   */
  offerToGoOn(address) {
    byId("go-on").hidden = address === null;
    byId("go-on").setAttribute("href", address ?? "");
  }

  /** @param {boolean} isShown */
  show(isShown) {
    byId("first").hidden = !isShown;
    if (this.isReady) this.mark(null);
  }
}
