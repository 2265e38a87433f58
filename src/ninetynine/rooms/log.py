"""A room's log as it is stored: one entry for each command that changed anything."""

import msgspec
from msgspec import Struct

from ninetynine.rooms.events import Event

VERSION = 1

_encoder = msgspec.json.Encoder()
_decoder = msgspec.json.Decoder(list[Event])


class LogError(Exception):
    """A log cannot be read, or does not add up."""


class Entry(Struct, frozen=True, gc=False):
    seq: int
    """From 1, with no gaps."""
    version: int
    at: int
    """Room time in milliseconds."""
    wall: int
    """Milliseconds since 1970."""
    sender: int
    """The participant who sent the command, or 0."""
    command: str | None
    """The command's id, if a browser gave it one."""
    events: str
    """JSON."""


def encode_events(events: list[Event]) -> str:
    return _encoder.encode(events).decode()


def decode_events(entry: Entry) -> list[Event]:
    """The entry's events in today's shape. This is where an older version is upgraded."""
    if entry.version > VERSION:
        raise LogError("this room was stored by a newer version of Ninety-Nine")
    try:
        return _decoder.decode(entry.events)
    except msgspec.DecodeError as error:
        raise LogError(f"entry {entry.seq} of the room's log is damaged: {error}") from error
