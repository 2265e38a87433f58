"""One open page, and the frame that is waiting to go to it."""

import asyncio
import time
from typing import Literal

import msgspec
from msgspec import Raw, Struct

from ninetynine.rooms.decision import RefusalCode

Kind = Literal["player", "console", "projector", "watch", "assist"]
"""A host may `watch` a table, or `assist` one player by taking a turn with them."""

_MOST_UNREAD_ANSWERS = 500

encode = msgspec.json.Encoder().encode


class Answer(Struct, omit_defaults=True, gc=False):
    id: str | None
    refused: RefusalCode | None = None
    reason: str | None = None
    value: int | None = None


class Frame(Struct, omit_defaults=True, gc=False):
    n: int | None = None
    """The view's number: the end of the room's log."""
    view: Raw | None = None
    rules: Raw | None = None
    answers: list[Answer] | None = None
    ping: bool = False


class Screen:
    """Keeps only its newest unsent view, so a slow reader holds nobody up."""

    __slots__ = (
        "_frame", "_waiter", "asked_for", "closed", "device", "heard", "kind", "language", "line",
        "person", "pinged", "reminder", "table",
    )  # fmt: skip

    def __init__(self, kind: Kind, device: str, asked_for: int | None, language: str) -> None:
        self.kind = kind
        self.device = device
        self.asked_for = asked_for
        """The person, or for `watch` the table, that the page's address names."""
        self.language = language
        self.line: str | None = None
        """Names a screen that polls."""
        self.person: int | None = None
        self.table: int | None = None
        self.reminder: Raw | None = None
        self.heard = self.pinged = time.monotonic()
        self.closed = False
        self._frame: Frame | None = None
        self._waiter: asyncio.Future[None] | None = None

    def show(self, n: int, view: Struct, reminder: Raw) -> None:
        """Encodes at once, while the room holds only what is committed."""
        frame = self._unsent()
        frame.n, frame.view = n, Raw(encode(view))
        if reminder is not self.reminder:
            frame.rules = self.reminder = reminder

    def answer(self, answer: Answer) -> None:
        frame = self._unsent()
        if frame.answers is None:
            frame.answers = []
        frame.answers.append(answer)
        if len(frame.answers) > _MOST_UNREAD_ANSWERS:
            self.close()

    def ping(self) -> None:
        self._unsent().ping = True

    def close(self) -> None:
        self.closed = True
        self._wake()

    async def next_frame(self) -> bytes | None:
        """None when the screen has closed, or a newer request has taken over the waiting."""
        if self._frame is None and not self.closed:
            self._wake()
            self._waiter = asyncio.get_running_loop().create_future()
            await self._waiter
        frame, self._frame = self._frame, None
        return None if frame is None or self.closed else encode(frame)

    def _unsent(self) -> Frame:
        if self._frame is None:
            self._frame = Frame()
            self._wake()
        return self._frame

    def _wake(self) -> None:
        if self._waiter is not None and not self._waiter.done():
            self._waiter.set_result(None)
