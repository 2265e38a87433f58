"""Commands of a lesson whose devices have no network, and run by ticket."""

from ninetynine.rooms.commands.base import BaseCommand, Number


class SetTicket(BaseCommand, frozen=True):
    """Say whether a table with real cards has a device, and so a ticket."""

    sent_by = "console"
    table: Number
    has_one: bool
