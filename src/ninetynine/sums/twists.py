"""Twists: the cases in which a card does something other than add its amount to the count."""

from typing import Literal

from ninetynine.game.cards import Card
from ninetynine.game.rules import Rules

Twist = Literal["set", "bounce", "floor"]
"""The card sets the count, is subtracted because it would pass the limit, or stops at the floor."""


def twist_of(rules: Rules, count: int, card: Card, choice: int | None = None) -> Twist | None:
    """The twist of this card on this count, or None if it simply adds or keeps the count."""
    effect = rules.effects[card]
    if not effect.add:
        return None if effect.set is None else "set"
    printed = count + (effect.add[0] if choice is None else choice)
    if rules.bounce and printed > rules.limit:
        return "bounce"
    return "floor" if rules.is_below_floor(printed) else None
