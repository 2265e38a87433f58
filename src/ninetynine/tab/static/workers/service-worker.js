// The service worker of the site, which is the version of Ninety-Nine that runs wholly in one
// browser. It caches the site's files for use offline. It also stands in for a server: a request
// under `app/` is passed to the worker that runs the app in Python (`worker.js`).

const service = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const SITE = service.registration.scope;
const APP = `${SITE}app`;
const CACHES = `files ${SITE}`;
/**
 * The content security policies that let each worker reach nothing but this site.
 * @type {Record<string, string>}
 */
const POLICIES = {
  "worker.js": "default-src 'none'; script-src 'self' 'unsafe-eval'; connect-src 'self'",
  "reader.js": "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self'",
};

const requests = new BroadcastChannel(`requests ${SITE}`);
/** @type {Map<string, (answer: HandedAnswer) => void>} */
const waiting = new Map();
/** The bytes downloaded so far, by file name. @type {Map<string, number>} */
const arrived = new Map();

/**
 * The name of a file's cache. Each cache holds one file under its real address, since only then
 * does Chrome keep its compiled code.
 * @param {string} name
 */
const cacheOf = (name) => `${CACHES} ${name} ${FILES[name].digest}`;

/**
 * A file from its cache, or else from the web host. A new version of the site therefore fetches
 * only what has changed.
 * @param {string} name
 */
async function cachedFile(name) {
  const cache = await caches.open(cacheOf(name));
  const found = await cache.match(SITE + name);
  if (found) {
    arrived.set(name, FILES[name].bytes);
    return found;
  }
  const headers = new Headers({ "content-type": FILES[name].type });
  if (name in POLICIES) headers.set("content-security-policy", POLICIES[name]);
  await cache.put(SITE + name, new Response(await download(name), { headers }));
  return /** @type {Response} */ (await cache.match(SITE + name));
}

/**
 * Downloads and unzips a file. A filter or a guest network may answer with a page of its own, which
 * then fails to unzip. The browser's HTTP cache is bypassed, or it would give that page again.
 * @param {string} name
 */
async function download(name) {
  const address = `${SITE}files/${FILES[name].digest}.pack`;
  const { ok, body } = await fetch(address, { cache: "no-store" });
  if (!ok || !body) throw new Error(`The host has not got ${name}.`);
  const counting = new TransformStream({
    transform(piece, onward) {
      arrived.set(name, (arrived.get(name) ?? 0) + piece.length);
      onward.enqueue(piece);
    },
  });
  const unpacking = body.pipeThrough(counting).pipeThrough(new DecompressionStream("gzip"));
  return new Response(unpacking).arrayBuffer();
}

async function dropOldFiles() {
  const wanted = Object.keys(FILES).map(cacheOf);
  for (const cache of await caches.keys())
    if (cache.startsWith(`${CACHES} `) && !wanted.includes(cache)) await caches.delete(cache);
}

/**
 * Passes a request to Python's worker. Returns the answer, or null if no worker is running or it
 * ends first.
 * @param {Request} request
 */
async function handOver(request) {
  const id = crypto.randomUUID();
  const body = await request.arrayBuffer();
  const answered = new AbortController();
  /** @type {HandedAnswer | null} */
  const answer = await new Promise((resolve) => {
    waiting.set(id, resolve);
    // The worker holds this lock for as long as it listens.
    navigator.locks
      .request(`running ${SITE}`, { mode: "shared", signal: answered.signal }, () => resolve(null))
      .catch(() => null);
    const { method, url } = request;
    /** @type {HandedRequest} */
    const handed = { id, method, url, headers: headersOf(request), body };
    requests.postMessage(handed);
  });
  answered.abort();
  waiting.delete(id);
  return answer;
}

/**
 * A request's headers, including those that a browser adds only on the way to the network.
 * @param {Request} request
 */
function headersOf(request) {
  /** @type {Record<string, string>} */
  const headers = { "accept-language": navigator.languages.join(",") };
  headers.accept = request.mode === "navigate" ? "text/html" : "*/*";
  // Another site's form comes this way too, and the app must see whose it is.
  if (request.method !== "GET")
    headers.origin = request.referrer.startsWith(`${location.origin}/`) ? location.origin : "null";
  return headers;
}

/** @param {Request} request */
async function fromTheApp(request) {
  const answer = await handOver(request);
  if (!answer && request.destination === "document")
    return Response.redirect(`${SITE}#${request.url.slice(APP.length)}`, 303);
  if (!answer) return new Response("Ninety-Nine is not running in any tab.", { status: 503 });
  const headers = new Headers(answer.headers);
  const next = headers.get("location");
  if (next) return Response.redirect(new URL(next, request.url), answer.status);
  return new Response(answer.status === 204 ? null : answer.body, {
    status: answer.status,
    headers,
  });
}

function shareArrived() {
  const sum = (/** @type {number[]} */ numbers) => numbers.reduce((all, it) => all + it, 0);
  return sum([...arrived.values()]) / sum(Object.values(FILES).map((it) => it.bytes));
}

requests.onmessage = ({ data }) => waiting.get(data.id)?.(data);

service.oninstall = (event) => event.waitUntil(Promise.all(Object.keys(FILES).map(cachedFile)));
service.onactivate = (event) => event.waitUntil(dropOldFiles());

service.onmessage = (event) => {
  if (event.data === "progress") event.source?.postMessage(shareArrived());
  if (event.data === "claim") event.waitUntil(service.clients.claim());
  if (event.data === "take over") event.waitUntil(service.skipWaiting());
};

service.onfetch = (event) => {
  const { url } = event.request;
  if (!url.startsWith(SITE)) return;
  const name = url.slice(SITE.length).split(/[?#]/)[0] || "index.html";
  if (name.startsWith("app/")) event.respondWith(fromTheApp(event.request));
  else if (Object.hasOwn(FILES, name)) event.respondWith(cachedFile(name));
};
