// Makes, shows and withdraws the links with which a host lets another device into her room: her own
// phone, a co-host, or the computer that drives the projector. The buttons are at the foot of the
// console, her page for running the room.

import { byId, h, patch } from "../dom.js";
import { consolePage, request, roomPath } from "../page.js";

/** @type {Record<LinkWanted["kind"], string>} */
const ABOUT = {
  phone:
    "Scan this with your phone, which then runs this room until it ends, or the day does. The code works once, within ten minutes. Keep it off the projector.",
  "co-host": "Whoever opens this can run this room with you, and no other.",
  projector: `Open this on the computer that drives the projector. It can only show this room${
    consolePage.isWorkshop
      ? ". For a clicker to turn the slides there, use the link for a co-host, and press Projector."
      : ", and move a whole-class round on."
  }`,
};

/** @param {LinkWanted} wanted */
async function show(wanted) {
  const place = byId("link");
  try {
    /** @type {NewLink} */
    const link = await (await request(roomPath("/links"), JSON.stringify(wanted))).json();
    const code = h("div.link-code", { key: link.url, "data-filled": true });
    code.innerHTML = link.qr;
    patch(
      place,
      code,
      h(
        "div.stack",
        null,
        h("p", null, ABOUT[wanted.kind]),
        h("input", { readonly: true, value: link.url, "aria-label": "The link" }),
        h("button", { type: "button", onclick: () => patch(place) }, "Hide the link"),
        consolePage.isHost &&
          wanted.kind !== "phone" &&
          h(
            "button.danger",
            { type: "button", onclick: () => withdraw(wanted) },
            `Withdraw ${wanted.kind} links`,
          ),
      ),
    );
    place.scrollIntoView({ block: "nearest" });
    place.querySelector("input")?.select();
  } catch (error) {
    patch(place, h("p.notice", null, /** @type {Error} */ (error).message));
  }
}

/** @param {LinkWanted} wanted */
async function withdraw({ kind }) {
  const said = await request(roomPath("/withdraw"), new URLSearchParams({ kind })).then(
    () => `Every ${kind} link of this room has stopped working.`,
    (error) => error.message,
  );
  patch(byId("link"), h("p", null, said));
}

export function wireLinks() {
  for (const button of document.querySelectorAll("[data-link]")) {
    const kind = /** @type {LinkWanted["kind"]} */ (button.getAttribute("data-link"));
    button.addEventListener("click", () => show({ kind }));
  }
}
