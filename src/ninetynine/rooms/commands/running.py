"""Commands that run a room: its settings, its rules, its clock and its end.

`sent_by` says who may send each. A console is the host's page for the room.
"""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from ninetynine.game.rules import Rules
from ninetynine.rooms.commands.base import BaseCommand, Number, Text
from ninetynine.rooms.settings import Settings


class Configure(BaseCommand, frozen=True):
    sent_by = "console"
    settings: Settings
    only: tuple[str, ...] | None = None
    """The names of the settings to change, or None for all. A console names them, since its copy of
    the others may be stale.
    """

    def applied_to(self, current: Settings) -> Settings:
        names = Settings.__struct_fields__
        changed = (it for it in names if self.only is None or it in self.only)
        return replace(current, **{it: getattr(self.settings, it) for it in changed})


class Replan(BaseCommand, frozen=True):
    """Follow the best plan for a lesson's decks and devices, now that more children are listed."""

    sent_by = "server"


class ChooseRules(BaseCommand, frozen=True):
    """Play the rules of this name. The server looks them up, and sends `SetRules`."""

    sent_by = "console"
    name: Text


class UpdateRules(BaseCommand, frozen=True):
    """Play the host's house rules as she has since edited them. The server sends `RenewRules`."""

    sent_by = "console"


class SetRules(BaseCommand, frozen=True):
    sent_by = "server"
    rules: Rules
    recalled: bool = False
    """True if the rules come from the class, and were not chosen in this room."""


class RenewRules(BaseCommand, frozen=True):
    """Put these rules in place of the room's copies that have the same names."""

    sent_by = "server"
    rules: tuple[Rules, ...]


class Redeal(BaseCommand, frozen=True):
    """Deal again at one table, or with None, at all of them."""

    sent_by = "console"
    table: Number | None = None


class TapRound(BaseCommand, frozen=True):
    """Mark a round as finished, at a table whose calls are not recorded."""

    sent_by = "console"
    table: Number
    rounds: Number
    """How many rounds the console showed for the table, so that a double tap counts once."""
    undo: bool = False
    """True to take back the table's last round instead."""


class Pause(BaseCommand, frozen=True):
    sent_by = "console"
    paused: bool = True


class AddTime(BaseCommand, frozen=True):
    sent_by = "console"
    seconds: Annotated[int, Meta(ge=1, le=3600)]


class End(BaseCommand, frozen=True):
    sent_by = "console"


class Wake(BaseCommand, frozen=True):
    """The host is back at a room that went unused for so long that it stopped showing names."""

    sent_by = "console"


class Due(BaseCommand, frozen=True):
    """Do whatever has fallen due at a table, or with None, in the room. It may be nothing."""

    sent_by = "server"
    table: int | None


class Tick(BaseCommand, frozen=True):
    """Note in the log that the server is running, so that quiet time is not taken for an outage."""

    sent_by = "server"
