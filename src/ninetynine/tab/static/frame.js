// Manages the iframe in which the site (the version of Ninety-Nine that runs wholly in one browser)
// shows the app's pages. The outer page must stay loaded, since it runs the app. The frame's
// address is copied into the outer page's hash, so that reloading and bookmarks work.

import { Carried, CARRIED } from "./carried.js";
import { byId } from "./first_page.js";
import { copiesOfStyles, printInItsPlace } from "./printing.js";

const OF_A_ROOM = /^\/r\/[\w-]+\/(play|console|projector)\b/;
const OF_A_PLAYER = /\/r\/([\w-]+)\/play(?=$|\?)/;
const OF_TICKETS = /^\/tickets([/?#]|$)/;

export class Frame {
  element = /** @type {HTMLIFrameElement} */ (byId("pages"));
  isOpen = false;

  /** @param {string} site @param {import("./first_page.js").FirstPage} first */
  constructor(site, first) {
    this.site = site;
    this.app = `${site}app`;
    this.first = first;
    this.carried = new Carried(site);
    this.carried.takeFromAddress();
    if (this.carried.path) first.awaitCarried();
    this.offerToGoOn();
    this.element.addEventListener("load", () => this.isOpen && this.follow());
    addEventListener("hashchange", () => this.followHash());
    addEventListener("beforeprint", () => this.path && printInItsPlace(this.window.document));
  }

  get window() {
    return /** @type {Window} */ (this.element.contentWindow);
  }

  /**
   * The frame's path within the app, or an empty text while the first page is shown. It leaves out
   * a ticket or results, and the "?" of a form with no fields.
   */
  get path() {
    const whole = this.element.contentDocument?.URL ?? "";
    const address = whole.replace(CARRIED, "").replace(/\?$/, "");
    return address.startsWith(`${this.app}/`) ? address.slice(this.app.length) : "";
  }

  open() {
    this.isOpen = true;
    if (this.first.ready()) return;
    if (this.carried.path) this.deliver(this.carried.path);
    else if (location.hash || this.path) this.goTo(location.hash, true);
  }

  followHash() {
    if (!this.carried.takeFromAddress()) {
      if (this.isOpen) this.goTo(location.hash);
    } else if (!this.isOpen) this.first.awaitCarried();
    else if (this.carried.path) this.deliver(this.carried.path);
  }

  /**
   * Loads the page that takes a link's ticket or results. If only the fragment would change, the
   * browser would load nothing, so the frame is emptied first, and `follow` then calls this again.
   * @param {string} path
   */
  deliver(path) {
    if (this.path.split("#")[0] === path.split("#")[0]) {
      this.window.location.replace("blank.html");
    } else {
      this.carried.forget();
      this.window.location.replace(this.app + path);
    }
  }

  close() {
    this.isOpen = false;
    this.show(false);
    if (this.path) this.window.location.replace("blank.html");
  }

  /** @param {string} hash @param {boolean} [afresh] True to reload a page that is already shown. */
  goTo(hash, afresh = false) {
    const path = hash.startsWith("#/") ? hash.slice(1) : "";
    if (path !== this.path) this.window.location.replace(path ? this.app + path : "blank.html");
    else if (afresh) this.window.location.reload();
  }

  follow() {
    if (this.carried.path) return this.deliver(this.carried.path);
    const { path } = this;
    history.replaceState(null, "", path ? `#${path}` : location.pathname);
    document.title = this.element.title = this.element.contentDocument?.title || "Ninety-Nine";
    this.show(path !== "");
    if (!path) return;
    if (OF_TICKETS.test(path)) localStorage.setItem(this.site, `${this.app}/tickets`);
    else if (OF_A_ROOM.test(path)) localStorage.setItem(this.site, this.app + path);
    else localStorage.removeItem(this.site);
    this.offerToGoOn();
    copiesOfStyles(this.window.document);
    if (matchMedia("(pointer: coarse)").matches) this.keepLinksInTheFrame();
    this.window.focus();
  }

  /**
   * Offers the page where the user left off. A player's page may be a sister's practice, so the
   * link goes by a page of the app that asks. Only the app knows names, and so it can erase them.
   */
  offerToGoOn() {
    const address = localStorage.getItem(this.site);
    this.first.offerToGoOn(address && address.replace(OF_A_PLAYER, "/host/go-on/$1"));
  }

  /** @param {boolean} isShown */
  show(isShown) {
    this.element.hidden = !isShown;
    this.first.show(!isShown);
  }

  /**
   * Stops links from opening new tabs. A tablet would put this tab, and so the game, to sleep
   * behind the projector's.
   */
  keepLinksInTheFrame() {
    this.window.addEventListener("click", ({ target }) => {
      /** @type {Element} */ (target).closest("a[target]")?.removeAttribute("target");
    });
  }
}
