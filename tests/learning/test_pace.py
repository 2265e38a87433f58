import pytest
from msgspec.structs import replace

from kit.sums import done, judged, on_her_fingers, right_sums, small_sums, whole_turns
from ninetynine.learning.pace import class_pace, paces_of


def at(seconds, how_many=30):
    return right_sums(how_many, "add-within-ten", seconds=lambda amount: seconds)


def class_at(seconds, size=5):
    return class_pace([paces_of(at(seconds))] * size)


def test_a_child_who_is_always_right_at_twenty_seconds_is_slow_and_not_secure():
    found = judged(right_sums(66, seconds=lambda amount: 20), pace=class_at(3))
    assert (found.slow.ms, found.slow.class_ms) == (20_000, 3_000)
    assert {it.name for it in found.standings.values()} == {"slow", "not-enough"}


@pytest.mark.parametrize(
    ("hers", "theirs", "is_slow"),
    [(9, 3, True), (7, 2, False), (9, 4.5, False), (16, 12, False), (20, 20, True)],
)
def test_slow_is_far_slower_than_the_class_within_fixed_bounds(hers, theirs, is_slow):
    assert bool(judged(at(hers), pace=class_at(theirs)).slow) == is_slow


def test_with_too_few_classmates_fifteen_seconds_is_slow():
    few = class_at(3, size=3)
    assert (judged(at(14), pace=few).slow, judged(at(15), pace=few).slow.class_ms) == (None, None)


def test_she_is_compared_only_with_children_who_do_sums_of_her_range():
    facts = [replace(it, ms=2_000) for it in small_sums(30, "add-within-ten", 10)]
    assert judged(at(9), pace=class_pace([paces_of(facts)] * 5)).slow is None


def test_borrowing_is_allowed_longer():
    borrowing = [done(count, -8, seconds=12) for count in range(41, 48)]
    assert judged(borrowing, pace=class_at(4)).slow is None
    assert judged(at(12), pace=class_at(4)).slow


def test_a_child_who_counts_on_or_is_often_wrong_or_has_done_too_few_is_not_right_but_slow():
    often_wrong = [done(it.count, it.amount, n % 2, 20) for n, it in enumerate(at(20))]
    for sums in (right_sums(40, seconds=on_her_fingers), often_wrong, at(20, how_many=5)):
        assert judged(sums, pace=class_at(3)).slow is None


def test_a_median_of_few_uneven_times_must_be_further_from_the_classs():
    few = [done(41, 3, seconds=it) for it in (6, 7, 9, 10, 11, 12, 13)]
    assert judged(few, pace=class_at(4)).slow is None
    assert judged(few * 5, pace=class_at(4)).slow.ms == 10_000


def test_a_few_classmates_who_differ_are_a_less_sure_measure_than_many():
    few = [paces_of(at(it)) for it in (3, 3.5, 4, 5.5, 6)]
    assert judged(at(10), pace=class_pace(few)).slow is None
    assert judged(at(10), pace=class_pace(few * 6)).slow.class_ms == 4_000


def test_classmates_who_had_time_for_only_three_sums_count_towards_the_classs_pace():
    pace = class_pace([paces_of(at(3))] * 4 + [paces_of(at(8, how_many=3))] * 5)
    assert judged(at(12), pace=pace).slow is None


def turns_of_a_class(seconds, size=6):
    return class_pace([paces_of(whole_turns(*[seconds] * 4))] * size)


def test_whole_turns_far_longer_than_the_classs_are_slow_with_real_cards():
    slow = judged(whole_turns(*[25] * 6), pace=turns_of_a_class(12)).slow
    assert (slow.topic, slow.ms, slow.class_ms) == ("slow-turns", 25_000, 12_000)
    assert judged(whole_turns(*[19] * 6), pace=turns_of_a_class(12)).slow is None


def test_a_whole_turn_is_never_slow_by_itself_or_beside_few_classmates():
    for pace in (turns_of_a_class(60), turns_of_a_class(12, size=5), None):
        assert judged(whole_turns(*[60] * 20), pace=pace).slow is None


def test_whole_turns_and_times_on_screens_are_never_compared():
    assert judged(whole_turns(*[25] * 20), pace=class_at(3, size=20)).slow is None
    assert judged(at(12), pace=turns_of_a_class(2, size=20)).slow is None


def test_slow_turns_lapse_after_a_lessons_worth_of_other_sums():
    turns, pace = whole_turns(*[25] * 8), turns_of_a_class(12)
    assert judged(turns, at(4, how_many=20), pace=pace).slow
    assert judged(turns, at(4, how_many=60), pace=pace).slow is None
