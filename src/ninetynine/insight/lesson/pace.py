"""Works out how long each table in a lesson takes over a round, for the teacher's report.

The lesson plan judges a table by this pace: it is on pace if its rounds end within a threshold.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from statistics import median
from typing import NamedTuple

from ninetynine.rooms.report_rows import RoundRow

_BEGUN_MS = 30_000
"""A round that is broken off sooner than this, with no turn timed, was only a change of plan."""

Callers = Mapping[tuple[int, int], Sequence[int]]
"""For each round and seat, the people who are credited with the calls made there."""


class TablePace(NamedTuple):
    """The pace of one group of players at one table."""

    table: int
    people: tuple[int, ...]
    rounds: int
    round_ms: int | None
    """The median length of the finished rounds."""
    turn_ms: int | None
    threshold_ms: int
    real_cards: bool
    longest_ms: int
    """The length of the longest round, finished or not."""
    is_untimed: bool
    """True for a table with no device, if the teacher tapped no table's rounds in this lesson."""

    @property
    def on_pace(self) -> bool | None:
        """Whether the table is within the threshold.

        None until a round has finished, or is known to have run over.
        """
        if self.is_untimed:
            return None
        if self.round_ms is None:
            return False if self.longest_ms > self.threshold_ms else None
        return self.round_ms <= self.threshold_ms


def table_paces(
    rounds: Iterable[RoundRow], threshold_ms: int | None = None, callers: Callers | None = None
) -> list[TablePace]:
    """The pace of each group that sat at each table.

    Regrouping, or another way of playing, starts a new group under the old table's number, but one
    person coming or going does not.
    """
    groups: dict[int, list[list[RoundRow]]] = defaultdict(list)
    any_tapped = False
    for round in rounds:
        any_tapped |= round.finished and _has_no_device(round)
        if round.sample or not (round.finished or round.turns or round.play_ms >= _BEGUN_MS):
            continue
        sittings = groups[round.table]
        if not sittings or not _same_group(sittings[-1][-1], round):
            sittings.append([])
        sittings[-1].append(round)
    return [
        _pace(sitting, threshold_ms, callers or {}, any_tapped)
        for table in sorted(groups)
        for sitting in groups[table]
    ]


def _has_no_device(round: RoundRow) -> bool:
    return round.real_cards and not round.turns


def _same_group(earlier: RoundRow, later: RoundRow) -> bool:
    if not (earlier.people or later.people):
        return earlier.seating == later.seating
    stayed = len(set(earlier.people) & set(later.people))
    smaller = min(len(earlier.people), len(later.people))
    ways = {(it.real_cards, _has_no_device(it)) for it in (earlier, later)}
    return len(ways) == 1 and stayed >= smaller - 1


def players_in(round: RoundRow, callers: Callers) -> Iterator[int]:
    """The people who played a round, as the teacher has corrected them. One may come twice."""
    for seat in round.players:
        yield from callers.get((round.round, seat), [seat])


def _pace(
    rounds: list[RoundRow], threshold_ms: int | None, callers: Callers, any_tapped: bool
) -> TablePace:
    times = [round.play_ms for round in rounds if round.finished]
    turns = sum(round.turns for round in rounds)
    people = (person for round in rounds for person in players_in(round, callers))
    return TablePace(
        table=rounds[-1].table,
        people=tuple(dict.fromkeys(people)),
        rounds=len(times),
        round_ms=int(median(times)) if times else None,
        turn_ms=sum(round.turn_ms for round in rounds) // turns if turns else None,
        threshold_ms=threshold_ms or rounds[-1].pace_ms,
        real_cards=rounds[-1].real_cards,
        longest_ms=max(round.play_ms for round in rounds),
        is_untimed=not any_tapped and all(map(_has_no_device, rounds)),
    )
