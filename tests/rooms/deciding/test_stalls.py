"""What a link that stalls must not cost: a card, or the table's pace."""

import pytest
from msgspec.structs import replace

from kit.rooms import dealt, hand_of, refusal
from ninetynine.rooms import commands as cmd


def offered(**settings):
    hall = dealt(draws="remembered", **settings)
    person, turn = hall.play(), hall.table.draw.turn
    return hall.do(cmd.ConfirmOffer(person, turn)), person, turn


def call(hall, seen_ms, off_by=0):
    return hall.do(replace(hall.next_call(off_by), seen_ms=seen_ms))


def pace_of(hall):
    hall.finish_round()
    return hall.rounds[0].play_ms


@pytest.mark.parametrize("stall", [5, 20])
def test_a_tap_that_is_held_up_loses_no_card_and_is_not_forgotten(stall):
    hall, person, turn = offered()
    hall.wait(1 + stall - 0.2)
    if hall.table.draw:
        hall.do(cmd.DrawCard(person, turn, seen_ms=1_000))
    call(hall, seen_ms=2_000)
    assert len(hand_of(hall, person)) == 3
    assert hall.calls[-1].turn_ms == 2_000
    assert (pace_of(hall), hall.rounds[0].forgotten) == (2_000, 0)


def test_word_of_an_untaken_draw_that_comes_too_late_takes_nothing_back():
    hall, person, turn = offered()
    hall.wait(6.2)
    assert refusal(hall, cmd.LeaveDraw(person, turn)) == "stale"
    assert len(hand_of(hall, person)) == 3


@pytest.mark.parametrize("change", ["pause", "shorter grace", "no limit"])
def test_word_of_an_untaken_draw_is_void_if_the_offer_has_changed(change):
    hall, person, turn = offered()
    if change == "pause":
        hall.do(cmd.Pause()).do(cmd.Pause(False))
    elif change == "shorter grace":
        hall.do(cmd.Configure(replace(hall.room.settings, draw_grace=1)))
    else:
        hall.do(cmd.Mark(person, untimed=True))
    assert refusal(hall, cmd.LeaveDraw(person, turn)) == "stale"


def test_waiting_for_a_child_who_is_slow_to_draw_is_part_of_the_pace():
    hall, person, turn = offered()
    hall.wait(3)
    hall.do(cmd.LeaveDraw(person, turn, seen_ms=3_000))
    call(hall, seen_ms=500)
    assert (pace_of(hall), hall.rounds[0].forgotten) == (3_000, 1)


@pytest.mark.parametrize(("seconds", "counted"), [(2.8, 2_800), (7, 2_000)])
def test_a_call_counts_from_the_tap_if_it_took_a_second_or_more_to_come(seconds, counted):
    hall = dealt()
    hall.play()
    hall.wait(seconds)
    call(hall, seen_ms=2_000)
    assert (hall.calls[-1].turn_ms, pace_of(hall)) == (counted, counted)


def test_a_second_try_that_is_held_up_is_not_pace():
    hall = dealt(second_try=True)
    hall.play()
    hall.wait(2)
    call(hall, seen_ms=2_000, off_by=1).wait(9)
    settling = hall.table.settling
    hall.do(
        cmd.Retry(settling.person, turn=hall.table.turn, call=settling.sum.result, seen_ms=3_000)
    )
    assert pace_of(hall) == 5_000


def test_waiting_for_a_child_who_has_dropped_out_is_not_pace():
    hall = dealt()
    hall.play()
    hall.wait(30)
    gone = hall.table.awaited
    hall.do(cmd.SetAway(gone, True)).wait(0.2)
    assert hall.table.awaited != gone
    assert 1_400 <= pace_of(hall) <= 2_100


def test_a_refused_call_discounts_nothing():
    hall, *_ = offered()
    hall.wait(2)
    before = len(hall.entries)
    assert refusal(hall, replace(hall.next_call(), seen_ms=0)) == "wait"
    assert len(hall.entries) == before


def test_waiting_for_the_second_try_of_a_child_who_has_dropped_out_is_not_pace():
    hall = dealt(second_try=True)
    hall.play()
    gone = hall.play(off_by=1)
    hall.wait(30)
    hall.do(cmd.SetAway(gone, True)).wait(0.2)
    assert hall.table.settling is None
    assert 1_400 <= pace_of(hall) <= 2_100


def test_what_a_page_sends_by_itself_is_no_use_of_the_room():
    hall, person, turn = offered()
    used = hall.room.log.used_wall
    hall.wait(3)
    hall.do(cmd.LeaveDraw(person, turn), id="by itself").wait(20)
    assert hall.room.log.used_wall == used < hall.room.log.wall
    hall.play()
    assert hall.room.log.used_wall == hall.wall
