"""Builds a teacher's pages from stored results: reports, a pupil's page, worksheets and a slide.

These functions query the database, and so are run off the event loop.
"""

from collections.abc import Callable, Container
from dataclasses import dataclass
from datetime import date
from itertools import groupby
from random import Random
from typing import NamedTuple

import msgspec
from markupsafe import Markup
from sqlalchemy import Connection

from ninetynine.insight.lesson.learners import Learner, commonest_slip, groups_of, learners
from ninetynine.insight.lesson.pace import table_paces
from ninetynine.insight.lesson.worksheets import exercises
from ninetynine.learning.done import Score
from ninetynine.learning.levels import Level
from ninetynine.learning.objectives import CURRICULA, Curriculum, objectives_for
from ninetynine.printouts.dates import date_played, day_and_month, day_played
from ninetynine.printouts.rendering import Printout, fragment, printout
from ninetynine.rooms.people.directory import Directory
from ninetynine.store.classes.classes import ClassRecord, class_by_id, pupils_of, whole_names
from ninetynine.store.classes.merges import merged_pupils
from ninetynine.store.classes.progress import practice_in
from ninetynine.store.classes.results import RoundScore, Scope, results_of, round_scores
from ninetynine.store.rooms.log import read_directory
from ninetynine.store.rooms.report_rows import callers_of, recorded_rounds, rounds_of
from ninetynine.store.rooms.rooms import RoomRecord, rooms_of_class
from ninetynine.sums.number_line import jumps_to
from ninetynine.sums.skills import SKILLS


@dataclass(frozen=True)
class Subject:
    """What a report is about: the people of one room, or a class's pupils across rooms."""

    title: str
    rooms: list[RoomRecord]
    """The rooms to report on, the oldest first."""
    names: dict[int, str]
    by_pupil: bool
    """True if the ids here are those of pupils, and False if they are those of one room's people.
    """
    merged: dict[int, int]
    """For each id that was merged, the id for which its results count."""
    levels: dict[int, Level]
    """The present level of each person who is a pupil."""
    curriculum: Curriculum = "common-core"
    only: int | None = None
    """The id of the one child to report on, or None for all."""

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
        by_pupil=False,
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
    return Subject(title, rooms, names, by_pupil=True, merged=merged, levels=_levels(c, klass))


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


def _learners(c: Connection, subject: Subject) -> list[Learner]:
    results = results_of(c, subject.scope)
    return learners(names_reported(c, subject, results), results)


def report(
    c: Connection, subject: Subject, link_to: Callable[[int], str], pace_ms: int | None
) -> Printout:
    """The report on a lesson or a class. `link_to` gives the address of one child's page."""
    found, rounds = _learners(c, subject), rounds_of(c, [room.id for room in subject.lessons])
    paces = [(room, table_paces(rounds[room.id], pace_ms)) for room in subject.lessons]
    met = (met for learner in found for met in learner.results.ranges)
    played = [(room, tables) for room, tables in paces if tables]
    last, seats = [], Directory()
    if played:
        room = played[-1][0].id
        last, seats = (
            table_paces(rounds[room], pace_ms, callers_of(c, room)),
            read_directory(c, room),
        )
    verdicts = [
        (room, [table.on_pace for table in tables if table.on_pace is not None])
        for room, tables in played
    ]
    return printout(
        "lesson/report.html",
        subject.title,
        when=subject.when,
        rehearsal=subject.rehearsal,
        one_lesson=not subject.by_pupil,
        learners=found,
        skills=[skill for skill in SKILLS if any(skill in it.results.scores for it in found)],
        groups=groups_of(found),
        paces=last,
        players_of=lambda pace: dict.fromkeys(filter(None, map(seats.short_name, pace.people))),
        lessons=[(room, sum(on_pace), len(on_pace)) for room, on_pace in verdicts],
        link_to=link_to,
        alone=done_alone(c, subject),
        curriculum=CURRICULA[subject.curriculum],
        objectives=objectives_for(subject.curriculum, met),
    )


class _Point(NamedTuple):
    """One point on a pupil's charts."""

    label: str
    percent: float
    seconds: float | None


def _point(label: str, rounds: list[RoundScore]) -> _Point:
    timed = sum(round.timed for round in rounds)
    return _Point(
        label,
        100
        * sum(round.score.right for round in rounds)
        / sum(round.score.total for round in rounds),
        sum(round.total_ms for round in rounds) / timed / 1000 if timed else None,
    )


def pupil_page(c: Connection, subject: Subject, room_path: str, dates: str = "") -> Printout | None:
    """The page on one child, or None.

    Its charts go by lesson, or by round if there is one lesson.
    """
    found = _learners(c, subject)
    if not found:
        return None
    rooms = {room.id: room for room in subject.rooms}
    scores = groupby(round_scores(c, subject.scope), lambda score: score.room)
    lessons = [(rooms[room], list(rounds)) for room, rounds in scores]
    if len(lessons) == 1:
        # Quick sums have no round, and come first.
        numbered = enumerate(lessons[0][1], 1 if lessons[0][1][0].round else 0)
        points = [_point(f"Round {n}" if n else "Quick sums", [round]) for n, round in numbered]
    else:
        points = [_point(day_and_month(date_played(room)), rounds) for room, rounds in lessons]
    ranges = found[0].results.ranges
    return printout(
        "lesson/pupil.html",
        found[0].name,
        when=subject.when,
        rehearsal=subject.rehearsal,
        learner=found[0],
        level=subject.levels.get(found[0].id),
        alone=done_alone(c, subject).get(found[0].id),
        curriculum=CURRICULA[subject.curriculum],
        objectives_of=lambda skill: objectives_for(
            subject.curriculum, (met for met in ranges if met[0] == skill)
        ),
        points=points,
        lessons=lessons,
        recorded=recorded_rounds(c, [room.id for room, _ in lessons]),
        room_path=room_path,
        dates=dates,
    )


def worksheets(c: Connection, subject: Subject) -> Printout:
    """A worksheet for each child.

    Equal results give equal sheets, so a key printed later still fits.
    """
    sheets = [
        (it, exercises(it, Random(f"{it.id} {it.score}"), subject.levels.get(it.id)))
        for it in _learners(c, subject)
    ]
    return printout(
        "lesson/worksheets.html", "Practice sheets", sheets=sheets, rehearsal=subject.rehearsal
    )


def need_slide(c: Connection, room: RoomRecord, topic: str, language: str) -> Markup:
    """A worked example, with no name, of a group's need or else of the commonest mistake."""
    found = _learners(c, of_room(c, room))
    example = next((it.example for it in groups_of(found) if it.topic == topic), None)
    if example is None and (slip := commonest_slip(learner.results for learner in found)):
        example = slip.example
    line = example and msgspec.to_builtins(jumps_to(example.count, example.result, example.amount))
    return fragment("lesson/need_slide.html", language, example=example, line=line)
