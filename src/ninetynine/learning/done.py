"""All that the model is told: a child's first, unaided answers, in the order of doing."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec import Struct

from ninetynine.game.cards import Card
from ninetynine.sums.skills import Skill
from ninetynine.sums.slips import Slip


class DoneSum(Struct, frozen=True, kw_only=True, gc=False):
    count: int
    amount: int | None
    """None if the card keeps or sets the count."""
    result: int
    call: int
    skill: Skill
    slips: tuple[Slip, ...]
    """Empty for a right answer."""
    ms: int | None = None
    card: Card | None = None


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

    def plus(self, other: "Score") -> "Score":
        return Score(self.right + other.right, self.total + other.total)
