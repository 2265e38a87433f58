"""Who the people are, and which devices play for them. None of this is in the log."""

from functools import cached_property
from math import inf

from msgspec import Struct

from ninetynine.rosters.names import short_names, told_apart

BOT_NAMES = ("Pip", "Dot", "Bolt", "Fizz", "Cog", "Zip", "Nut", "Byte", "Tock", "Widget", "Whirr")


class Label(Struct, frozen=True, gc=False):
    name: str
    """Empty once erased."""
    pupil: int | None = None


class Assignment(Struct, frozen=True, gc=False):
    """The person for whom a device plays, or the table that shares it."""

    person: int | None = None
    table: int | None = None
    pending: bool = False
    """Another device has this person, and the host has yet to say who is who."""


class Directory(Struct, dict=True):
    labels: dict[int, Label] = {}
    assignments: dict[str, tuple[Assignment, ...]] = {}
    """By the hash of the device's key, oldest assignment first."""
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

    def assignments_of(self, device: str) -> tuple[Assignment, ...]:
        return self.assignments.get(device, ())

    def devices_of(self, person: int, pending: bool = False) -> list[str]:
        wanted = Assignment(person, None, pending)
        return [device for device, its in self.assignments.items() if wanted in its]


def bot_name(person: int) -> str:
    return BOT_NAMES[person % len(BOT_NAMES)]
