// Starts Pyodide (Python in WebAssembly) for the site, the version of Ninety-Nine that runs wholly
// in one browser. The app and its libraries are downloaded as two packs, which
// `scripts/building/site_python.py` makes, and are unpacked into Python's file system.

const PACKS = ["libraries", "app"];
/**
 * The folder for the code. Its path is short, because Python looks up every part of it at every
 * import.
 */
const FOLDER = "/code";

/**
 * Writes a pack's files into the folder. A pack holds the length of its list, then a list of paths
 * and sizes in JSON, and then the files.
 * @param {import("pyodide").PyodideAPI} python @param {ArrayBuffer} pack
 */
function unpack(python, pack) {
  let at = 4 + new DataView(pack).getUint32(0);
  /** @type {[string, number][]} */
  const list = JSON.parse(new TextDecoder().decode(new Uint8Array(pack, 4, at - 4)));
  const folders = new Set(list.map(([name]) => name.slice(0, name.lastIndexOf("/") + 1)));
  for (const folder of folders) python.FS.mkdirTree(`${FOLDER}/${folder}`);
  for (const [name, size] of list) {
    python.FS.writeFile(`${FOLDER}/${name}`, new Uint8Array(pack, at, size), { canOwn: true });
    at += size;
  }
}

export async function loadPython() {
  const folder = new URL("python/", location.href).href;
  const packs = PACKS.map(async (name) => (await fetch(folder + name)).arrayBuffer());
  /** @type {typeof import("pyodide")} */
  const { loadPyodide } = await import(`${folder}pyodide.mjs`);
  const python = await loadPyodide({ indexURL: folder });
  for (const pack of await Promise.all(packs)) unpack(python, pack);
  python.pyimport("sys").path.insert(0, FOLDER);
  return python;
}
