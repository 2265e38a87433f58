// The projector's own buttons for a whole-class round, for a teacher who has no other window. A
// device that was given a link for a projector may only move the round on and back.

import { h } from "../../shared/dom.js";
import { ignoreDoubleTaps } from "../../shared/double_tap.js";
import { roomPage, roomPath, t } from "../../shared/page.js";

/** If this window was the host's own, the page that it is to show after the round. */
const nextPage = new URLSearchParams(location.search).get("then");

ignoreDoubleTaps(".once");

/**
 * @param {ProjectorView} view @param {import("../clicker.js").Clicker} clicker
 * @param {(ask: Command) => Promise<unknown>} send
 */
export function classRoundButtons({ class_round: round, is_lesson: isLesson }, clicker, send) {
  const mayRun = roomPage.permission !== "projector";
  /** @param {string} label @param {() => unknown} action */
  const button = (label, action) =>
    h("button.once", { type: "button", key: label, onclick: action }, label);
  /** @param {DealClassRoundCommand["opponent"]} [opponent] */
  const deal = (opponent) => send({ do: "deal-class-round", opponent }).then(() => clicker.focus());
  async function finish() {
    await send({ do: "close-class-round" });
    if (nextPage === "console") location.assign(roomPath("/console"));
    if (nextPage === "home") location.assign(`${roomPage.prefix}/host`);
  }
  if (!round) return mayRun && isLesson && button(t("The whole class"), () => deal());
  const isBetweenHands = round.beat === "over" || !round.may_go_back;
  const againstHost = round.is_for_pupils ? t("Play your teacher") : t("Play the host");
  return [
    mayRun &&
      isBetweenHands && [
        round.opponent === "bot"
          ? button(againstHost, () => deal("host"))
          : button(t("Play the robot"), () => deal("bot")),
        button(t("Deal again"), () => deal()),
      ],
    mayRun && button(t("Finish"), finish),
    h("button", { key: "back", ...clicker.back }, t("Back")),
    h("button.primary", { key: "next", ...clicker.next }, t("Next")),
  ];
}
