"""Handles a double-click: starts the server, or opens a browser on the one already running."""

import sqlite3
import time
from contextlib import closing
from pathlib import Path

from ninetynine.server.double_click.desktop import CannotStartError, open_browser, show_message
from ninetynine.server.double_click.environment import LaunchOptions, read_options
from ninetynine.server.double_click.link_requests import LinkRequest
from ninetynine.store.database.errors import StoreError
from ninetynine.store.database.sqlite import lock_folder
from ninetynine.words.messages import Message

_PATIENCE_SECONDS = 120
"""How long to wait for a running server. A virus scanner can make its first start very slow."""
_RETRY_SECONDS = 0.1


def main() -> int:
    """Run the program, and return its exit status."""
    try:
        _start(read_options())
    except CannotStartError as error:
        # The lock is gone by now, so a box that is left open holds up no later double-click.
        show_message(f"Ninety-Nine cannot start.\n\n{error}")
        return 1
    return 0


def _start(options: LaunchOptions) -> None:
    own_folder = options.data / "double-click"
    try:
        options.data.mkdir(parents=True, exist_ok=True, mode=0o700)
        own_folder.mkdir(exist_ok=True)
        lock_or_link = _lock_or_link(own_folder)
        if not isinstance(lock_or_link, str):
            # Slow to import, and a later double-click needs none of it.
            from ninetynine.server.double_click.serving import serve

            with closing(lock_or_link):
                serve(options, own_folder)
        elif options.open_browser:
            open_browser(lock_or_link)
    except OSError as error:
        raise CannotStartError(
            Message(
                "It cannot save in the folder {folder}: {cause}. If the disk is not "
                "full, ask whoever looks after this computer to let you write there.",
                folder=options.data,
                cause=error.strerror,
            )
        ) from None


def _lock_or_link(own_folder: Path) -> sqlite3.Connection | str:
    """Return the lock that lets this process serve, or a host link from the one that has it.

    That process may be starting or stopping, so both are tried until one succeeds.
    """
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
