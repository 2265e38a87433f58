"""A table with real cards and a device in the middle: its deal, its turns and its own sums."""

import json
from itertools import groupby

import pytest
from msgspec.structs import replace

from kit.real_cards import RealTable
from kit.rooms import Hall, refusal
from ninetynine import read_record, replay
from ninetynine.game.rulebook import shipped_rules
from ninetynine.learning.done import DoneSum
from ninetynine.rooms import commands as cmd
from ninetynine.rooms.deciding.own_sums import MOST_SUMS_EACH, SUMS_EACH
from ninetynine.rooms.people.screens import Screen


def test_there_is_no_deal_until_the_children_have_said_where_they_sit():
    hall = RealTable(seated=False)
    hall.wait(30)
    assert hall.shown["seating"]["is_due"]
    assert "deal" not in hall.shown["table_device"]
    assert refusal(hall, cmd.TurnUp(1, "5")) == "stale"
    hall.do(cmd.SitInOrder(1, (3, 1, 4, 2)))
    deal = hall.shown["table_device"]["deal"]
    assert (deal["dealer"]["person"], deal["hand_size"], deal["turn_up"]) == (3, 3, True)
    hall.do(cmd.TurnUp(1, "K"))
    turns = [hall.table.awaited for _ in range(5) if hall.put_down("2")]
    assert (turns, hall.table.round.count) == ([1, 4, 2, 3, 1], 20)


def test_a_child_who_is_not_tapped_is_absent_and_can_be_tapped_in_later():
    hall = RealTable(seated=False)
    hall.do(cmd.SitInOrder(1, (1, 2, 4))).do(cmd.TurnUp(1, "5"))
    assert (hall.room.people[3].status, hall.table.playing) == ("absent", [1, 2, 4])
    hall.do(cmd.BreakOff(1, hall.table.round_id))
    assert [it["person"] for it in hall.shown["seating"]["others"]] == [3]
    hall.do(cmd.SitInOrder(1, (1, 3, 2, 4))).do(cmd.TurnUp(1, "5"))
    assert (hall.room.people[3].status, hall.table.playing) == ("here", [1, 3, 2, 4])


def test_a_child_who_sat_at_the_wrong_table_is_moved_unless_she_is_in_its_round():
    hall = RealTable(people=8, seated=False, device_count=2)
    hall.do(cmd.SetTableDevices((1, 2)))
    ours, theirs = (tuple(hall.room.tables[it].members) for it in (1, 2))
    hall.do(cmd.SitInOrder(2, theirs[1:])).do(cmd.TurnUp(2, "A"))
    assert refusal(hall, cmd.SitInOrder(1, (*ours, theirs[1]))) == "stale"
    hall.do(cmd.SitInOrder(1, (*ours, theirs[0])))
    assert hall.table.members == [*ours, theirs[0]]


@pytest.mark.parametrize("order", [(1,), (1, 1, 2), (1, 2, 99)])
def test_an_order_needs_two_different_children_of_the_room(order):
    assert refusal(RealTable(seated=False), cmd.SitInOrder(1, order)) == "stale"


def test_a_latecomer_has_the_table_asked_for_its_order_again_after_the_round():
    hall = RealTable()
    late = hall.join()
    assert "seating" not in hall.put_down("3").shown
    hall.do(cmd.Configure(replace(hall.room.settings, own_sums=False))).end_round()
    assert hall.shown["seating"]["is_due"]
    hall.do(cmd.SitInOrder(1, (1, late, 2, 3, 4))).do(cmd.TurnUp(1, "2"))
    assert (hall.table.playing, hall.table.awaited) == ([1, late, 2, 3, 4], 2)


def test_a_device_that_is_passed_round_a_lesson_follows_the_order_in_which_they_sit():
    hall = Hall("lesson", devices="table").do(cmd.Seat())
    hall.wait(30)
    assert hall.do(cmd.Redeal()).table.round is None
    hall.do(cmd.SitInOrder(1, (4, 2, 1, 3)))
    assert (hall.table.playing, hall.table.awaited) == ([4, 2, 1, 3], 4)
    assert not hall.table.round.real_cards


def test_a_deck_that_lacks_some_ranks_says_which_to_take_out():
    hall = RealTable("ten", turned_up="")
    deal = hall.shown["table_device"]["deal"]
    assert deal["left_out"] == ["7", "8", "9", "10"]
    assert [it["card"] for it in deal["cards"]] == ["A", "2", "3", "4", "5", "6", "J", "Q", "K"]
    assert refusal(hall, cmd.TurnUp(1, "8")) == "stale"


def test_a_suit_is_asked_for_only_where_the_rules_treat_that_card_differently():
    hall = RealTable("taiwan", turned_up=None)
    assert [it["card"] for it in hall.shown["hand"]][:3] == ["A", "AS", "2"]
    assert hall.put_down("K").put_down("AS").put_down("A").table.round.count == 1


