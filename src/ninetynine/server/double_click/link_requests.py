"""Lets a second double-click get a host link from the server that is already running.

The two exchange files in the data folder. Only the owner's account can write there, while any
account on the computer could use a socket. Each link is made afresh, since restoring a backup ends
the earlier ones.
"""

import hashlib
import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path

from ninetynine.store.database.errors import StoreError

_OWN_FILE = Path(__file__).resolve()
THIS_COPY = hashlib.sha256(f"{_OWN_FILE!a} {_OWN_FILE.stat().st_mtime}".encode()).hexdigest()[:8]
"""An id for this copy of the program. A copy elsewhere, or a newer one here, has another."""


class LinkRequest:
    """The second double-click's side: it leaves a `.wanted` file, and waits for a `.link` file."""

    def __init__(self, folder: Path) -> None:
        self._question = folder / f"{THIS_COPY}-{secrets.token_hex(8)}.wanted"
        self._answer = self._question.with_suffix(".link")
        self._is_made = False

    def answer(self) -> str | None:
        """Make the request if it is not yet made. Return the link once it has come."""
        if not self._is_made:
            self._question.touch()
            self._is_made = True
        # The server removes the question only when the whole answer is written.
        if self._question.exists():
            return None
        return self._answer.read_text("utf-8")

    def close(self) -> None:
        for file in (self._question, self._answer):
            # A virus scanner may have it open. A link that stays ends at the next start.
            with suppress(OSError):
                file.unlink()


class LinkAnswers:
    """The running server's side, which answers the requests."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        # Whoever asked these may be long gone, and must not stop this start.
        self._earlier = set(self._questions())

    def _questions(self) -> list[Path]:
        return list(self._folder.glob("*.wanted"))

    async def give(self, new_link: Callable[[], Awaitable[str]], stop: Callable[[], None]) -> None:
        """Answer each request. If another copy of the program asks, stop, to let it take over."""
        # Play goes on whatever happens here, and a question that stays is tried again.
        with suppress(OSError, StoreError):
            for question in self._questions():
                if question.name.startswith(THIS_COPY) or question in self._earlier:
                    question.with_suffix(".link").write_text(await new_link(), "utf-8")
                    question.unlink()
                else:
                    stop()
