// Makes the browser's own Print command work on the site (the version of Ninety-Nine that runs
// wholly in one browser), which shows the app's pages in an iframe. That command prints the outer
// page, where a frame cannot be broken across sheets of paper. So a copy of the frame's page takes
// the outer page's place during printing.

/** The copies of style sheets, by address. @type {Map<string, CSSStyleSheet>} */
const sheets = new Map();

/**
 * Copies of a page's style sheets. They fill as their downloads finish, so call this well before
 * printing. They are fetched again because a loaded sheet does not give back all its rules: it
 * loses a shorthand that has a variable in it.
 * @param {Document} page
 */
export function copiesOfStyles(page) {
  return [...page.styleSheets].map(({ href }) => sheets.get(`${href}`) ?? fetched(`${href}`));
}

/** @param {string} address */
function fetched(address) {
  const sheet = new CSSStyleSheet();
  sheets.set(address, sheet);
  fetch(address)
    .then((response) => (response.ok ? response.text() : Promise.reject()))
    .then((text) => sheet.replace(text))
    .catch(() => sheets.delete(address));
  return sheet;
}

/**
 * Shows a copy of the frame's page in place of the outer page, until the printing is over.
 * @param {Document} page
 */
export function printInItsPlace(page) {
  const ownBody = document.body;
  const [ownStyles] = document.styleSheets;
  const copy = document.importNode(page.body, true);
  copy.lang = page.documentElement.lang;
  copy.dir = page.dir;

  /** @param {boolean} isPrinting */
  function show(isPrinting) {
    ownBody.hidden = ownStyles.disabled = isPrinting;
    document.adoptedStyleSheets = isPrinting ? copiesOfStyles(page) : [];
    if (isPrinting) ownBody.before(copy);
    else copy.remove();
  }
  show(true);
  addEventListener("afterprint", () => show(false), { once: true });
}
