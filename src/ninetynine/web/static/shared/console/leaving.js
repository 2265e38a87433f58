// A box on the console sends its number when the host leaves the box. This sends it too if she
// leaves the whole page first, by a reload or Back.

export function sendTypingOnLeaving() {
  /** The box that has been typed in since it last sent. @type {EventTarget | null} */
  let unsent = null;
  addEventListener("input", ({ target }) => (unsent = target));
  addEventListener("change", () => (unsent = null), { capture: true });
  // Safari on a phone tells only of the second.
  for (const sign of ["beforeunload", "pagehide"])
    addEventListener(sign, () => unsent?.dispatchEvent(new Event("change")));
}
