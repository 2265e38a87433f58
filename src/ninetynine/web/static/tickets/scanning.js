// Runs the page that scans a ticket: it hands the ticket to the app, and goes to its table.

import { startReading } from "../shared/codes/reading.js";
import { byId } from "../shared/dom.js";
import { language, page, request } from "../shared/page.js";

startReading(byId("reader"), async (text) => {
  location.assign(await (await request(`${page.prefix}/tickets`, text)).text());
  return null;
});

// The app does not know this device's time zone, unless its owner is a host.
const when = new Intl.DateTimeFormat(language, { dateStyle: "medium", timeStyle: "short" });
for (const time of document.querySelectorAll("time"))
  time.textContent = when.format(Number(time.dataset.at));
