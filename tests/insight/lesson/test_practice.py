from random import Random

import pytest
from msgspec.structs import replace

from kit.sums import done, judged, missed_carries, on_her_fingers, right_sums
from ninetynine.insight.lesson.learners import Results, learners
from ninetynine.insight.lesson.worksheets import worksheet
from ninetynine.sums.skills import skill_of_sum


def sheet_for(sums, highest=99, level=None):
    results, verdicts = {1: Results(highest=highest)}, {1: judged(sums, level=level)}
    return worksheet(learners({1: "Zoë"}, results, verdicts, [1])[0], Random(1), level, None).sums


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


@pytest.mark.parametrize(("level", "limit"), [("ten", 10), ("twenty", 20), ("classroom", 99)])
def test_a_sheet_has_no_sum_beyond_her_level_whatever_she_missed_there(level, limit):
    borrows = [done(count, -8, 10) for count in (95, 43, 61, 72)]
    sheet = sheet_for([done(9, -3), *missed_carries(9), *borrows], level=level)
    assert len(set(sheet)) == 20
    assert max(max(it.count, it.result) for it in sheet) <= limit
    assert not [it for it in sheet if it.count > 20 and -10 < it.amount < 0]


@pytest.mark.parametrize(("level", "cards"), [("classroom", ["KH"]), ("twenty", [])])
def test_a_sheet_shows_a_card_only_if_it_does_the_same_at_her_level(level, cards):
    """A king adds 10 within 99, and takes away 3 within 20."""
    sheet = sheet_for([replace(done(5, 10, 3), card="KH", slips=("card-rule",))], level=level)
    assert [it.card for it in sheet if it.card] == cards
    assert (5, 15) in [(it.count, it.result) for it in sheet]
