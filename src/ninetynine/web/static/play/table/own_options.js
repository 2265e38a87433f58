// The personal part of the Options drawer on a player's page. She can ask to be guided through a
// turn, pick her creature (her avatar) and, if she is playing alone, change her name or finish.

import { refusalOf } from "../../shared/connection.js";
import { ownCreature } from "../../lesson/creature.js";
import { h, icon } from "../../shared/dom.js";
import { draftOf } from "../../shared/draft.js";
import { roomPage, t } from "../../shared/page.js";
import { creaturePicker, mayPick } from "../../lesson/table/creatures.js";

/** @typedef {import("./turn.js").PlayerConnection} PlayerConnection */

let isPicking = false;
let refusal = "";

/**
 * @param {PlayerView} view @param {PlayerConnection} connection
 * @param {import("./guide.js").Guide} guide
 */
export function ownOptions(view, connection, guide) {
  /** @param {{ target: HTMLDetailsElement }} event */
  function ontoggle({ target }) {
    // This event also reaches the detached copy that `patch` makes only for comparing.
    if (!target.isConnected) return;
    isPicking = target.open;
    connection.changed();
  }

  const mayAsk = roomPage.screen === "player" && view.seat !== undefined && !roomPage.isWorkshop;
  return [
    mayAsk &&
      h(
        "button.show-me",
        { type: "button", onclick: () => guide.ask() },
        icon("point"),
        t("Show me how"),
      ),
    mayPick(view) &&
      h(
        "details",
        { ontoggle, open: isPicking },
        h("summary", null, ownCreature(view), t("My creature"), view.shared && `: ${view.name}`),
        isPicking && creaturePicker(view, connection.changed),
      ),
    // In practice, a pupil plays against bots under her name on the class list.
    roomPage.playsAlone && !roomPage.isPractice && nameForm(view, connection),
    finishButton(view, connection),
  ];
}

/** @param {PlayerView} view @param {PlayerConnection} connection */
function nameForm(view, connection) {
  /** @param {SubmitEvent & { target: HTMLFormElement }} event */
  async function onsubmit(event) {
    event.preventDefault();
    const name = String(new FormData(event.target).get("name"));
    refusal = t(refusalOf(await connection.send({ do: "give-name", name })));
    if (!refusal) draft.write(null);
    connection.changed();
  }
  const draft = draftOf(`name ${view.person}`);
  /** @param {{ target: HTMLInputElement }} event */
  const oninput = ({ target }) => draft.write(target.value);
  const value = draft.read() ?? view.name;

  return h(
    "form.row.ends",
    { onsubmit },
    h(
      "label.field.own-name",
      null,
      t("Your name"),
      h("input", { name: "name", dir: "auto", maxlength: 40, required: true, value, oninput }),
    ),
    h("button", null, icon("yes"), t("OK")),
    h("p.notice", { role: "alert" }, refusal),
  );
}

/** @param {PlayerView} view @param {PlayerConnection} connection */
export function finishButton({ may_finish: mayFinish, person }, connection) {
  if (!mayFinish || person === undefined || roomPage.screen !== "player") return null;
  const onclick = () => connection.send({ do: "finish", person });
  return h("button.finish", { type: "button", onclick }, icon("finish"), t("Finish"));
}
