from random import Random

import pytest

from kit.sums import diagnosed, done, missed_carries, right_sums


def test_two_answers_ten_short_say_more_than_three_scattered_slips():
    start = right_sums(15)
    carries = [done(47, 8, -10), done(26, 7), done(38, 5, -10)]
    scattered = [done(47, 8, 2), done(26, 7), done(31, 4, -3), done(52, 10, 4)]
    assert diagnosed(start + carries).skill_needs == (("cross-ten", "missed-carry"),)
    assert diagnosed(start + scattered).skill_needs == ()


def test_one_wrong_answer_names_nobody():
    assert diagnosed(missed_carries(1)).needs == []


def test_a_slip_that_runs_across_skills_is_one_need():
    short = [done(42, 5, -1), done(47, 8, -1), done(31, 6, -1), done(28, 5, -1)]
    [need] = diagnosed(right_sums(6) + short).needs
    assert (need.slip, set(need.skills)) == ("off-by-one", {"add-within-ten", "cross-ten"})


@pytest.mark.parametrize("off_by", [-1, 1])
def test_one_out_on_every_kind_of_sum_is_one_need(off_by):
    sums = [done(it.count, it.amount, off_by * (at % 2)) for at, it in enumerate(right_sums(60))]
    assert [need.slip for need in diagnosed(sums).needs] == ["off-by-one"]


def test_06_for_60_is_swapped_digits_too():
    def swapped(it):
        return done(it.count, it.amount, int(f"{it.result:02}"[::-1]) - it.result)

    sums = right_sums(40) + right_sums(10, "make-ten")
    sums = [swapped(it) if at % 2 else it for at, it in enumerate(sums)]
    assert [need.slip for need in diagnosed(sums).needs] == ["swapped-digits"]


def test_a_weak_skill_with_no_pattern_has_no_slip():
    lost = [done(47, 8, 3), done(26, 7, -4), done(38, 5), done(59, 6, 5), done(64, 8, -2)]
    assert diagnosed(right_sums(12) + lost).skill_needs == (("cross-ten", None),)


def test_two_weaknesses_of_one_child_are_both_named_each_with_its_own_sums():
    carries, wrong_way = missed_carries(4), [done(count, -10, 20) for count in (35, 47, 62)]
    needs = diagnosed(right_sums(10) + carries + wrong_way).needs
    assert {need.slip: need.wrong for need in needs} == {
        "missed-carry": carries,
        "wrong-operation": wrong_way,
    }


def test_a_child_who_has_learned_is_no_longer_named_and_is_said_to_have():
    found = diagnosed(missed_carries(6) + right_sums(25, "cross-ten"))
    [learned] = found.learned
    assert (found.needs, found.verdict("cross-ten")) == ([], "secure")
    assert (learned.slip, len(learned.wrong), learned.since) == ("missed-carry", 6, 25)


def test_the_same_sums_in_the_other_order_name_her():
    found = diagnosed(right_sums(25, "cross-ten") + missed_carries(6))
    assert (found.skill_needs, found.learned) == ((("cross-ten", "missed-carry"),), [])


def test_right_sums_of_another_kind_do_not_show_that_she_has_learned():
    assert diagnosed(missed_carries(6) + right_sums(60, "add-ten")).verdict("cross-ten") == (
        "needs-help"
    )


def test_children_who_are_only_careless_are_seldom_named():
    def is_named(rng):
        sums = [
            done(it.count, it.amount, rng.choice((-10, -2, -1, 1, 2, 10)) * (rng.random() < 0.06))
            for it in right_sums(60, seed=rng.random())
        ]
        return bool(diagnosed(sums).needs)

    assert sum(is_named(Random(seed)) for seed in range(200)) <= 10


@pytest.mark.parametrize(
    ("offs", "expected"),
    [
        ([], "none"),
        ([0] * 5, "not-enough"),
        ([0] * 6, "secure"),
        ([0, 3, 0, 0, 0, 0], "nearly"),
        ([3, -4, 5, 2], "needs-help"),
    ],
)
def test_a_verdict_claims_no_more_than_the_sums_show(offs, expected):
    sums = [done(27 + 10 * at, 8, off_by) for at, off_by in enumerate(offs)]
    assert diagnosed(sums).verdict("cross-ten") == expected


def test_for_seating_a_need_weighs_more_than_as_many_stray_slips():
    strays = [done(47, 8, 2), done(31, 4, -3), done(52, 10, 4)]
    sure, careless, weak = (
        diagnosed(right_sums(20) + last).attainment
        for last in (right_sums(3), strays, missed_carries(3))
    )
    assert sure > careless > weak


def test_a_short_spell_that_was_surely_a_need_is_said_to_be_over_and_not_just_dropped():
    spell = right_sums(20) + missed_carries(3)
    assert diagnosed(spell).needs
    assert diagnosed(spell + right_sums(40, "cross-ten")).learned
