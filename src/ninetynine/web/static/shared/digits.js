// Reads digits from any keyboard and in any script, such as Arabic-Indic, so that every player can
// type a count or a room code.

const DIGIT = /^\p{Nd}$/u;

/**
 * The value of a digit in any script. Unicode keeps each script's digits in a row, from 0.
 * @param {string} digit
 */
function valueOf(digit) {
  const point = digit.codePointAt(0) ?? 0;
  let below = 0;
  while (DIGIT.test(String.fromCodePoint(point - below - 1))) below += 1;
  return String(below % 10);
}

/** @param {string} text */
export const inWesternDigits = (text) => text.normalize("NFKC").replace(/\p{Nd}/gu, valueOf);

/**
 * True if an input method (IME) is handling the key. Safari shows this only by the code 229.
 * @param {KeyboardEvent} event
 */
export const isBeingComposed = (event) => event.isComposing || event.keyCode === 229;

/**
 * The digit that a key stands for, if any. On the top row of a French or Czech keyboard that is
 * not what it types without Shift.
 * @param {KeyboardEvent} event
 */
export function digitOf(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || isBeingComposed(event)) return undefined;
  if (DIGIT.test(event.key)) return valueOf(event.key);
  return event.shiftKey ? undefined : /^Digit(\d)$/.exec(event.code)?.[1];
}

/**
 * Puts the key's digit in the box, in place of whatever the key would have typed.
 * @param {KeyboardEvent} event @param {HTMLInputElement} box
 */
export function typeDigit(event, box) {
  const digit = digitOf(event);
  if (digit === undefined) return;
  event.preventDefault();
  const end = box.value.length;
  const isInBox = document.activeElement === box;
  const [from, to] = isInBox ? [box.selectionStart ?? end, box.selectionEnd ?? end] : [end, end];
  box.focus({ preventScroll: true });
  box.setRangeText(digit, from, to, "end");
  box.dispatchEvent(new Event("input", { bubbles: true }));
}
