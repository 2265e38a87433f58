// The worker that finds QR codes in a camera's pictures, with ZXing, for `shared/codes/camera.js`.
// It answers each picture with the texts of its codes, and says that it is ready with an empty list.

/** @typedef {import("zxing-wasm/reader").ReadResult} FoundCode */

/** @type {import("zxing-wasm/reader").ReaderOptions} */
const READING = { formats: ["QRCode"], tryRotate: false, tryInvert: false, textMode: "Plain" };

/** @param {string} name */
const zxingFile = (name) => new URL(`zxing/${name}`, location.href).href;

/** @param {FoundCode} code @param {ImageData} picture */
function distanceFromTheCentre({ position: { topLeft, bottomRight } }, { width, height }) {
  return Math.hypot(topLeft.x + bottomRight.x - width, topLeft.y + bottomRight.y - height);
}

async function startReader() {
  /** @type {typeof import("zxing-wasm/reader")} */
  const zxing = await import(zxingFile("reader/index.js"));
  // Left to itself, the library would fetch its WebAssembly from a CDN.
  await zxing.prepareZXingModule({ overrides: { locateFile: zxingFile }, fireImmediately: true });
  /** @param {MessageEvent<ImageData>} message */
  self.onmessage = ({ data: picture }) =>
    zxing.readBarcodes(picture, READING).then((codes) => {
      codes.sort((a, b) => distanceFromTheCentre(a, picture) - distanceFromTheCentre(b, picture));
      postMessage(codes.map((it) => it.text));
    }, reportError);
  postMessage([]);
}

// A rejection would not reach the page, as a reported error does.
startReader().catch(reportError);
