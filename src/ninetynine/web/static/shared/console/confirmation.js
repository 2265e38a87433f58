// Draws the dialog in which the host answers when the server wants one of her commands confirmed,
// such as a rename to a name that another child has. It covers the console, her page for running
// the room. `Controls.ask` supplies the question and the answers.

import { byId, h, patch } from "../dom.js";

/** @param {import("./controls.js").Controls} controls */
export function drawConfirmation(controls) {
  const dialog = byId("offer");
  const { confirmation } = controls;
  const isNew = dialog.hidden && confirmation !== null;
  dialog.hidden = !confirmation;
  /** @param {import("./controls.js").Choice[1]} action */
  const choose = (action) => async () => {
    controls.confirmation = null;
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
    confirmation &&
      h(
        "div.panel.stack",
        null,
        h("h2", { id: "offer-text" }, confirmation.text),
        confirmation.choices.map(([label, action], at) =>
          controls.button(at ? "" : ".primary", label, choose(action)),
        ),
        controls.button(".quiet", "Cancel", cancel),
      ),
  );
  if (isNew) dialog.querySelector("button")?.focus();
}
