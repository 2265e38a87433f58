"""One open page, and the frame that is waiting to go to it."""

import asyncio
import time
from collections.abc import Callable
from typing import Literal

import msgspec
from msgspec import Struct

from ninetynine.rooms.deciding.decision import RefusalCode

ScreenKind = Literal["player", "console", "projector", "watch", "assist"]
"""A host may `watch` a table, or `assist` one player by taking a turn with them."""

_MOST_UNREAD_ANSWERS = 300

encode = msgspec.json.Encoder().encode


class Reply(Struct, omit_defaults=True, gc=False):
    id: str | None
    refused: RefusalCode | None = None
    reason: str | None = None
    value: int | None = None


class Screen:
    """Keeps only its newest unsent view, so a slow reader holds nobody up.

    A frame is a JSON object with any of `n` (the view's number: the end of the room's log),
    `view`, `rules`, `answers` and `ping`.
    """

    __slots__ = (
        "_answers", "_soon", "_unsent", "asked_for", "closed", "device", "heard", "kind",
        "language", "line", "on_ready", "person", "pinged", "reminder", "table",
    )  # fmt: skip

    def __init__(self, kind: ScreenKind, device: str, asked_for: int | None, language: str) -> None:
        self.kind = kind
        self.device = device
        self.asked_for = asked_for
        """The person, or for `watch` the table, that the page's address names."""
        self.language = language
        self.line: str | None = None
        """Names a screen that polls."""
        self.person: int | None = None
        self.table: int | None = None
        self.reminder: bytes | None = None
        self.heard = self.pinged = time.monotonic()
        self.closed = False
        self.on_ready: Callable[[], None] = _nobody_waits
        """Called when there is a frame to take, or the screen has closed."""
        self._soon = asyncio.get_running_loop().call_soon
        self._unsent: dict[str, bytes] = {}
        self._answers: list[Reply] = []

    def show(self, n: int, view: Struct, reminder: bytes) -> None:
        """Encodes at once, while the room holds only what is committed."""
        self._add("view", b'"n":%d,"view":%b' % (n, encode(view)))
        if reminder is not self.reminder:
            self.reminder = reminder
            self._add("rules", b'"rules":' + reminder)

    def reply(self, reply: Reply) -> None:
        self._answers.append(reply)
        self._add("answers", b'"answers":' + encode(self._answers))
        if len(self._answers) > _MOST_UNREAD_ANSWERS:
            self.close()

    def ping(self) -> None:
        self._add("ping", b'"ping":true')

    def close(self) -> None:
        self.closed = True
        self._soon(self.on_ready)

    def take(self) -> bytes | None:
        if self.closed or not self._unsent:
            return None
        frame = b"{%b}" % b",".join(self._unsent.values())
        self._unsent.clear()
        self._answers.clear()
        return frame

    def _add(self, name: str, part: bytes) -> None:
        if not self._unsent:
            self._soon(self.on_ready)
        self._unsent[name] = part


def _nobody_waits() -> None:
    pass
