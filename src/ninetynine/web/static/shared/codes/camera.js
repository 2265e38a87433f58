// Runs the device's camera in a `video`, and has the site's worker `reader.js` find the QR codes in
// its pictures. The camera runs only while the page is visible.

import { page, stored } from "../page.js";

const LONGEST_SIDE = 1280;
/** Twenty pictures a second give several looks at each code, and spare the battery. */
const LEAST_MS_A_PICTURE = 50;

/** @typedef {"refused" | "missing" | "busy" | "stopped" | "no-reader"} CameraFault */
/**
 * @typedef {object} CameraListener
 * @property {(texts: string[]) => void} saw Gets each picture's codes, the most central first.
 * @property {(canSwitch: boolean) => void} started
 * @property {(fault: CameraFault) => void} failed
 */

/** @type {Record<string, CameraFault>} */
const FAULTS = {
  NotAllowedError: "refused",
  SecurityError: "refused",
  NotReadableError: "busy",
  AbortError: "busy",
};

/** @param {unknown} error */
const faultOf = (error) => FAULTS[/** @type {Error} */ (error).name] ?? "missing";

async function cameraIds() {
  const devices = await navigator.mediaDevices.enumerateDevices().catch(() => []);
  return devices.filter((it) => it.kind === "videoinput").map((it) => it.deviceId);
}

/** @param {MediaTrackConstraints} which */
const open = (which) =>
  navigator.mediaDevices.getUserMedia({ video: { width: 1280, height: 720, ...which } });

/** @param {MediaStream | null} stream */
const close = (stream) => stream?.getTracks().forEach((it) => it.stop());

export class Camera {
  /** @type {MediaStream | null} */
  stream = null;
  /** @type {Worker | null} */
  worker = null;
  /** Rises at each start and stop, so that the answer to an earlier start can be told apart. */
  attempt = 0;
  pictureTakenAt = 0;
  canvas = document.createElement("canvas");

  /**
   * @param {HTMLVideoElement} video
   * @param {"user" | "environment"} facing The camera to use until the user chooses another.
   * @param {CameraListener} listener
   */
  constructor(video, facing, listener) {
    this.video = video;
    this.facing = facing;
    this.listener = listener;
    this.choice = stored("localStorage", `ninety-nine camera ${facing}`);
    /** @type {string | null} */
    this.chosen = this.choice.read();
    document.addEventListener("visibilitychange", () => this.start());
    addEventListener("pagehide", () => this.stop());
    addEventListener("pageshow", ({ persisted }) => persisted && this.start());
  }

  /** Starts afresh, or only stops if the page is hidden. */
  async start() {
    this.stop();
    if (document.hidden) return;
    const { attempt } = this;
    this.worker ??= this.newWorker();
    try {
      const stream = await this.openChosen();
      if (attempt !== this.attempt) return close(stream);
      this.show(stream);
      const ids = await cameraIds();
      if (attempt === this.attempt) this.listener.started(ids.length > 1);
    } catch (error) {
      if (attempt === this.attempt) this.fail(faultOf(error));
    }
  }

  stop() {
    this.attempt++;
    close(this.stream);
    this.stream = this.video.srcObject = null;
  }

  async useNext() {
    const ids = await cameraIds();
    // Counting on from the choice gets past a camera that would not open.
    const inUse = this.stream?.getVideoTracks()[0].getSettings().deviceId ?? "";
    const last = this.chosen && ids.includes(this.chosen) ? this.chosen : inUse;
    this.chosen = ids[(ids.indexOf(last) + 1) % ids.length] ?? null;
    this.choice.write(this.chosen);
    await this.start();
  }

  /** Opens the camera that the user chose, or the usual one if that is gone or busy. */
  async openChosen() {
    try {
      if (this.chosen) return await open({ deviceId: { exact: this.chosen } });
    } catch (error) {
      if (faultOf(error) === "refused") throw error;
    }
    return open({ facingMode: this.facing });
  }

  /** @param {MediaStream} stream */
  show(stream) {
    const [track] = stream.getVideoTracks();
    track.onended = () => this.fail("stopped");
    // A laptop's camera may not say which way it faces, and faces its user.
    this.video.classList.toggle("is-mirrored", track.getSettings().facingMode !== "environment");
    this.stream = this.video.srcObject = stream;
    this.video.play().catch(() => null);
  }

  /** @param {CameraFault} fault */
  fail(fault) {
    this.stop();
    this.listener.failed(fault);
  }

  /** The worker answers each picture with its codes, and says that it is ready with none. */
  newWorker() {
    const worker = new Worker(`${page.prefix}/../reader.js`, { type: "module" });
    worker.onerror = () => {
      worker.terminate();
      this.worker = null;
      this.fail("no-reader");
    };
    worker.onmessage = ({ data }) => {
      const wait = this.pictureTakenAt + LEAST_MS_A_PICTURE - performance.now();
      setTimeout(() => this.sendPicture(worker), wait);
      if (this.stream) this.listener.saw(data);
    };
    return worker;
  }

  /** @param {Worker} worker */
  sendPicture(worker) {
    const { video, canvas } = this;
    if (worker !== this.worker) return;
    if (!this.stream || video.readyState < video.HAVE_CURRENT_DATA || !video.videoWidth) {
      setTimeout(() => this.sendPicture(worker), LEAST_MS_A_PICTURE);
      return;
    }
    this.pictureTakenAt = performance.now();
    const scale = Math.min(1, LONGEST_SIDE / Math.max(video.videoWidth, video.videoHeight));
    const [width, height] = [video.videoWidth, video.videoHeight].map((it) => (it * scale) | 0);
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    const drawing = /** @type {CanvasRenderingContext2D} */ (
      canvas.getContext("2d", { willReadFrequently: true })
    );
    drawing.drawImage(video, 0, 0, width, height);
    const picture = drawing.getImageData(0, 0, width, height);
    worker.postMessage(picture, [picture.data.buffer]);
  }
}
