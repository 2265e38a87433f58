"""Proposing to a teacher that a child move up or down a level, to harder or easier sums.

Each of her sums of the kind that her level brings earns or loses points. They are added from the
latest backwards, to find the run of sums that makes the best case. The points are in the ratio by
which a right and a wrong answer tell a child who has mastered such sums (94% right) or is lost in
them (45%) from one who is learning (75%).
"""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from ninetynine.learning.counting import counting_in, may_be_counted
from ninetynine.learning.done import DoneSum
from ninetynine.learning.levels import LADDER, Level, level_of_sum


class _Scoring(NamedTuple):
    """The points that each answer gives towards a move, and the totals that justify the move."""

    per_right: int
    per_wrong: int
    needed_overall: int
    """The points needed from all her sums since she came to the level."""
    needed_lately: int
    """The points needed from only her latest sums: more, since some run may be good by luck."""


_UP = _Scoring(per_right=1, per_wrong=-6, needed_overall=18, needed_lately=34)
_DOWN = _Scoring(per_right=-2, per_wrong=3, needed_overall=9, needed_lately=30)
"""A move down needs less evidence than a move up, since a lesson spent lost costs more."""
_DOWN_AGAIN = _DOWN._replace(needed_overall=20)
"""The scoring for a child who earned her move up, and may just have had a bad start."""
_FEWEST_SUMS = 8


class Proposal(NamedTuple):
    """A proposed move from `level` to the level `to`."""

    level: Level
    to: Level
    sums: list[DoneSum]
    """The sums that justify the move, oldest first."""


def propose(
    level: Level, sums: Sequence[DoneSum], *, leans_on_help: bool, came_up: bool = False
) -> Proposal | None:
    """The move that a child's answers justify, or None if she should stay at her level.

    `sums` are her first, unaided answers since she came to the level, oldest first. `came_up` says
    that she came from the level below. She is not moved up while she leans on help or counts on.
    """
    at, own = LADDER.index(level), [done for done in sums if level_of_sum(done) == level]
    if len(own) < _FEWEST_SUMS:
        return None
    if at > 0 and (run := _convincing_run(own, _DOWN_AGAIN if came_up else _DOWN)):
        return Proposal(level, LADDER[at - 1], run)
    if at + 1 < len(LADDER) and not leans_on_help and (run := _convincing_run(own, _UP)):
        still_counts = counting_in([done for done in run if may_be_counted(done)])
        return None if still_counts else Proposal(level, LADDER[at + 1], run)
    return None


def _convincing_run(sums: list[DoneSum], scoring: _Scoring) -> list[DoneSum]:
    """The sums that earn enough points: all of them, or the best run of the latest, or none."""
    points = (scoring.per_wrong if done.slips else scoring.per_right for done in reversed(sums))
    by_length = list(accumulate(points, initial=0))
    if by_length[-1] >= scoring.needed_overall:
        return sums
    best = max(by_length)
    return sums[-by_length.index(best) :] if best >= scoring.needed_lately else []
