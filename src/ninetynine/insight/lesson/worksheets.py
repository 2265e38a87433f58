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
from ninetynine.learning.levels import LEVEL_RANGES, Level, is_in_reach
from ninetynine.learning.sum_pools import SumPool, sum_pools
from ninetynine.learning.verdicts import Verdicts

SUMS_A_SHEET = 20

_USUAL_AMOUNTS = frozenset({*range(2, 11), -10})
_BASE_WEIGHT = 0.002
"""The weight that every kind of sum has, so that a child with no weakness gets some of each."""
_FOR_SPEED = 0.5
"""The weight that is added for a skill in which she is slow, or still counts on in ones."""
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
    verdicts, pools = learner.verdicts, _pools_for(learner, level)
    behind_a_need = [done for need in verdicts.needs for done in reversed(need.wrong)]
    missed = behind_a_need or verdicts.trusted(learner.stray_wrong)[::-1]
    in_reach = (done for done in missed if is_in_reach(done.skill, done.within, level))
    own = filter(None, (_again(done, verdicts.level) for done in in_reach))
    sheet = list(dict.fromkeys(own))[: SUMS_A_SHEET // 4]
    needed = [_size_of(pool) * _need_of(verdicts, pool) for pool in pools]
    any_kind = list(map(_size_of, pools))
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


def _again(done: DoneSum, level: Level | None) -> Exercise | None:
    """A missed sum to do again. It shows its card only if that does the same at her level."""
    is_a_rule = done.skill == "card-rule"
    if (is_a_rule or "card-rule" in done.slips) and _has_the_same_rule(done, level):
        return Exercise(done.count, None, done.result, done.card)
    return None if is_a_rule else Exercise(done.count, done.amount, done.result)


def _has_the_same_rule(done: DoneSum, level: Level | None) -> bool:
    if level is None or done.card is None:
        return True
    rules = shipped_rules(level)
    return rules.has_card(done.card) and rules.count_after(done.count, done.card) == done.result


def _pools_for(learner: Learner, level: Level | None) -> list[SumPool]:
    """The sums that she may be asked. They take away single digits only if her game did."""
    takes_ones = "subtract-digit" in learner.verdicts.standings
    amounts = _USUAL_AMOUNTS | set(range(-9, -1)) if takes_ones else _USUAL_AMOUNTS
    highest = learner.results.highest
    met = 10 if 0 < highest <= 10 else 20 if 0 < highest <= 30 else 99
    level = level or learner.verdicts.level
    pools = sum_pools(amounts, limit=min(LEVEL_RANGES[level], met) if level else met)
    return [pool for pool in pools if is_in_reach(pool.kind.skill, pool.kind.within, level)]


def _size_of(pool: SumPool) -> float:
    """A pool's weight before any need: its share of its skill, and less if its range is easy."""
    return pool.share * pool.kind.within**2


def _need_of(verdicts: Verdicts, pool: SumPool) -> float:
    skill, within = pool.kind.skill, pool.kind.within
    weakness = weakness_at(verdicts.diagnosis.model, pool)
    if any(skill in need.skills and within == need.within for need in verdicts.needs):
        return _NAMED_COUNTS_FOR * weakness
    standing = verdicts.standings.get(skill)
    is_too_slow = standing is not None and standing.name in ("counting", "slow")
    return weakness + (_FOR_SPEED if is_too_slow else _BASE_WEIGHT)
