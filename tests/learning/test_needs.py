from random import Random

import pytest

from kit.sums import done, judged, missed_carries, named, right_sums, small_sums


def test_two_answers_ten_short_say_more_than_three_scattered_slips():
    start = right_sums(15)
    carries = [done(47, 8, -10), done(26, 7), done(38, 5, -10)]
    scattered = [done(47, 8, 2), done(26, 7), done(31, 4, -3), done(52, 10, 4)]
    assert named(judged(start + carries).needs) == [("cross-ten", "missed-carry", 99)]
    assert judged(start + scattered).needs == []


def test_one_wrong_answer_names_nobody():
    assert judged(missed_carries(1)).needs == []


def test_a_slip_that_runs_across_skills_is_one_need():
    short = [done(42, 5, -1), done(47, 8, -1), done(31, 6, -1), done(28, 5, -1)]
    [need] = judged(right_sums(6) + short).needs
    assert (need.slip, set(need.skills)) == ("off-by-one", {"add-within-ten", "cross-ten"})


@pytest.mark.parametrize("off_by", [-1, 1])
def test_one_out_on_every_kind_of_sum_is_one_need(off_by):
    sums = [done(it.count, it.amount, off_by * (at % 2)) for at, it in enumerate(right_sums(60))]
    assert [need.slip for need in judged(sums).needs] == ["off-by-one"]


def test_6_for_60_passes_for_a_typing_error_and_does_not_hide_swapped_digits():
    def swapped(it):
        return done(it.count, it.amount, int(f"{it.result:02}"[::-1]) - it.result)

    sums = right_sums(40) + right_sums(10, "make-ten")
    sums = [swapped(it) if at % 2 else it for at, it in enumerate(sums)]
    assert [need.slip for need in judged(sums).needs] == ["swapped-digits"]


def test_a_typing_error_in_a_harder_sum_does_not_undo_what_she_has_learned():
    lost = [done(count, 7, off_by) for count in (5, 6, 8) for off_by in (3, -4, 5)]
    found = judged([*lost, *small_sums(30, "cross-ten", 20), done(47, 8, 500)])
    assert named(it.need for it in found.learned) == [("cross-ten", None, 20)]


def test_a_weak_skill_with_no_pattern_has_no_slip():
    lost = [done(47, 8, 3), done(26, 7, -4), done(38, 5), done(59, 6, 5), done(64, 8, -2)]
    assert named(judged(right_sums(12) + lost).needs) == [("cross-ten", None, 99)]


def test_two_weaknesses_of_one_child_are_both_named_each_with_its_own_sums():
    carries, wrong_way = missed_carries(4), [done(count, -10, 20) for count in (35, 47, 62)]
    needs = judged(right_sums(10) + carries + wrong_way).needs
    assert {need.slip: need.wrong for need in needs} == {
        "missed-carry": carries,
        "wrong-operation": wrong_way,
    }


def test_a_child_who_has_learned_is_no_longer_named_and_is_said_to_have():
    found = judged(missed_carries(6) + right_sums(25, "cross-ten"))
    [learned] = found.learned
    assert (found.needs, found.standings["cross-ten"].name) == ([], "secure")
    assert (learned.need.slip, len(learned.need.wrong), len(learned.since)) == (
        "missed-carry",
        6,
        25,
    )


def test_the_same_sums_in_the_other_order_name_her():
    found = judged(right_sums(25, "cross-ten") + missed_carries(6))
    assert (named(found.needs), found.learned) == ([("cross-ten", "missed-carry", 99)], [])


def test_right_sums_of_another_kind_do_not_show_that_she_has_learned():
    found = judged(missed_carries(6) + right_sums(60, "add-ten"))
    assert found.standings["cross-ten"].name == "needs-help"


def test_children_who_are_only_careless_are_seldom_named():
    def is_named(rng):
        sums = [
            done(it.count, it.amount, rng.choice((-10, -2, -1, 1, 2, 10)) * (rng.random() < 0.06))
            for it in right_sums(60, seed=rng.random())
        ]
        return bool(judged(sums).needs)

    assert sum(is_named(Random(seed)) for seed in range(200)) <= 10


@pytest.mark.parametrize(
    ("offs", "expected"),
    [
        ([0] * 5, "not-enough"),
        ([0] * 6, "secure"),
        ([0, 3, 0, 0, 0, 0], "nearly"),
        ([3, -4, 5, 2], "needs-help"),
    ],
)
def test_a_verdict_claims_no_more_than_the_sums_show(offs, expected):
    sums = [done(27 + 10 * at, 8, off_by) for at, off_by in enumerate(offs)]
    assert judged(sums).standings["cross-ten"].name == expected


def test_for_seating_a_need_weighs_more_than_as_many_stray_slips():
    strays = [done(47, 8, 2), done(31, 4, -3), done(52, 10, 4)]
    sure, careless, weak = (
        judged(right_sums(20) + last).attainment
        for last in (right_sums(3), strays, missed_carries(3))
    )
    assert sure > careless > weak


def test_a_short_spell_that_was_surely_a_need_is_said_to_be_over_and_not_just_dropped():
    spell = right_sums(20) + missed_carries(3)
    assert judged(spell).needs
    assert judged(spell + right_sums(40, "cross-ten")).learned


def test_easier_sums_are_no_evidence_about_harder_ones():
    found = judged(missed_carries(14), small_sums(80, "cross-ten", 20))
    assert (named(found.needs), found.learned) == ([("cross-ten", "missed-carry", 99)], [])


