// Sends a command for the whole table from its shared device, and keeps the reason for a refusal.

import { refusalOf } from "../../shared/connection.js";
import { t } from "../../shared/page.js";

/**
 * Sends a command, unless one of its kind is still unanswered. Returns true if it was carried out.
 * @param {import("../../play/table/turn.js").Turn} turn @param {Command} command
 */
export async function sendForTable(turn, command) {
  const { connection } = turn;
  if (connection.isAwaiting((it) => it.do === command.do)) return false;
  const reply = await connection.send(command);
  turn.refusal = t(refusalOf(reply));
  turn.changed();
  return !reply.refused;
}
