"""A difference is claimed by table, and no more often than chance allows."""

from collections import Counter
from random import Random

from ninetynine.insight.workshop.comparing import Case, compare_means, compare_shares


def cases(*wrong_by_table, calls=40):
    return [
        Case(table, n < wrong) for table, wrong in enumerate(wrong_by_table) for n in range(calls)
    ]


def test_one_table_that_falls_apart_is_not_a_difference_in_the_room():
    assert compare_shares(cases(*[2] * 8), cases(38, *[2] * 7)) == "too-little-play"
    assert compare_shares(cases(*[2] * 8), cases(*[6] * 8)) == "higher"
    assert compare_shares(cases(*[6] * 8), cases(*[2] * 8)) == "lower"


def test_five_tables_are_too_few_however_much_they_play():
    for tables, outcome in ((5, "too-little-play"), (6, "higher")):
        before, after = (cases(*[wrong] * tables, calls=400) for wrong in (16, 60))
        assert compare_shares(before, after) == outcome


def test_figures_are_alike_only_if_play_rules_out_a_gap_that_matters():
    steady, wild = cases(2, 3, 2, 1, 2, 3, 1, 2), cases(0, 9, 0, 0, 0, 7, 0, 0)
    assert compare_shares(cases(*[2] * 8), steady) == "alike"
    assert compare_shares(cases(*[2] * 8), wild) == "too-little-play"


def test_no_rise_is_claimed_where_the_rooms_own_figures_fall():
    kept_the_old_rules = [Case(9, 1)] * 200
    assert (
        compare_shares(cases(*[2] * 8) + kept_the_old_rules, cases(*[6] * 8)) == "too-little-play"
    )


def test_means_are_compared_by_table_too():
    short = [Case(table, plays) for table in range(7) for plays in (9, 12, 15)]
    assert compare_means(short, [Case(table, 25 + table) for table in range(7)]) == "higher"
    assert compare_means(short, [Case(0, 30)] * 20) == "too-little-play"
    assert compare_means([], []) == "too-little-play"


def test_tables_that_have_good_and_bad_spells_seldom_make_a_claim():
    rng, outcomes = Random(1), Counter()
    for _ in range(100):
        before, after = (cases(*(rng.choice((0, 1, 2, 14)) for _ in range(8))) for _ in range(2))
        outcomes[compare_shares(before, after)] += 1
    assert outcomes["higher"] + outcomes["lower"] <= 6


def test_a_few_calls_with_no_slip_among_them_are_no_fall_from_a_rare_one():
    before = cases(*[2] * 8, calls=80)
    assert compare_shares(before, cases(*[0] * 8, calls=5)) == "too-little-play"
    assert compare_shares(before, cases(*[0] * 8, calls=80)) == "lower"
