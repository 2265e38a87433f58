"""Chooses the sums for a child's printed worksheet, by what she seems to find hard.

Teachers see a worksheet as a "practice sheet". Sums are drawn from pools, each of which holds the
sums of one kind, and the model of a child in `learning` weights the pools.
"""

from random import Random

from msgspec import Struct

from ninetynine.game.cards import Card
from ninetynine.game.rulebook import shipped_rules
from ninetynine.insight.lesson.learners import Learner
from ninetynine.learning.choosing import weakness_at
from ninetynine.learning.done import DoneSum
from ninetynine.learning.levels import Level
from ninetynine.learning.sum_pools import SumPool, sum_pools

SUMS_A_SHEET = 20

_USUAL_AMOUNTS = frozenset({*range(2, 11), -10})
_BASE_WEIGHT = 0.002
"""The weight that every kind of sum has, so that a child with no weakness gets some of each."""
_FOR_COUNTING = 0.5
"""The weight that is added for a skill in which she still counts on in ones."""
_NAMED_COUNTS_FOR = 5
"""How many times more a need weighs once her teacher is told of it than while it is suspected."""


class Exercise(Struct, frozen=True):
    """One sum on a worksheet."""

    count: int
    amount: int | None
    result: int
    card: Card | None = None
    """The card to show in place of the amount, where the point is the card's rule."""


def exercises(learner: Learner, rng: Random, level: Level | None = None) -> list[Exercise]:
    """A worksheet's sums: some that she got wrong, and more of the kinds that she needs.

    Every fourth sum is of any kind, for relief.
    """
    behind_a_need = [done for need in learner.diagnosis.needs for done in reversed(need.wrong)]
    own = map(_again, behind_a_need or reversed(learner.wrong))
    limit = 99 if level is None else shipped_rules(level).limit
    within = (it for it in own if level is None or max(it.count, it.result) <= limit)
    sheet = list(dict.fromkeys(within))[: SUMS_A_SHEET // 4]
    pools = _pools_for(learner, limit)
    needed = [pool.share * _need_of(learner, pool) for pool in pools]
    any_kind = [pool.share for pool in pools]
    is_for_relief = False
    while len(sheet) < SUMS_A_SHEET:
        [pool] = rng.choices(pools, any_kind if is_for_relief else needed)
        count, amount = pool.pick(rng)
        exercise = Exercise(count, amount, count + amount)
        if exercise not in sheet:
            sheet.append(exercise)
        is_for_relief = len(sheet) % 4 == 3
    rng.shuffle(sheet)
    return sheet


def _again(done: DoneSum) -> Exercise:
    if done.skill == "card-rule" or "card-rule" in done.slips:
        return Exercise(done.count, None, done.result, done.card)
    return Exercise(done.count, done.amount, done.result)


def _pools_for(learner: Learner, limit: int) -> tuple[SumPool, ...]:
    """The sums that she may be asked. They take away single digits only if her game did."""
    takes_ones = "subtract-digit" in learner.results.scores
    amounts = _USUAL_AMOUNTS | set(range(-9, -1)) if takes_ones else _USUAL_AMOUNTS
    highest = learner.results.highest
    met = 10 if 0 < highest <= 10 else 20 if 0 < highest <= 30 else 99
    return sum_pools(amounts, limit=min(limit, met))


def _need_of(learner: Learner, pool: SumPool) -> float:
    weakness = weakness_at(learner.model, pool)
    match learner.diagnosis.verdict(pool.kind.skill):
        case "needs-help":
            return _NAMED_COUNTS_FOR * weakness
        case "counting":
            return weakness + _FOR_COUNTING
        case _:
            return weakness + _BASE_WEIGHT
