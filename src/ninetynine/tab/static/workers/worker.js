// Runs the app in Python, and passes each answer on only once the data is saved.

import { loadPython } from "./python.js";
import { SavedFolder, TakenOverError } from "./saving.js";

const SITE = new URL(".", location.href).href;
const FOLDER = "/data";
const RETRY_MS = 1000;
const STOPPED = "Ninety-Nine had to stop, and nothing that was saved is lost.";

/** @param {WorkerNews} news */
const tell = (news) => postMessage(news);

/** Nothing more is answered or saved. @param {WorkerNews} news */
function end(news) {
  tell(news);
  close();
}

/** @param {Error} error @param {string} advice */
function endWith(error, advice = "") {
  console.error(error);
  const why = `${STOPPED} ${advice} (${error?.name ?? "Error"})`;
  end(error instanceof TakenOverError ? { is: "elsewhere" } : { is: "failed", why });
}

/** When Python runs out of memory, several errors follow, and any of them may be heard first.
 * @param {Error} error @param {Event} uncaught Left alone, it would be told as a failed start. */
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
  // All that a start makes is kept, so looking for garbage meanwhile would only slow it.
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
   * What has been done is not refused, or it would be asked for and done again: its answer waits.
   * A page can still be read meanwhile, and so a backup can be made.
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
