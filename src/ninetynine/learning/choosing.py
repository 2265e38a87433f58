"""Choosing the next sum for a child to do by herself, such as while she waits for her turn.

The choice favours the kinds of sum about which her model is uncertain, and then those at which she
is weak. It holds hard sums back when needed, so that most of her answers are right.
"""

from collections.abc import Collection, Sequence
from functools import lru_cache
from random import Random

from ninetynine.learning.child import USUALLY_CARELESS, ChildModel
from ninetynine.learning.done import DoneSum, Score
from ninetynine.learning.estimate import STRONG_RATE
from ninetynine.learning.needs import SkillNeed
from ninetynine.learning.sum_pools import SumPool
from ninetynine.learning.weaknesses import WEAKNESSES, SumKind, Weakness, kind_of
from ninetynine.sums.skills import Skill

RIGHT_SHARE = 0.8
"""The share of right answers to aim for, so that bad luck seldom takes her below three in four."""
RETURNS_AFTER = 2
"""The number of other sums between a wrong answer and the next sum of its kind."""

_MISSES_WITHIN = 8
_WORTH_OF_A_WEAK_SUM = 0.05
"""The worth of a sum that she is surely weak at. The most uncertain sum is worth 0.25."""
_VARIETY = 0.004
_SETTLED = 0.9
_NEEDED_BEFORE = 30
"""The factor on the odds of a weakness that was named in her earlier lessons."""
_SAFE_MARGIN = 0.05
_NOT_AGAIN_WITHIN = 12


def next_sum(
    model: ChildModel,
    pools: Sequence[SumPool],
    rng: Random,
    *,
    so_far: Score,
    needed_before: Collection[SkillNeed] = (),
) -> tuple[int, int]:
    """The count and the amount of her next sum.

    `so_far` is her score on the sums that were chosen for her. `needed_before` has the needs that
    her earlier lessons showed, which are looked into first.
    """
    chances = model.chances()
    for weakness in _weaknesses_behind(tuple(needed_before)):
        odds = _NEEDED_BEFORE * chances[weakness]
        chances[weakness] = odds / (odds + 1 - chances[weakness])
    candidates = _easy_enough(pools, model, chances, so_far)
    due, resting = _missed(model.sums)
    if due or resting:
        returning = [pool for pool in candidates if pool.kind in due]
        candidates = (
            returning
            or [pool for pool in candidates if pool.kind.skill not in resting]
            or candidates
        )
    worth = [pool.share * _worth(pool, chances) for pool in candidates]
    [pool] = rng.choices(candidates, worth)
    lately = {(done.count, done.amount) for done in model.sums[-_NOT_AGAIN_WITHIN:]}
    picks = (pool.pick(rng) for _ in range(3))
    return next((pick for pick in picks if pick not in lately), None) or pool.pick(rng)


def weakness_at(model: ChildModel, pool: SumPool) -> float:
    """The chance of the likeliest weakness that a sum of this kind could show."""
    return max(map(model.chances().__getitem__, pool.weaknesses))


@lru_cache(maxsize=256)
def _weaknesses_behind(needs: tuple[SkillNeed, ...]) -> list[Weakness]:
    return [
        weakness
        for weakness in WEAKNESSES
        if any((skill, weakness.slip) in needs for skill in weakness.skills)
    ]


def _easy_enough(
    pools: Sequence[SumPool], model: ChildModel, chances: dict[Weakness, float], so_far: Score
) -> list[SumPool]:
    """The kinds of sum that should keep her at RIGHT_SHARE or, if none would, the easiest."""
    spare = so_far.right + 1 - USUALLY_CARELESS - RIGHT_SHARE * (so_far.total + 1)
    if spare >= STRONG_RATE:
        return list(pools)
    risks = {
        weakness: chance * model.estimates[weakness].rate for weakness, chance in chances.items()
    }
    risk_of = [max(map(risks.__getitem__, pool.weaknesses)) for pool in pools]
    bearable = max(spare, min(risk_of) + _SAFE_MARGIN)
    return [pool for pool, risk in zip(pools, risk_of, strict=True) if risk <= bearable]


def _missed(sums: Sequence[DoneSum]) -> tuple[set[SumKind], set[Skill]]:
    """The kinds of sum that she missed and should meet again now, and the skills missed too lately.

    Only a skill whose latest sum was wrong counts.
    """
    latest = {done.skill: (at, done) for at, done in enumerate(sums[-_MISSES_WITHIN:])}
    fresh_from = min(len(sums), _MISSES_WITHIN) - RETURNS_AFTER
    due, resting = set(), set()
    for at, done in latest.values():
        if done.slips and at >= fresh_from:
            resting.add(done.skill)
        elif done.slips:
            due.add(kind_of(done.skill, done.count, done.result))
    return due, resting


def _worth(pool: SumPool, chances: dict[Weakness, float]) -> float:
    """How useful a sum of this kind would be, as a weight for the random choice."""
    uncertain = likeliest = 0.0
    for weakness in pool.weaknesses:
        chance = chances[weakness]
        if chance < _SETTLED:
            uncertain += chance * (1 - chance)
        if chance > likeliest:
            likeliest = chance
    return uncertain + _WORTH_OF_A_WEAK_SUM * likeliest + _VARIETY
