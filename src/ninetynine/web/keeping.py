"""Whether a browser will keep the data of the site, and when that data was last backed up.

The site is the app running inside one browser, with no server. A browser may clear such data unless
it has promised not to, so the user must otherwise choose to keep backups. These are facts about one
browser, so they are in its cookies, and no backup carries them away.
"""

from collections.abc import Mapping
from typing import NamedTuple

PERSISTENT_COOKIE = "ninety_nine_persistent"
CHOICE_COOKIE = "ninety_nine_chose_backups"
BACKUP_COOKIE = "ninety_nine_last_backup"

OWED, BEGUN = "owed", "begun"
"""The values of `CHOICE_COOKIE` before and after the first backup that follows the choice."""


class Keeping(NamedTuple):
    is_persistent: bool
    """True if the browser has promised not to clear the data by itself."""
    choice: str | None
    last_backup: int | None
    """The time of the last backup, in milliseconds since 1970."""

    @property
    def must_secure_storage(self) -> bool:
        return not self.is_persistent and self.choice is None

    @property
    def owes_a_backup(self) -> bool:
        return not self.is_persistent and self.choice == OWED


def keeping_in(cookies: Mapping[str, str]) -> Keeping:
    last = cookies.get(BACKUP_COOKIE, "")
    return Keeping(
        is_persistent=cookies.get(PERSISTENT_COOKIE) == "yes",
        choice=cookies.get(CHOICE_COOKIE),
        last_backup=int(last) if last.isdecimal() and len(last) < 15 else None,
    )
