"""Quick sums: about two minutes of sums for one child, and the level that her answers point to.

A child is taken to have mastered the levels below hers, to be learning her own, and to be lost in
those above. Each answer changes the chance that each level is hers, and the next sum is of the
level that would tell most. All of it follows from her answers so far, so nothing else is kept.
"""

from collections.abc import Sequence
from functools import cache
from math import log, prod
from random import Random
from typing import NamedTuple

from ninetynine.game.rulebook import shipped_rules
from ninetynine.learning.done import DoneSum, Score
from ninetynine.learning.levels import LADDER, Level, level_of_sum
from ninetynine.sums.skills import skill_of_sum

FEWEST_TO_PLACE = 5
"""Fewer answers than this say too little about a child's level."""
FEWEST_SUMS, MOST_SUMS = 9, 24
LASTS_MS = 120_000

_MASTERED, _LEARNING, _LOST = 0.94, 0.75, 0.43
"""The share of a level's sums that a child gets right."""
_RISK = 0.13
"""The greatest chance that a child is lost at the level that she is given. It is well under a half,
since a lesson spent lost costs more than an easy one.
"""
_UNTIMED_MS, _LONGEST_MS = 8_000, 20_000
_MOST_CLOSING_SUMS = 2
_CROSSING_SHARE = 0.6
_EASIEST_RESULT = 6


class QuickAnswer(NamedTuple):
    """A child's first answer to one quick sum."""

    done: DoneSum
    helped: bool = False
    """True if she asked for the sum to be broken into steps."""

    @property
    def is_right_alone(self) -> bool:
        return self.done.call == self.done.result and not self.helped

    @property
    def level(self) -> Level:
        return level_of_sum(self.done) or LADDER[0]


class QuickSum(NamedTuple):
    """A sum to ask, and the level whose cards can make it."""

    level: Level
    start: int
    amount: int


class Placing(NamedTuple):
    """The verdict of quick sums: the level at which a child should play, and the sums behind it."""

    level: Level
    answers: tuple[QuickAnswer, ...]

    @property
    def scores(self) -> dict[Level, Score]:
        """How many sums of each level that she met she got right alone, the lowest level first."""
        rights = {
            level: [it.is_right_alone for it in self.answers if it.level == level]
            for level in LADDER
        }
        return {level: Score(sum(its), len(its)) for level, its in rights.items() if its}


def place(answers: Sequence[QuickAnswer]) -> Placing | None:
    """The highest level at which she is unlikely to be lost, or None if she did too few sums."""
    if len(answers) < FEWEST_TO_PLACE:
        return None
    return Placing(LADDER[_safe_rung(answers)], tuple(answers))


def progress(answers: Sequence[QuickAnswer]) -> float:
    """How far she has got, from 0 to 1. A slow child reaches the end with fewer sums."""
    by_time = sum(map(_time_spent, answers)) / LASTS_MS
    return min(1, len(answers) / FEWEST_SUMS, max(len(answers) / MOST_SUMS, by_time))


def is_finished(answers: Sequence[QuickAnswer]) -> bool:
    """True once she has done enough, and ended on a right answer or had two easy sums to do so."""
    if progress(answers) < 1:
        return False
    return answers[-1].is_right_alone or progress(answers[:-_MOST_CLOSING_SUMS]) == 1


def next_quick_sum(answers: Sequence[QuickAnswer], rng: Random) -> QuickSum | None:
    """The sum to ask after these answers, or None if she has finished."""
    if is_finished(answers):
        return None
    is_closing = progress(answers) == 1
    level = LADDER[max(0, _safe_rung(answers) - 1) if is_closing else _telling_rung(answers)]
    is_new = all(it.level != level for it in answers)
    plain, crossing = _sums_of(level)
    if level == LADDER[0] and (is_new or is_closing):
        plain = [it for it in plain if it.amount > 0 and it.start + it.amount <= _EASIEST_RESULT]
    crosses = bool(crossing) and not (is_new or is_closing) and rng.random() < _CROSSING_SHARE
    pool = crossing if crosses else plain
    asked = {(it.done.count, it.done.amount) for it in answers}
    return rng.choice([it for it in pool if (it.start, it.amount) not in asked] or pool)


def _time_spent(answer: QuickAnswer) -> float:
    """The time that a sum took. A wrong answer's second try is taken to add half as much."""
    ms = min(answer.done.ms or _UNTIMED_MS, _LONGEST_MS)
    return ms if answer.is_right_alone else 1.5 * ms


def _chance_of_right(hers: int, rung: int) -> float:
    return _MASTERED if rung < hers else _LEARNING if rung == hers else _LOST


def _chances(answers: Sequence[QuickAnswer]) -> list[float]:
    """The chance that each level is hers. A rung is a level's index in `LADDER`."""
    results = [(LADDER.index(it.level), it.is_right_alone) for it in answers]
    weights = [
        prod(
            _chance_of_right(hers, rung) if is_right else 1 - _chance_of_right(hers, rung)
            for rung, is_right in results
        )
        for hers in range(len(LADDER))
    ]
    return [weight / sum(weights) for weight in weights]


def _safe_rung(answers: Sequence[QuickAnswer]) -> int:
    chances = _chances(answers)
    return max(rung for rung in range(len(LADDER)) if sum(chances[:rung]) <= _RISK)


def _telling_rung(answers: Sequence[QuickAnswer]) -> int:
    """The rung whose sum would tell most, among those that it is kind to ask.

    She climbs one rung at a time, and only after a right answer. After two misses in three sums,
    she is asked nothing that she may be lost in.
    """
    if not answers:
        return 0
    last = LADDER.index(answers[-1].level)
    if all(it.is_right_alone for it in answers) and last < len(LADDER) - 1:
        return last + 1
    highest = last + answers[-1].is_right_alone
    if sum(not it.is_right_alone for it in answers[-3:]) > 1:
        highest = min(highest, _safe_rung(answers))
    chances = _chances(answers)

    def information(rung: int) -> float:
        rates = [_chance_of_right(hers, rung) for hers in range(len(LADDER))]
        pairs = list(zip(chances, rates, strict=True))
        overall = _entropy(sum(chance * rate for chance, rate in pairs))
        return overall - sum(chance * _entropy(rate) for chance, rate in pairs)

    return max(range(min(highest + 1, len(LADDER))), key=information)


def _entropy(chance: float) -> float:
    return -chance * log(chance) - (1 - chance) * log(1 - chance)


@cache
def _sums_of(level: Level) -> tuple[list[QuickSum], list[QuickSum]]:
    """The sums that a level brings: those that cross no ten, and those that cross one."""
    rules = shipped_rules(level)
    plain: list[QuickSum] = []
    crossing: list[QuickSum] = []
    for amount in sorted(rules.cards_adding.keys() - {0}):
        for start in range(max(1, 1 - amount), min(rules.limit, rules.limit - amount) + 1):
            result, skill = start + amount, skill_of_sum(start, amount)
            done = DoneSum(
                count=start, amount=amount, result=result, call=result, skill=skill, slips=()
            )
            if level_of_sum(done) == level:
                crosses = abs(amount) < 10 and not 0 <= start % 10 + amount <= 10
                is_hard = crosses and max(start, result) > 10
                (crossing if is_hard else plain).append(QuickSum(level, start, amount))
    return plain, crossing
