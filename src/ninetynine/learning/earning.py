"""The evidence on which a child earns a skill, for which her creature gains a prize.

`verdicts.earned_over` decides. This file finds, cheaply, the moments that are worth judging.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ninetynine.learning.done import DoneSum
from ninetynine.learning.history import Sitting
from ninetynine.learning.levels import LADDER, LEVEL_RANGES, Level
from ninetynine.learning.then_and_now import Sums
from ninetynine.sums.skills import Skill, Within

_LATEST = 30
_RIGHT_TO_EARN, _A_MISS_COSTS = 12, 5
"""So 12 of 12 are enough, or 27 of 30. It is more than it takes to be secure for now, since every
room is another chance of luck.
"""
_SHARE_OF_HER_RANGE = 1 / 3
"""She is judged in the hardest range that had this share of a room's sums."""


class Earned(NamedTuple):
    """The verdict that a child was secure in a skill when she left a room. It stays true."""

    room: int
    sums: Sums
    """Her latest sums of the skill at that time."""


class Occasion(NamedTuple):
    """The end of a room in which a child may have earned some skills."""

    sittings: int
    """How many of her sittings were over by then."""
    level: Level
    """The level whose sums she did there."""
    skills: set[Skill]


def enough_to_earn(sums: Sequence[DoneSum]) -> Sums | None:
    """The latest of her sums of one kind, if they are good enough."""
    latest = Sums(list(sums[-_LATEST:]))
    right, wrong = latest.score.right, latest.score.wrong
    return latest if right - _A_MISS_COSTS * wrong >= _RIGHT_TO_EARN else None


def occasions_in(sittings: Sequence[Sitting]) -> Iterator[Occasion]:
    """The rooms after which her latest sums were good enough in a skill that she did there."""
    so_far: dict[tuple[Skill, Within], list[DoneSum]] = defaultdict(list)
    for over, sitting in enumerate(sittings, 1):
        sums = [done for done in sitting.unaided if done.skill != "card-rule"]
        if not sums:
            continue
        for done in sums:
            so_far[done.skill, done.within].append(done)
        ranges = Counter(done.within for done in sums)
        hers = max(it for it in ranges if ranges[it] >= _SHARE_OF_HER_RANGE * len(sums))
        kinds = {(done.skill, done.within) for done in sums if done.within <= hers}
        skills = {it[0] for it in kinds if enough_to_earn(so_far[it])}
        yield Occasion(over, [it for it in LADDER if LEVEL_RANGES[it] == hers][-1], skills)
