// What the server told this page, and plain requests back to it.

import { asItIs, byId, plain } from "./dom.js";

const data = JSON.parse(byId("page-data").textContent ?? "{}");
/** @type {PageData} */
export const page = data;
/** The same, for the scripts of a room's pages. @type {RoomPage} */
export const roomPage = data;
/** The same, for the console's. @type {ConsolePage} */
export const consolePage = data;

/** As it was sent. A browser that translates the page changes its `lang`. */
export const language = document.documentElement.lang;
export const isRightToLeft = document.dir === "rtl";

/** Its script is `words/LANGUAGE.js`. @type {Record<string, string | Record<string, string>>} */
const words = Reflect.get(window, "translations") ?? {};

/** @param {string} [rest] */
export function roomPath(rest = "") {
  return `${page.prefix}/r/${roomPage.code}${rest}`;
}

export function randomId() {
  const words = crypto.getRandomValues(new Uint32Array(3));
  return Array.from(words, (word) => word.toString(36).padStart(7, "0")).join("");
}

/**
 * Rejects with the server's own sentence.
 * @param {string} path @param {BodyInit} [body] With one, the request is a POST.
 */
export async function request(path, body) {
  const response = await fetch(path, body === undefined ? {} : { method: "POST", body }).catch(
    () => {
      throw new Error(t("No connection. Try again."));
    },
  );
  if (!response.ok) throw new Error(t((await response.text()).slice(0, 400)));
  return response;
}

/**
 * A phrase in the page's language. The English is the key, and must be a literal. Its names and
 * numbers are marked for `h`, so any other use of it needs `plain`.
 * @param {string} text @param {Record<string, string | number>} [values]
 */
export function t(text, values = {}) {
  const translated = words[text];
  return filled(typeof translated === "string" ? translated : text, values);
}

const plurals = new Intl.PluralRules(language);

/**
 * A phrase in the form that its `{number}` takes.
 * @param {string} one @param {string} many @param {number} number
 */
export function tn(one, many, number) {
  const forms = words[one];
  const translated = typeof forms === "object" ? forms[plurals.select(number)] : undefined;
  return plain(filled(translated ?? (number === 1 ? one : many), { number }));
}

/** @param {string} text @param {Record<string, string | number>} values */
function filled(text, values) {
  const whole = text.replace(/\{(\w+)\}/g, (placeholder, name) => {
    if (!(name in values)) return placeholder;
    const value = values[name];
    if (typeof value === "number") return asItIs(numeral(value));
    if (name === "name" || name === "amount") return asItIs(value);
    // A title must not turn the sentence round it.
    const mayTurn = (isRightToLeft || /[\u0590-\u08ff]/.test(value)) && !value.includes("\u2068");
    return mayTurn ? `\u2068${value}\u2069` : value;
  });
  // A name such as "Mia N." may end the sentence.
  return whole.replace(/([^.]\.\u2069)\.(?= |$)/, "$1");
}

/** @param {number} number */
export function numeral(number) {
  return String(number).replace("-", "−");
}

/** @param {number} amount */
export const signed = (amount) => (amount < 0 ? numeral(amount) : `+${amount}`);

/** @param {number} ms */
export function minutesAndSeconds(ms) {
  const seconds = Math.max(0, Math.round(ms / 1000));
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** Private browsing may refuse storage, and the game must go on without it.
 * @param {"localStorage" | "sessionStorage"} where @param {string} name */
export function stored(where, name) {
  return {
    read() {
      try {
        return JSON.parse(window[where].getItem(name) ?? "null");
      } catch {
        return null;
      }
    },
    /** @param {unknown} value */
    write(value) {
      try {
        window[where].setItem(name, JSON.stringify(value));
      } catch {
        // Then it lasts as long as the page does.
      }
    },
  };
}
