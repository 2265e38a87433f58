from random import Random

import pytest

from kit.sums import done, missed_carries, on_her_fingers, right_sums
from ninetynine.insight.lesson.learners import Results, learners
from ninetynine.insight.lesson.worksheets import exercises
from ninetynine.sums.skills import skill_of_sum


def sheet_for(sums, highest=99):
    [learner] = learners({1: "Zoë"}, {1: Results(latest=sums, highest=highest)})
    return exercises(learner, Random(1))


def test_a_practice_sheet_is_built_round_her_need_and_its_key_is_right():
    wrong = missed_carries(5)
    sheet = sheet_for(right_sums(30) + wrong)
    assert len(set(sheet)) == 20
    assert all(it.count + it.amount == it.result <= 99 for it in sheet)
    assert {(it.count, it.amount) for it in wrong} <= {(it.count, it.amount) for it in sheet}
    assert sum(skill_of_sum(it.count, it.amount) == "cross-ten" for it in sheet) >= 15


def test_a_child_who_counts_on_practises_adding_ones():
    sheet = sheet_for(right_sums(60, seconds=on_her_fingers))
    assert sum(0 < it.amount < 10 for it in sheet) >= 15


@pytest.mark.parametrize("sums", [[], [done(count, 10 - count, -10) for count in (7, 6, 8, 4) * 9]])
def test_a_beginner_who_played_within_20_practises_within_20(sums):
    sheet = sheet_for(sums, highest=19)
    assert len(set(sheet)) == 20
    assert max(it.result for it in sheet) <= 20
