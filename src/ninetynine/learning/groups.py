"""Grouping children who share a need, so that a teacher can teach them together.

A need is a weakness that a child's answers clearly show: a slip (a kind of mistake) that she keeps
making, or a skill (a kind of sum) that she often gets wrong.
"""

from collections import defaultdict
from collections.abc import Mapping
from typing import Literal, NamedTuple

from ninetynine.learning.diagnosis import Diagnosis
from ninetynine.learning.done import DoneSum
from ninetynine.learning.needs import Need
from ninetynine.sums.skills import Skill
from ninetynine.sums.slips import Slip

Topic = Skill | Slip | Literal["missed-borrow", "counting"]
"""What a group is taught. `counting` is for children who are right, but count on in ones."""


class NeedGroup(NamedTuple):
    topic: Topic
    children: list[int]
    example: DoneSum
    """One child's sum, for the teacher to work through without naming her."""


def topic_of(need: Need) -> Topic:
    """The topic that would be taught for a need.

    A slip is one topic, in whichever skills it shows.
    """
    if need.slip == "missed-carry" and need.skills == ("subtract-digit",):
        return "missed-borrow"
    return need.slip or need.skills[0]


def need_groups(diagnoses: Mapping[int, Diagnosis]) -> list[NeedGroup]:
    """The groups for these children's diagnoses, each with its children in the order given.

    The largest group comes first, but the group that is only slow comes last.
    """
    members: dict[Topic, dict[int, list[DoneSum]]] = defaultdict(dict)
    for child, diagnosis in diagnoses.items():
        for need in diagnosis.needs:
            members[topic_of(need)].setdefault(child, []).extend(need.wrong)
        if diagnosis.counting:
            right = [done for done in diagnosis.counting.sums if not done.slips]
            members["counting"][child] = right or diagnosis.counting.sums
    groups = [
        NeedGroup(topic, list(sums), _clearest([done for own in sums.values() for done in own]))
        for topic, sums in members.items()
    ]
    return sorted(
        groups, key=lambda group: (group.topic == "counting", -len(group.children), group.topic)
    )


def _clearest(sums: list[DoneSum]) -> DoneSum:
    """The best sum to teach from: one that has no second explanation, and has steps to show."""
    return min(
        sums,
        key=lambda done: (
            len(done.slips),
            done.skill != "cross-ten",
            done.count < 10,
            -abs(done.amount or 0),
        ),
    )
