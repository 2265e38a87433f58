"""Commands of a workshop: its run sheet, and the slides of its debrief."""

from ninetynine.rooms.commands.base import BaseCommand, Number, Word
from ninetynine.rooms.run_sheet import RunSheet, Theme


class ChooseRunSheet(BaseCommand, frozen=True):
    sent_by = "console"
    theme: Theme


class SetRunSheet(BaseCommand, frozen=True):
    sent_by = "server"
    run_sheet: RunSheet
    step: int | None = None
    afresh: bool = False
    """It is another workshop, so it is too late once play has begun."""


class GoToStep(BaseCommand, frozen=True):
    sent_by = "console"
    step: Number


class Show(BaseCommand, frozen=True):
    """Put a slide on the projector, or take it off. `question` opens that one on the phones."""

    sent_by = "console"
    slide: Word | None
    question: Number | None = None
    page: Number = 0
    voting: bool = False
    """People vote on the answers that are shown."""
