"""Skills: the kinds of sum that playing a card on the count, the running total, can ask for.

For example, 42 + 5 stays within a ten, 47 + 3 makes a ten, and 47 + 8 crosses one. `card-rule` is
the skill of knowing what a special card does. Reports group a child's answers by skill. A skill has
a range, since 5 − 1 shows nothing about 63 − 5.
"""

from typing import Literal, get_args

from ninetynine.game.cards import Card
from ninetynine.game.rules import Rules

Skill = Literal[
    "add-within-ten",
    "make-ten",
    "cross-ten",
    "add-ten",
    "subtract-ten",
    "subtract-digit",
    "card-rule",
]
SKILLS: tuple[Skill, ...] = get_args(Skill)
ADDING_ONES: tuple[Skill, ...] = ("add-within-ten", "make-ten", "cross-ten")
"""The skills of adding a number that is not whole tens."""
ADDING: tuple[Skill, ...] = (*ADDING_ONES, "add-ten")
TAKING: tuple[Skill, ...] = ("subtract-ten", "subtract-digit")

Within = Literal[10, 20, 99]
"""A sum's range: within 10, within 20, or beyond 20. The last is 99 under any limit."""
RANGES: tuple[Within, ...] = get_args(Within)


def range_of(count: int, result: int) -> Within:
    """The range of a sum that leads from `count` to `result`."""
    if -10 <= count <= 10 and -10 <= result <= 10:
        return 10
    return 20 if -20 <= count <= 20 and -20 <= result <= 20 else 99


def carries_a_ten(skill: Skill, count: int, result: int) -> bool:
    """True if a ten is carried or borrowed on the way from `count` to `result`."""
    return skill in ("make-ten", "cross-ten", "subtract-digit") and count // 10 != result // 10


def amount_of(rules: Rules, count: int, card: Card, choice: int | None = None) -> int:
    """The signed amount in the player's sum, or 0 if the card keeps or sets the count.

    A card that bounces, which means it is subtracted to stay within the limit, has a negative
    amount.
    """
    amounts = rules.effects[card].add
    if not amounts:
        return 0
    amount = amounts[0] if choice is None else choice
    return -amount if rules.bounce and count + amount > rules.limit else amount


def skill_of(rules: Rules, count: int, card: Card, choice: int | None = None) -> Skill:
    """The skill that this card on this count needs, whether or not the card fits.

    Whole tens count as ten, and any other amount is classed by its ones: 49 + 11 makes a ten.
    A bounce is a subtraction. A sum that the floor cuts short is a rule, and no sum.
    """
    amount = amount_of(rules, count, card, choice)
    if amount == 0 or (rules.floor is not None and count + amount < rules.floor):
        return "card-rule"
    return skill_of_sum(count, amount)


def skill_of_sum(count: int, amount: int) -> Skill:
    """The skill that `count + amount` needs."""
    if amount < 0:
        return "subtract-digit" if amount % 10 else "subtract-ten"
    if amount % 10 == 0:
        return "add-ten"
    ones = count % 10 + amount % 10
    return "add-within-ten" if ones < 10 else "make-ten" if ones == 10 else "cross-ten"
