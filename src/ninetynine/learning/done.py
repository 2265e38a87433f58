"""A sum that a child has answered, and a score of right answers.

These sums are the only input to the model of a child. Only her first, unaided answer to each sum is
given to it, in the order in which she did them.
"""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import force_setattr

from ninetynine.game.cards import Card
from ninetynine.sums.skills import Skill, Within, carries_a_ten, range_of
from ninetynine.sums.slips import Slip

ENOUGH = 6
"""The fewest sums of one kind from which anything good is concluded."""
SECURE_SHARE = 0.85
"""The share of right answers from which a child is secure in a kind of sum."""
MOSTLY_RIGHT = 0.75
FEW = 20
"""With fewer sums than this in all, a child may well have a need that has not shown."""


class DoneSum(Struct, frozen=True, kw_only=True, gc=False, array_like=True):
    """One answered sum. For 47 + 8, `count` is 47, `amount` is 8 and `result` is 55."""

    count: int
    amount: int | None
    """The signed amount added, or None if the card keeps or sets the count."""
    result: int
    call: int
    """The answer that the child gave."""
    skill: Skill
    slips: tuple[Slip, ...]
    """The kinds of mistake that would explain her answer. A right answer has none."""
    ms: int | None = None
    """The milliseconds that she took, if the sum was timed on a screen."""
    whole_turn_ms: int | None = None
    """The time of her turn at a table device, with handling real cards. It is never an `ms`."""
    fingers: bool | None = None
    """Whether a teacher who noted the call saw her count on her fingers. None if none noted it."""
    card: Card | None = None
    wall: int | None = None
    """The time of day at which she answered, if the sum was read from the database."""
    within: Within = 99
    """The sum's range. It is worked out from the numbers, once, since every verdict asks."""

    def __post_init__(self) -> None:
        force_setattr(self, "within", range_of(self.count, self.result))

    @property
    def carries(self) -> bool:
        return carries_a_ten(self.skill, self.count, self.result)

    @property
    def is_mistyped(self) -> bool:
        """True for a typing error, which is a wrong answer that says nothing of her arithmetic."""
        return "mistyped" in self.slips


class Score(NamedTuple):
    right: int = 0
    total: int = 0

    @classmethod
    def of(cls, sums: Iterable[DoneSum]) -> "Score":
        rights = [not done.slips for done in sums]
        return cls(sum(rights), len(rights))

    @property
    def wrong(self) -> int:
        return self.total - self.right

    def reaches(self, share: float) -> bool:
        """True if at least this share of the answers is right."""
        return self.right >= share * self.total

    def plus(self, other: "Score") -> "Score":
        return Score(self.right + other.right, self.total + other.total)
