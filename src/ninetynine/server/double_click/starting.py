"""A double-click: serve, or open the browser on the server that an earlier one started."""

import sqlite3
import time
from contextlib import closing
from pathlib import Path

from ninetynine.server.double_click.desktop import CannotStartError, open_browser, say
from ninetynine.server.double_click.environment import Wishes, read_wishes
from ninetynine.server.double_click.link_requests import LinkRequest
from ninetynine.store.database.errors import StoreError
from ninetynine.store.database.sqlite import lock_folder

_PATIENCE_SECONDS = 120
"""A virus scanner can make the first start very slow."""
_RETRY_SECONDS = 0.1


def main() -> int:
    """The exit status."""
    try:
        _start(read_wishes())
    except CannotStartError as error:
        # The lock is gone by now, so a box that is left open holds up no later double-click.
        say(f"Ninety-Nine cannot start.\n\n{error}")
        return 1
    return 0


def _start(wishes: Wishes) -> None:
    own_folder = wishes.data / "double-click"
    try:
        wishes.data.mkdir(parents=True, exist_ok=True, mode=0o700)
        own_folder.mkdir(exist_ok=True)
        lock_or_link = _lock_or_link(own_folder)
        if not isinstance(lock_or_link, str):
            # Slow to import, and a later double-click needs none of it.
            from ninetynine.server.double_click.serving import serve

            with closing(lock_or_link):
                serve(wishes, own_folder)
        elif wishes.open_browser:
            open_browser(lock_or_link)
    except OSError as error:
        raise CannotStartError(
            f"It cannot save in the folder {wishes.data}: {error.strerror}. If the disk is not "
            "full, ask whoever looks after this computer to let you write there."
        ) from None


def _lock_or_link(own_folder: Path) -> sqlite3.Connection | str:
    """Whoever has the lock may be starting or stopping, so both are tried until one comes."""
    with closing(LinkRequest(own_folder)) as request:
        for _ in range(round(_PATIENCE_SECONDS / _RETRY_SECONDS)):
            try:
                return lock_folder(own_folder)
            except StoreError:
                if link := request.answer():
                    return link
            time.sleep(_RETRY_SECONDS)
    raise CannotStartError(
        "It is already running, but does not answer. Restart the computer, and try again."
    )
