"""Who the participants are and which devices hold them. None of this is in the log."""

from functools import cached_property
from math import inf

from msgspec import Struct

from ninetynine.rosters.names import short_names, told_apart

BOT_NAMES = ("Pip", "Dot", "Bolt", "Fizz", "Cog", "Zip", "Nut", "Byte", "Tock", "Widget", "Whirr")


class Label(Struct, frozen=True, gc=False):
    name: str
    """Empty once erased."""
    pupil: int | None = None


class Holding(Struct, frozen=True, gc=False):
    """A device's hold on one participant, or on a table that shares it."""

    person: int | None = None
    table: int | None = None
    pending: bool = False
    """Another device has this participant, and the host has yet to say who is who."""


class Directory(Struct, dict=True):
    labels: dict[int, Label] = {}
    holdings: dict[str, tuple[Holding, ...]] = {}
    """By the hash of the device's key, oldest holding first."""
    class_id: int | None = None

    def _names(self) -> dict[int, str]:
        """Pupils first and in the class's order, so that namesakes keep their numbers."""
        seats = sorted(self.labels, key=lambda seat: (self.labels[seat].pupil or inf, seat))
        return {seat: self.labels[seat].name for seat in seats}

    @cached_property
    def _short(self) -> dict[int, str]:
        return short_names({seat: name for seat, name in self._names().items() if name})

    @cached_property
    def whole_names(self) -> dict[int, str]:
        """The names that the host sees."""
        return told_apart(self._names())

    def short_name(self, person: int) -> str:
        """The name that other players see. Empty for an unnamed seat."""
        return self._short.get(person, "")

    def set_label(self, person: int, label: Label) -> None:
        self.labels[person] = label
        self.__dict__.clear()

    def holders(self, person: int, pending: bool = False) -> list[str]:
        wanted = Holding(person, None, pending)
        return [device for device, held in self.holdings.items() if wanted in held]


def bot_name(person: int) -> str:
    return BOT_NAMES[person % len(BOT_NAMES)]
