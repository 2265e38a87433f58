// Slides come from the server as finished HTML, with users' text already escaped.

import { byId, patch } from "../dom.js";
import { numberLine } from "../number_line.js";
import { request, roomPath } from "../page.js";

let wanted = "";

/** @param {ProjectorView} view */
export async function followSlide(view) {
  const showing = view.slide ? `${view.slide} ${view.showings}` : "";
  if (showing === wanted) return;
  wanted = showing;
  try {
    const html = showing && (await (await request(roomPath("/slide"))).text());
    if (wanted !== showing) return;
    byId("slide").innerHTML = html;
    for (const place of byId("slide").querySelectorAll("[data-line]")) {
      patch(place, numberLine(JSON.parse(place.getAttribute("data-line") ?? "")));
    }
  } catch {
    wanted = "to be asked for again";
  }
}