def test_the_dealer_calls_the_turned_up_card_where_the_rules_ask():
    hall = RealTable("workshop", turned_up="Q")
    assert (hall.shown["task"], hall.shown["table"]["count"]) == ("opening", None)
    hall.do(cmd.CallOpening(1, turn=hall.table.turn, call=10, ms=900))
    assert (hall.table.awaited, hall.calls[-1].kind, hall.calls[-1].ms) == (2, "opening", None)


def test_any_rank_can_be_played_again_and_again_with_no_draw_until_it_would_pass_the_limit():
    hall = RealTable()
    for _ in range(9):
        assert "draw" not in hall.put_down("K").shown
    assert hall.put_down("K").shown["rejection"]["why"] == "passes-limit"
    assert (hall.table.round.count, hall.room.lesson.right_sums) == (95, 9)


def test_a_turn_is_timed_only_as_a_whole_and_never_as_a_sum_on_a_screen():
    hall = RealTable()
    for _ in range(2):
        hall.wait(12)
        hall.put_down("3")
    first, second = hall.calls
    assert (first.ms, first.turn_ms) == (None, None), "the first turn includes picking cards up"
    assert (second.ms, second.turn_ms, second.source) == (None, 12_000, "table-device")


def test_a_wrong_call_gets_a_hint_and_then_steps_while_the_table_waits():
    hall = RealTable().put_down("K").put_down("8", call=13)
    assert hall.shown["second_try"] == {"call": 13, "hint": "check-the-tens"}
    view = hall.try_again(13).shown
    assert (view["person"], view["own_sum"]["covers_count"], view.get("task")) == (2, True, None)
    assert "correction" not in view["feedback"]
    for call in (5, 3, 23):
        hall.do(cmd.AnswerOwnSum(2, hall.shown["own_sum"]["number"], call))
    assert (hall.shown["person"], hall.shown["task"]) == (3, "choose")
    assert hall.put_down("A").calls[-1].turn_ms is None, "her wait is no part of the next turn"


def test_the_table_can_skip_a_child_who_is_stuck_in_her_steps():
    hall = RealTable().put_down("8", call=3).try_again(3)
    assert refusal(hall, cmd.SkipSums(1, 2)) == "stale"
    assert hall.do(cmd.SkipSums(1, 1)).shown["task"] == "choose"


def test_while_the_dealer_shuffles_the_others_get_own_sums_in_turn_and_she_gets_hers_last():
    hall, whose = RealTable().end_round(), []
    assert hall.shown["table_device"]["deal"]["dealer"]["person"] == 2
    assert refusal(hall, cmd.TurnUp(1, "5")) == "stale"
    while "own_sum" in hall.shown:
        whose.append(hall.answer())
    assert [(it, len(list(hers))) for it, hers in groupby(whose)] == [
        (it, SUMS_EACH) for it in (3, 4, 1, 2)
    ]
    assert {(it.kind, it.source, it.ms) for it in hall.calls} == {("own", "table-device", 4000)}
    assert hall.do(cmd.TurnUp(1, "5")).table.awaited == 2


def test_a_child_whose_miss_leaves_a_doubt_gets_a_few_more():
    hall = RealTable().end_round()
    for _ in range(SUMS_EACH - 1):
        hall.answer()
    hall.answer(off_by=-1)
    hall.answer()
    assert hall.shown["person"] == 3
    while hall.shown["person"] == 3:
        hall.answer()
    assert SUMS_EACH < sum(it.kind == "own" for it in hall.calls) <= MOST_SUMS_EACH


def test_a_short_round_is_followed_by_no_more_sums_and_a_long_one_spares_the_dealer():
    hall = RealTable().end_round()
    while "own_sum" in hall.shown:
        hall.answer()
    assert "own_sum" not in hall.do(cmd.TurnUp(1, "5")).end_round().shown
    hall.do(cmd.TurnUp(1, "5"))
    for _ in range(12):
        hall.put_down("A")
    hall.end_round()
    whose = set()
    while "own_sum" in hall.shown:
        whose.add(hall.answer())
    assert whose == {1, 2, 3}
    assert hall.shown["table_device"]["deal"]["dealer"]["person"] == 4


def test_a_child_who_is_to_have_no_own_sums_is_passed_over():
    hall = RealTable()
    hall.do(cmd.Mark(3, own_sums=False)).end_round()
    assert hall.shown["person"] == 4


def test_a_table_that_has_drifted_sets_the_count_and_the_turn_and_its_record_replays():
    hall = RealTable().put_down("7").go_out()
    assert refusal(hall, cmd.SetCount(1, hall.table.turn, 100, 2)) == "mistyped"
    hall.do(cmd.SetCount(1, hall.table.turn, 47, person=2)).put_down("8").end_round()
    assert [(it.person, it.count, it.result) for it in hall.calls] == [(1, 5, 12), (2, 47, 55)]
    [row] = hall.rounds
    assert (row.real_cards, row.finished, json.loads(row.record)["format"]) == (True, True, 3)
    assert replay(read_record(row.record)).outcome == hall.table.round.outcome


