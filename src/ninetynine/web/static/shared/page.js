// The basics that most scripts need: the data that the server embedded in this page, requests back
// to the server, translation (`t` and `tn`), the writing of numbers, and the browser's storage.

import { untranslatable, byId, plain } from "./dom.js";

const data = JSON.parse(byId("page-data").textContent ?? "{}");
/** @type {PageData} */
export const page = data;
/** The page's data, typed for the scripts of a room's pages. @type {RoomPage} */
export const roomPage = data;
/**
 * The page's data, typed for the console, which is the host's page for running a room.
 * @type {ConsolePage}
 */
export const consolePage = data;

/**
 * The language in which the page was sent. A browser that translates the page changes `lang` later.
 */
export const language = document.documentElement.lang;
export const isRightToLeft = document.dir === "rtl";

/**
 * The translations, which the server's generated script `words/LANGUAGE.js` defines.
 * @type {Record<string, string | Record<string, string>>}
 */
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
 * Fetches from the server. On failure, it rejects with a sentence that can be shown to the user.
 * @param {string} path @param {BodyInit} [body] A body makes the request a POST.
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
 * Translates a phrase into the page's language, and fills in its values. The English is the key,
 * and must be a literal. Names and numbers come back marked for `h` in `dom.js`, so any other use
 * of the result needs `plain`.
 * @param {string} text @param {Record<string, string | number>} [values]
 */
export function t(text, values = {}) {
  const translated = words[text];
  return withValues(typeof translated === "string" ? translated : text, values);
}

const plurals = new Intl.PluralRules(language);

/**
 * Translates a phrase, in the plural form that its `{number}` takes.
 * @param {string} one @param {string} many @param {number} number
 */
export function tn(one, many, number) {
  const forms = words[one];
  const translated = typeof forms === "object" ? forms[plurals.select(number)] : undefined;
  return plain(withValues(translated ?? (number === 1 ? one : many), { number }));
}

/** @param {string} text @param {Record<string, string | number>} values */
function withValues(text, values) {
  const whole = text.replace(/\{(\w+)\}/g, (placeholder, name) => {
    if (!(name in values)) return placeholder;
    const value = values[name];
    if (typeof value === "number") return untranslatable(numeral(value));
    if (name === "name" || name === "amount") return untranslatable(value);
    // A value in another direction of writing is isolated, so that it does not reorder the
    // sentence.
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

/**
 * A JSON value in the browser's storage. Failures are ignored, since private browsing may refuse
 * storage and the game must go on without it.
 * @param {"localStorage" | "sessionStorage"} where @param {string} name
 */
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
        if (value === null) window[where].removeItem(name);
        else window[where].setItem(name, JSON.stringify(value));
      } catch {
        // The caller's own copy then lasts only as long as the page does.
      }
    },
  };
}
