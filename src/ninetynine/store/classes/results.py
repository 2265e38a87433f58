"""Adds up pupils' calls (the counts that they announced) for reports and exports.

The database does the adding up, so that a year costs Python no more than a lesson. A subject is
whoever a result is about: a person of one room, or a pupil across rooms.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from sqlalchemy import (
    ColumnElement,
    Connection,
    Integer,
    Select,
    case,
    func,
    literal_column,
    select,
)

from ninetynine.insight.lesson.learners import Results
from ninetynine.learning.done import Score
from ninetynine.rooms.report_rows import CallRow
from ninetynine.store.classes.call_filters import IS_CALLER, IS_UNAIDED, RIGHT_CALLS
from ninetynine.store.database import schema
from ninetynine.store.rooms.report_rows import call_from

_calls, _people = schema.calls.c, schema.people.c
_ROOMS_A_QUERY = 8
"""The most rooms that one query adds up, since sorting grows faster than the data does."""
_SCORE_AND_TIME = (RIGHT_CALLS, func.count(), func.count(_calls.ms), func.sum(_calls.ms))


def _number(value: int) -> ColumnElement[int]:
    return literal_column(f"{value:d}", Integer)


class Scope(NamedTuple):
    """Which calls to read, and whether to group them by person or by pupil."""

    rooms: Sequence[int]
    by_pupil: bool = False
    only: int | None = None
    """The one subject to read, or None for all."""
    merged: Mapping[int, int] | None = None
    """For each subject who was merged, the subject for whom her calls count."""

    @property
    def subject(self) -> ColumnElement[Any]:
        """The SQL expression for the subject of a row of `people`."""
        column = _people.pupil if self.by_pupil else _people.person
        if not self.merged:
            return column
        # The numbers are literals, since PostgreSQL cannot tell that parameters in GROUP BY equal
        # those in SELECT.
        others = [(column == _number(one), _number(to)) for one, to in self.merged.items()]
        return case(*others, else_=column)

    @property
    def whose(self) -> ColumnElement[bool]:
        return self.subject.is_not(None) if self.only is None else self.subject == self.only

    def select(self, *columns: Any) -> Select[*tuple[Any, ...]]:
        query = select(*columns).select_from(schema.calls).join(schema.people, IS_CALLER)
        return query.where(_calls.room.in_(self.rooms), self.whose)

    def in_parts(self) -> list["Scope"]:
        """This scope split into scopes of a few rooms each, the oldest first."""
        rooms = sorted(self.rooms)
        starts = range(0, len(rooms), _ROOMS_A_QUERY)
        return [self._replace(rooms=rooms[first : first + _ROOMS_A_QUERY]) for first in starts]


def results_of(c: Connection, scope: Scope) -> dict[int, Results]:
    """Each subject's calls, added up."""
    found: dict[int, Results] = {}
    for part in scope.in_parts():
        add_totals(c, part, found)
    return found


def add_totals(c: Connection, part: Scope, found: dict[int, Results]) -> None:
    """Add the counts and times of the calls in `part` to each subject's results."""
    groups = (part.subject, _calls.kind, _calls.helped, _calls.skill, _calls.source)
    past_twenty = func.count().filter((_calls.count > 20) | (_calls.result > 20))
    sums = (*_SCORE_AND_TIME, func.max(_calls.count), past_twenty)
    rows = c.execute(part.select(*groups, *sums).group_by(*groups)).all()
    for subject, kind, helped, skill, source, right, calls, timed, ms, highest, larger in rows:
        results, score = found.setdefault(subject, Results()), Score(right, calls)
        results.highest = max(results.highest, highest)
        if kind == "misfit":
            results.misfits += calls
        elif kind == "cant-play":
            results.not_stuck += calls
        elif kind == "retry":
            results.second_tries = results.second_tries.plus(score)
        elif helped:
            results.helped = results.helped.plus(score)
        else:
            results.scores[skill] = results.scores.get(skill, Score()).plus(score)
            results.ranges |= {(skill, larger > 0), (skill, larger == calls)}
            results.sources[source] += calls
            results.timed += timed
            results.total_ms += int(ms or 0)


class RoundScore(NamedTuple):
    """One person's unaided first attempts in one round, or of one kind outside any round.

    `total_ms` is the time of the `timed` ones.
    """

    room: int
    round: int
    is_heard: bool
    """True for the calls that a teacher noted. The others with no round are quick sums."""
    person: int
    score: Score
    timed: int
    total_ms: int


def round_scores(c: Connection, scope: Scope) -> list[RoundScore]:
    """The scores of each room in the order in which they were begun."""
    groups = (_calls.room, _calls.round, _calls.source == literal_column("'heard'"), _calls.person)
    query = scope.select(*groups, *_SCORE_AND_TIME).where(IS_UNAIDED)
    query = query.group_by(*groups).order_by(_calls.room, func.min(_calls.number))
    return [
        RoundScore(room, round, is_heard, person, Score(right, total), timed, int(ms or 0))
        for room, round, is_heard, person, right, total, timed, ms in c.execute(query)
    ]


def has_calls(c: Connection, scope: Scope) -> bool:
    return c.execute(scope.select(_calls.number).limit(1)).first() is not None


def calls_after(
    c: Connection, room: Scope, *, after: int, most: int
) -> list[tuple[int, CallRow, int | None]]:
    """The next calls in a scope of one room, by number, each with its subject and time of day."""
    query = room.select(schema.calls, room.subject).where(_calls.number > after)
    rows = c.execute(query.order_by(_calls.number).limit(most)).all()
    return [(row[-1], call_from(row), row.wall) for row in rows]
