import pytest
from msgspec.structs import replace

from kit.sums import judged, noted, right_sums, small_sums, whole_turns
from ninetynine.learning.groups import need_groups
from ninetynine.learning.pace import class_pace, paces_of


@pytest.mark.parametrize(
    ("marks", "figures"),
    [
        ("F", None),
        ("--F---", None),
        ("F-F", (2, 3)),
        ("FFF--------", (2, 10)),
        ("FFF---------", None),
    ],
)
def test_she_must_be_seen_twice_in_her_latest_ten_noted_calls(marks, figures):
    found = judged(noted(marks)).on_fingers
    assert (found and (len(found.seen), len(found.noted))) == figures


def test_sums_that_nobody_watched_are_not_among_the_noted_calls():
    found = judged(noted("F-") + right_sums(30) + noted("F"))
    assert len(found.on_fingers.noted) == 3
    assert [it.topic for it in need_groups({1: found})] == ["fingers"]


def test_quick_answers_to_sums_as_hard_end_it_but_only_if_they_come_later():
    quick = right_sums(20, "cross-ten", seconds=lambda amount: 3)
    easier = [replace(it, ms=3_000) for it in small_sums(20, "cross-ten", 20)]
    assert judged(noted("FF"), quick).on_fingers is None
    assert judged(quick, noted("FF")).on_fingers
    assert judged(noted("FF"), easier).on_fingers


def test_it_lapses_after_many_sums_that_nobody_watched():
    assert judged(noted("FF"), right_sums(120)).on_fingers is None


def test_a_child_on_her_fingers_is_not_secure_and_counting_explains_her_slowness():
    pace = class_pace([paces_of(whole_turns(10, 10, 10))] * 6)
    found = judged(whole_turns(*[30] * 8) + noted("FF----"), pace=pace)
    assert (found.slow, found.standings["cross-ten"].name) == (None, "counting")


def test_fingers_or_slow_turns_hold_back_a_move_up():
    fluent, pace = right_sums(40), class_pace([paces_of(whole_turns(10, 10, 10))] * 6)
    assert judged(fluent + noted("F-"), pace=pace).proposal("classroom").to == "take-away"
    for more in (noted("FF"), whole_turns(*[30] * 8)):
        assert judged(fluent + more, pace=pace).proposal("classroom") is None
