"""Commands of a lesson or a workshop whose devices have no network, and run by ticket."""

from typing import Literal

from ninetynine.rooms.commands.base import BaseCommand, Number
from ninetynine.rooms.commands.real_cards import ForTable


class SetTicket(BaseCommand, frozen=True):
    """Say whether a table with real cards has a device, and so a ticket."""

    sent_by = "console"
    table: Number
    has_one: bool


class TakeStep(ForTable, frozen=True):
    """A table that plays a workshop on a ticket goes on from `step`, back, or plays more of it."""

    sent_by = "table"
    step: Number
    to: Literal["next", "back", "more"]
