"""Earning a skill, for which a child's creature gains a prize."""

from random import Random

from kit.sums import done, guesses, missed_carries, right_sums, small_sums
from ninetynine.learning.earning import Earnings
from ninetynine.learning.history import REMEMBERED, Sitting
from ninetynine.learning.verdicts import add_earnings, borne_out_in


def sittings(*lessons):
    return [Sitting(room, sums) for room, sums in enumerate(lessons, 1)]


def earned_over(hers):
    so_far = Earnings()
    for sitting in hers:
        add_earnings(so_far, sitting)
    return so_far.earned


def earned(*lessons):
    return [(it.room, it.sums.skill) for it in earned_over(sittings(*lessons))]


def test_a_skill_is_earned_in_the_room_that_brings_her_twelfth_right_sum_in_a_row():
    six = right_sums(6, "cross-ten")
    assert earned(six, right_sums(5, "cross-ten")) == []
    assert earned(six, right_sums(6, "cross-ten", seed=3), six) == [(2, "cross-ten")]


def test_a_good_start_earns_nothing_if_the_same_lesson_undoes_it():
    assert earned(right_sums(15, "cross-ten") + missed_carries(8)) == []


def test_a_need_holds_a_skill_back_until_she_is_past_it():
    struggling, past_it = missed_carries(10), right_sums(28, "cross-ten")
    assert earned(struggling, past_it[:6], past_it[6:]) == [(3, "cross-ten")]


def test_a_good_score_earns_nothing_while_the_hard_part_of_the_skill_is_a_need():
    easy = [done(count, -3) for count in range(35, 95) if count % 10 > 3][:27]
    borrowing = [done(count, -7, off_by=10) for count in (42, 53, 61)]
    assert earned(easy) == [(1, "subtract-digit")]
    assert earned(easy + borrowing) == []


def test_neither_a_bad_day_nor_a_long_time_takes_a_skill_away():
    good, others = right_sums(14, "cross-ten"), right_sums(REMEMBERED + 1, "add-ten")
    assert earned(good, missed_carries(15), guesses(30)) == [(1, "cross-ten")]
    assert earned(good, others, others) == [(1, "cross-ten"), (2, "add-ten")]


def test_a_child_who_was_moved_down_earns_skills_at_her_new_level():
    assert earned(missed_carries(15), small_sums(14, "cross-ten", 20)) == [(2, "cross-ten")]


def test_easy_sums_earn_nothing_while_she_misses_those_of_her_level():
    assert earned(small_sums(14, "cross-ten", 20) + missed_carries(15)) == []


def test_a_child_who_misses_a_third_of_her_sums_hardly_ever_earns_by_luck():
    def term(rng):
        pool = right_sums(200, "cross-ten")
        tried = [done(it.count, it.amount, -10 * (rng.random() < 1 / 3)) for it in pool]
        return [tried[at : at + 20] for at in range(0, 200, 20)]

    assert sum(bool(earned(*term(Random(seed)))) for seed in range(40)) <= 2


def test_a_room_bears_out_only_the_skills_that_she_got_right_in_it():
    before = right_sums(14, "cross-ten") + right_sums(14, "add-ten")
    hers = sittings(before, right_sums(3, "add-ten") + right_sums(2, "cross-ten"))
    assert len(earned_over(hers)) == 2
    assert [it.sums.skill for it in borne_out_in(2, hers, earned_over(hers))] == ["add-ten"]
