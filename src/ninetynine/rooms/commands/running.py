"""Commands that run a room: its settings, its rules, its clock and its end."""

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
    """The settings to change, or None for all. A console's copy of the others may be stale."""

    def applied_to(self, current: Settings) -> Settings:
        names = Settings.__struct_fields__
        changed = (it for it in names if self.only is None or it in self.only)
        return replace(current, **{it: getattr(self.settings, it) for it in changed})


class ChooseRules(BaseCommand, frozen=True):
    sent_by = "console"
    name: Text


class UpdateRules(BaseCommand, frozen=True):
    """Play the house rules as they are now, and not as they were when they were chosen."""

    sent_by = "console"


class SetRules(BaseCommand, frozen=True):
    sent_by = "server"
    rules: Rules
    recalled: bool = False
    """They are the class's, and no choice made in this room."""


class RenewRules(BaseCommand, frozen=True):
    """Put these in place of the room's copies of the same names."""

    sent_by = "server"
    rules: tuple[Rules, ...]


class Redeal(BaseCommand, frozen=True):
    """Deal again at one table, or at all."""

    sent_by = "console"
    table: Number | None = None


class TapRound(BaseCommand, frozen=True):
    """With real cards: the table has finished the round after the `rounds` that it had."""

    sent_by = "console"
    table: Number
    rounds: Number
    undo: bool = False
    """Take back the last of them instead."""


class Pause(BaseCommand, frozen=True):
    sent_by = "console"
    paused: bool = True


class AddTime(BaseCommand, frozen=True):
    sent_by = "console"
    seconds: Annotated[int, Meta(ge=1, le=3600)]


class End(BaseCommand, frozen=True):
    sent_by = "console"


class Wake(BaseCommand, frozen=True):
    """The host is back at a room that has fallen asleep."""

    sent_by = "console"


class Due(BaseCommand, frozen=True):
    """Do what has fallen due at a table, or in the room. Nothing happens if nothing has."""

    sent_by = "server"
    table: int | None


class Tick(BaseCommand, frozen=True):
    sent_by = "server"
