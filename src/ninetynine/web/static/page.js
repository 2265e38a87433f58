// What the server told this page, and plain requests back to it.

import { byId } from "./dom.js";

const data = JSON.parse(byId("page-data").textContent ?? "{}");
/** @type {PageData} */
export const page = data;
/** The same, for the scripts of a room's pages. @type {RoomPage} */
export const roomPage = data;
/** The same, for the console's. @type {ConsolePage} */
export const consolePage = data;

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
      throw new Error(t("No connection. Trying again…"));
    },
  );
  if (!response.ok) throw new Error(t((await response.text()).slice(0, 400)));
  return response;
}

/**
 * A phrase in the page's language. The English is the key, and must be a literal.
 * @param {string} text @param {Record<string, string | number>} [values]
 */
export function t(text, values = {}) {
  const translated = page.words[text];
  return filled(typeof translated === "string" ? translated : text, values);
}

const plurals = new Intl.PluralRules(document.documentElement.lang);

/**
 * A phrase in the form that its `{number}` takes.
 * @param {string} one @param {string} many @param {number} number
 */
export function tn(one, many, number) {
  const forms = page.words[one];
  const translated = typeof forms === "object" ? forms[plurals.select(number)] : undefined;
  return filled(translated ?? (number === 1 ? one : many), { number });
}

/** @param {string} text @param {Record<string, string | number>} values */
function filled(text, values) {
  const isolating = document.dir === "rtl";
  const whole = text.replace(/\{(\w+)\}/g, (placeholder, name) => {
    if (!(name in values)) return placeholder;
    const value = typeof values[name] === "number" ? numeral(values[name]) : values[name];
    // A name or a signed number must not turn the sentence round it.
    return isolating || /[\u0590-\u08ff]/.test(value) ? `\u2068${value}\u2069` : value;
  });
  // A name such as "Mia N." may end the sentence.
  return whole.replace(/([^.])\.\.(?= |$)/, "$1.");
}

/** @param {number} number */
export function numeral(number) {
  return String(number).replace("-", "−");
}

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
