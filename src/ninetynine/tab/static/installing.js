// Installs the service worker of the site, which is the version of Ninety-Nine that runs wholly in
// one browser. On a first visit that downloads all the site's files. Later, it switches to a newer
// service worker if one has all its files.

const ASK_EVERY_MS = 150;

/**
 * Puts the service worker in control of this page. Rejects with a sentence for the user.
 * @param {(share: number) => void} progress Receives the share of a first download that has come.
 */
export async function install(progress) {
  const workers = navigator.serviceWorker;
  const known = await workers.getRegistration(".");
  // Another site further up the same host may have a service worker of its own.
  const isOurs = known?.scope === new URL(".", location.href).href;
  const registration = isOurs && known.active ? known : await firstDownload(progress);
  if (registration.waiting && registration.active) {
    registration.waiting.postMessage("take over");
    await changeOfController();
    location.reload();
    await new Promise(() => {});
  }
  // A reload with Shift, like a first visit, goes past the service worker.
  if (workers.controller !== registration.active) {
    registration.active?.postMessage("claim");
    await changeOfController();
  }
}

const changeOfController = () =>
  new Promise((resolve) => (navigator.serviceWorker.oncontrollerchange = resolve));

/** @param {(share: number) => void} progress */
async function firstDownload(progress) {
  const stopped = new Error("The download stopped. Check the connection and the free space.");
  const registration = await navigator.serviceWorker.register("service-worker.js").catch(() => {
    throw stopped;
  });
  const worker = registration.installing ?? registration.waiting ?? registration.active;
  navigator.serviceWorker.onmessage = ({ data }) => progress(data);
  while (worker?.state !== "activated") {
    if (!worker || worker.state === "redundant") throw stopped;
    // Asking for the progress also keeps a browser from ending a download that it finds too slow.
    if (worker.state === "installing") worker.postMessage("progress");
    await new Promise((resolve) => setTimeout(resolve, ASK_EVERY_MS));
  }
  navigator.serviceWorker.onmessage = null;
  return registration;
}
