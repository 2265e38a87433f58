from typing import get_args

from kit.sums import diagnosed, done, missed_carries, on_her_fingers, right_sums
from ninetynine.learning.groups import need_groups
from ninetynine.learning.teaching import TOPIC_NOTES
from ninetynine.learning.weaknesses import WEAKNESSES
from ninetynine.sums.skills import Skill


def test_children_who_share_a_need_are_one_group_with_one_of_their_sums():
    children = {
        1: right_sums(40, seconds=on_her_fingers),
        2: missed_carries(3),
        3: right_sums(20),
        4: [done(count, -8, 10) for count in (95, 43, 61)],
        5: missed_carries(4),
    }
    groups = need_groups({child: diagnosed(sums) for child, sums in children.items()})
    assert [(it.topic, it.children) for it in groups] == [
        ("missed-carry", [2, 5]),
        ("missed-borrow", [4]),
        ("counting", [1]),
    ]
    assert all(it.example in children[it.children[-1]] for it in groups)


def test_there_is_something_to_teach_for_whatever_can_be_found():
    assert {it.slip for it in WEAKNESSES if it.slip} | set(get_args(Skill)) <= TOPIC_NOTES.keys()
