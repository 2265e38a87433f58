// The two ways in which `connection.js` exchanges JSON messages with a room on the server: a
// WebSocket, and long polling for networks that block WebSockets.

import { randomId, roomPath } from "./page.js";

/** @typedef {{ send(text: string): void, close(): void }} Transport */
/** @typedef {{ frame(text: string): void, lost(refused: boolean, why?: string): void }} Listener */

/** The WebSocket close code with which the server says that this page may not connect. */
const POLICY_VIOLATION = 1008;

/** @param {string} query @param {Listener} listener @returns {Transport} */
export function socket(query, listener) {
  const address = `${location.origin.replace("http", "ws")}${roomPath("/socket")}?${query}`;
  const webSocket = new WebSocket(address);
  webSocket.onmessage = (event) => listener.frame(event.data);
  webSocket.onclose = (event) => listener.lost(event.code === POLICY_VIOLATION);
  return {
    send(text) {
      if (webSocket.readyState === WebSocket.OPEN) webSocket.send(text);
    },
    close() {
      webSocket.onmessage = webSocket.onclose = null;
      webSocket.close();
    },
  };
}

/**
 * Opens a long-polling transport. One request always waits at the server. A message is sent in a
 * new request, which takes over the waiting.
 * @param {string} query @param {Listener} listener @returns {Transport}
 */
export function polling(query, listener) {
  // `line` lets the server tell which requests belong to this one connection.
  const address = `${roomPath("/poll")}?${query}&line=${randomId()}`;
  const ending = new AbortController();
  let waiting = 0;

  /** @param {string} body */
  async function send(body) {
    waiting += 1;
    const response = await fetch(address, { method: "POST", body, signal: ending.signal }).catch(
      () => null,
    );
    const mustWait = response?.status === 503 && response.headers.has("x-restoring");
    const text = response?.ok || mustWait ? await response.text().catch(() => "") : "";
    waiting -= 1;
    if (ending.signal.aborted) return;
    // A filter or a guest network may answer with a page of its own.
    if (!text.startsWith("{")) {
      listener.lost(response?.status === 403 || response?.status === 404, mustWait ? text : "");
      return;
    }
    listener.frame(text);
    if (!waiting) send("");
  }

  send("");
  return { send, close: () => ending.abort() };
}
