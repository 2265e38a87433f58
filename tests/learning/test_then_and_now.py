from kit.sums import done, missed_carries, right_sums
from ninetynine.learning.then_and_now import (
    best_done,
    best_gain,
    changes,
    changes_over,
    to_practise,
)


def crossing(right, wrong=0, seconds=8):
    return [done(47, 8, -10)] * wrong + [done(47, 8, seconds=seconds)] * right


def test_a_gain_is_more_right_or_as_right_and_quicker():
    gain = best_gain(crossing(5, wrong=5), crossing(9, wrong=1))
    assert (gain.now.skill, gain.is_more_right, gain.is_quicker) == ("cross-ten", True, False)
    gain = best_gain(crossing(8), crossing(8, seconds=6))
    assert (gain.is_more_right, gain.is_quicker) == (False, True)


def test_haste_sameness_and_too_few_sums_are_no_gain():
    assert best_gain(crossing(8), crossing(6, wrong=3, seconds=3)) is None
    assert best_gain(crossing(8), crossing(8, seconds=7)) is None
    assert best_gain(crossing(1, wrong=4), crossing(8)) is None


def test_easier_sums_after_a_move_down_are_not_taken_for_getting_better():
    assert changes(crossing(2, wrong=8), [done(8, 6)] * 10) == []


def test_in_a_first_lesson_the_second_half_is_set_beside_the_first():
    gain = best_gain([], crossing(3, wrong=3) + crossing(6))
    assert (gain.then.score, gain.now.score) == ((3, 6), (6, 6))


def test_over_a_term_her_first_thirty_of_a_kind_are_set_beside_her_latest():
    sums = crossing(15, wrong=15) + [done(30, 10)] * 11 + crossing(20, wrong=20) + crossing(30)
    assert [(it.then.score, it.now.score) for it in changes_over(sums)] == [((15, 30), (30, 30))]


def test_what_went_well_is_mostly_right():
    assert best_done(crossing(4, wrong=2) + [done(30, 10)] * 3).skill == "add-ten"
    assert best_done(crossing(1, wrong=2)) is None


def test_what_to_practise_is_a_need_or_what_is_missed_or_what_is_slow():
    assert to_practise(right_sums(20, "add-ten") + missed_carries(4)).skill == "cross-ten"
    missed = to_practise([done(30, 10), done(43, 7, 3), done(43, 7), done(26, 4)])
    assert [(it.count, it.amount) for it in missed.to_try(5)] == [(43, 7), (26, 4)]
    assert to_practise([done(30, 10, seconds=3)] * 3 + crossing(3)).skill == "cross-ten"
    assert to_practise([done(13, -10, 1), *crossing(5, wrong=1)]).skill == "cross-ten"
    assert to_practise([]) is None
