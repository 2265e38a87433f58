import pytest
from msgspec.structs import replace

from kit.sums import done, judged, on_her_fingers, right_sums, small_sums
from ninetynine.learning.pace import class_pace, pace_of


def at(seconds, how_many=30):
    return right_sums(how_many, "add-within-ten", seconds=lambda amount: seconds)


def class_at(seconds, size=5):
    return class_pace([pace_of(at(seconds))] * size)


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
    assert judged(at(9), pace=class_pace([pace_of(facts)] * 5)).slow is None


def test_borrowing_is_allowed_longer():
    borrowing = [done(count, -8, seconds=12) for count in range(41, 48)]
    assert judged(borrowing, pace=class_at(4)).slow is None
    assert judged(at(12), pace=class_at(4)).slow


def test_a_child_who_counts_on_or_is_often_wrong_or_has_done_too_few_is_not_right_but_slow():
    often_wrong = [done(it.count, it.amount, n % 2, 20) for n, it in enumerate(at(20))]
    for sums in (right_sums(40, seconds=on_her_fingers), often_wrong, at(20, how_many=5)):
        assert judged(sums, pace=class_at(3)).slow is None
