"""The levels at which a child can play, from sums within 10 to taking away within 99.

Each level is a shipped rule set, and brings kinds of sum that the levels below it lack.
"""

from functools import cache
from typing import Literal, get_args

from ninetynine.game.rulebook import is_shipped
from ninetynine.game.rules import Rules
from ninetynine.learning.done import DoneSum
from ninetynine.sums.skills import Skill, Within

Level = Literal["ten", "twenty", "classroom", "take-away"]
LADDER: tuple[Level, ...] = get_args(Level)
"""The levels in order, the lowest first."""
USUAL_LEVEL: Level = "classroom"

LEVEL_TITLES: dict[Level, str] = {
    "ten": "Within 10",
    "twenty": "Within 20",
    "classroom": "Within 99",
    "take-away": "Within 99, taking away ones",
}
"""The levels' names, which only a teacher sees."""
LEVEL_RANGES: dict[Level, Within] = {"ten": 10, "twenty": 20, "classroom": 99, "take-away": 99}


def level_named(name: str | None) -> Level | None:
    return next((level for level in LADDER if level == name), None)


def level_of_rules(rules: Rules) -> Level | None:
    """The level that these rules are, or None for any other rules."""
    return level_named(rules.name) if is_shipped(rules) else None


def level_of_sum(done: DoneSum) -> Level | None:
    """The level that brings sums like this one, under whichever rules it was done.

    A special card that needed no arithmetic has no level.
    """
    return None if done.skill == "card-rule" else level_of_skill(done.skill, done.within)


def level_of_skill(skill: Skill, within: Within) -> Level:
    """The lowest level at which a child meets this skill in this range."""
    if within == 99:
        return "take-away" if skill == "subtract-digit" else "classroom"
    return "ten" if within == 10 else "twenty"


@cache
def is_in_reach(skill: Skill, within: Within, level: Level | None) -> bool:
    """True unless such sums are beyond this level. With no level, every sum is in reach."""
    return level is None or not is_above(level_of_skill(skill, within), level)


def level_above(level: Level) -> Level | None:
    return next(iter(LADDER[LADDER.index(level) + 1 :]), None)


def is_above(level: Level, other: Level) -> bool:
    return LADDER.index(level) > LADDER.index(other)
