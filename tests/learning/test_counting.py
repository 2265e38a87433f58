from random import Random

from msgspec.structs import replace

from kit.sums import diagnosed, on_her_fingers, right_sums


def test_a_child_who_is_always_right_on_her_fingers_is_not_secure():
    found = diagnosed(right_sums(40, seconds=on_her_fingers))
    assert (found.needs, found.verdict("cross-ten")) == ([], "counting")
    assert found.counting.small_ms < 12_000 < found.counting.large_ms
    assert {it.skill for it in found.counting.sums} == {"add-within-ten", "make-ten", "cross-ten"}


def test_a_slow_typist_is_not_counting():
    rng = Random(1)
    sums = right_sums(40, seconds=lambda amount: rng.uniform(15, 22))
    assert diagnosed(sums).verdict("cross-ten") == "secure"


def test_time_that_grows_but_is_short_is_not_counting():
    assert diagnosed(right_sums(40, seconds=lambda it: 1 + 0.5 * abs(it))).counting is None


def test_stray_long_pauses_neither_make_nor_hide_a_counter():
    def with_pauses(sums, amounts):
        paused = [it for it in sums if it.amount in amounts][:3]
        return [replace(it, ms=90_000) if it in paused else it for it in sums]

    assert not diagnosed(with_pauses(right_sums(30, seconds=lambda it: 7), (7, 8))).counting
    assert diagnosed(with_pauses(right_sums(30, seconds=on_her_fingers), (1, 2))).counting


def test_sums_with_no_time_or_too_few_say_nothing_of_counting():
    assert diagnosed(right_sums(40)).counting is None
    assert diagnosed(right_sums(5, seconds=on_her_fingers)).counting is None


def test_a_child_who_has_stopped_counting_is_said_to_have():
    before, since = right_sums(50, seconds=on_her_fingers), right_sums(80, seconds=lambda it: 4)
    found = diagnosed(before + since)
    assert found.counting is None
    assert found.stopped_counting.large_ms > 12_000
