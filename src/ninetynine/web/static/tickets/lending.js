// Lets a server's page for taking results in use the site's reader, since only the site ships one.
// The server's page opens the site's in another window, which passes on each set of results that
// its camera reads, and is told what became of them.

const PATIENCE_MS = 20_000;
const GONE =
  "The page that opened this one does not answer. Press Scan with the camera there again.";

/** @typedef {(text: string) => Promise<ResultsLine[]>} TakeResults */

/**
 * Makes a button, whose value is the site's address, open the site's reader.
 * @param {HTMLButtonElement | null} button @param {TakeResults} take
 */
export function borrowReader(button, take) {
  if (!button) return;
  const query = new URLSearchParams({ for: location.origin });
  button.onclick = () => open(`${button.value}#/host/results?${query}`, "reader");
  addEventListener("message", async ({ origin, data, ports: [reply] }) => {
    if (origin !== new URL(button.value).origin || typeof data !== "string" || !reply) return;
    const refusal = (/** @type {Error} */ error) => [{ text: error.message, is_refused: true }];
    reply.postMessage(await take(data).catch(refusal));
  });
}

/** How to pass results to the page that opened this one, if any did. @returns {TakeResults | null} */
export function lentTo() {
  const origin = new URLSearchParams(location.search).get("for");
  if (!origin) return null;
  return (text) =>
    new Promise((resolve, reject) => {
      const { port1, port2 } = new MessageChannel();
      // Only words are taken from the other page, and no link.
      port1.onmessage = (/** @type {MessageEvent<ResultsLine[]>} */ { data }) =>
        resolve(data.map((it) => ({ ...it, text: String(it.text), report: undefined })));
      const opener = window.top?.opener;
      if (!opener || opener.closed) return reject(new Error(GONE));
      opener.postMessage(text, origin, [port2]);
      setTimeout(() => reject(new Error(GONE)), PATIENCE_MS);
    });
}
