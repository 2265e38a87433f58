"""Which sum to ask a child next: first what is uncertain, then what is weak, and mostly right."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from random import Random

from ninetynine.learning.child import USUALLY_CARELESS, ChildModel
from ninetynine.learning.done import DoneSum, Score
from ninetynine.learning.needs import SkillNeed
from ninetynine.learning.stock import Shelf
from ninetynine.learning.suspicion import STRONG_RATE
from ninetynine.learning.weaknesses import WEAKNESSES, SumKind, Weakness, kind_of
from ninetynine.sums.skills import Skill

RIGHT_SHARE = 0.8
"""Aimed for, so that bad luck seldom takes her below three in four."""
RETURNS_AFTER = 2
"""So many other sums come between a miss and the next of its kind."""

_MISSES_WITHIN = 8
_PRACTICE = 0.05
"""What a sum that she is surely weak at is worth, where the most uncertain is worth 0.25."""
_VARIETY = 0.004
_SETTLED = 0.9
_NEEDED_BEFORE = 30
"""A need from earlier lessons starts with so many times the usual odds."""
_SAFE_MARGIN = 0.05
_NOT_AGAIN_WITHIN = 12


def next_sum(
    model: ChildModel,
    stock: Sequence[Shelf],
    rng: Random,
    *,
    so_far: Score,
    needed_before: Collection[SkillNeed] = (),
) -> tuple[int, int]:
    """A count and an amount. `so_far` is how the sums chosen for her have come out."""
    chances = model.chances()
    for weakness in _weaknesses_behind(tuple(needed_before)):
        odds = _NEEDED_BEFORE * chances[weakness]
        chances[weakness] = odds / (odds + 1 - chances[weakness])
    shelves = _affordable(stock, model, chances, so_far)
    due, resting = _missed(model.sums)
    if due or resting:
        returning = [it for it in shelves if it.kind in due]
        shelves = returning or [it for it in shelves if it.kind.skill not in resting] or shelves
    worth = [it.share * _worth(it, chances) for it in shelves]
    [shelf] = rng.choices(shelves, worth)
    lately = {(done.count, done.amount) for done in model.sums[-_NOT_AGAIN_WITHIN:]}
    picks = (shelf.pick(rng) for _ in range(3))
    return next((pick for pick in picks if pick not in lately), None) or shelf.pick(rng)


def weakness_at(model: ChildModel, shelf: Shelf) -> float:
    """The chance of the likeliest weakness that such a sum could show."""
    return max(map(model.chances().__getitem__, shelf.weaknesses))


@lru_cache(maxsize=256)
def _weaknesses_behind(needs: tuple[SkillNeed, ...]) -> list[Weakness]:
    return [it for it in WEAKNESSES if any((skill, it.slip) in needs for skill in it.skills)]


def _affordable(
    stock: Sequence[Shelf], model: ChildModel, chances: dict[Weakness, float], so_far: Score
) -> list[Shelf]:
    """Those that keep her at her share right, or if none does, the easiest."""
    spare = so_far.right + 1 - USUALLY_CARELESS - RIGHT_SHARE * (so_far.total + 1)
    if spare >= STRONG_RATE:
        return list(stock)
    risks = {it: chance * model.suspicions[it].rate for it, chance in chances.items()}
    risk_of = [max(map(risks.__getitem__, it.weaknesses)) for it in stock]
    bearable = max(spare, min(risk_of) + _SAFE_MARGIN)
    return [shelf for shelf, risk in zip(stock, risk_of, strict=True) if risk <= bearable]


def _missed(sums: Sequence[DoneSum]) -> tuple[set[SumKind], set[Skill]]:
    """Of the skills whose last sum was wrong: the kinds that are due, and those too fresh."""
    latest = {done.skill: (at, done) for at, done in enumerate(sums[-_MISSES_WITHIN:])}
    fresh_from = min(len(sums), _MISSES_WITHIN) - RETURNS_AFTER
    due, resting = set(), set()
    for at, done in latest.values():
        if done.slips and at >= fresh_from:
            resting.add(done.skill)
        elif done.slips:
            due.add(kind_of(done.skill, done.count, done.result))
    return due, resting


def _worth(shelf: Shelf, chances: dict[Weakness, float]) -> float:
    uncertain = likeliest = 0.0
    for weakness in shelf.weaknesses:
        chance = chances[weakness]
        if chance < _SETTLED:
            uncertain += chance * (1 - chance)
        if chance > likeliest:
            likeliest = chance
    return uncertain + _PRACTICE * likeliest + _VARIETY
