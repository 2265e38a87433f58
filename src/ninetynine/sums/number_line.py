"""Explaining a play to a child: as jumps along a number line, and as one sentence.

A play is a card put on the running count. `choice` is the amount that the player picked, for a card
that offers several, such as 1 or 11. It is None for any other card.
"""

from msgspec import Struct

from ninetynine.game.cards import Card
from ninetynine.game.reminder import numeral
from ninetynine.game.rules import Rules
from ninetynine.sums.skills import amount_of
from ninetynine.words.phrases import Translate, english


class NumberLine(Struct, frozen=True):
    """Signed jumps that lead from `start` to `end`."""

    start: int
    end: int
    jumps: tuple[int, ...]


def number_line(rules: Rules, count: int, card: Card, choice: int | None = None) -> NumberLine:
    """The jumps from the count to the new count that this card makes."""
    end = rules.count_after(count, card, choice)
    return jumps_to(count, end, amount_of(rules, count, card, choice))


def jumps_to(count: int, end: int, amount: int | None) -> NumberLine:
    """The jumps from `count` to `end`: whole tens first, then the ones by way of the next ten.

    So 47 + 8 is 3, then 5. If `amount` does not lead to `end`, as when a card sets the count, there
    is just one jump.
    """
    distance = abs(end - count)
    sign = 1 if end > count else -1
    if end - count != amount:
        sizes = [distance]
    else:
        ones = distance % 10
        # The gap to the next ten in the direction of travel: from 47 it is 3 up, or 7 down.
        gap_to_ten = -sign * count % 10
        to_ten = min(ones, gap_to_ten)
        sizes = [distance - ones, to_ten, ones - to_ten]
    return NumberLine(count, end, tuple(sign * size for size in sizes if size))


def explain(
    rules: Rules, count: int, card: Card, choice: int | None = None, _: Translate = english
) -> str:
    """One sentence on how the card leads to the new count, translated by `_`."""
    line = number_line(rules, count, card, choice)
    amount = amount_of(rules, count, card, choice)
    effect = rules.effects[card]
    if effect.set is not None:
        sentence = _("This card makes the count {end}.")
    elif amount == 0:
        sentence = _("This card keeps the count at {end}.")
    elif line.end != count + amount:
        sentence = _("The count never goes below {end}, so it stops at {end}.")
    elif amount < 0 < (effect.add[0] if choice is None else choice):
        # The card adds, yet its amount here is negative: it has bounced off the limit.
        sentence = _("Adding {amount} would pass {limit}, so take it away: {start} becomes {end}.")
    elif len(line.jumps) > 1 and amount > 0:
        sentence = _("From {start}, add {first} to reach {stop}, then {rest} more to reach {end}.")
    elif len(line.jumps) > 1:
        sentence = _("From {start}, go back {first} to {stop}, then {rest} more to {end}.")
    elif amount > 0:
        sentence = _("{amount} more than {start} is {end}.")
    else:
        sentence = _("{amount} less than {start} is {end}.")
    first = line.jumps[0] if line.jumps else 0
    return sentence.format(
        start=numeral(count),
        end=numeral(line.end),
        amount=abs(amount),
        limit=rules.limit,
        first=abs(first),
        stop=numeral(count + first),
        rest=abs(amount - first),
    )
