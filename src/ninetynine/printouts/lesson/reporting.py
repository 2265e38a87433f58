"""Builds a teacher's pages from stored results: reports, a pupil's page, worksheets and a slide.

These functions query the database, and so are run off the event loop.
"""

from collections.abc import Callable, Iterable
from functools import reduce
from itertools import count, groupby, islice
from random import Random
from typing import NamedTuple

from sqlalchemy import Connection

from ninetynine.insight.lesson.learners import Learner, groups_of, sums_by_source
from ninetynine.insight.lesson.pace import TablePace, table_paces
from ninetynine.insight.lesson.worksheets import worksheet
from ninetynine.learning.done import ENOUGH, FEW, Score
from ninetynine.learning.levels import LEVEL_RANGES
from ninetynine.learning.objectives import CURRICULA, objectives_for
from ninetynine.learning.tomorrow import TeachingGroup
from ninetynine.printouts.dates import date_played, day_and_month
from ninetynine.printouts.lesson.subject import Subject, learners_of
from ninetynine.printouts.rendering import Printout, printout
from ninetynine.rooms.people.directory import Directory
from ninetynine.store.classes.results import RoundScore, round_scores
from ninetynine.store.rooms.log import read_directory
from ninetynine.store.rooms.report_rows import callers_of, recorded_rounds, rounds_of
from ninetynine.store.rooms.rooms import RoomRecord
from ninetynine.sums.skills import SKILLS, Within

_LESSONS_OF_PACE = 10
_ROOMS_OF_A_PUPIL = 40
"""How many of a pupil's latest lessons and practices her page charts and lists."""


def report(
    c: Connection,
    subject: Subject,
    found: list[Learner],
    link_to: Callable[[int], str],
    pace_ms: int | None,
) -> Printout:
    """The report on a lesson's or a class's learners. `link_to` gives one child's address."""
    played = _latest_paces(c, subject, pace_ms)
    carried = [it for it in found if _has_earlier_class(it, subject)]
    just_carried = {it.id for it in carried if not it.attempts}
    met = (met for learner in found for met in learner.results.ranges)
    last, seats = [], Directory()
    if played:
        room = played[-1][0].id
        last = table_paces(rounds_of(c, [room])[room], pace_ms, callers_of(c, room))
        seats = read_directory(c, room)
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
        within=_hardest_range(found),
        just_carried=just_carried,
        partly_carried=len(carried) - len(just_carried),
        groups=groups_of((it for it in found if subject.is_to_teach(it.id)), also=just_carried),
        sources=sums_by_source(found),
        few=FEW,
        paces=last,
        players_of=lambda pace: dict.fromkeys(filter(None, map(seats.short_name, pace.people))),
        lessons=[(room, sum(on_pace), len(on_pace)) for room, on_pace in verdicts],
        link_to=link_to,
        curriculum=CURRICULA[subject.curriculum],
        objectives=objectives_for(subject.curriculum, met),
    )


def _has_earlier_class(learner: Learner, subject: Subject) -> bool:
    """True if a class's verdicts on a pupil rest on any sums that she did in another class."""
    rooms = (subject.seats.rooms[it.room] for it in learner.verdicts.sittings if it.unaided)
    return subject.by_pupil and any(room.class_id != subject.class_id for room in rooms)


def _latest_paces(
    c: Connection, subject: Subject, pace_ms: int | None
) -> list[tuple[RoomRecord, list[TablePace]]]:
    """The latest few lessons in which rounds were played, oldest first, with each table's pace."""
    paces = (
        (room, table_paces(rounds_of(c, [room.id])[room.id], pace_ms))
        for room in reversed(subject.lessons)
    )
    return list(islice((it for it in paces if it[1]), _LESSONS_OF_PACE))[::-1]


def _hardest_range(found: list[Learner]) -> Within:
    """The range from which a table of skills takes its examples."""
    levels = (learner.verdicts.level for learner in found if learner.attempts)
    return max((LEVEL_RANGES[level] if level else 99 for level in levels), default=99)


class _Point(NamedTuple):
    """One point on a pupil's charts."""

    label: str
    percent: float
    seconds: float | None
    sums: int
    """The fewest sums behind either figure."""


def _point(label: str, rounds: list[RoundScore]) -> _Point:
    timed = sum(round.timed for round in rounds)
    score = reduce(Score.plus, (round.score for round in rounds))
    seconds = sum(round.total_ms for round in rounds) / timed / 1000 if timed else None
    return _Point(label, 100 * score.right / score.total, seconds, timed or score.total)


def _titled(rounds: Iterable[RoundScore]) -> list[tuple[str, RoundScore]]:
    """One lesson's scores, each with its title. Her rounds are numbered from 1."""
    numbers = count(1)
    return [
        (f"Round {next(numbers)}" if it.round else "Heard" if it.is_heard else "Quick sums", it)
        for it in rounds
    ]


def pupil_page(c: Connection, subject: Subject, room_path: str, dates: str = "") -> Printout | None:
    """The page on one child, or None.

    Its charts go by lesson, or by round if there is one lesson.
    """
    found, seats = learners_of(c, subject), subject.seats
    if not found:
        return None
    hers = list(dict.fromkeys(room for room, _ in seats.in_own_class.of.get(found[0].id, ())))
    latest = set(hers[-_ROOMS_OF_A_PUPIL:])
    scores = groupby(round_scores(c, seats.within(lambda it: it.id in latest)), lambda it: it.room)
    titled = {room: _titled(rounds) for room, rounds in scores}
    lessons = [(room, titled[room.id]) for room in subject.rooms if room.id in titled]
    if len(lessons) == 1:
        points = [_point(title, [round]) for title, round in lessons[0][1]]
    else:
        points = [
            _point(day_and_month(date_played(room)), [round for _, round in rounds])
            for room, rounds in lessons
        ]
    ranges = found[0].results.ranges
    return printout(
        "lesson/pupil.html",
        found[0].name,
        when=subject.when,
        rehearsal=subject.rehearsal,
        learner=found[0],
        has_earlier_class=_has_earlier_class(found[0], subject),
        within=_hardest_range(found),
        level=subject.levels.get(found[0].id),
        curriculum=CURRICULA[subject.curriculum],
        objectives_of=lambda skill: objectives_for(
            subject.curriculum, (met for met in ranges if met[0] == skill)
        ),
        sources=sums_by_source(found),
        points=points,
        enough=ENOUGH,
        lessons=lessons,
        has_earlier=len(hers) > len(latest),
        has_rounds=any(it.round for _, rounds in lessons for _, it in rounds),
        recorded=recorded_rounds(c, [room.id for room, _ in lessons]),
        room_path=room_path,
        dates=dates,
    )


def worksheets(c: Connection, subject: Subject, group: TeachingGroup | None = None) -> Printout:
    """A worksheet for each child, or for each who is to be taught with a `group`.

    Equal results give equal sheets, so a key printed later still fits.
    """
    sheets = [
        (it, worksheet(it, rng, subject.levels.get(it.id), group and group.focus_for(it.id)))
        for it in learners_of(c, subject)
        if subject.is_to_teach(it.id)
        if group is None or group.is_everyone or it.id in group.children
        for rng in [Random(f"{it.id} {it.score}")]
    ]
    return printout(
        "lesson/worksheets.html", "Practice sheets", sheets=sheets, rehearsal=subject.rehearsal
    )
