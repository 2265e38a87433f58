"""Matching the kinds of sum that a child has done to the objectives of a school curriculum."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from ninetynine.sums.skills import ADDING_ONES, Skill

Curriculum = Literal["common-core", "england"]
CURRICULA: dict[Curriculum, str] = {
    "common-core": "Common Core",
    "england": "England’s national curriculum",
}


class Objective(NamedTuple):
    """One objective of a curriculum, with the skills (kinds of sum) that are evidence for it."""

    name: str
    """The objective's code. England's have no codes, so they get a year and a few words."""
    about: str
    skills: tuple[Skill, ...]
    past_twenty: bool
    """True if the objective's sums go past twenty, and False if they stay within it."""


_ONES: tuple[Skill, ...] = (*ADDING_ONES, "subtract-digit")
_TENS: tuple[Skill, ...] = ("add-ten", "subtract-ten")
_OBJECTIVES: dict[Curriculum, tuple[Objective, ...]] = {
    "common-core": (
        Objective("1.OA.6", "adding and subtracting within 20", (*_ONES, *_TENS), False),
        Objective("1.NBT.4", "adding within 100", (*ADDING_ONES, "add-ten"), True),
        Objective("1.NBT.5", "ten more and ten less", _TENS, True),
        Objective("2.NBT.5", "fluency within 100", ("cross-ten", "subtract-digit"), True),
    ),
    "england": (
        Objective("Year 1: to 20", "add and subtract numbers to 20", (*_ONES, *_TENS), False),
        Objective("Year 1: bonds", "number bonds within 20", ("make-ten",), False),
        Objective("Year 2: facts", "recall facts to 20 fluently", _ONES, False),
        Objective("Year 2: ones", "add and subtract a two-digit number and ones", _ONES, True),
        Objective("Year 2: tens", "add and subtract a two-digit number and tens", _TENS, True),
    ),
}


def objectives_for(curriculum: Curriculum, done: Iterable[tuple[Skill, bool]]) -> list[Objective]:
    """The objectives for which a child's sums are evidence.

    `done` has each skill that she met, with whether its numbers went past twenty.
    """
    met = set(done)
    return [
        objective
        for objective in _OBJECTIVES[curriculum]
        if any((skill, objective.past_twenty) in met for skill in objective.skills)
    ]
