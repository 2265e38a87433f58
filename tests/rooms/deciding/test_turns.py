from msgspec.structs import replace

from kit.rooms import dealt, hand_of, refusal
from ninetynine.rooms import commands as cmd


def test_a_wrong_call_is_corrected_for_the_whole_table_and_stored_with_its_time():
    hall = dealt()
    hall.play(off_by=1)
    seen = next(it for it in hall.table.happenings if it.kind == "play")
    [row] = hall.calls
    assert (seen.count, seen.wrong) == (hall.table.round.count, hall.table.round.count + 1)
    assert (row.call, row.ms, "off-by-one" in row.slips) == (seen.wrong, 900, True)


def test_in_a_lesson_a_wrong_call_gets_a_second_try_that_nobody_else_sees():
    hall = dealt("lesson")
    person = hall.play(off_by=3)
    assert hall.table.phase == "settling"
    hall.do(cmd.Retry(person, turn=hall.table.turn, call=-5))
    assert [row.kind for row in hall.calls] == ["play", "retry"]
    assert all(it.wrong is None for it in hall.table.happenings)
    assert hall.table.draw.person == person


def test_a_card_that_would_pass_the_limit_comes_back_and_so_does_a_needless_cant_play():
    hall = dealt()
    table, person = hall.table, hall.table.awaited
    table.round.count, hand_of(hall, person)[:] = 95, ["8C", "2C", "KC"]
    hall.do(cmd.Call(person, turn=table.turn, card="8C", call=99))
    assert (table.rejection.why, table.round.count) == ("passes-limit", 95)
    hall.do(cmd.CantPlay(person, table.turn))
    assert (table.rejection.why, table.awaited) == ("card-fits", person)
    assert [row.kind for row in hall.calls] == ["misfit", "cant-play"]


def test_the_dealer_calls_the_turned_up_card_before_anyone_plays():
    hall = dealt(rules="workshop")
    table = hall.table
    first = table.playing[table.round.turn]
    early = cmd.Call(first, turn=table.turn, card=hand_of(hall, first)[0], call=1)
    assert refusal(hall, early) == "stale"
    assert hall.play() == table.playing[table.round.dealer]
    assert table.awaited == first


def test_a_repeated_command_takes_effect_once_and_a_stale_one_is_refused():
    hall = dealt()
    call = hall.next_call()
    hall.do(call, id="a").do(call, id="a")
    assert len(hall.calls) == 1
    assert refusal(hall, call) == "stale"


def test_the_next_card_waits_for_the_draw_and_forfeits_it_after_the_grace():
    hall = dealt(draws="remembered")
    forgetful = hall.play()
    hall.do(cmd.ConfirmOffer(forgetful, hall.table.draw.turn))
    hall.wait(3)
    assert refusal(hall, hall.next_call()) == "wait"
    hall.do(cmd.LeaveDraw(forgetful, hall.table.draw.turn))
    hall.play()
    assert len(hand_of(hall, forgetful)) == 2


def test_a_draw_that_the_device_never_offered_is_not_forfeited():
    hall = dealt(draws="remembered")
    unlucky = hall.play()
    hall.wait(6.2)
    hall.play()
    assert len(hand_of(hall, unlucky)) == 3


def test_a_forgotten_card_is_handed_over_in_the_first_round_of_a_lesson_only():
    hall = dealt("lesson")
    for cards_left in (3, 2):
        forgetful = hall.play()
        hall.do(cmd.ConfirmOffer(forgetful, hall.table.draw.turn)).wait(8)
        hall.do(cmd.LeaveDraw(forgetful, hall.table.draw.turn)).play()
        assert len(hand_of(hall, forgetful)) == cards_left
        hall.finish_round()
        hall.wait(10.2)


def test_one_child_can_have_automatic_draws():
    hall = dealt("lesson")
    hall.do(cmd.Mark(hall.table.awaited, automatic_draws=True)).play()
    assert hall.table.draw is None
    hall.play()
    assert hall.table.draw is not None


def test_a_call_is_shown_once_all_have_checked_it():
    hall = dealt("lesson", everyone_checks=True)
    caller, table = hall.play(), hall.table
    for checker in set(table.members) - {caller}:
        assert table.phase == "settling"
        hall.do(cmd.Check(checker, turn=table.turn, call=table.round.count))
    assert table.phase == "choosing"
    assert [row.kind for row in hall.calls] == ["play", "check", "check", "check"]


def test_a_check_left_blank_is_no_mistake_and_its_wait_is_not_pace():
    hall = dealt("lesson", everyone_checks=True, draws="automatic")
    hall.play()
    hall.wait(8)
    assert (hall.table.phase, len(hall.calls)) == ("choosing", 1)
    hall.do(cmd.Configure(replace(hall.room.settings, everyone_checks=False))).wait(2)
    hall.finish_round()
    assert hall.rounds[0].play_ms == 2_000


def test_turns_of_bots_stand_ins_and_the_teacher_are_nobodys_evidence():
    hall = dealt()
    hall.do(hall.next_call(), by_host=True)
    hall.do(cmd.SetAway(hall.table.awaited, True)).wait(3)
    assert len(hall.table.round.discards) == 3
    assert hall.calls == []


def test_a_player_who_is_only_thinking_is_never_replaced():
    hall = dealt()
    hall.wait(600)
    assert hall.table.round.moves == []


def test_a_pause_stops_every_clock_and_the_broken_turn_gives_no_time():
    hall = dealt(draws="remembered")
    forgetful = hall.play()
    hall.do(cmd.ConfirmOffer(forgetful, hall.table.draw.turn)).do(cmd.Pause()).wait(60)
    assert refusal(hall, hall.next_call()) == "paused"
    hall.do(cmd.Pause(False))
    assert hall.room.at == 0
    hall.do(cmd.DrawCard(forgetful, hall.table.draw.turn)).play()
    assert (hall.calls[-1].ms, hall.calls[-1].turn_ms) == (None, None)


def test_an_outage_counts_as_no_time():
    hall = dealt(draws="remembered")
    forgetful = hall.play()
    hall.do(cmd.ConfirmOffer(forgetful, hall.table.draw.turn))
    hall.wall += 3_600_000
    hall.do(cmd.Tick()).wait(1)
    assert hall.room.at < 1_001
    assert refusal(hall, hall.next_call()) == "wait"
