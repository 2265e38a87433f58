// The types of the messages within the site, which is the version of Ninety-Nine that runs wholly
// in one browser. They pass between its page, the worker that runs Python, and its service worker.

/** A message from Python's worker to the page that started it. */
type WorkerMessage =
  | { is: "ready" }
  | { is: "saving"; works: boolean }
  | { is: "elsewhere" }
  | { is: "failed"; why: string };

/** An HTTP request, which the service worker passes to Python's worker. */
interface HandedRequest {
  id: string;
  method: string;
  url: string;
  headers: Record<string, string>;
  body: ArrayBuffer;
}

interface HandedAnswer {
  id: string;
  status: number;
  headers: [string, string][];
  body: Uint8Array<ArrayBuffer>;
}

/** One of the site's files. The web host keeps it gzipped, under its digest. */
interface SiteFile {
  digest: string;
  /** The size of the download. */
  bytes: number;
  type: string;
}

/** The site's files, by name. The build writes this list at the top of the service worker. */
declare const FILES: Record<string, SiteFile>;
