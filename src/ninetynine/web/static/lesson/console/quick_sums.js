// The part of the console (a teacher's page for running a room) for quick sums, which find each
// child's level. It offers them, says who has been, and shows each level found with its sums.

import { h } from "../../shared/dom.js";
import { consolePage, roomPath, tn } from "../../shared/page.js";
import { nameOf } from "../../shared/console/controls.js";
import { lendAsStation, passRound } from "../../shared/console/host_seat.js";

/** @typedef {import("../../shared/console/controls.js").Controls} Controls */

/**
 * The offer, or the state of quick sums that have begun. It leads the lobby of a class's first
 * lesson, and in other lobbies `quickSumsButton` starts them.
 * @param {Controls} controls
 */
export function quickSums(controls) {
  const { quick_sums: quick, room } = controls.view;
  if (!quick || room.stage === "ended") return null;
  const hasBegun = quick.are_on || quick.rows.length > 0;
  if (room.stage !== "lobby")
    return hasBegun && controls.fold("quick-sums", "Quick sums", () => results(controls, quick));
  if (!hasBegun && !(quick.are_advised && canBeDone(controls))) return null;
  return h(
    "section.stack.quick-sums",
    { "aria-label": "Quick sums" },
    hasBegun
      ? results(controls, quick)
      : h(
          "div.row.spread",
          null,
          h(
            "p",
            null,
            h("b", null, "First, find everyone’s level. "),
            "Two minutes of sums each, starting easy.",
          ),
          startButton(controls, ".primary"),
        ),
  );
}

/** @param {Controls} controls */
export function quickSumsButton(controls) {
  const { quick_sums: quick } = controls.view;
  const isUnused = quick && !quick.are_advised && !quick.are_on && !quick.rows.length;
  return isUnused && canBeDone(controls) && startButton(controls, "");
}

/** False if the children have no device to do them on. @param {Controls} controls */
const canBeDone = (controls) =>
  controls.view.settings.device_count !== 0 && (controls.hasPhones || controls.isPassedRound);

/** @param {Controls} controls @param {string} kind */
const startButton = (controls, kind) =>
  controls.button(kind, "Start quick sums", { do: "offer-quick-sums", on: true });

/** @param {Controls} controls @param {QuickSumsPanel} quick */
function results(controls, quick) {
  const { people, room, settings } = controls.view;
  const rows = new Map(quick.rows.map((it) => [it.person, it]));
  const children = people.filter(
    (it) =>
      ["player", "simulated"].includes(it.role) &&
      (rows.has(it.id) || controls.players.includes(it)),
  );
  const toCome = children.filter((it) => !rows.get(it.id)?.has_been);
  const placed = children.filter((it) => rows.get(it.id)?.found);
  const inLobby = room.stage === "lobby";
  const count = `${children.length - toCome.length} of ${children.length} have been`;
  return h(
    "div.stack",
    null,
    h(
      "div.row.spread",
      null,
      h("p", { role: "status" }, h("b", null, inLobby ? `Quick sums: ${count}` : count)),
      quick.are_on
        ? controls.button(".quiet", "Stop quick sums", { do: "offer-quick-sums", on: false })
        : startButton(controls, ".quiet"),
    ),
    quick.are_on && toCome.length > 0 && howTo(controls),
    toCome.length > 0 &&
      toCome.length < children.length &&
      h("p.hint", null, `Still to finish: ${toCome.map(nameOf).join(", ")}.`),
    inLobby &&
      quick.groups_are_older &&
      settings.grouping === "level" &&
      h(
        "p.row",
        null,
        "The groups were made before these levels were found.",
        controls.button("", "Regroup by level", {
          do: "seat-players",
          method: "level",
          deal: false,
        }),
      ),
    placed.length > 0 &&
      controls.fold("levels-found", levelsInBrief(controls, placed, rows), () => [
        h(
          "ul.levels-found",
          null,
          placed.map((it) => levelRow(controls, it, /** @type {QuickSumsRow} */ (rows.get(it.id)))),
        ),
        consolePage.hasReports &&
          h("a", { href: roomPath("/who") }, "Someone did them under another’s name"),
      ]),
  );
}

