// Holds the ticket or the results that a link carried to the site in its fragment, until the app's
// page for them can be opened. They are taken out of the address at once, since a ticket has
// children's names and an address is kept in the browser's history.

/** Matches the end of an address that carries a ticket or results. */
export const CARRIED = /#(ticket|results)=.*$/;

/** It uses `sessionStorage`, which outlasts the reload that an update or "Try again" causes. */
export class Carried {
  /** @param {string} site */
  constructor(site) {
    this.key = `carried ${site}`;
  }

  /** The path within the app that takes what is held, with its fragment, or null if nothing is. */
  get path() {
    return sessionStorage.getItem(this.key);
  }

  /** Holds what this page's address carries. Returns false if it carries nothing. */
  takeFromAddress() {
    const [fragment, kind] = CARRIED.exec(location.hash) ?? [];
    if (!fragment) return false;
    history.replaceState(null, "", location.pathname);
    sessionStorage.setItem(this.key, (kind === "ticket" ? "/tickets" : "/host/results") + fragment);
    return true;
  }

  forget() {
    sessionStorage.removeItem(this.key);
  }
}
