"""Commands of a table that plays with real cards, from its device or from a teacher who listens in.

A player's call at a table device is an ordinary `Call`, whose card is a rank. A challenge and each
hand that is shown for it are an ordinary `Challenge` and `Vote`.
"""

from typing import Annotated, Literal

from msgspec import Meta

from ninetynine.rooms.commands.base import BaseCommand, Count, Number, Word

Order = Annotated[tuple[Number, ...], Meta(max_length=8)]
"""The people at a table, clockwise."""


class ForTable(BaseCommand, frozen=True):
    """The base class of commands that are sent for a whole table."""

    table: Number


class SitInOrder(ForTable, frozen=True):
    """The children have tapped themselves on their shared device. Whoever has not is absent."""

    sent_by = "table"
    people: Order


class SetChairs(ForTable, frozen=True):
    """This many people sit at a workshop's table. Those whom it lacks join, with no names."""

    sent_by = "table"
    people: Annotated[int, Meta(ge=2, le=8)]


class TurnUp(ForTable, frozen=True):
    """Real cards have been dealt. `card` is the one turned up, if the rules turn one up."""

    sent_by = "table"
    card: Word | None = None


class TakeBack(ForTable, frozen=True):
    """Undo the last thing that was tapped before `turn`, or during it."""

    sent_by = "table"
    turn: Number


class SetCount(ForTable, frozen=True):
    """Go on from this count with this person's turn, since the cards and the device differ."""

    sent_by = "table"
    turn: Number
    count: Count
    person: Number
    direction: Literal[1, -1] = 1


class BreakOff(ForTable, frozen=True):
    """Give up this round, so that the cards can be dealt again."""

    sent_by = "table"
    round: Number


class SkipSums(ForTable, frozen=True):
    """Pass over a child's own sums, or her steps, so that the table need not wait for her."""

    sent_by = "table"
    person: Number


class Listen(ForTable, frozen=True):
    """The teacher says what the count is at a table with no device, and whose turn it is."""

    sent_by = "console"
    count: Count
    person: Number
    order: Order = ()
    """The order in which the children sit, if she has just tapped it."""
    direction: Literal[1, -1] | None = None
    """Which way play goes round that order. None leaves it as it was."""
    is_out: bool = False
    """True if that person cannot play, and is to be passed over for the rest of the round."""


class Hear(ForTable, frozen=True):
    """The teacher notes the card that was played on `turn`, and the call that she heard."""

    sent_by = "console"
    turn: Number
    card: Word
    call: Count
    choice: Count | None = None
    fingers: bool = False
    """True if she saw the child count on her fingers."""


class SetTableDevices(BaseCommand, frozen=True):
    """Note that these tables, and no others, have a device."""

    sent_by = "server"
    tables: tuple[int, ...]
