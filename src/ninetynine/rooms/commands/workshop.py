"""Commands of a workshop: its run sheet, which is its plan, and the slides of its debrief.

`sent_by` says who may send each. A console is the host's page for the room.
"""

from ninetynine.rooms.commands.base import BaseCommand, Number, Word
from ninetynine.rooms.run_sheet import RunSheet, Theme


class ChooseRunSheet(BaseCommand, frozen=True):
    """Start from the ready-made run sheet of this theme. The server sends `SetRunSheet`."""

    sent_by = "console"
    theme: Theme


class SetRunSheet(BaseCommand, frozen=True):
    sent_by = "server"
    run_sheet: RunSheet
    step: int | None = None
    """The index of the current step in the new run sheet. None keeps the old index."""
    afresh: bool = False
    """True if this is another workshop and not an edit, which is refused once play has begun."""


class GoToStep(BaseCommand, frozen=True):
    sent_by = "console"
    step: Number


class TypeLongest(BaseCommand, frozen=True):
    """Note the plays of a table's longest round together, which no device counted. 0 clears it."""

    sent_by = "console"
    table: Number
    plays: Number
    was: Number = 0
    """The number that the console showed, so that no host overwrites another's unawares."""


class Show(BaseCommand, frozen=True):
    """Put a slide on the projector, or take it off. `question` opens that question on the
    phones.
    """

    sent_by = "console"
    slide: Word | None
    question: Number | None = None
    page: Number = 0
    voting: bool = False
    """True if people are to vote on the answers that are shown."""
