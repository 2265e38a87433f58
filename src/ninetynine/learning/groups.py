"""Children who share a need, and so can be taught together."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Literal, NamedTuple

from ninetynine.learning.diagnosis import Diagnosis
from ninetynine.learning.done import DoneSum
from ninetynine.learning.needs import Need
from ninetynine.sums.skills import Skill
from ninetynine.sums.slips import Slip

Topic = Skill | Slip | Literal["missed-borrow", "counting"]


class NeedGroup(NamedTuple):
    topic: Topic
    children: list[int]
    example: DoneSum
    """One child's sum, to be worked through with no name."""


def topic_of(need: Need) -> Topic:
    """What would be taught. One slip is one topic, in whichever skills it shows."""
    if need.slip == "missed-carry" and need.skills == ("subtract-digit",):
        return "missed-borrow"
    return need.slip or need.skills[0]


def need_groups(diagnoses: Mapping[int, Diagnosis]) -> list[NeedGroup]:
    """Wrong answers before slow ones, then the largest first. Children keep the order given."""
    members: dict[Topic, dict[int, list[DoneSum]]] = defaultdict(dict)
    for child, diagnosis in diagnoses.items():
        for need in diagnosis.needs:
            members[topic_of(need)].setdefault(child, []).extend(need.wrong)
        if diagnosis.counting:
            right = [done for done in diagnosis.counting.sums if not done.slips]
            members["counting"][child] = right or diagnosis.counting.sums
    groups = [
        NeedGroup(topic, list(sums), _clearest([it for some in sums.values() for it in some]))
        for topic, sums in members.items()
    ]
    return sorted(groups, key=lambda it: (it.topic == "counting", -len(it.children), it.topic))


def _clearest(sums: list[DoneSum]) -> DoneSum:
    """It has no second explanation, and has steps to show."""
    return min(
        sums,
        key=lambda done: (
            len(done.slips),
            done.skill != "cross-ten",
            done.count < 10,
            -abs(done.amount or 0),
        ),
    )
