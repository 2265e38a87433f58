"""The plan of whom to teach what, from children's sums."""

import pytest

from kit.sums import (
    done,
    guesses,
    judged,
    missed_carries,
    on_her_fingers,
    right_sums,
    small_sums,
)
from ninetynine.learning.tomorrow import plan_for


def wrong_in(skill, off_by, how_many=6):
    return [done(it.count, it.amount, off_by) for it in right_sums(how_many, skill, seed=3)]


def needs(*sums, level="classroom"):
    """What she is to be taught, after these sums with easy ones between, so none is a guess."""
    between = [done(3, 2), done(4, 1)]
    hers = [it for some in sums for one in some for it in (*between, one)]
    return judged([*right_sums(12), *hers], level=level).to_teach


CARRY = needs(missed_carries(6))
ADDING_TEN = needs(wrong_in("add-ten", -9))
WRONG_WAY = needs(wrong_in("subtract-ten", 20))
ONE_OUT = needs(wrong_in("add-within-ten", -1))
COUNTING = judged(right_sums(60, seconds=on_her_fingers)).to_teach


def planned(*children, size=28, had_a_turn=()):
    plan = plan_for(dict(enumerate([*children, *[[]] * (size - len(children))])), had_a_turn)
    return [(it.focus.topic, list(it.children)) for it in plan.groups], plan


def topics(hers):
    return [(it.focus.topic, it.focus.within) for it in hers]


def test_needs_come_in_the_order_of_learning_and_not_of_their_evidence():
    hers = needs(missed_carries(12), wrong_in("add-ten", -9, 4), small_sums(5, "make-ten", 20, 4))
    assert topics(hers) == [("make-ten", 20), ("add-ten", 99), ("missed-carry", 99)]


def test_a_need_above_her_level_is_not_taught():
    sums = missed_carries(6), small_sums(5, "make-ten", 20, 4)
    assert topics(needs(*sums, level="twenty")) == [("make-ten", 20)]


def test_counting_on_is_taught_in_numbers_of_her_level():
    hers = judged(right_sums(60, seconds=on_her_fingers), level="ten").to_teach
    assert (topics(COUNTING), topics(hers)) == ([("counting", 99)], [("counting", 10)])


def test_a_child_who_is_guessing_has_nothing_to_be_taught():
    assert judged(guesses(30)).to_teach == []


def test_a_child_is_in_one_group_for_her_first_need():
    both = needs(missed_carries(6), wrong_in("add-ten", -9))
    assert planned(CARRY, both)[0] == [("add-ten", [1]), ("missed-carry", [0])]


def test_the_three_groups_are_those_that_help_most_children():
    groups, plan = planned(ONE_OUT, CARRY, CARRY, WRONG_WAY, WRONG_WAY, ADDING_TEN, ADDING_TEN)
    assert [topic for topic, _ in groups] == ["add-ten", "wrong-operation", "missed-carry"]
    assert plan.waiting == [0]


def test_those_who_only_count_on_give_way_to_those_who_get_sums_wrong():
    assert planned(COUNTING, COUNTING, CARRY, ONE_OUT, WRONG_WAY)[1].waiting == [0, 1]
    assert planned(COUNTING, COUNTING, CARRY)[0][-1] == ("counting", [0, 1])


def test_children_who_have_had_their_turn_give_way():
    children = ONE_OUT, CARRY, CARRY, WRONG_WAY, WRONG_WAY, ADDING_TEN, ADDING_TEN
    assert planned(*children, had_a_turn={1, 2})[1].waiting == [1, 2]


@pytest.mark.parametrize(("sharing", "sizes"), [(6, [6]), (8, [4, 4]), (14, [4, 5, 5])])
def test_a_need_that_many_share_fills_even_groups_of_up_to_six(sharing, sizes):
    assert [len(children) for _, children in planned(*[CARRY] * sharing)[0]] == sizes


def test_a_full_group_takes_those_who_miss_most():
    milder = needs(missed_carries(5), right_sums(3, "cross-ten"))
    others = [WRONG_WAY, WRONG_WAY, ONE_OUT, ONE_OUT]
    assert planned(milder, *[CARRY] * 6, *others)[1].waiting == [0]


def test_a_need_of_most_of_the_class_is_taught_to_everyone_and_has_no_group():
    groups, plan = planned(*[CARRY] * 15, ONE_OUT, WRONG_WAY, WRONG_WAY, ADDING_TEN, ADDING_TEN)
    assert [it.is_everyone for it in plan.groups] == [True, False, False]
    assert groups[0] == ("missed-carry", list(range(15))) and plan.waiting == [15]


@pytest.mark.parametrize(("sharing", "size"), [(14, 28), (2, 3), (1, 1)])
def test_half_of_a_class_or_a_pair_is_not_everyone(sharing, size):
    assert not any(it.is_everyone for it in planned(*[CARRY] * sharing, size=size)[1].groups)
