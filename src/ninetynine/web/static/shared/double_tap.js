// Makes the second tap of a double tap do nothing. The first tap may have redrawn the page, so that
// another button is now under the finger.

export const DOUBLE_TAP_MS = 500;
const SAME_SPOT_PX = 24;

/** @typedef {{ at: number, control: Element, x: number, y: number }} Tap */

/**
 * Starts ignoring double taps. On a page where some controls are meant to be tapped twice, the
 * selector `after` names the only ones to guard.
 * @param {string} [after]
 */
export function ignoreDoubleTaps(after = "*") {
  /** @type {Tap | null} */
  let first = null;
  let isMouse = false;
  addEventListener("pointerdown", ({ pointerType }) => (isMouse = pointerType === "mouse"));
  /** @param {MouseEvent} event */
  function onclick(event) {
    const { target, timeStamp: at, detail: clicks } = event;
    const control =
      target instanceof Element && target.closest("button, a, summary, [type=checkbox]");
    if (!control) return;
    // A click that comes from the keyboard has no position.
    const tap = { at, control, x: clicks ? event.clientX : NaN, y: event.clientY };
    // A mouse counts its own clicks, at the speed that its user has set. Not every touch screen
    // does.
    // `data-never-twice` marks a control for which even two separate quick clicks are a mistake.
    const isTimed = !isMouse || !clicks || control.hasAttribute("data-never-twice");
    const isGuarded = first ? first.control.matches(after) : after === "*";
    const isTwice = (isMouse && clicks > 1) || (isTimed && first && isSecond(tap, first));
    if (isGuarded && isTwice) {
      event.preventDefault();
      event.stopPropagation();
    } else first = tap;
  }
  addEventListener("click", onclick, { capture: true });
}

/** @param {Tap} tap @param {Tap} first */
function isSecond(tap, first) {
  const isNear = Math.hypot(tap.x - first.x, tap.y - first.y) <= SAME_SPOT_PX;
  return tap.at - first.at < DOUBLE_TAP_MS && (isNear || tap.control === first.control);
}
