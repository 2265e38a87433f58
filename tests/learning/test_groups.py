import re

import pytest

from kit.sums import done, guesses, judged, missed_carries, on_her_fingers, right_sums, small_sums
from ninetynine.learning.groups import need_groups
from ninetynine.learning.teaching import topic_notes
from ninetynine.learning.weaknesses import WEAKNESSES
from ninetynine.sums.skills import RANGES, SKILLS


def test_children_who_share_a_need_are_one_group_with_one_of_their_sums():
    children = {
        1: right_sums(40, seconds=on_her_fingers),
        2: missed_carries(3),
        3: right_sums(20),
        4: [done(count, -8, 10) for count in (95, 43, 61)],
        5: missed_carries(4),
    }
    groups = need_groups({child: judged(sums) for child, sums in children.items()})
    assert [(it.topic, it.children) for it in groups] == [
        ("missed-carry", [2, 5]),
        ("missed-borrow", [4]),
        ("counting", [1]),
    ]
    assert all(it.example in children[it.children[-1]] for it in groups)


def test_a_guesser_is_in_one_group_which_comes_first_and_has_no_example():
    groups = need_groups({1: judged(missed_carries(4)), 2: judged(guesses(30))})
    assert [(it.key, it.children) for it in groups] == [("guessing", [2]), ("missed-carry", [1])]
    assert groups[0].example is None


def test_children_at_different_levels_are_taught_apart_each_with_a_sum_of_their_own_range():
    sums = small_sums(4, "cross-ten", 20, off_by=-10) + missed_carries(5)
    groups = need_groups({1: judged(sums, level="twenty"), 2: judged(sums, level="classroom")})
    assert [(it.key, it.children, it.example.within) for it in groups] == [
        ("missed-carry", [2], 99),
        ("missed-carry-20", [1], 20),
    ]


@pytest.mark.parametrize("within", RANGES)
def test_whatever_can_be_found_has_advice_whose_numbers_are_in_its_range(within):
    topics = {it.slip for it in WEAKNESSES if it.slip} | {*SKILLS, "missed-borrow"}
    if within == 10:
        topics.remove("cross-ten")  # No sum within 10 crosses a ten.
    numbers = [re.findall(r"\d+", topic_notes(topic, within).teach) for topic in topics]
    highest = max(int(number) for some in numbers for number in some)
    assert highest <= within
    assert (highest > 20) == (within == 99)


def test_a_child_who_counts_on_and_is_often_one_out_is_not_said_to_be_right():
    sums = right_sums(60, "cross-ten")
    short = [
        done(it.count, it.amount, -(n % 2), on_her_fingers(it.amount)) for n, it in enumerate(sums)
    ]
    titles = [topic_notes(it.topic).title for it in need_groups({1: judged(short)})]
    assert titles == ["One out", "Still counting"]
