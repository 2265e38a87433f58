"""Commands that say who is in a room, and at which table.

`sent_by` says who may send each. A console is the host's page for the room. A browser's commands
use `Number`, whose range is checked as it is decoded, and the server's own use `int`.
"""

from typing import Annotated

from msgspec import Meta

from ninetynine.rooms.commands.base import BaseCommand, Method, Number, Text
from ninetynine.rooms.rehearsal import Profile
from ninetynine.rooms.state.person import Role


class Join(BaseCommand, frozen=True):
    """Add a person, whose id will be the room's `next_person`."""

    sent_by = "server"
    role: Role = "player"
    expected: bool = False
    """True for someone who is on the class's list, and is not here yet."""
    profile: Profile | None = None
    """How the person behaves, if she is a simulated player."""


class Arrive(BaseCommand, frozen=True):
    """Mark a person who was expected or absent as here."""

    sent_by = "server"
    person: int


class AddBot(BaseCommand, frozen=True):
    sent_by = "console"


class Remove(BaseCommand, frozen=True):
    """Take someone out of the game. If `absent`, she can come back by joining; otherwise the host
    must readmit her.
    """

    sent_by = "console"
    person: Number
    absent: bool = False


class Readmit(BaseCommand, frozen=True):
    sent_by = "console"
    person: Number


class Vacate(BaseCommand, frozen=True):
    """Take a person off her table because no child has her name any more, so that it can be tapped
    again.
    """

    sent_by = "server"
    person: int


class SetAway(BaseCommand, frozen=True):
    """Start or stop a bot standing in for a person who is offline."""

    sent_by = "server"
    person: int
    away: bool


class Lock(BaseCommand, frozen=True):
    """Stop new people from joining."""

    sent_by = "console"
    locked: bool = True


class KeepApart(BaseCommand, frozen=True):
    sent_by = "console"
    pair: tuple[Number, Number]
    apart: bool = True


class Place(BaseCommand, frozen=True):
    """Move someone to a table from its next deal, or at once with `redeal`. A `table` of None opens
    a new one.
    """

    sent_by = "console"
    person: Number
    table: Number | None
    redeal: bool = False


class SeatPlayers(BaseCommand, frozen=True):
    """Put people into groups. The server looks up how well each has done at sums, and sends
    `Seat`.
    """

    sent_by = "console"
    method: Method = "keep"
    deal: bool = True
    tables: Annotated[int, Meta(ge=0, le=125)] = 0
    """How many empty tables to open. The limit is a full room of 500 at tables of four."""


class Seat(BaseCommand, frozen=True):
    """Put people into groups, and deal if `deal`. The method `keep` leaves existing tables as they
    are.
    """

    sent_by = "server"
    method: Method = "keep"
    deal: bool = True
    levels: dict[int, float] | None = None
    """How strong each person is, for mixing results or putting like with like, outside a lesson."""
    apart: tuple[tuple[int, int], ...] = ()
    together: tuple[tuple[int, ...], ...] = ()
    """Groups that must have tables of their own, because each shares a device."""
    tables: int = 0
    """How many empty tables to open, if people play with real cards and have given no names."""


class CloseEmptyTables(BaseCommand, frozen=True):
    sent_by = "server"


class ChooseTable(BaseCommand, frozen=True):
    """Say which table a shared device is at."""

    sent_by = "table-device"
    table: Number


class TakeDeviceAway(BaseCommand, frozen=True):
    """Let a table with real cards play on without its device, which may have gone flat."""

    sent_by = "console"
    table: Number


class TakeSeat(BaseCommand, frozen=True):
    """The host joins in the game."""

    sent_by = "console"
    name: Text
    table: Number | None = None


class LeaveSeat(BaseCommand, frozen=True):
    """A host who joined in the game leaves her table."""

    sent_by = "seated-host"
