from random import Random

from msgspec.structs import replace

from kit.sums import done, judged, on_her_fingers, right_sums, small_sums


def test_a_child_who_is_always_right_on_her_fingers_is_not_secure():
    found = judged(right_sums(40, seconds=on_her_fingers))
    assert (found.needs, found.standings["cross-ten"].name) == ([], "counting")
    assert found.counting.small_ms < 12_000 < found.counting.large_ms
    assert {it.skill for it in found.counting.sums} == {"add-within-ten", "make-ten", "cross-ten"}


def test_a_slow_typist_is_not_counting():
    rng = Random(1)
    sums = right_sums(40, seconds=lambda amount: rng.uniform(9, 14))
    assert judged(sums).standings["cross-ten"].name == "secure"


def test_time_that_grows_but_is_short_is_not_counting():
    assert judged(right_sums(40, seconds=lambda it: 1 + 0.5 * abs(it))).counting is None


def test_stray_long_pauses_neither_make_nor_hide_a_counter():
    def with_pauses(sums, amounts):
        paused = [it for it in sums if it.amount in amounts][:3]
        return [replace(it, ms=90_000) if it in paused else it for it in sums]

    assert not judged(with_pauses(right_sums(30, seconds=lambda it: 7), (7, 8))).counting
    assert judged(with_pauses(right_sums(30, seconds=on_her_fingers), (1, 2))).counting


def test_sums_with_no_time_or_too_few_say_nothing_of_counting():
    assert judged(right_sums(40)).counting is None
    assert judged(right_sums(5, seconds=on_her_fingers)).counting is None


def test_a_child_who_has_stopped_counting_is_said_to_have():
    before, since = right_sums(50, seconds=on_her_fingers), right_sums(80, seconds=lambda it: 4)
    found = judged(before + since)
    assert found.counting is None
    assert found.stopped_counting.large_ms > 12_000


def test_taking_longer_to_borrow_is_not_counting():
    sums = [done(count, -ones) for count in (41, 53, 64, 74, 84) for ones in range(1, 10)]
    assert not judged([replace(it, ms=9_000 if it.carries else 6_000) for it in sums]).counting


def test_a_child_who_is_only_slow_to_carry_is_not_counting():
    rng = Random(1)
    times = {True: 11_000, False: 4_000}
    sums = [
        replace(it, ms=round(times[it.carries] * rng.lognormvariate(0, 0.3)))
        for it in right_sums(50)
    ]
    assert judged(sums).counting is None


def test_taking_longer_over_larger_counts_is_not_counting():
    facts = [done(count, ones, seconds=2.5) for count in (4, 5, 6) for ones in (1, 2, 3, 4)]
    larger = [done(count, ones, seconds=7) for count in (31, 42, 52) for ones in (5, 6, 7)]
    assert not judged(facts + larger).counting


def test_being_quick_at_easier_sums_is_not_having_stopped_counting():
    easier = [replace(it, ms=3_000) for it in small_sums(80, "cross-ten", 20)]
    assert judged(right_sums(50, seconds=on_her_fingers), easier).stopped_counting is None


def test_few_times_must_rise_more_clearly_than_many():
    times = {1: 5, 2: 8, 3: 6, 4: 9, 5: 7, 6: 12, 7: 8, 8: 12}
    few = [done(41, ones, seconds=it) for ones, it in times.items()]
    assert judged(few).counting is None
    assert judged(few * 3).counting
