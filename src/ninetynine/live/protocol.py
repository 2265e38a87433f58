"""What a page and its room send each other. `scripts/protocol.py` makes the browser's types."""

import contextlib
from functools import reduce
from operator import or_
from typing import Annotated, Any, Generic, TypeVar

import msgspec
from msgspec import Meta, Struct

from ninetynine.rooms import commands as cmd
from ninetynine.rooms.commands.base import Word
from ninetynine.rooms.deciding.decision import RefusalCode

C = TypeVar("C")

BrowserCommand: Any = reduce(or_, cmd.FROM_BROWSERS)


class PageMessage(Struct, Generic[C], gc=False):
    """From the page. With nothing asked, it is a heartbeat."""

    id: Word | None = None
    ask: C | None = None


class Reply(Struct, omit_defaults=True, gc=False):
    """To the message that had this `id`."""

    id: str | None
    refused: RefusalCode | None = None
    reason: str | None = None
    value: int | None = None


class Frame(Struct, omit_defaults=True, gc=False):
    """To the page: all that has gathered since the last. `view` and `rules` are JSON already."""

    n: int | None = None
    """The view's number, which is the length of the room's log."""
    view: Any = None
    rules: Annotated[Any, Meta(extra_json_schema={"tsType": "Reminder"})] = None
    """The reminder card, when it has changed."""
    answers: tuple[Reply, ...] = ()
    ping: bool = False


class Received(Struct, gc=False):
    id: str | None
    command: cmd.Command | None
    fault: str | None
    """What is wrong with the message."""


class _JustTheId(Struct):
    id: Word | None = None


_decode = msgspec.json.Decoder(PageMessage[BrowserCommand]).decode
_MALFORMED = (msgspec.DecodeError, UnicodeError, RecursionError)


def read_message(text: bytes) -> Received:
    try:
        message = _decode(text)
    except _MALFORMED as error:
        id = None
        with contextlib.suppress(*_MALFORMED):
            id = msgspec.json.decode(text, type=_JustTheId).id
        return Received(id, None, f"That is not a command: {str(error)[:200]}")
    return Received(message.id, message.ask, None)
