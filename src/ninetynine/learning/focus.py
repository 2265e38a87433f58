"""A focus is one thing to teach in five minutes: a topic, in one range of numbers.

Focuses have an order of learning. Smaller numbers come before larger ones, and within a range each
skill comes before those that build on it.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec import Struct

from ninetynine.learning.done import DoneSum
from ninetynine.learning.levels import LADDER, LEVEL_RANGES, Level
from ninetynine.learning.needs import Need
from ninetynine.learning.topics import Topic, topic_of
from ninetynine.learning.weaknesses import SumKind, kind_of
from ninetynine.sums.skills import RANGES, SKILLS, Skill, Within

ORDER_OF_LEARNING: tuple[Skill, ...] = (
    "add-within-ten", "make-ten", "add-ten", "subtract-ten", "cross-ten", "subtract-digit",
    "card-rule",
)  # fmt: skip
_CARRYING: tuple[Topic, ...] = ("missed-carry", "missed-borrow")


class Focus(Struct, frozen=True, array_like=True):
    topic: Topic
    within: Within
    skills: tuple[Skill, ...]
    """The skills in which the topic is to be practised."""

    @property
    def key(self) -> str:
        """The topic and the range, such as `missed-carry-20`, which a group's children share."""
        return f"{self.topic}-{self.within}"

    @property
    def place(self) -> tuple[bool, int, int]:
        """The focus's place in the order of learning. Right answers come before quick ones."""
        earliest = min(map(ORDER_OF_LEARNING.index, self.skills))
        return self.topic == "counting", RANGES.index(self.within), earliest

    def concerns(self, kind: SumKind) -> bool:
        """True if a sum of this kind is practice for the focus, and could show its mistake."""
        return (
            kind.skill in self.skills
            and kind.within == self.within
            and (kind.carries or self.topic not in _CARRYING)
            and (kind.swappable or self.topic != "swapped-digits")
        )

    def among(self, sums: Iterable[DoneSum]) -> list[DoneSum]:
        """Those of these sums that the focus concerns."""
        return [it for it in sums if self.concerns(kind_of(it.skill, it.count, it.result))]

    def shows_in(self, done: DoneSum) -> bool:
        """True if this answer is the mistake that the focus is to mend."""
        if self.topic in SKILLS:
            return bool(done.slips) and not done.is_mistyped
        return ("missed-carry" if self.topic in _CARRYING else self.topic) in done.slips


class ToTeach(NamedTuple):
    """The verdict that a child is to be taught a focus."""

    focus: Focus
    wrong: Sequence[DoneSum]
    """Her mistakes of this sort, oldest first. A child who counts on may have none."""
    sums: Sequence[DoneSum]
    """The sums on which they could have shown."""

    @property
    def share_wrong(self) -> float:
        return len(self.wrong) / len(self.sums)

    @classmethod
    def of_need(cls, need: Need) -> "ToTeach":
        hardest = Need(need.slip, [it for it in need.wrong if it.within == need.within], need.sums)
        skills = tuple(it for it in SKILLS if it in hardest.skills)
        return cls(Focus(topic_of(need), need.within, skills), need.wrong, need.sums)

    @classmethod
    def of_counting(cls, sums: Sequence[DoneSum], level: Level | None) -> "ToTeach":
        """The teaching for a child who counted on in these sums: to go by way of a ten."""
        within = min(max(done.within for done in sums), LEVEL_RANGES[level or LADDER[-1]])
        return cls(
            Focus("counting", within, ("make-ten" if within == 10 else "cross-ten",)), (), sums
        )
