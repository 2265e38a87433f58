// Saves the data of the site, which is the version of Ninety-Nine that runs wholly in one browser.
// Python keeps its SQLite database in a folder in memory, and this file mirrors that folder in
// IndexedDB. Files are stored in blocks, so that a move writes only the blocks that it changed.

const BLOCK_BYTES = 16384;
const BLOCKS = "blocks";
/** The object store whose one value is the token of the tab that may write. */
const HOLDER = "holder";
const UNFINISHED = ".unfinished-backup";

/** @typedef {import("pyodide").PyodideAPI["FS"]} Files */
/** @typedef {{ bytes: Uint8Array, changedAt: number }} Copy */

/**
 * The error for a tab that another has taken the data from. It may have been asleep, and knows only
 * an older state.
 */
export class TakenOverError extends Error {}

export class SavedFolder {
  /** The saved state of each file, by name. @type {Map<string, Copy>} */
  copies = new Map();
  token = crypto.randomUUID();
  /** @type {IDBDatabase | null} */
  database = null;
  /** @type {Promise<unknown>} */
  lastSave = Promise.resolve();

  /** @param {string} name */
  constructor(name) {
    this.name = name;
  }

  /**
   * Reads all the saved files, and takes the right to write from whichever tab had it.
   * @param {string} name
   */
  static async open(name) {
    const folder = new SavedFolder(name);
    const transaction = await folder.begin();
    const blocks = transaction.objectStore(BLOCKS);
    const [keys, values] = [blocks.getAllKeys(), blocks.getAll()];
    transaction.objectStore(HOLDER).put(folder.token, HOLDER);
    await completion(transaction);
    const files = keys.result.map((key) => /** @type {[string, number]} */ (key)[0]);
    for (const file of new Set(files)) {
      const own = values.result.filter((_, at) => files[at] === file);
      folder.copies.set(file, { bytes: joined(own), changedAt: NaN });
    }
    return folder;
  }

  async begin() {
    this.database ??= await openDatabase(this.name);
    return this.database.transaction([BLOCKS, HOLDER], "readwrite", { durability: "strict" });
  }

  /** @param {Files} files @param {string} folder */
  putInto(files, folder) {
    files.mkdir(folder);
    for (const [name, { bytes }] of this.copies) files.writeFile(`${folder}/${name}`, bytes);
  }

  /**
   * Saves the folder. Resolves to true once all that has been written so far is on the disk, or to
   * false if saving failed. Rejects with TakenOverError.
   * @param {Files} files @param {string} folder
   */
  save(files, folder) {
    const saving = this.lastSave.then(() => this.write(this.read(files, folder)));
    this.lastSave = saving;
    return saving;
  }

  /**
   * Reads the folder's files. Python's transactions never wait, so the files are consistent
   * whenever this runs.
   * @param {Files} files @param {string} folder
   */
  read(files, folder) {
    /** @type {Map<string, Copy>} */
    const found = new Map();
    for (const name of files.readdir(folder)) {
      const { mode, mtime } = files.stat(`${folder}/${name}`);
      if (!files.isFile(mode) || name.endsWith(UNFINISHED)) continue;
      const known = this.copies.get(name);
      // A file may change again within the same millisecond, so a time that new proves nothing.
      const changedAt = mtime.getTime() < Date.now() ? mtime.getTime() : NaN;
      const isSame = known?.changedAt === changedAt;
      found.set(name, isSame ? known : { bytes: files.readFile(`${folder}/${name}`), changedAt });
    }
    return found;
  }

  /**
   * Stores all the changed blocks or none of them, and returns whether it succeeded.
   * @param {Map<string, Copy>} now
   */
  async write(now) {
    const changes = Array.from(new Set([...this.copies.keys(), ...now.keys()])).flatMap((name) =>
      changedBlocks(name, this.copies.get(name)?.bytes, now.get(name)?.bytes),
    );
    try {
      if (changes.length) await this.commit(changes);
    } catch (error) {
      if (error instanceof TakenOverError) throw error;
      // Safari can lose its connection for good, so the next try makes another.
      this.database?.close();
      this.database = null;
      return false;
    }
    this.copies = now;
    return true;
  }

  /** @param {ReturnType<typeof changedBlocks>} changes */
  async commit(changes) {
    const transaction = await this.begin();
    const holder = transaction.objectStore(HOLDER).get(HOLDER);
    const blocks = transaction.objectStore(BLOCKS);
    holder.onsuccess = () => {
      if (holder.result !== this.token) return;
      for (const { key, block } of changes) {
        if (block.length) blocks.put(block, key);
        else blocks.delete(key);
      }
    };
    await completion(transaction);
    if (holder.result !== this.token) throw new TakenOverError();
  }
}

/**
 * The blocks in which two versions of a file differ. A block that no longer exists is given as
 * empty.
 * @param {string} name @param {Uint8Array} before @param {Uint8Array} after
 */
function changedBlocks(name, before = new Uint8Array(), after = new Uint8Array()) {
  const changes = [];
  const length = before === after ? 0 : Math.max(before.length, after.length);
  for (let start = 0; start < length; start += BLOCK_BYTES) {
    const end = start + BLOCK_BYTES;
    if (!areEqual(before.subarray(start, end), after.subarray(start, end)))
      changes.push({ key: [name, start / BLOCK_BYTES], block: after.slice(start, end) });
  }
  return changes;
}

/**
 * Compares two blocks. Whole blocks are compared four bytes at a time, for speed.
 * @param {Uint8Array} one @param {Uint8Array} other
 */
function areEqual(one, other) {
  if (one.length !== other.length) return false;
  if (one.length < BLOCK_BYTES) return one.every((byte, at) => byte === other[at]);
  const words = new Int32Array(one.buffer, one.byteOffset, BLOCK_BYTES / 4);
  const others = new Int32Array(other.buffer, other.byteOffset, BLOCK_BYTES / 4);
  for (let at = 0; at < words.length; at++) if (words[at] !== others[at]) return false;
  return true;
}

/** @param {Uint8Array[]} blocks */
function joined(blocks) {
  const whole = new Uint8Array(blocks.reduce((sum, it) => sum + it.length, 0));
  blocks.forEach((block, number) => whole.set(block, number * BLOCK_BYTES));
  return whole;
}

/** @param {string} name @returns {Promise<IDBDatabase>} */
function openDatabase(name) {
  const opening = indexedDB.open(name, 1);
  opening.onupgradeneeded = () => {
    for (const store of [BLOCKS, HOLDER]) opening.result.createObjectStore(store);
  };
  return new Promise((resolve, reject) => {
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error);
  });
}

/** @param {IDBTransaction} transaction */
function completion(transaction) {
  return new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
}