def test_a_child_who_is_moved_away_in_mid_round_drops_out_and_no_bot_plays_real_cards():
    hall = RealTable().put_down("7")
    hall.do(cmd.Remove(2, absent=True)).do(cmd.SetAway(3, True))
    hall.wait(120)
    assert (hall.table.round.out, hall.table.awaited, hall.table.round.count) == ((1,), 3, 12)


def test_tables_differ_by_whether_they_have_a_deck_and_a_device():
    hall = RealTable(people=16, decks=2, device_count=4, seated=False)
    ways = [(it.way.real_cards, it.way.uses_devices) for it in hall.room.tables.values()]
    assert ways == [(True, True), (True, False), (False, True), (False, True)]


def test_a_table_that_loses_its_device_has_its_round_kept_and_is_then_tapped():
    hall = RealTable().put_down("7")
    hall.do(cmd.SetTableDevices(())).do(cmd.TapRound(1, 0))
    assert [(it.finished, it.record is not None) for it in hall.rounds] == [
        (False, True),
        (True, False),
    ]


def test_only_the_tables_own_device_is_offered_its_turn():
    hall = RealTable()
    assert "task" not in json.loads(hall.sent_to(Screen("assist", "laptop", person=1))[0])


def test_a_child_who_is_moved_in_her_steps_does_not_hold_up_her_new_table():
    hall = RealTable(people=8, seated=False, device_count=2).do(cmd.SetTableDevices((1, 2)))
    for number, table in hall.room.tables.items():
        hall.do(cmd.SitInOrder(number, tuple(table.members))).do(cmd.TurnUp(number, "5"))
    other = hall.room.tables[2]
    moved = other.awaited
    hall.do(cmd.Call(moved, turn=other.turn, call=3, card="8"))
    hall.do(cmd.Retry(moved, turn=other.turn, call=3)).do(cmd.Place(moved, 1))
    assert (hall.shown["person"], hall.shown["task"]) == (hall.table.playing[0], "choose")


def test_a_child_who_is_left_alone_is_asked_who_else_is_here():
    hall = RealTable(people=2, turned_up="").do(cmd.Remove(2, absent=True))
    seating = hall.shown["seating"]
    assert (seating["is_due"], [it["person"] for it in seating["others"]]) == (True, [2])


def test_new_rules_deal_in_a_child_who_had_lost_her_tokens():
    one_token = replace(shipped_rules("standard"), name="house", tokens=1)
    hall = RealTable(one_token, turned_up=None, own_sums=False).go_out()
    assert hall.do(cmd.TurnUp(1, None)).table.playing == [1, 3, 4]
    hall.do(cmd.SetRules(replace(one_token, hand_size=4)))
    assert hall.do(cmd.TurnUp(1, None)).table.playing == [1, 2, 3, 4]


def test_setting_the_count_twice_running_keeps_only_the_second_so_that_the_record_replays():
    hall = RealTable().go_out()
    for person in (1, 2):
        hall.do(cmd.SetCount(1, hall.table.turn, 40, person))
    assert hall.table.round.out == (0,)
    hall.end_round()
    assert replay(read_record(hall.rounds[0].record)).outcome == hall.table.round.outcome


def test_children_who_have_played_before_get_two_sums_while_the_first_dealer_shuffles():
    hall, whose = RealTable(seated=False), []
    known = DoneSum(count=40, amount=2, result=42, call=42, skill="add-within-ten", slips=())
    for person in (1, 2, 4):
        hall.room.people[person].lesson.evidence.recall([known])
    hall.do(cmd.SitInOrder(1, (1, 2, 3, 4)))
    assert refusal(hall, cmd.Call(2, turn=0, call=5, card="5")) == "stale"
    assert refusal(hall, cmd.AnswerOwnSum(2, hall.shown["own_sum"]["number"], 9748)) == "mistyped"
    while "own_sum" in hall.shown:
        whose.append(hall.answer())
    assert whose == [2, 2, 4, 4]
    assert {(it.kind, it.source, it.table, it.ms) for it in hall.calls} == {
        ("own", "table-device", 1, 4000)
    }
    assert hall.restarted()[0].lesson.right_sums == 4
    assert "own_sum" in hall.do(cmd.TurnUp(1, "5")).end_round().shown


def test_a_slow_child_does_not_keep_her_table_waiting_for_all_her_sums():
    hall, whose = RealTable().end_round(), []
    for _ in range(4):
        hall.wait(50)
        whose.append(hall.answer())
    assert whose == [3, 3, 4, 4]
