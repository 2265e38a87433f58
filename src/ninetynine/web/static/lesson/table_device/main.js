// The entry point of the screens that only a table's shared device has: the order in which the
// children sit, and the table device, which keeps the count for a table with real cards. A child
// with a device of her own never loads them.

import { tell } from "../../play/table/announcer.js";
import { addScreens } from "../../play/table/main.js";
import { ignoreDoubleTaps } from "../../shared/double_tap.js";
import { roomPage, t } from "../../shared/page.js";
import { howManyScreen, movingScreen, readyScreen } from "../../workshop/table_device/chairs.js";
import { challengeScreen } from "../../workshop/table_device/show_of_hands.js";
import { isSettingTheCount, setCountScreen } from "./set_count.js";
import { isSeating, seatingScreen } from "./seating.js";
import { tableDeviceScreen } from "./screen.js";

addScreens((view, rules, own) => {
  const { table, seating, table_device: device } = view;
  if (!table || view.room.stage === "debrief") return null;
  const isWorkshop = roomPage.isWorkshop && device;
  if (isWorkshop && seating?.is_due) return howManyScreen(view, table, own.turn);
  if (seating && isSeating(view, table, seating, own.connection.age))
    return seatingScreen(view, table, seating, own.turn);
  if (isWorkshop) {
    if (view.room.stage === "lobby") return readyScreen(view, table, rules, own.turn);
    if (view.room.between === "move") return movingScreen(view, table, device);
    const challenged = challengeScreen(view, table, rules, own.turn);
    if (challenged) return challenged;
  }
  if (!device || (table.phase === "waiting" && !device.deal)) return null;
  const isSetting = isSettingTheCount(table);
  tell(isSetting ? `${t("Whose turn is it?")} ${t("What is the count?")}` : "", view.options);
  if (isSetting) return setCountScreen(table, device, rules, own.turn);
  return tableDeviceScreen(view, table, device, rules, own);
});
ignoreDoubleTaps(".once, .turning-up button");
