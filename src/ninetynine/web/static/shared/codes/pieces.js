// Parses the text of a ticket's or results' QR code, and gathers pieces into wholes. The formats are
// described in `printouts/qr.py`, which writes them.

const MOST_DATA = 40000;
/** No chunk is cut shorter than 60 characters. */
const MOST_PIECES = Math.ceil(MOST_DATA / 60);
const LONGEST_SITE = 2000;
/** How many unfinished wholes are kept, which is more than a class has tablets. */
const MOST_UNFINISHED = 40;

/**
 * One code. A whole is piece 1 of 1. Pieces with the same `whole` belong together.
 * @typedef {{ whole: string, number: number, total: number, chunk: string }} Piece
 */
/** @typedef {"foreign" | "other-kind" | "damaged" | "too-large"} PieceFault */

/** @param {string} text @param {string} kind @returns {Piece | PieceFault} */
export function parsePiece(text, kind) {
  const rest = text.slice(text.indexOf("#") + 1);
  const found = /^(ticket|results)=/.exec(rest);
  if (!found) return "foreign";
  if (found[1] !== kind) return "other-kind";
  if (text.length > LONGEST_SITE + MOST_DATA) return "too-large";
  const parts = /^(?:([\w-]{4})\.([1-9]\d*)\.([1-9]\d*)\.)?([\w-]+)$/.exec(
    rest.slice(found[0].length),
  );
  if (!parts) return "damaged";
  const [id, chunk] = [parts[1], parts[4]];
  const [number, total] = id ? [Number(parts[2]), Number(parts[3])] : [1, 1];
  // Chunks differ in length by one at most, so any of them shows how large the whole must be.
  if (total > MOST_PIECES || total * (chunk.length - 1) + 1 > MOST_DATA) return "too-large";
  if (number > total) return "damaged";
  return { whole: id ? `${id}.${total}` : chunk, number, total, chunk };
}

/** The pieces read so far, of any number of wholes at once. */
export class Gathering {
  /** Each whole's chunks, with "" for those not yet read. @type {Map<string, string[]>} */
  chunks = new Map();

  /**
   * Keeps a piece. Returns which of its whole's pieces have been read, and the data once all have.
   * @param {Piece} piece
   * @returns {{ read: boolean[], data: string | null } | "too-large"}
   */
  add({ whole, number, total, chunk }) {
    const chunks = this.chunks.get(whole) ?? Array(total).fill("");
    chunks[number - 1] = chunk;
    // Deleting first keeps the map in order of last use.
    this.chunks.delete(whole);
    const data = chunks.join("");
    if (data.length > MOST_DATA) return "too-large";
    const read = chunks.map(Boolean);
    if (read.every(Boolean)) return { read, data };
    this.chunks.set(whole, chunks);
    if (this.chunks.size > MOST_UNFINISHED) this.chunks.delete([...this.chunks.keys()][0]);
    return { read, data: null };
  }
}
