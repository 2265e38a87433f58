"""One open page of a room (a screen), and the frame of messages that waits to be sent to it."""

import asyncio
from collections.abc import Callable

import msgspec
from msgspec import Raw, Struct

from ninetynine.live.protocol import Frame, Reply
from ninetynine.rooms.people.screens import Screen, ScreenKind

_MOST_UNREAD_REPLIES = 300

_encode = msgspec.json.Encoder().encode


class LiveScreen(Screen):
    """A connected screen. It keeps only its newest unsent view, so a slow reader delays nobody."""

    __slots__ = (
        "_reminder",
        "_soon",
        "_unsent",
        "closed",
        "on_ready",
        "pinged_at",
        "poll_id",
        "received_at",
        "refused",
    )

    def __init__(self, kind: ScreenKind, device: str, asked_for: int | None, language: str) -> None:
        super().__init__(kind=kind, device=device, asked_for=asked_for, language=language)
        self.poll_id: str | None = None
        """The id that a polling page chose for its connection, or None for a WebSocket."""
        self.received_at = self.pinged_at = 0.0
        """The monotonic times of the page's last message, and of the last ping sent to it."""
        self.closed = False
        self.refused = False
        """True if the screen was closed because its device lost the right to it."""
        self.on_ready: Callable[[], None] = _nobody_waits
        """The connection's callback for when there is a frame to take, or the screen has closed."""
        self._soon = asyncio.get_running_loop().call_soon
        self._reminder: Raw | None = None
        self._unsent: Frame | None = None

    def show(self, n: int, view: Struct, reminder: Raw) -> None:
        """Replace the unsent view with view `n`. Call `flush` before the room changes again."""
        frame = self._unsent
        if frame is None:
            frame = self._unsent = Frame(n, view)
        else:
            frame.n, frame.view = n, view
        if reminder is not self._reminder:
            self._reminder = frame.rules = reminder

    def flush(self) -> None:
        """Offer the frame to the connection.

        If that cannot take it yet, the view is encoded now, since it refers to state that will
        change.
        """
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
        """Remove and return the waiting frame as JSON, or return None if there is none."""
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
