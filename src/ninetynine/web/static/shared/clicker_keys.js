// Listens for the keys that move a presentation on and back. A presenter's clicker is a keyboard
// that sends the page keys or the arrows, and a person at the keyboard uses the space bar.

const NEXT_KEYS = ["PageDown", "ArrowRight", "ArrowDown", " "];
const BACK_KEYS = ["PageUp", "ArrowLeft", "ArrowUp"];

/**
 * Calls `press` for each such key while `isPresenting`. A key that is held down counts once.
 * @param {() => boolean} isPresenting @param {(back: boolean) => unknown} press
 */
export function onClicker(isPresenting, press) {
  /** @param {KeyboardEvent} event */
  const isPress = (event) =>
    [...NEXT_KEYS, ...BACK_KEYS].includes(event.key) && isPresenting() && isForThePage(event);
  addEventListener("keydown", (event) => {
    if (!isPress(event)) return;
    event.preventDefault();
    if (!event.repeat) press(BACK_KEYS.includes(event.key));
  });
  // Firefox would also press a focused button as the space bar comes up.
  addEventListener("keyup", (event) => isPress(event) && event.preventDefault());
}

/**
 * False if the browser or the focused control has its own use for the key. A button that is marked
 * `data-clicker` has none for the space bar.
 * @param {KeyboardEvent} event
 */
export function isForThePage({ key, target, altKey, ctrlKey, metaKey }) {
  if (altKey || ctrlKey || metaKey) return false;
  if (!(target instanceof Element) || key.startsWith("Page")) return true;
  if (target.matches("input:not([type=checkbox]), textarea, select")) return false;
  return key !== " " || !target.matches("button:not([data-clicker]), summary, input");
}
