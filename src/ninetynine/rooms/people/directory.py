"""A room's directory: its people's names, and the devices that play for them.

None of this is in the log, so that it can be erased. A `person`, or seat, is a number in the room,
and a `pupil` is an id in a class. A device is known by the hash of its cookie.

A guest typed a name that is no pupil's. A creature is the picture that a child picks to go with her
name.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from math import inf
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from ninetynine.rooms.people.choices import ChoiceRecord
from ninetynine.rosters.names import name_key, short_names, told_apart

BOT_NAMES = ("Pip", "Dot", "Bolt", "Fizz", "Cog", "Zip", "Nut", "Byte", "Tock", "Widget", "Whirr")

NO_FACE = ("", None)

Admission = Literal["waiting", "let-in", "turned-away"]


class Label(Struct, frozen=True, gc=False):
    """A person's name, and the pupil who she is."""

    name: str
    """The name is empty once the person has been erased."""
    pupil: int | None = None
    waiting: bool = False
    """True if the name is not on the class's list, and the host has yet to accept it."""
    same_as: int | None = None
    """The person who this newcomer turned out to be."""
    host: bool = False
    creature: str | None = None
    choices: ChoiceRecord | None = None
    """What children have chosen under this name in this room, if anything."""


class Assignment(Struct, frozen=True, gc=False):
    """The person for whom a device plays, or the table that shares it."""

    person: int | None = None
    table: int | None = None
    pending: bool = False
    """True if another device has this person, and the host has yet to say who is who."""
    by_host: bool = False
    """True if the device has this place because it runs the room, and only while it does."""
    spare: bool = False
    """True if the device joined only to be passed on for quick sums."""
    doing_sums: int | None = None
    """The person who has tapped her name on this device, to do her quick sums."""


class Directory(Struct, dict=True):
    labels: dict[int, Label] = {}
    assignments: dict[str, tuple[Assignment, ...]] = {}
    """Each device's assignments, oldest first."""
    class_id: int | None = None
    merged_pupils: dict[int, int] = {}
    """For each pupil who has been merged into another, the one who remains."""
    admissions: dict[str, Admission] = {}
    """The devices that came by typed digits and have no place yet, with the host's answer to each.
    """
    classmates: dict[int, str] = {}
    """By id, the names of pupils who may have no seat, from which the seats' are told apart.

    They are a lesson's leavers, or in practice the whole class.
    """

    def pupil_of(self, person: int) -> int | None:
        pupil = self.labels[person].pupil if person in self.labels else None
        return None if pupil is None else self.merged_pupils.get(pupil, pupil)

    @cached_property
    def seats_of_pupils(self) -> dict[int, int]:
        """The person of each pupil: her own, or else that of a pupil merged into her."""
        own = {label.pupil: person for person, label in self.labels.items() if label.pupil}
        merged = {to: own[pupil] for pupil, to in self.merged_pupils.items() if pupil in own}
        return merged | {pupil: it for pupil, it in own.items() if pupil not in self.merged_pupils}

    @cached_property
    def merged(self) -> dict[int, int]:
        """For each person who has turned out to be another, that other person."""
        mains = {person: self._main(person) for person in self.labels}
        return {person: main for person, main in mains.items() if person != main}

    def with_merged(self, person: int) -> list[int]:
        """This person, and all who have turned out to be her."""
        return [person, *(seat for seat, main in self.merged.items() if main == person)]

    def _main(self, person: int) -> int:
        while (same_as := self.labels[person].same_as) is not None:
            person = same_as
        pupil = self.pupil_of(person)
        return person if pupil is None else self.seats_of_pupils[pupil]

    @cached_property
    def _pupils_by_name(self) -> dict[str, set[int]]:
        found = defaultdict(set)
        for person in self.seats_of_pupils.values():
            for name in (self.short_name(person), self.labels[person].name):
                found[name_key(name)].add(person)
        return found

    def pupil_named(self, name: str) -> int | None:
        """The person of the pupil who has this full or short name, if there is exactly one."""
        found = self._pupils_by_name.get(name_key(name), set())
        return min(found) if len(found) == 1 else None

    def is_guest(self, person: int) -> bool:
        """True if the person has a name of her own, and is neither a pupil nor the host."""
        label = self.labels.get(person, Label(""))
        return bool(label.name) and not (label.pupil or label.same_as or label.host)

    def for_projector(self, stand_in_name: str) -> "Directory":
        """A copy in which `stand_in_name` hides each name that the host has yet to accept."""
        hidden = {
            person: Label(stand_in_name, creature=it.creature)
            for person, it in self.labels.items()
            if it.waiting and not it.same_as
        }
        return replace(self, labels=self.labels | hidden) if hidden else self

    def _names(self) -> dict[int, str]:
        """The names, with pupils first and in order, so that namesakes keep their numbers.

        A classmate who has no seat is keyed by her negated id.
        """
        absent = (it for it in self.classmates.items() if it[0] not in self.seats_of_pupils)
        labels = self.labels | {-pupil: Label(name, pupil) for pupil, name in absent}

        def order(seat: int) -> tuple[float, int]:
            return self.pupil_of(seat) or labels[seat].pupil or inf, seat

        return {it: labels[it].name for it in sorted(labels, key=order) if it not in self.merged}

    @cached_property
    def _short(self) -> dict[int, str]:
        short = short_names({seat: name for seat, name in self._names().items() if name})
        return short | {person: short.get(main, "") for person, main in self.merged.items()}

    @cached_property
    def whole_names(self) -> dict[int, str]:
        """The full names that the host sees, with namesakes numbered and merged people left out."""
        return {seat: name for seat, name in told_apart(self._names()).items() if seat > 0}

    @cached_property
    def faces(self) -> dict[int, tuple[str, str | None]]:
        """Each person's short name and creature."""
        return {it: (self.short_name(it), label.creature) for it, label in self.labels.items()}

    def short_name(self, person: int) -> str:
        """The name that other players see. Empty for an unnamed seat."""
        return self._short.get(person, "")

    def creature_of(self, person: int) -> str | None:
        label = self.labels.get(person)
        return label.creature if label else None

    def set_label(self, person: int, label: Label) -> None:
        self.labels[person] = label
        # This drops every cached property, since they are worked out from the labels.
        self.__dict__.clear()

    def set_classmates(self, names: dict[int, str]) -> None:
        self.classmates = names
        self.__dict__.clear()

    def assignments_of(self, device: str) -> tuple[Assignment, ...]:
        return self.assignments.get(device, ())

    def admitted_as(self, device: str) -> list[int | None]:
        """The seats that a device holds under accepted names. None stands for a whole table."""
        own = (it.person for it in self.assignments_of(device) if not (it.pending or it.by_host))
        return [it for it in own if it not in self.labels or not self.labels[it].waiting]

    def may_list_children(self, device: str) -> bool:
        """False for a device whose only name the host has yet to accept."""
        is_hosts = any(it.by_host for it in self.assignments_of(device))
        return is_hosts or bool(self.admitted_as(device))

    def introductions(self, devices: Iterable[str]) -> set[tuple[str, int]]:
        """The admitted devices for the class to remember, each with its pupil's id, or 0."""
        return {
            (device, (seat and self.pupil_of(seat)) or 0)
            for device in devices
            for seat in self.admitted_as(device)
        }

    def devices_of(self, person: int, pending: bool = False) -> list[str]:
        return [
            device
            for device, its in self.assignments.items()
            for it in its
            if it.person == person and it.pending == pending
        ]


def bot_name(person: int) -> str:
    return BOT_NAMES[person % len(BOT_NAMES)]