def test_harder_sums_clear_a_need_in_an_easier_range():
    found = judged(small_sums(8, "cross-ten", 20, off_by=-10), right_sums(30, "cross-ten"))
    assert found.needs == []
    assert named(it.need for it in found.learned) == [("cross-ten", "missed-carry", 20)]


def test_misses_in_a_harder_range_make_no_need_in_an_easier_one():
    sums = small_sums(5, "cross-ten", 20) + missed_carries(14) + [done(8, 6, -10)]
    assert judged(sums, level="twenty").needs == []


def test_a_need_beyond_her_level_is_kept_and_left_out_of_what_to_teach_now():
    lessons = missed_carries(14), small_sums(20, "cross-ten", 20)
    found = judged(*lessons, level="twenty")
    assert (found.needs, named(found.later_needs)) == ([], [("cross-ten", "missed-carry", 99)])
    standing = found.standings["cross-ten"]
    assert (standing.name, standing.sums.within) == ("secure", 20)
    assert judged(*lessons, level="classroom").needs == found.later_needs


def test_a_need_in_two_ranges_is_one_need_or_the_part_that_is_in_reach():
    small, large = small_sums(4, "cross-ten", 20, off_by=-10), missed_carries(5)
    assert [it.wrong for it in judged(small + large).needs] == [small + large]
    found = judged(small + large, level="twenty")
    assert [[it.wrong for it in some] for some in (found.needs, found.later_needs)] == [
        [small],
        [large],
    ]


def test_she_has_not_learned_a_skill_that_she_still_needs_in_a_harder_range():
    first = small_sums(6, "cross-ten", 20, off_by=-10) + missed_carries(6)
    found = judged(first, small_sums(40, "cross-ten", 20), level="twenty")
    assert (found.needs, found.learned, len(found.later_needs)) == ([], [], 1)


def test_two_hard_misses_and_then_easy_facts_are_not_learning():
    hard = [done(13, -7, 6), done(9, -4, -2), done(63, -5, -4), done(49, -6, -30)]
    assert judged(hard + small_sums(30, "subtract-digit", 10)).learned == []


def test_taking_away_with_no_borrow_does_not_clear_a_need_in_borrowing():
    missed = [
        done(count, -7, off_by) for count, off_by in ((52, 3), (63, 4), (41, 5), (74, 6), (85, 7))
    ]
    easy = [done(count, -3) for count in range(24, 99) if count % 10 >= 3]
    assert named(judged(missed + easy).needs) == [("subtract-digit", None, 99)]
    hard = [done(count, -8) for count in range(31, 99) if count % 10 < 8]
    assert [len(it.need.wrong) for it in judged(missed + hard).learned] == [5]


def test_a_slip_in_two_skills_stays_a_need_in_the_one_that_was_not_tried_again():
    both = right_sums(6, "cross-ten") + right_sums(6, "add-within-ten")
    short = [done(it.count, it.amount, -1) for it in both]
    found = judged(short, right_sums(60, "add-within-ten"))
    assert (named(found.needs), found.learned) == ([("cross-ten", "off-by-one", 99)], [])


def test_a_stray_slip_long_after_she_learned_is_counted_in_the_sums_since():
    since = [*right_sums(30, "cross-ten"), done(47, 8, -10), *right_sums(12, "cross-ten")]
    [learned] = judged(missed_carries(8), since).learned
    assert (len(learned.need.wrong), len(learned.need.sums), learned.since) == (8, 8, since)


def test_a_slip_that_has_only_given_way_to_other_mistakes_is_not_learning():
    sums = right_sums(40, "cross-ten")
    since = [done(it.count, it.amount, 4 * (at % 5 == 0)) for at, it in enumerate(sums)]
    assert judged(missed_carries(8), since).learned == []


def test_a_new_need_is_counted_from_its_start_and_not_over_all_her_sums():
    [need] = judged(right_sums(100, "cross-ten"), missed_carries(5)).needs
    assert (len(need.wrong), len(need.sums)) == (5, 5)


def test_being_two_out_again_and_again_is_a_need():
    sums = [done(it.count, it.amount, 2 * (at % 2)) for at, it in enumerate(right_sums(40))]
    assert [need.slip for need in judged(sums).needs] == ["two-out"]


def test_typing_errors_suggest_no_need_and_nothing_to_practise():
    def doubled(it):
        return done(it.count, it.amount, int(f"{it.result}{it.result % 10}") - it.result)

    sums = [doubled(it) if at % 3 else it for at, it in enumerate(right_sums(30, "cross-ten"))]
    found = judged(sums)
    assert (found.needs, found.guessing, found.to_practise) == ([], [], None)
    assert found.standings["cross-ten"].name == "nearly"


def test_a_slip_that_goes_on_in_another_skill_has_not_been_got_past():
    over = small_sums(8, "add-within-ten", 10, off_by=-1) + small_sums(30, "add-within-ten", 10)
    assert judged(over).learned
    verdicts = judged(over + small_sums(6, "subtract-digit", 20, off_by=1))
    assert ([it.slip for it in verdicts.needs], verdicts.learned) == (["off-by-one"], [])


def test_a_clear_run_in_one_skill_does_not_drop_her_misses_in_another():
    def short(how_many, skill):
        return [done(it.count, it.amount, -1) for it in right_sums(how_many, skill)]

    first = short(6, "make-ten") + short(6, "cross-ten")
    [need] = judged(first, right_sums(30, "cross-ten"), short(5, "cross-ten")).needs
    assert set(need.skills) == {"make-ten", "cross-ten"}
