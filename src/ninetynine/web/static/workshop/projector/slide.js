// Shows the current slide on the projector. The server sends each slide as finished HTML, with
// users' text already escaped. While answers or votes are coming in, the slide is fetched again
// every two seconds.

import { byId, leaveNamesUntranslated } from "../../shared/dom.js";
import { request, roomPath } from "../../shared/page.js";

const LIVE_EVERY_MS = 2000;

/**
 * The slide last asked for, with its `showings`, a counter that changes when it must be refetched.
 */
let wanted = "";
let shown = "";
let fetching = false;
let fetchedAt = 0;

/** @param {ProjectorView} view */
export async function followSlide(view) {
  const isCounting = view.collecting && !fetching;
  const showing = view.slide ? `${view.slide} ${view.showings}` : "";
  if (showing === wanted && !(isCounting && performance.now() - fetchedAt > LIVE_EVERY_MS)) return;
  [wanted, fetching] = [showing, true];
  try {
    const html = showing && (await (await request(roomPath("/slide"))).text());
    if (wanted === showing && html !== shown) show(html);
  } catch {
    // This matches no slide, so the next redraw tries again.
    wanted = "to be asked for again";
  }
  [fetching, fetchedAt] = [false, performance.now()];
}

/** @param {string} html */
function show(html) {
  byId("slide").innerHTML = shown = html;
  leaveNamesUntranslated(byId("slide"));
  fitSlide();
}

/** Shrinks the slide's text until it fits, since nobody can scroll a projector. */
function fitSlide() {
  const slide = byId("slide").firstElementChild;
  if (!(slide instanceof HTMLElement)) return;
  for (let size = 1.05; size > 0.3; size *= 0.95) {
    slide.style.fontSize = `${size}em`;
    const padding = parseFloat(getComputedStyle(slide).paddingBottom);
    const end = slide.lastElementChild?.getBoundingClientRect().bottom ?? 0;
    const isShortEnough = end <= slide.getBoundingClientRect().bottom - padding + 1;
    if (isShortEnough && slide.scrollWidth <= slide.clientWidth) break;
  }
}

addEventListener("resize", fitSlide);
