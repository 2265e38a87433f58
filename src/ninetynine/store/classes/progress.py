"""A class's results over time, added up by the database: by lesson, by skill, and in practice."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from datetime import date
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace
from sqlalchemy import Connection, case, exists, func, select

from ninetynine.learning.done import Score
from ninetynine.rooms.goal import PastLesson, Term, term_after
from ninetynine.store.classes.call_filters import IS_CALLER, IS_IN_PLAY, IS_UNAIDED, RIGHT_CALLS
from ninetynine.store.classes.digests import digest_of
from ninetynine.store.database import schema
from ninetynine.store.rooms.rooms import LATEST_LESSONS, RoomRecord, lessons_of_class, version
from ninetynine.sums.skills import Skill

_calls, _people = schema.calls.c, schema.people.c
_LONGEST_SUM_MS = 60_000
"""The most that one sum's time counts for, so that a sum left on a screen does not skew a week."""


def term_of(c: Connection, class_id: int) -> Term:
    """A summary of the class's latest lessons, from which the next lesson's goal is set.

    Stations and a listening teacher catch only a part of the play, and so tell neither how fast a
    class is nor how long it played.
    """
    lessons = [it.id for it in lessons_of_class(c, class_id, LATEST_LESSONS)]
    query = select(
        func.count(_calls.person.distinct()),
        func.max(_calls.at) - func.min(_calls.at),
        RIGHT_CALLS,
        func.count().filter(_calls.kind.in_(("own", "check")), _calls.source == "screen"),
        func.count().filter(_calls.source == "table-device"),
    )
    in_play = _calls.kind != "misfit", IS_IN_PLAY, _calls.source.in_(("screen", "table-device"))
    query = query.where(_calls.room.in_(lessons), *in_play).group_by(_calls.room)
    past = [
        PastLesson(children, ms / 60_000, right, was_busy=between > 0, real_cards=tapped > 0)
        for children, ms, right, between, tapped in c.execute(query.order_by(_calls.room.desc()))
    ]
    goals = select(schema.classes.c.goals).where(schema.classes.c.id == class_id)
    rooms = select(schema.rooms.c.id).where(schema.rooms.c.class_id == class_id)
    has_sums = c.execute(select(exists().where(_calls.room.in_(rooms)))).scalar_one()
    return replace(term_after(past, c.execute(goals).scalar_one()), has_sums=bool(has_sums))


class SkillTotals(NamedTuple):
    """Pupils' first, unaided calls in one skill, added up. `total_ms` is for the `timed` ones."""

    score: Score
    timed: int
    total_ms: int


WeekTotals = dict[Skill, SkillTotals]


def skills_by_week(
    c: Connection, class_id: int, week_of: Mapping[int, date]
) -> dict[date, WeekTotals]:
    """The totals of a class's rooms, by the Monday that `week_of` gives for each."""
    rooms = schema.rooms.c
    pupils = select(func.count(_people.pupil)).where(_people.room == rooms.id).scalar_subquery()
    query = select(rooms.id, version(), pupils).order_by(rooms.id)
    query = query.where(rooms.class_id == class_id, rooms.id >= min(week_of, default=0))
    weeks: dict[date, dict[int, list[int]]] = defaultdict(dict)
    for room, *made_from in c.execute(query).all():
        if room in week_of:
            weeks[week_of[room]][room] = made_from
    return {
        monday: digest_of(
            c, class_id, f"week of {monday}", WeekTotals, its, partial(_skills, c, its)
        )
        for monday, its in weeks.items()
    }


def _skills(c: Connection, rooms: Collection[int]) -> WeekTotals:
    ms = case((_calls.ms > _LONGEST_SUM_MS, _LONGEST_SUM_MS), else_=_calls.ms)
    query = select(_calls.skill, RIGHT_CALLS, func.count(), func.count(_calls.ms), func.sum(ms))
    query = query.join(schema.people, IS_CALLER).group_by(_calls.skill)
    rows = c.execute(query.where(_calls.room.in_(rooms), _people.pupil.is_not(None), IS_UNAIDED))
    return {
        skill: SkillTotals(Score(right, total), timed, int(total_ms or 0))
        for skill, right, total, timed, total_ms in rows
    }


class Practice(NamedTuple):
    """One pupil's score in one practice room, where she played alone with bots."""

    room: RoomRecord
    pupil: int
    score: Score


def practice_in(c: Connection, rooms: Sequence[RoomRecord]) -> list[Practice]:
    """The practice among these rooms, in their order. A pupil may have been merged since."""
    alone = {room.id: room for room in rooms if room.is_practice}
    groups = (_calls.room, _people.pupil)
    query = select(*groups, RIGHT_CALLS, func.count()).join(schema.people, IS_CALLER)
    query = query.where(_calls.room.in_(alone), _people.pupil.is_not(None), IS_UNAIDED)
    places = {room: at for at, room in enumerate(alone)}
    rows = sorted(c.execute(query.group_by(*groups)), key=lambda row: places[row.room])
    return [Practice(alone[room], pupil, Score(right, total)) for room, pupil, right, total in rows]
