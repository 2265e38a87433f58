"""Choosing a child's next sum where she will do only a few, at a table device or a station.

`choosing.py` mixes practice with finding out, which suits a child who does fifty. With a handful,
each must be the one that tells most: a miss is followed up at once, until it is a need or a slip.
"""

from collections.abc import Sequence
from random import Random

from ninetynine.learning.child import ChildModel
from ninetynine.learning.choosing import next_sum, not_asked_lately
from ninetynine.learning.done import Score
from ninetynine.learning.estimate import WeaknessEstimate
from ninetynine.learning.needs import has_shown_enough
from ninetynine.learning.sum_pools import SumPool

_SUSPECTED, _SETTLED = 0.04, 0.8
"""A weakness that has shown is followed up from the first chance, until it reaches the second."""
_LATELY, _MOST_MISSED = 4, 3
"""After missing so many of her latest few sums, she is given one that she can do."""


def is_in_doubt(model: ChildModel) -> bool:
    """True if she has missed something that one or two more sums would show to be a need or not."""
    return any(it.chance > _SUSPECTED and _is_open(it) for it in model.shown)


def _is_open(estimate: WeaknessEstimate) -> bool:
    return estimate.chance < _SETTLED or not has_shown_enough(estimate)


def telling_sum(model: ChildModel, pools: Sequence[SumPool], rng: Random) -> tuple[int, int]:
    """The count and the amount of the sum whose answer would tell most about her."""
    lately = Score.of(model.sums[-_LATELY:])
    if lately.wrong >= _MOST_MISSED:
        return next_sum(model, pools, rng, so_far=lately)
    hardest = max(pool.kind.within for pool in pools)
    chances, estimates = model.chances(hardest), model.estimates_within(hardest)

    def doubt(pool: SumPool) -> float:
        """The number of needs that she probably has, are not yet named, and this sum can show."""
        return sum(chances[it] for it in pool.weaknesses if _is_open(estimates[it]))

    of_range = [pool for pool in pools if pool.kind.within == hardest]
    return not_asked_lately(model, max(of_range, key=doubt), rng)
