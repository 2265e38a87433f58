"""Sums for a practice sheet, built round the kinds that a child missed."""

from functools import cache
from random import Random

from msgspec import Struct

from ninetynine.game.cards import Card
from ninetynine.insight.lesson.needs import Results
from ninetynine.sums.skills import Skill, skill_of_sum

SUMS_A_SHEET = 20

_USUAL: tuple[Skill, ...] = ("add-within-ten", "make-ten", "cross-ten", "add-ten", "subtract-ten")


class Exercise(Struct, frozen=True):
    count: int
    amount: int | None
    result: int
    card: Card | None = None
    """Shown in place of the amount, where the point is the card's rule."""


def exercises(results: Results, rng: Random) -> list[Exercise]:
    """Their own wrong sums, more of those kinds, and every fourth from any kind, for relief."""
    limit = 20 if 0 < results.highest <= 30 else 99
    own = [
        Exercise(call.count, None, call.result, call.card)
        if call.skill == "card-rule" or "card-rule" in call.slips
        else Exercise(call.count, call.amount, call.result)
        for call in results.wrong
    ]
    sheet = list(dict.fromkeys(reversed(own)))[: SUMS_A_SHEET // 4]
    # By number as well as by share, so that one slip in three sums does not rival a habit.
    missed: dict[Skill, float] = {
        skill: score.wrong**2 / score.total
        for skill, score in results.scores.items()
        if score.wrong and skill != "card-rule"
    }
    while len(sheet) < SUMS_A_SHEET:
        if missed and len(sheet) % 4 != 3:
            [skill] = rng.choices(list(missed), list(missed.values()))
        else:
            skill = rng.choice(_USUAL)
        if unused := [sum for sum in _sums(skill, limit) if sum not in sheet]:
            sheet.append(rng.choice(unused))
        else:
            missed.pop(skill, None)
    rng.shuffle(sheet)
    return sheet


@cache
def _sums(skill: Skill, limit: int) -> list[Exercise]:
    return [
        Exercise(count, amount, count + amount)
        for count in range(2 if limit <= 20 else 11, limit + 1)
        for amount in (*range(-10, -1), *range(2, 11))
        if 0 <= count + amount <= limit and skill_of_sum(count, amount) == skill
    ]
