"""The subject of a report or an export: which rooms and children it covers, with their results.

These functions query the database, and so are run off the event loop.
"""

from collections.abc import Container
from contextlib import suppress
from dataclasses import dataclass
from datetime import date

from sqlalchemy import Connection

from ninetynine.insight.lesson.learners import Learner, learners
from ninetynine.learning.levels import Level
from ninetynine.learning.objectives import Curriculum
from ninetynine.learning.verdicts import Verdicts
from ninetynine.printouts.dates import date_played, day_played
from ninetynine.rooms.log import LogError
from ninetynine.store.classes.classes import ClassRecord, class_by_id, pupils_of, whole_names
from ninetynine.store.classes.histories import (
    Covers,
    beside_the_class,
    judged_alone,
    peoples_verdicts,
)
from ninetynine.store.classes.merges import merged_pupils
from ninetynine.store.classes.results import Scope, results_of
from ninetynine.store.classes.seats import Seats, seats_in_room, seats_of_pupils
from ninetynine.store.rooms.log import read_directory, read_room
from ninetynine.store.rooms.rooms import RoomRecord, in_order_played, lessons_of_class


@dataclass(frozen=True)
class Subject:
    """What a report is about: the people of one room, or a class's pupils across rooms."""

    title: str
    rooms: list[RoomRecord]
    """The rooms to report on, the oldest first."""
    seats: Seats
    names: dict[int, str]
    class_id: int | None
    """The class whose pupils' ids are used here, or None if they are of one room's people."""
    merged: dict[int, int]
    """For each id that was merged, the id for which its results count."""
    levels: dict[int, Level]
    """The present level of each person who is a pupil."""
    leavers: frozenset[int] = frozenset()
    """Those who have left the class. They stay in its results, and are given nothing to do."""
    covers: Covers | None = None
    """Which rooms a class's report is limited to, if it is of some dates only."""
    curriculum: Curriculum = "common-core"
    only: int | None = None
    """The id of the one child to report on, or None for all."""

    @property
    def by_pupil(self) -> bool:
        return self.class_id is not None

    @property
    def scope(self) -> Scope:
        return Scope([room.id for room in self.rooms], self.by_pupil, self.only, self.merged)

    @property
    def lessons(self) -> list[RoomRecord]:
        return [room for room in self.rooms if not room.is_practice]

    @property
    def rehearsal(self) -> bool:
        return any(room.rehearsal for room in self.rooms)

    @property
    def when(self) -> str:
        days = dict.fromkeys(map(day_played, self.rooms[:1] + self.rooms[-1:]))
        return " to ".join(days) or f"No lessons {'in these dates' if self.covers else 'yet'}"

    def is_to_teach(self, child: int) -> bool:
        """False for a leaver, unless she alone was asked for."""
        return child == self.only or child not in self.leavers


def of_room(c: Connection, room: RoomRecord, only: int | None = None) -> Subject:
    """A room's people, or `only` one. A seat that was merged stands for the one that remains."""
    klass = None if room.class_id is None else class_by_id(c, room.class_id)
    kind = "practice done alone" if room.is_practice else "lesson report"
    title = f"{klass.name}: {kind}" if klass else "Lesson report"
    directory = read_directory(c, room.id)
    seats, only = directory.seats_of_pupils, only and directory.merged.get(only, only)
    pupils = pupils_of(c, klass.id, with_leavers=True) if klass else []
    seated = {seats[it.id]: it for it in pupils if it.id in seats}
    return Subject(
        title,
        [room],
        seats_in_room(c, room, directory.merged, only),
        directory.whole_names,
        class_id=None,
        merged=directory.merged,
        levels={seat: it.level or klass.level for seat, it in seated.items()} if klass else {},
        leavers=frozenset(seat for seat, it in seated.items() if it.left is not None),
        only=only,
    )


def of_class(
    c: Connection, klass: ClassRecord, first: date, last: date, only: int | None = None
) -> Subject:
    """A class from day `first` to day `last`, or `only` one pupil, without the others' practice."""

    def is_in_dates(room: RoomRecord) -> bool:
        return first <= date_played(room) <= last

    covers = None if (first, last) == (date.min, date.max) else is_in_dates
    pupils = pupils_of(c, klass.id, with_leavers=True)
    seats = seats_of_pupils(c, klass.id, only)
    practice = [it for it in seats.rooms.values() if it.is_practice and it.class_id == klass.id]
    rooms = in_order_played([*lessons_of_class(c, klass.id), *practice])
    return Subject(
        f"{klass.name}: class report",
        list(filter(covers, rooms)),
        seats.within(covers),
        whole_names(c, pupils),
        class_id=klass.id,
        merged=merged_pupils(c, klass.id),
        levels={pupil.id: pupil.level or klass.level for pupil in pupils},
        leavers=frozenset(pupil.id for pupil in pupils if pupil.left is not None),
        covers=covers,
        only=only,
    )


def names_reported(c: Connection, subject: Subject, with_results: Container[int]) -> dict[int, str]:
    names = {id: name for id, name in subject.names.items() if subject.only in (None, id)}
    if subject.by_pupil:
        return {id: it for id, it in names.items() if id in with_results or subject.is_to_teach(id)}
    if subject.only is None:
        # A room's people include its host, who has no results.
        labels = read_directory(c, subject.rooms[0].id).labels
        names = {id: name for id, name in names.items() if id in with_results or labels[id].pupil}
    return names


def verdicts_of(c: Connection, subject: Subject) -> dict[int, Verdicts]:
    """The verdicts on the subject's children, by the same ids as its names."""
    if subject.class_id is not None:
        judged = judged_alone(c, subject.class_id, subject.seats)
        return beside_the_class(c, subject.class_id, judged, subject.covers)
    room = subject.rooms[0]
    directory = read_directory(c, room.id)
    levels: dict[int, Level | None] = {}
    if any(label.pupil is None for label in directory.labels.values()):
        # The level of a child who is in no class is only in the room's log.
        with suppress(LogError):
            state, _ = read_room(c, room.id)
            levels = {person.id: state.level_of(person) for person in state.people.values()}
    return peoples_verdicts(c, room, directory, levels, subject.only)


def learners_of(c: Connection, subject: Subject) -> list[Learner]:
    results = results_of(c, subject.seats)
    names = names_reported(c, subject, results)
    return learners(names, results, verdicts_of(c, subject), set(subject.scope.rooms))
