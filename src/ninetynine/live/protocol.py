"""The JSON messages that a page and its room send each other.

`scripts/protocol.py` makes the browser's types from these.
"""

import contextlib
from functools import reduce
from operator import or_
from typing import Annotated, Any, Generic, TypeVar

import msgspec
from msgspec import Meta, Struct

from ninetynine.rooms import commands as cmd
from ninetynine.rooms.commands.base import Word
from ninetynine.rooms.deciding.decision import RefusalCode
from ninetynine.words.messages import Message

C = TypeVar("C")

BrowserCommand: Any = reduce(or_, cmd.FROM_BROWSERS)


class PageMessage(Struct, Generic[C], gc=False):
    """A message from a page. One with no command in `ask` is a heartbeat."""

    id: Word | None = None
    ask: C | None = None


class Reply(Struct, omit_defaults=True, gc=False):
    """The room's answer to the page's message that had this `id`."""

    id: str | None
    refused: RefusalCode | None = None
    reason: str | None = None
    value: int | None = None


class Frame(Struct, omit_defaults=True, gc=False):
    """A message to a page, which holds all that has gathered for it since the last one."""

    n: int | None = None
    """The view's number, which is the length of the room's log."""
    view: Any = None
    rules: Annotated[Any, Meta(extra_json_schema={"tsType": "Reminder"})] = None
    """The reminder card, which sums up the rules. It is sent only when it has changed."""
    answers: tuple[Reply, ...] = ()
    ping: bool = False


class Received(Struct, gc=False):
    """A page's message once it has been read: its command, or why it has none."""

    id: str | None
    command: cmd.Command | None
    fault: Message | None
    """What is wrong with the message."""


class _JustTheId(Struct):
    id: Word | None = None


_decode = msgspec.json.Decoder(PageMessage[BrowserCommand]).decode
_MALFORMED = (msgspec.DecodeError, UnicodeError, RecursionError)


def read_message(text: bytes) -> Received:
    """Decode a page's message. A malformed one keeps its id if it can, so that it gets a reply."""
    try:
        message = _decode(text)
    except _MALFORMED as error:
        id = None
        with contextlib.suppress(*_MALFORMED):
            id = msgspec.json.decode(text, type=_JustTheId).id
        return Received(id, None, Message("That is not a command: {cause}", cause=str(error)[:200]))
    return Received(message.id, message.ask, None)
