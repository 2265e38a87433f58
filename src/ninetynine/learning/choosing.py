"""Choosing the next sum for a child to do by herself, such as while she waits for her turn.

The choice favours the kinds of sum about which her model is uncertain, and then those at which she
is weak. It holds hard sums back when needed, so that most of her answers are right.
"""

from collections import defaultdict
from collections.abc import Sequence
from random import Random

from ninetynine.learning.child import USUALLY_CARELESS, ChildModel
from ninetynine.learning.done import DoneSum, Score
from ninetynine.learning.estimate import STRONG_RATE
from ninetynine.learning.levels import Level, level_of_skill
from ninetynine.learning.sum_pools import SumPool
from ninetynine.learning.weaknesses import SumKind, Weakness, kind_of
from ninetynine.sums.skills import Skill, Within

RIGHT_SHARE = 0.8
"""The share of right answers to aim for, so that bad luck seldom takes her below three in four."""
RETURNS_AFTER = 2
"""The number of other sums between a wrong answer and the next sum of its kind."""

_MISSES_WITHIN = 8
_WORTH_OF_A_WEAK_SUM = 0.05
"""The worth of a sum that she is surely weak at. The most uncertain sum is worth 0.25."""
_VARIETY = 0.004
_SETTLED = 0.9
_SAFE_MARGIN = 0.05
_NOT_AGAIN_WITHIN = 12


def next_sum(
    model: ChildModel, pools: Sequence[SumPool], rng: Random, *, so_far: Score
) -> tuple[int, int]:
    """The count and the amount of her next sum.

    `so_far` is her score on the sums that were chosen for her in this lesson.
    """
    due, resting = _missed(model.sums)
    candidates, chances = _easy_enough(_ranges(pools, due, rng), model, so_far)
    if due or resting:
        returning = [pool for pool in candidates if pool.kind in due]
        candidates = (
            returning
            or [pool for pool in candidates if pool.kind.skill not in resting]
            or candidates
        )
    worth = [pool.share * _worth(pool, chances) for pool in candidates]
    return not_asked_lately(model, rng.choices(candidates, worth)[0], rng)


def trial_sum(
    model: ChildModel, pools: Sequence[SumPool], level: Level, rng: Random
) -> tuple[int, int]:
    """The count and the amount of a sum that `level` brings, from among that level's pools.

    Her weaknesses do not steer the choice, so that a trial is a fair sample of the level.
    """
    brought = [it for it in pools if level_of_skill(it.kind.skill, it.kind.within) == level]
    return not_asked_lately(model, rng.choices(brought, [it.size for it in brought])[0], rng)


def weakness_at(model: ChildModel, pool: SumPool) -> float:
    """The chance of the likeliest weakness that a sum of this kind could show."""
    return max(map(model.chances(pool.kind.within).__getitem__, pool.weaknesses))


def not_asked_lately(model: ChildModel, pool: SumPool, rng: Random) -> tuple[int, int]:
    """A count and an amount from the pool, avoiding those of her latest sums."""
    lately = {(done.count, done.amount) for done in model.sums[-_NOT_AGAIN_WITHIN:]}
    picks = (pool.pick(rng) for _ in range(3))
    return next((pick for pick in picks if pick not in lately), None) or pool.pick(rng)


def _ranges(pools: Sequence[SumPool], due: set[SumKind], rng: Random) -> list[list[SumPool]]:
    """The pools of the range to ask from, and then those of each easier range.

    It is the range of a sum that is due again, or else most often the one that has most sums.
    """
    by_range: dict[Within, list[SumPool]] = defaultdict(list)
    for pool in pools:
        by_range[pool.kind.within].append(pool)
    hardest = max((pool.kind.within for pool in pools if pool.kind in due), default=None)
    if hardest is None:
        sizes = [sum(pool.size for pool in of_range) ** 2 for of_range in by_range.values()]
        [hardest] = rng.choices(list(by_range), sizes)
    return [by_range[within] for within in sorted(by_range, reverse=True) if within <= hardest]


def _easy_enough(
    ranges: list[list[SumPool]], model: ChildModel, so_far: Score
) -> tuple[list[SumPool], dict[Weakness, float]]:
    """The kinds of sum that should keep her at RIGHT_SHARE, with the chances in their range.

    An easier range is used only if she is weak at every kind in the harder one.
    """
    spare = so_far.right + 1 - USUALLY_CARELESS - RIGHT_SHARE * (so_far.total + 1)
    for pools in ranges:
        within = pools[0].kind.within
        chances, estimates = model.chances(within), model.estimates_within(within)
        if spare >= STRONG_RATE:
            return pools, chances
        risks = {it: chance * estimates[it].rate for it, chance in chances.items()}
        risk_of = [max(map(risks.__getitem__, pool.weaknesses)) for pool in pools]
        if min(risk_of) <= max(spare, 1 - RIGHT_SHARE):
            break
    bearable = max(spare, min(risk_of) + _SAFE_MARGIN)
    return [pool for pool, risk in zip(pools, risk_of, strict=True) if risk <= bearable], chances


def _missed(sums: Sequence[DoneSum]) -> tuple[set[SumKind], set[Skill]]:
    """The kinds of sum that she missed and should meet again now, and the skills missed too lately.

    Only a skill whose latest sum was wrong counts.
    """
    latest = {done.skill: (at, done) for at, done in enumerate(sums[-_MISSES_WITHIN:])}
    fresh_from = min(len(sums), _MISSES_WITHIN) - RETURNS_AFTER
    due, resting = set(), set()
    for at, done in latest.values():
        if not done.slips or done.is_mistyped:
            continue
        if at >= fresh_from:
            resting.add(done.skill)
        else:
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
