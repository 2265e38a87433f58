"""Grouping children who share a need, so that a teacher can teach them together.

A need is a weakness that a child's answers clearly show. Children are in one group only if they
have it in the same range of numbers, so that the group's example suits them all.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ninetynine.learning.done import DoneSum
from ninetynine.learning.levels import is_in_reach
from ninetynine.learning.topics import Topic, topic_of
from ninetynine.learning.verdicts import Verdicts
from ninetynine.sums.skills import Within

_ORDER: dict[Topic, int] = {
    "guessing": -1, "miscounting": 1, "counting": 1, "fingers": 1, "slow": 2, "slow-turns": 2,
}  # fmt: skip


class NeedGroup(NamedTuple):
    topic: Topic
    within: Within | None
    """The range of the group's need, or None for a way of working, such as counting on."""
    children: list[int]
    example: DoneSum | None
    """One child's sum, within the reach of them all, to work through without naming her."""

    @property
    def key(self) -> str:
        """The group's name in an address or a command, such as `missed-carry-20`."""
        return self.topic if self.within in (None, 99) else f"{self.topic}-{self.within}"


def need_groups(everyone: Mapping[int, Verdicts]) -> list[NeedGroup]:
    """The groups for these children's verdicts, each with its children in the order given.

    Those who are guessing come first, then the largest group, and those who are only slow last.
    """
    members: dict[tuple[Topic, Within | None], dict[int, list[DoneSum]]] = defaultdict(dict)
    for child, verdicts in everyone.items():
        for topic, within, examples in _topics(verdicts):
            members[topic, within][child] = examples
    groups = []
    for (topic, within), children in members.items():
        levels = {everyone[child].level for child in children}
        suitable = [
            done
            for hers in children.values()
            for done in hers
            if all(is_in_reach(done.skill, done.within, level) for level in levels)
        ]
        groups.append(NeedGroup(topic, within, list(children), _clearest(suitable)))
    return sorted(groups, key=lambda it: (_ORDER.get(it.topic, 0), -len(it.children), it.key))


def _topics(verdicts: Verdicts) -> Iterator[tuple[Topic, Within | None, list[DoneSum]]]:
    """Each topic that one child needs, with its range and the sums that could be its example."""
    if verdicts.guessing:
        yield "guessing", None, []
    for need in verdicts.needs:
        yield topic_of(need), need.within, need.wrong
    if verdicts.counting:
        yield (
            verdicts.counting.topic,
            None,
            [done for done in verdicts.counting.sums if not done.slips],
        )
    if verdicts.on_fingers:
        yield "fingers", None, [it for it in verdicts.on_fingers.seen if it.amount and not it.slips]
    if verdicts.mistyping:
        yield "mistyped", None, []
    if verdicts.slow:
        yield verdicts.slow.topic, None, [done for done in verdicts.slow.sums if not done.slips]


def _clearest(sums: list[DoneSum]) -> DoneSum | None:
    """The best sum to teach from: one that has no second explanation, and has steps to show."""
    return min(
        sums,
        key=lambda done: (
            -done.within,
            len(done.slips),
            done.skill != "cross-ten",
            done.count < 10,
            -abs(done.amount or 0),
        ),
        default=None,
    )
