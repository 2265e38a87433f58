// Runs the page on which a teacher takes results in. It sends what is read to the app, chimes for
// each table that is in, and lists what became of each.

import { chime } from "../shared/codes/chime.js";
import { startReading } from "../shared/codes/reading.js";
import { byId, h, leaveNamesUntranslated } from "../shared/dom.js";
import { borrowReader, lentTo } from "./lending.js";
import { request } from "../shared/page.js";
import { keepAwake } from "../shared/projector/awake.js";

/** @param {ResultsLine} line */
function receipt({ text, is_refused: isRefused, is_new: isNew, report }) {
  return h(
    "li",
    { class: [isRefused && "notice", isNew && "is-new"] },
    text,
    report && [
      " ",
      h(
        "a",
        { href: report },
        report.endsWith("/handout") ? "Open the handout" : "Open the report",
      ),
    ],
  );
}

/** @param {string} text */
async function takeHere(text) {
  /** @type {ResultsTaken} */
  const { lines, progress } = await (await request(location.pathname, text)).json();
  if (progress) {
    byId("progress").innerHTML = progress;
    leaveNamesUntranslated(byId("progress"));
  }
  return lines;
}

/** @param {ResultsLine[]} lines */
const list = (lines) => (byId("receipts").prepend(...lines.map(receipt)), lines);

const take = lentTo() ?? takeHere;
borrowReader(document.querySelector("#borrow"), async (text) => list(await takeHere(text)));
startReading(byId("reader"), async (text) => {
  const lines = await take(text);
  const [first] = lines;
  if (lines.length === 1 && first.is_refused) return first.text;
  list(lines);
  // A child takes the chime to mean that all her table's sums are in.
  if (!lines.some((it) => it.is_refused)) chime();
  return null;
});

keepAwake();
