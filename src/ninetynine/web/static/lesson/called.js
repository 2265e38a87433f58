// The children whom the stations call next, as a station and the projector both show them. A
// station is a spare device at which one child after another does quick sums during play.

import { t } from "../shared/page.js";

/**
 * When the children are to come. They wait for their round to end, until time runs short.
 * @param {CalledView} called @param {number} age The milliseconds since the view arrived.
 */
export const whenToCome = ({ hurries_in_ms: left }, age) =>
  left !== null && left <= age ? t("Come for quick sums now") : t("Quick sums after this round");
