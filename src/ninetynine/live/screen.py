"""A screen that is connected, and the frame that is waiting to go to it."""

import asyncio
from collections.abc import Callable

import msgspec
from msgspec import Raw, Struct

from ninetynine.live.protocol import Frame, Reply
from ninetynine.rooms.people.screens import Screen, ScreenKind

_MOST_UNREAD_REPLIES = 300

_encode = msgspec.json.Encoder().encode


class LiveScreen(Screen):
    """Keeps only its newest unsent view, so a slow reader holds nobody up."""

    __slots__ = (
        "_reminder",
        "_soon",
        "_unsent",
        "closed",
        "heard",
        "on_ready",
        "pinged",
        "poll_id",
        "refused",
    )

    def __init__(self, kind: ScreenKind, device: str, asked_for: int | None, language: str) -> None:
        super().__init__(kind=kind, device=device, asked_for=asked_for, language=language)
        self.poll_id: str | None = None
        """Names a screen that polls."""
        self.heard = self.pinged = 0.0
        self.closed = False
        self.refused = False
        """True if it was closed because its device lost the right to it."""
        self.on_ready: Callable[[], None] = _nobody_waits
        """Called when there is a frame to take, or the screen has closed."""
        self._soon = asyncio.get_running_loop().call_soon
        self._reminder: Raw | None = None
        self._unsent: Frame | None = None

    def show(self, n: int, view: Struct, reminder: Raw) -> None:
        """Follow it with `flush` before the room changes again."""
        frame = self._unsent = self._unsent or Frame()
        frame.n, frame.view = n, view
        if reminder is not self._reminder:
            self._reminder = frame.rules = reminder

    def flush(self) -> None:
        """A view that cannot go at once is encoded, while the room holds only what is committed."""
        self.on_ready()
        if self._unsent is not None:
            self._unsent.view = Raw(_encode(self._unsent.view))

    def reply(self, reply: Reply) -> None:
        frame = self._frame()
        frame.answers += (reply,)
        if len(frame.answers) > _MOST_UNREAD_REPLIES:
            self.close()

    def ping(self) -> None:
        self._frame().ping = True

    def close(self) -> None:
        self.closed = True
        self._soon(self.on_ready)

    def take(self) -> bytes | None:
        if self.closed or self._unsent is None:
            return None
        frame, self._unsent = self._unsent, None
        return _encode(frame)

    def _frame(self) -> Frame:
        if self._unsent is None:
            self._unsent = Frame()
            self._soon(self.on_ready)
        return self._unsent


def _nobody_waits() -> None:
    pass
