"""Reads pupils' calls (the counts that they announced) for reports and exports.

The database does the adding up, so that a year costs Python no more than a lesson. A subject is
whoever a result is about: a person of one room, or a pupil across rooms.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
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
from ninetynine.learning.child import REMEMBERED
from ninetynine.learning.done import DoneSum, Score
from ninetynine.rooms.report_rows import FIRST_CALLS, CallRow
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
    """Each subject's results.

    Single calls are read only as far back as the model of a child looks.
    """
    parts = scope.in_parts()
    found: dict[int, Results] = {}
    for part in parts:
        add_totals(c, part, found)
    for part in reversed(parts):
        if not needing_older_calls(found):
            break
        add_latest(c, part, found)
    put_in_order(found)
    return found


def needing_older_calls(found: Mapping[int, Results]) -> set[int]:
    """The subjects for whom `add_latest` must look further back."""
    return {
        who
        for who, results in found.items()
        for to_find in [min(REMEMBERED, _unaided(results))]
        if len(results.latest) < to_find or not to_find
    }


def add_latest(c: Connection, part: Scope, found: Mapping[int, Results]) -> None:
    """Add the single calls in `part` to the results that still need some.

    Call this after `add_totals` has seen every part. Pass the newest part first, and call
    `put_in_order` at the end.
    """
    wanted = needing_older_calls(found)
    for room, seats in sorted(_seats(c, part).items(), reverse=True):
        wanting = {person: who for person, who in seats.items() if who in wanted}
        if not wanting:
            continue
        for person, helped, done in _first_calls(c, room, wanting):
            if not helped:
                found[wanting[person]].latest.append(done)
            elif done.slips:
                found[wanting[person]].wrong_with_help.append(done)
        wanted = needing_older_calls(found)


def put_in_order(found: Mapping[int, Results]) -> None:
    """Trim the calls that `add_latest` gathered, and put them oldest first."""
    for results in found.values():
        results.latest = results.latest[:REMEMBERED][::-1]
        results.wrong_with_help.reverse()


class SumsInRoom(NamedTuple):
    """One subject's first attempts at sums in one room."""

    room: int
    unaided: list[DoneSum]
    helped: list[DoneSum]


def sums_by_room(c: Connection, scope: Scope) -> dict[int, list[SumsInRoom]]:
    """Each subject's sums, for the rooms in which she did any. Rooms and sums are oldest first."""
    found: dict[int, list[SumsInRoom]] = defaultdict(list)
    for room, seats in sorted(_seats(c, scope).items()):
        for person, helped, done in reversed(list(_first_calls(c, room, seats))):
            theirs = found[seats[person]]
            if not theirs or theirs[-1].room != room:
                theirs.append(SumsInRoom(room, [], []))
            (theirs[-1].helped if helped else theirs[-1].unaided).append(done)
    return dict(found)


def _seats(c: Connection, scope: Scope) -> dict[int, dict[int, int]]:
    """The subject for each room and person. In a join, SQLite would look it up for every call."""
    query = select(_people.room, _people.person, scope.subject)
    found: dict[int, dict[int, int]] = defaultdict(dict)
    for room, person, who in c.execute(query.where(_people.room.in_(scope.rooms), scope.whose)):
        found[room][person] = who
    return found


def _unaided(results: Results) -> int:
    return sum(score.total for score in results.scores.values())


def _first_calls(
    c: Connection, room: int, people: Collection[int]
) -> Iterator[tuple[int, bool, DoneSum]]:
    """A room's first attempts, the newest first, each with its person and whether it was helped."""
    columns = (_calls[name] for name in DoneSum.__struct_fields__)
    query = select(_calls.person, _calls.helped, *columns).where(
        _calls.room == room, _calls.person.in_(list(people)), _calls.kind.in_(FIRST_CALLS)
    )
    for row in c.execute(query.order_by(_calls.number.desc())).all():
        person, helped, count, amount, result, call, skill, slips, ms, card = row
        done = DoneSum(
            count=count,
            amount=amount,
            result=result,
            call=call,
            skill=skill,
            slips=tuple(slips.split()),
            ms=ms,
            card=card,
        )
        yield person, helped, done


def add_totals(c: Connection, part: Scope, found: dict[int, Results]) -> None:
    """Add the counts and times of the calls in `part` to each subject's results."""
    groups = (part.subject, _calls.kind, _calls.helped, _calls.skill)
    past_twenty = func.count().filter((_calls.count > 20) | (_calls.result > 20))
    sums = (*_SCORE_AND_TIME, func.max(_calls.count), past_twenty)
    rows = c.execute(part.select(*groups, *sums).group_by(*groups)).all()
    for subject, kind, helped, skill, right, calls, timed, ms, highest, larger in rows:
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
            results.helped_with[skill] += calls
        else:
            results.scores[skill] = results.scores.get(skill, Score()).plus(score)
            results.ranges |= {(skill, larger > 0), (skill, larger == calls)}
            results.timed += timed
            results.total_ms += int(ms or 0)


class RoundScore(NamedTuple):
    """One person's unaided first attempts in one round.

    `total_ms` is the time of the `timed` ones.
    """

    room: int
    round: int
    person: int
    score: Score
    timed: int
    total_ms: int


def round_scores(c: Connection, scope: Scope) -> list[RoundScore]:
    groups = (_calls.room, _calls.round, _calls.person)
    query = scope.select(*groups, *_SCORE_AND_TIME).where(IS_UNAIDED)
    query = query.group_by(*groups).order_by(*groups)
    return [
        RoundScore(room, round, person, Score(right, total), timed, int(ms or 0))
        for room, round, person, right, total, timed, ms in c.execute(query)
    ]


def calls_after(
    c: Connection, room: Scope, *, after: int, most: int
) -> list[tuple[int, CallRow, int | None]]:
    """The next calls in a scope of one room, by number, each with its subject and time of day."""
    query = room.select(schema.calls, room.subject).where(_calls.number > after)
    rows = c.execute(query.order_by(_calls.number).limit(most)).all()
    return [(row[-1], call_from(row), row.wall) for row in rows]
