"""Adds up pupils' calls (the counts that they announced) for reports and exports.

A subject is whoever a result is about: a person of one room, or a pupil across rooms.
"""

from collections.abc import Mapping, Sequence
from functools import partial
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
from ninetynine.store.classes.digests import Fold
from ninetynine.store.classes.recent import recent
from ninetynine.store.classes.seats import Seats
from ninetynine.store.classes.sittings import IN_BATCH, values_for
from ninetynine.store.database import schema
from ninetynine.store.rooms.report_rows import call_from

_calls, _people = schema.calls.c, schema.people.c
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


def results_of(c: Connection, seats: Seats) -> dict[int, Results]:
    """Each subject's calls in these seats, added up, without those of earlier classes.

    A subject who has made none is left out.
    """
    found = recent(c, "results", seats.in_own_class, partial(RESULTS.over, c))
    return {who: results for who, results in found.items() if results != Results()}


_GROUPS = (_calls.room, _calls.person, _calls.kind, _calls.helped, _calls.skill, _calls.source)
_PAST_TWENTY = func.count().filter((_calls.count > 20) | (_calls.result > 20))
_TOTALS = select(*_GROUPS, *_SCORE_AND_TIME, func.max(_calls.count), _PAST_TWENTY)
_TOTALS = _TOTALS.where(*IN_BATCH).group_by(*_GROUPS)


def _add_totals(c: Connection, found: Mapping[int, Results], seats: Seats) -> None:
    """Add the counts and times of the calls in these seats to each subject's results."""
    for batch in seats.batches():
        for room, person, *group in c.execute(_TOTALS, values_for(batch)).all():
            if (who := batch.get((room, person))) is not None:
                _add_group(found[who], group, is_alone=seats.rooms[room].is_practice)


def _add_group(results: Results, group: list[Any], *, is_alone: bool) -> None:
    kind, helped, skill, source, right, calls, timed, ms, highest, larger = group
    score = Score(right, calls)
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
        before = results.scores.get(skill)
        results.scores[skill] = before.plus(score) if before else score
        results.alone = results.alone.plus(score) if is_alone else results.alone
        results.ranges |= {(skill, larger > 0), (skill, larger == calls)}
        results.sources[source] = results.sources.get(source, 0) + calls
        results.timed += timed
        results.total_ms += int(ms or 0)


RESULTS = Fold("results", Results, _add_totals)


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


def round_scores(c: Connection, seats: Seats) -> list[RoundScore]:
    """The scores in these seats, room by room, and in the order in which they were begun."""
    groups = (_calls.room, _calls.round, _calls.source == literal_column("'heard'"), _calls.person)
    query = select(*groups, *_SCORE_AND_TIME).where(*IN_BATCH, IS_UNAIDED)
    query = query.group_by(*groups).order_by(_calls.room, func.min(_calls.number))
    return [
        RoundScore(room, round, is_heard, person, Score(right, total), timed, int(ms or 0))
        for batch in seats.batches()
        for room, round, is_heard, person, right, total, timed, ms in c.execute(
            query, values_for(batch)
        )
        if (room, person) in batch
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