/** @param {Controls} controls */
function howTo(controls) {
  const { way, view } = controls;
  const inLobby = view.room.stage === "lobby";
  if (view.tickets?.length && view.settings.device_count !== 1)
    return h(
      "p.hint",
      null,
      "Each device’s ticket lists some names. Levels come with its results.",
    );
  if (controls.isPassedRound)
    return (
      inLobby &&
      controls.button("", "Pass this device round", () =>
        (way.real_cards ? lendAsStation : passRound)(controls),
      )
    );
  const spare = `open ${inLobby ? "the room" : "it"} on a spare device and choose “This device is for quick sums”`;
  const text =
    inLobby && way.own_devices
      ? `The sums are on every child’s device. For a child with none, ${spare}.`
      : inLobby && way.shared_device
        ? "Each table’s device lists the names. Children tap their own, do their sums, and pass it on."
        : `Children can take turns: ${spare}.`;
  return h("p.hint", null, text);
}

/**
 * True if the level found is not the child's, and becomes so only if the teacher says.
 * @param {Controls} controls @param {PersonRow} child @param {QuickSumsRow | undefined} row
 */
const isOnlyProposed = ({ view }, child, row) =>
  !row?.is_automatic && row?.found !== (child.level ?? view.class_level);

/** @param {Controls} controls @param {PersonRow[]} placed @param {Map<number, QuickSumsRow>} rows */
function levelsInBrief(controls, placed, rows) {
  const counts = Object.entries(consolePage.levels).flatMap(([level, title]) => {
    const number = placed.filter((it) => rows.get(it.id)?.found === level).length;
    return number ? `${number} at ${title}` : [];
  });
  const unused = placed.filter((it) => isOnlyProposed(controls, it, rows.get(it.id))).length;
  return [
    `Levels found: ${counts.join(" · ")} `,
    unused > 0 && h("span.badge.warn", null, `${unused} not in use`),
  ];
}

/** @param {Controls} controls @param {PersonRow} child @param {QuickSumsRow} row */
function levelRow(controls, child, row) {
  const { found, scores = [], missed = [] } = row;
  const { levels } = consolePage;
  const [name, person] = [nameOf(child), child.id];
  // One sum at a level was only a step on the way up or down.
  const rights = scores
    .filter((it) => it.total > 1)
    .map((it) => `${levels[it.level]}: ${it.right} of ${it.total}`);
  const level = row.is_automatic ? found : (child.level ?? controls.view.class_level);
  return h(
    "li",
    { key: person },
    h(
      "div",
      null,
      h("b", null, h("bdi", null, name)),
      !row.has_been && ` (${tn("{number} sum", "{number} sums", row.sums)} so far)`,
      rights.map((it) => h("small", null, `${it} right`)),
      missed.length > 0 && h("small", null, `Missed ${missed.join(", ")}`),
    ),
    h(
      "div.row.tight",
      null,
      controls.select(
        `Level from quick sums for ${name}`,
        Object.entries(level ? levels : { "": "The class’s rules", ...levels }),
        level ?? "",
        (level) =>
          controls.ask({ do: "mark", person, level: /** @type {MarkCommand["level"]} */ (level) }),
        true,
      ),
      found &&
        isOnlyProposed(controls, child, row) &&
        controls.button(
          "",
          `Use ${levels[found]}`,
          { do: "mark", person, level: found },
          { "aria-label": `Use ${levels[found]}: ${name}` },
        ),
      controls.button(
        ".quiet",
        "Again",
        { do: "repeat-quick-sums", person },
        { "aria-label": `Again: ${name}` },
      ),
    ),
  );
}
