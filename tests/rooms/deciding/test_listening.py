"""A teacher's notes of the calls at a table with real cards and no device."""

from kit.rooms import Hall, refusal
from ninetynine.rooms import commands as cmd
from ninetynine.rooms.applying.room import load
from ninetynine.rooms.views.console import console_view
from ninetynine.rooms.views.listening import listening_view
from ninetynine.rooms.views.plain_console import for_plain_http

ORDER = (3, 1, 4, 2)


def with_real_cards(rules="classroom", devices="none"):
    return Hall("lesson", rules, devices=devices, decks=1, device_count=0).do(cmd.Seat())


def listening(rules="classroom", count=47):
    return with_real_cards(rules).do(cmd.Listen(1, count, 3, ORDER))


def hear(hall, card, call, **more):
    return hall.do(cmd.Hear(1, hall.table.turn, card, call, **more))


def view_of(hall):
    return listening_view(hall.room, hall.table)


def stands_at(hall):
    return view_of(hall).count, view_of(hall).person


def test_calls_go_to_the_children_in_the_order_they_sit_and_the_true_count_goes_on():
    hall = hear(hear(listening(), "7", 44, fingers=True), "2", 56)
    noted = [(it.person, it.count, it.call, it.source, it.fingers) for it in hall.calls]
    assert noted == [(3, 47, 44, "heard", True), (1, 54, 56, "heard", False)]
    assert stands_at(hall) == (56, 4)
    replayed = load(hall.entries)
    assert listening_view(replayed, replayed.tables[1]) == view_of(hall)


def test_a_call_that_two_hosts_note_counts_once():
    hall = listening()
    command = cmd.Hear(1, hall.table.turn, "7", 54)
    assert refusal(hall.do(command), command) == "stale"


def test_undo_takes_back_a_note_even_after_the_table_went_on_from_it():
    hall = hear(listening(), "7", 44).do(cmd.Listen(1, 44, 1))
    hall.do(cmd.TakeBack(1, hall.table.turn))
    assert (stands_at(hall), view_of(hall).last) == ((47, 3), None)
    assert hall.room.people[3].play.calls == 0


def test_a_child_who_was_not_tapped_is_passed_over():
    hall = with_real_cards().do(cmd.Listen(1, 10, 4, (3, 1, 4)))
    assert stands_at(hear(hall, "2", 12)) == (12, 3)


def test_a_child_who_is_out_is_passed_over_until_she_is_named_or_the_count_is_another():
    def out():
        hall = listening(count=90).do(cmd.Listen(1, 90, 3, is_out=True))
        assert (stands_at(hall), view_of(hall).passed_over) == ((90, 1), [3])
        return hall

    assert stands_at(hear(hear(hear(out(), "A", 91), "A", 92), "A", 93)) == (93, 1)
    assert stands_at(hear(out().do(cmd.Listen(1, 90, 2)), "A", 91)) == (91, 1)
    assert stands_at(hear(out().do(cmd.Listen(1, 5, 2)), "A", 6)) == (6, 3)
    assert view_of(out().do(cmd.Listen(1, 90, 3))).passed_over == []


def test_the_count_is_asked_for_again_once_the_round_has_been_won():
    hall = listening(count=99)
    for person in ORDER[:3]:
        hall.do(cmd.Listen(1, 99, person, is_out=True))
    assert stands_at(hall) == (None, None)


def test_a_child_at_a_station_is_passed_over_and_the_turn_is_asked_when_she_goes_or_returns():
    hall = Hall("lesson", decks=1, device_count=1, plan="stations", devices="middle")
    hall.do(cmd.Seat()).do(cmd.Listen(1, 10, 3, ORDER)).do(cmd.SetAtStation(1, True))
    assert view_of(hall).person is None
    assert refusal(hall, cmd.Hear(1, hall.table.turn, "2", 12)) == "invalid"
    hear(hall.do(cmd.Listen(1, 10, 3)), "2", 12)
    assert (stands_at(hall), view_of(hall).passed_over) == ((12, 4), [1])
    replayed = load(hall.entries)
    assert listening_view(replayed, replayed.tables[1]) == view_of(hall)
    assert view_of(hall.do(cmd.SetAtStation(1, False))).person is None
    assert stands_at(hear(hall.do(cmd.Listen(1, 12, 3)), "2", 14)) == (14, 1)


def test_nobody_is_named_once_a_latecomer_has_sat_down_somewhere():
    hall = listening()
    hall.join()
    assert (view_of(hall).order, view_of(hall).person) == ([], None)


def test_no_call_is_noted_for_a_child_who_has_left():
    hall = listening().do(cmd.Remove(3, absent=True))
    assert view_of(hall).person is None
    assert refusal(hall, cmd.Hear(1, hall.table.turn, "7", 54)) == "invalid"


def test_the_teacher_must_say_who_was_chosen_to_go_next():
    hall = hear(listening("taiwan"), "5", 47)
    assert view_of(hall).person is None
    assert refusal(hall, cmd.Hear(1, hall.table.turn, "7", 54)) == "invalid"
    assert stands_at(hall.do(cmd.Listen(1, 47, 2))) == (47, 2)


def test_she_can_start_while_play_goes_the_other_way_round():
    hall = with_real_cards("standard").do(cmd.Listen(1, 10, 3, ORDER, direction=-1))
    assert stands_at(hear(hall, "2", 12)) == (12, 2)


def test_a_count_or_a_card_past_the_limit_is_refused():
    hall = listening(count=95)
    assert refusal(hall, cmd.Listen(1, 100, 3)) == "invalid"
    assert refusal(hall, cmd.Hear(1, hall.table.turn, "8", 93)) == "invalid"


def test_a_finished_round_asks_for_the_count_again_and_keeps_the_order():
    hall = listening().do(cmd.TapRound(1, rounds=0))
    assert (view_of(hall).count, view_of(hall).order) == (None, list(ORDER))


def test_a_table_whose_calls_are_recorded_is_not_listened_to():
    hall = Hall("lesson").do(cmd.Seat())
    assert view_of(hall) is None
    assert refusal(hall, cmd.Listen(1, 10, 3, ORDER)) == "stale"


def test_plain_http_is_told_a_tables_limit_only_while_she_listens_there():
    def limit_sent(hall):
        view = for_plain_http(console_view(hall.room, hall.directory, (), hall.room.at))
        return view.tables[0].listening.limit

    assert limit_sent(with_real_cards("ten")) is None
    assert limit_sent(listening("ten", count=4)) == 10


def test_a_table_device_is_given_longer_than_a_screen_before_it_is_marked_as_stalled():
    def is_stalled_after(seconds):
        now = hall.table.since + seconds * 1000
        return console_view(hall.room, hall.directory, (), now).tables[0].stalled

    hall = with_real_cards(devices="middle").do(cmd.SetTableDevices((1,)))
    assert (is_stalled_after(120), is_stalled_after(200)) == (False, True)
    hall.do(cmd.SitInOrder(1, ORDER)).do(cmd.TurnUp(1, "5"))
    assert (is_stalled_after(45), is_stalled_after(70)) == (False, True)
