// A question that the room has asked back, over the rest of the console.

import { byId, h, patch } from "../dom.js";

/** @param {import("./controls.js").Controls} controls */
export function drawOffer(controls) {
  const dialog = byId("offer");
  const { offer } = controls;
  const isNew = dialog.hidden && offer !== null;
  dialog.hidden = !offer;
  /** @param {import("./controls.js").Choice[1]} action */
  const choose = (action) => async () => {
    controls.offer = null;
    controls.changed();
    try {
      await (typeof action === "function" ? action() : controls.ask(action));
    } catch (error) {
      controls.refusal = /** @type {Error} */ (error).message;
    }
  };
  const cancel = choose(() => {});
  dialog.onkeydown = (event) => event.key === "Escape" && cancel();
  patch(
    dialog,
    offer &&
      h(
        "div.panel.stack",
        null,
        h("h2", { id: "offer-text" }, offer.text),
        offer.choices.map(([label, action], at) =>
          controls.button(at ? "" : ".primary", label, choose(action)),
        ),
        controls.button(".quiet", "Cancel", cancel),
      ),
  );
  if (isNew) dialog.querySelector("button")?.focus();
}
