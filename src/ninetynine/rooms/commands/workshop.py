"""Commands of a workshop: its run sheet, which is its plan, and the slides of its debrief.

`sent_by` says who may send each. A console is the host's page for the room.
"""

from typing import Annotated

from msgspec import Meta

from ninetynine.rooms.commands.base import BaseCommand, Number, Word
from ninetynine.rooms.run_sheet import RunSheet, Theme


class ChooseRunSheet(BaseCommand, frozen=True):
    """Start from the ready-made run sheet of this theme. The server sends `SetRunSheet`."""

    sent_by = "console"
    theme: Theme


class FitRunSheet(BaseCommand, frozen=True):
    """Fit the steps and slides to these minutes. The server sends `SetRunSheet`."""

    sent_by = "console"
    minutes: Annotated[int, Meta(ge=20, le=120)]


class SetRunSheet(BaseCommand, frozen=True):
    sent_by = "server"
    run_sheet: RunSheet
    step: int | None = None
    """The index of the current step in the new run sheet. None keeps the old index."""
    afresh: bool = False
    """True if this is another workshop and not an edit, which is refused once play has begun."""
    questions: tuple[int | None, ...] | None = None
    """The new index of each old question, or None for one that is dropped."""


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
    stops_guessing: bool = False
    """True if the room is no longer to be asked for a guess before each figure."""
