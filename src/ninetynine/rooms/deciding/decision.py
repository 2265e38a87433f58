"""The outcome of deciding one command: its events, or a refusal."""

from typing import Literal

from msgspec import Struct

from ninetynine.rooms.applying.room import apply
from ninetynine.rooms.deciding.chance import Chance
from ninetynine.rooms.events import Event
from ninetynine.rooms.state.changes import Changes
from ninetynine.rooms.state.person import Person
from ninetynine.rooms.state.room import Room
from ninetynine.rooms.state.table import Table
from ninetynine.words.messages import Message, MessageError, Reason
from ninetynine.words.phrases import phrase

RefusalCode = Literal[
    "stale", "wait", "paused", "invalid", "forbidden", "confirm", "mistyped", "busy", "unsaved"
]
"""Why a command was refused. A `stale` one was meant for a state that has passed. After `wait`,
`busy` and `unsaved`, the same command may succeed if it is sent again. With `confirm`, the message
is a question for the sender. A `mistyped` answer is to be cleared and typed again.
"""


class RefusalError(MessageError):
    """A command is refused. This is raised before any event, so nothing has changed."""

    def __init__(self, code: RefusalCode, reason: Reason, about: int | None = None) -> None:
        """`about` is the other person, or the other room's code, that a `confirm` asks about."""
        super().__init__(reason)
        self.about = about
        self.code = code


def stale() -> RefusalError:
    return RefusalError("stale", phrase("The game has moved on."))


class Decision(Struct):
    """The events of one command. Each is applied as it is emitted, so later code sees it."""

    room: Room
    chance: Chance
    changes: Changes
    events: list[Event] = []

    def emit(self, event: Event) -> None:
        self.events.append(event)
        apply(self.room, event, self.changes)

    def person(self, number: int) -> Person:
        if number not in self.room.people:
            raise RefusalError("invalid", "That player is not in this room.")
        return self.room.people[number]

    def table(self, number: int) -> Table:
        if number not in self.room.tables:
            raise RefusalError("stale", Message("There is no table {number} now.", number=number))
        return self.room.tables[number]
