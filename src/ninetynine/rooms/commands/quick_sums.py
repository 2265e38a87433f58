"""Commands of quick sums, which find each child's level. She answers them as she does own sums.

A station is a device that is passed from child to child: each taps her name, and does her sums.
"""

from ninetynine.rooms.commands.base import BaseCommand, Number


class OfferQuickSums(BaseCommand, frozen=True):
    """Start or stop quick sums in the whole room."""

    sent_by = "console"
    on: bool = True


class RepeatQuickSums(BaseCommand, frozen=True):
    """Let a child begin again. Her answers so far stay in the reports, but no longer place her."""

    sent_by = "console"
    person: Number


class TakeStation(BaseCommand, frozen=True):
    """A child has tapped her name at a station."""

    sent_by = "station"
    person: Number


class LeaveStation(BaseCommand, frozen=True):
    """The child passes the station on. If it was `not_me`, the host is asked who answered."""

    sent_by = "station"
    person: Number
    not_me: bool = False


class SetAtStation(BaseCommand, frozen=True):
    """Note that a person has come to a station, or left it."""

    sent_by = "server"
    person: int
    is_there: bool
    disputed: bool = False
    stations: int = 1
    """How many stations the room has, which decides how long she can stay."""


class GiveLevelFound(BaseCommand, frozen=True):
    """Give a person the level that her quick sums point to, or with none, the class's."""

    sent_by = "server"
    person: int
