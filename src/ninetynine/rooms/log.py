"""A room's log as it is stored: one entry, holding events, for each command that changed
anything.
"""

import msgspec
from msgspec import Struct

from ninetynine.rooms.events import Event
from ninetynine.words.messages import Message, MessageError

VERSION = 1
"""The version of the events' format. Raise it for any change but a new field with a default."""

_encoder = msgspec.json.Encoder()
_decoder = msgspec.json.Decoder(list[Event])


class LogError(MessageError):
    """A log cannot be read, or its events do not replay."""


class Entry(Struct, frozen=True, gc=False):
    seq: int
    """The entry's number in its log. Numbers start at 1 and have no gaps."""
    version: int
    at: int
    """Room time in milliseconds."""
    wall: int
    """The time of day, in milliseconds since 1970."""
    sender: int
    """The player who sent the command, or 0 for a host or the server."""
    command: str | None
    """The command's id, if a browser gave it one."""
    events: str
    """The list of events, as JSON."""


def encode_events(events: list[Event]) -> str:
    return _encoder.encode(events).decode()


def decode_events(entry: Entry) -> list[Event]:
    """Read an entry's events, upgrading any of an older `VERSION`. Raises LogError."""
    if entry.version > VERSION:
        raise LogError("this room was stored by a newer version of Ninety-Nine")
    try:
        return _decoder.decode(entry.events)
    except msgspec.DecodeError as error:
        raise LogError(
            Message(
                "entry {number} of the room's log is damaged: {cause}",
                number=entry.seq,
                cause=error,
            )
        ) from error
