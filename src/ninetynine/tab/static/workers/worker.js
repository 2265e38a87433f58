// The web worker that acts as the server for the site, which is the version of Ninety-Nine that
// runs wholly in one browser. It runs the Python app (`tab/hosting.py`) in Pyodide. The service
// worker passes it each request, and it answers only once the data has been saved.

import { loadPython } from "./python.js";
import { SavedFolder, TakenOverError } from "./saving.js";

const SITE = new URL(".", location.href).href;
const FOLDER = "/data";
const RETRY_MS = 1000;
const TIDY_EVERY_MS = 60000;
const STOPPED = "Ninety-Nine had to stop, and nothing that was saved is lost.";

/** @param {WorkerMessage} message */
const tell = (message) => postMessage(message);

/**
 * Tells the page why the worker is ending, and ends it. Nothing more is answered or saved.
 * @param {WorkerMessage} message
 */
function end(message) {
  tell(message);
  close();
}

/** @param {Error} error @param {string} advice */
function endWith(error, advice = "") {
  console.error(error);
  const why = `${STOPPED} ${advice} (${error?.name ?? "Error"})`;
  end(error instanceof TakenOverError ? { is: "elsewhere" } : { is: "failed", why });
}

/**
 * Ends the worker after an uncaught error. When Python runs out of memory, several errors follow,
 * and any of them may come first.
 * @param {Error} error @param {Event} uncaught The error's event, which would otherwise be reported
 *   as a failed start.
 */
function endInMidRun(error, uncaught) {
  uncaught.preventDefault();
  endWith(error, "If you were importing a spreadsheet, it is too large: copy just the names.");
}

async function start() {
  const [python, saved, settings, isPersistent] = await Promise.all([
    loadPython(),
    SavedFolder.open(`data ${SITE}`),
    fetch("settings.json").then((response) => response.json()),
    navigator.storage?.persisted?.(),
  ]);
  saved.putInto(python.FS, FOLDER);
  // Nothing that the start-up makes is garbage, so collecting meanwhile would only slow it.
  const collector = python.pyimport("gc");
  collector.disable();
  const tab = await python
    .pyimport("ninetynine.tab.hosting")
    .open_tab(FOLDER, `${SITE}app`, settings.seed, isPersistent);
  collector.freeze();
  collector.enable();
  if (typeof tab === "string") return end({ is: "failed", why: tab });

  /** @param {HandedRequest} request @returns {Promise<HandedAnswer>} */
  async function answer({ id, method, url, headers, body }) {
    const given = [python.toPy(headers), python.toPy(new Uint8Array(body))];
    const answering = tab.answer(method, url, ...given);
    const whole = await answering;
    const [status, answerHeaders, content] = whole.toJs();
    for (const proxy of [...given, answering, whole]) proxy.destroy();
    return { id, status, headers: answerHeaders, body: content };
  }

  async function save() {
    const works = await saved.save(python.FS, FOLDER);
    tell({ is: "saving", works });
    return works;
  }

  /** @type {Promise<void> | null} */
  let retrying = null;
  async function retry() {
    do await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    while (!(await save()));
    retrying = null;
  }

  /**
   * Answers a request once its changes are saved. If saving fails, the answer waits, since a
   * refusal would make the page ask again for what has been done. A GET does not wait, so that a
   * backup can still be downloaded.
   * @param {HandedRequest} request @returns {Promise<HandedAnswer>}
   */
  async function answerOnceSaved(request) {
    const answered = await answer(request);
    while (!(await save())) {
      retrying ??= retry();
      if (request.method === "GET") break;
      await retrying;
    }
    return answered;
  }

  /** Has a ticket's names and old results forgotten when they are due, on the disk too. */
  async function tidy() {
    const tidying = tab.tidy();
    await tidying;
    tidying.destroy();
    await saved.save(python.FS, FOLDER);
  }
  await tidy();
  setInterval(tidy, TIDY_EVERY_MS);

  addEventListener("unhandledrejection", (event) => endInMidRun(event.reason, event));
  addEventListener("error", (event) => endInMidRun(event.error, event));
  await navigator.locks
    .request(`running ${SITE}`, { steal: true }, () => {
      const requests = new BroadcastChannel(`requests ${SITE}`);
      requests.onmessage = async ({ data }) => {
        if ("method" in data) requests.postMessage(await answerOnceSaved(data));
      };
      tell({ is: "ready" });
      return new Promise(() => {});
    })
    .catch(() => end({ is: "elsewhere" }));
}

start().catch((error) => endWith(error));
