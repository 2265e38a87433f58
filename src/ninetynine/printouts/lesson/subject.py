"""The subject of a report or an export: which rooms and children it covers, with their results.

These functions query the database, and so are run off the event loop.
"""

from collections.abc import Container
from contextlib import suppress
from dataclasses import dataclass
from datetime import date

from sqlalchemy import Connection

from ninetynine.insight.lesson.learners import Learner, learners
from ninetynine.learning.done import Score
from ninetynine.learning.levels import Level
from ninetynine.learning.objectives import Curriculum
from ninetynine.learning.verdicts import Verdicts
from ninetynine.printouts.dates import date_played, day_played
from ninetynine.rooms.log import LogError
from ninetynine.store.classes.classes import ClassRecord, class_by_id, pupils_of, whole_names
from ninetynine.store.classes.histories import peoples_verdicts, pupils_verdicts
from ninetynine.store.classes.merges import merged_pupils
from ninetynine.store.classes.progress import practice_in
from ninetynine.store.classes.results import Scope, results_of
from ninetynine.store.rooms.log import read_directory, read_room
from ninetynine.store.rooms.rooms import RoomRecord, rooms_of_class


@dataclass(frozen=True)
class Subject:
    """What a report is about: the people of one room, or a class's pupils across rooms."""

    title: str
    rooms: list[RoomRecord]
    """The rooms to report on, the oldest first."""
    names: dict[int, str]
    class_id: int | None
    """The class whose pupils' ids are used here, or None if they are of one room's people."""
    merged: dict[int, int]
    """For each id that was merged, the id for which its results count."""
    levels: dict[int, Level]
    """The present level of each person who is a pupil."""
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
        days = list(dict.fromkeys(map(day_played, self.rooms)))
        return " to ".join(days[:1] + days[1:][-1:]) or "No lessons in these dates"


def of_room(c: Connection, room: RoomRecord) -> Subject:
    klass = None if room.class_id is None else class_by_id(c, room.class_id)
    kind = "practice done alone" if room.is_practice else "lesson report"
    title = f"{klass.name}: {kind}" if klass else "Lesson report"
    directory = read_directory(c, room.id)
    seats, levels = directory.seats_of_pupils, _levels(c, klass) if klass else {}
    return Subject(
        title,
        [room],
        directory.whole_names,
        class_id=None,
        merged=directory.merged,
        levels={seats[pupil]: level for pupil, level in levels.items() if pupil in seats},
    )


def _levels(c: Connection, klass: ClassRecord) -> dict[int, Level]:
    return {pupil.id: pupil.level or klass.level for pupil in pupils_of(c, klass.id)}


def of_class(c: Connection, klass: ClassRecord, first: date, last: date) -> Subject:
    rooms = [
        room for room in reversed(rooms_of_class(c, klass.id)) if first <= date_played(room) <= last
    ]
    names = whole_names(pupils_of(c, klass.id))
    merged = merged_pupils(c, klass.id)
    title = f"{klass.name}: class report"
    return Subject(title, rooms, names, class_id=klass.id, merged=merged, levels=_levels(c, klass))


def done_alone(c: Connection, subject: Subject) -> dict[int, Score]:
    """Each child's score in practice, outside lessons."""
    found: dict[int, Score] = {}
    for _, pupil, score in practice_in(c, subject.rooms):
        who = subject.merged.get(pupil, pupil) if subject.by_pupil else min(subject.names)
        found[who] = found.get(who, Score()).plus(score)
    return found


def names_reported(c: Connection, subject: Subject, with_results: Container[int]) -> dict[int, str]:
    names = {id: name for id, name in subject.names.items() if subject.only in (None, id)}
    if not subject.by_pupil and subject.only is None:
        # A room's people include its host, who has no results.
        labels = read_directory(c, subject.rooms[0].id).labels
        names = {id: name for id, name in names.items() if id in with_results or labels[id].pupil}
    return names


def verdicts_of(c: Connection, subject: Subject) -> dict[int, Verdicts]:
    """The verdicts on the subject's children, by the same ids as its names."""
    if subject.class_id is not None:
        return pupils_verdicts(c, subject.class_id, subject.rooms, subject.only)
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
    results = results_of(c, subject.scope)
    names = names_reported(c, subject, results)
    return learners(names, results, verdicts_of(c, subject), set(subject.scope.rooms))
