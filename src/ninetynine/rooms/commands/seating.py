"""Commands that say who is in a room, and at which table."""

from typing import Annotated

from msgspec import Meta

from ninetynine.learning.needs import SkillNeed
from ninetynine.rooms.commands.base import BaseCommand, Method, Number, Text
from ninetynine.rooms.rehearsal import Profile
from ninetynine.rooms.state.person import Role


class Join(BaseCommand, frozen=True):
    """A new person, whose id is the room's `next_person`."""

    sent_by = "server"
    role: Role = "player"
    expected: bool = False
    """On the class list, and not here yet."""
    profile: Profile | None = None


class Arrive(BaseCommand, frozen=True):
    sent_by = "server"
    person: int


class AddBot(BaseCommand, frozen=True):
    sent_by = "console"


class Remove(BaseCommand, frozen=True):
    """Leave someone out. The absent come back by joining; the others only when readmitted."""

    sent_by = "console"
    person: Number
    absent: bool = False


class Readmit(BaseCommand, frozen=True):
    sent_by = "console"
    person: Number


class Vacate(BaseCommand, frozen=True):
    """Nobody is playing under this name after all."""

    sent_by = "server"
    person: int


class SetAway(BaseCommand, frozen=True):
    sent_by = "server"
    person: int
    away: bool


class Lock(BaseCommand, frozen=True):
    sent_by = "console"
    locked: bool = True


class KeepApart(BaseCommand, frozen=True):
    sent_by = "console"
    pair: tuple[Number, Number]
    apart: bool = True


class Place(BaseCommand, frozen=True):
    """Move someone to a table from its next deal, or at once with `redeal`. None opens a table."""

    sent_by = "console"
    person: Number
    table: Number | None
    redeal: bool = False


class SeatPlayers(BaseCommand, frozen=True):
    sent_by = "console"
    method: Method = "keep"
    deal: bool = True
    tables: Annotated[int, Meta(ge=0, le=125)] = 0


class Seat(BaseCommand, frozen=True):
    sent_by = "server"
    method: Method = "keep"
    deal: bool = True
    levels: dict[int, float] | None = None
    needs: dict[int, tuple[SkillNeed, ...]] | None = None
    """By person, from the class's earlier lessons."""
    apart: tuple[tuple[int, int], ...] = ()
    together: tuple[tuple[int, ...], ...] = ()
    tables: int = 0
    """With real cards and no names: how many tables there are."""


class CloseEmptyTables(BaseCommand, frozen=True):
    sent_by = "server"


class ChooseTable(BaseCommand, frozen=True):
    sent_by = "table-device"
    table: Number


class TakeSeat(BaseCommand, frozen=True):
    sent_by = "console"
    name: Text
    table: Number | None = None


class LeaveSeat(BaseCommand, frozen=True):
    """A host who sat in gets up."""

    sent_by = "seated-host"
