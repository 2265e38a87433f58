"""The sums that follow up a teaching, and the verdict on whether it worked."""

from random import Random

import pytest
from msgspec.structs import replace

from kit.sums import (
    CLASSROOM_AMOUNTS,
    done,
    guesses,
    judged,
    missed_carries,
    on_her_fingers,
    right_sums,
)
from ninetynine.learning.child import ChildModel
from ninetynine.learning.focus import Focus
from ninetynine.learning.follow_up import follow_up_sum
from ninetynine.learning.sum_pools import sum_pools

CARRY = Focus("missed-carry", 99, ("cross-ten",))
TAUGHT_AT = 1000


def effect(before, since, focus=CARRY):
    later = [replace(it, wall=TAUGHT_AT + 1) for it in since]
    return judged([replace(it, wall=1) for it in before], later).effect_of(focus, TAUGHT_AT).name


@pytest.mark.parametrize(
    ("since", "name"),
    [
        ([], "too-soon"),
        (right_sums(5, "cross-ten"), "too-soon"),
        (right_sums(6, "cross-ten"), "right-now"),
        (right_sums(30, "cross-ten"), "learned"),
        (right_sums(30, "add-ten"), "too-soon"),
        ([done(8, 6)] * 30, "too-soon"),
        (right_sums(3, "cross-ten") + missed_carries(1), "too-soon"),
        (right_sums(6, "cross-ten") + missed_carries(2), "not-yet"),
        (right_sums(6, "cross-ten") + guesses(30), "too-soon"),
    ],
)
def test_only_as_hard_sums_since_the_teaching_say_whether_it_worked(since, name):
    assert effect(right_sums(20) + missed_carries(8), since) == name


def test_counting_on_is_judged_by_her_times_since():
    counted, focus = right_sums(60, seconds=on_her_fingers), Focus("counting", 99, ("cross-ten",))
    assert effect(counted, counted[:3], focus) == "too-soon"
    assert effect(counted, counted, focus) == "not-yet"
    assert effect(counted, right_sums(90, seconds=lambda _: 3), focus) == "learned"


def followed_up(off_by, *, in_a_row, limit=99):
    """Whether each of thirty sums in a lesson follows the teaching up."""
    today, rng, pools = [], Random(1), sum_pools(CLASSROOM_AMOUNTS, limit)
    for _ in range(30):
        sum = follow_up_sum(ChildModel(today), pools, rng, [CARRY], today, in_a_row=in_a_row)
        today.append(done(*sum, off_by) if sum else done(42, 1))
    return "".join("x" if it.skill == "cross-ten" and it.within == 99 else "-" for it in today)


def test_a_dozen_sums_follow_a_teaching_up_between_others_or_in_a_row():
    assert followed_up(0, in_a_row=False) == "x-" * 12 + "-" * 6
    assert followed_up(0, in_a_row=True) == "x" * 12 + "-" * 18


def test_the_follow_up_stops_after_three_mistakes():
    assert followed_up(-10, in_a_row=True) == "xxx" + "-" * 27


def test_a_child_who_has_moved_down_is_not_asked_the_harder_sums():
    assert followed_up(0, in_a_row=True, limit=20) == "-" * 30
